# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: maths-lesson
  rubric:
    - The lesson builds in small steps from a starter to an exit question, at the level of the class.
    - Triangles are drawn truly and labelled clearly, and powers and roots are set as mathematics.
    - The worksheet has room to work in and prints well in black and white.
    - Every answer and every line of working is right.
  turns:
    - ask: >
        I'm covering Year 9 tomorrow, first lesson on Pythagoras, 50 minutes. Could you do me 8-10 slides (PowerPoint)
        with diagrams and two worked examples, a worksheet from the department's questions (PDF, max 2 sides of A4),
        and a separate PDF of answers with working, to 1 d.p. where they're not whole. I don't trust the answers
        pencilled in the file, and obviously they mustn't end up on the kids' sheet.
      files:
        pythag qs.txt:
          text: |
            1 short sides 9cm, 12cm. find hyp   (15)
            2 short sides 20 and 21 cm, hyp?   (29)
            3) short sides 4.5cm 7cm  (8.3)
            4 hyp 26cm one side 10cm, other side?   (27.9)
            5. ladder 6.5m long, foot is 1.8m from wall. how high up does it reach  (6.2)
            6 football pitch 100m x 64m - how much shorter is the diagonal than walking round two sides (118.7)
      checks:
        has slides that fit: {of: pptx, pages: [8, 10], says: [hypotenuse], fits: true}
        the worksheet has the questions and no answers:
          {of: pdf, pages: [1, 2], paper: [210, 297], figures: [21, 4.5, 26, 6.5, 1.8, 64],
           omits: [29, 8.3, 27.9, 45.3, 118.7], fits: true}
        the answers are right: {of: pdf, figures: [15, 29, 8.3, 24, 6.2, 45.3], fits: true}
        points out the wrong answers: {of: reply, says: [24|27.9|Q4|question 4, 45.3|118.7|Q6|question 6]}
    - ask: >
        Thanks! Three of them will finish early. Add a question 7 to the sheet and the answers: the longest rod that
        fits in a box 8 by 11 by 16 cm, with a diagram. Still two sides at most.
      checks:
        the worksheet has the new question:
          {of: pdf, says: [rod], figures: [8, 11, 16, 4.5, 64], omits: [45.3, 441], pages: [1, 2], fits: true}
        the answers have it too: {of: pdf, figures: [441, 21, 8.3, 24, 45.3], fits: true}

- id: explainer-video
  rubric:
    - A pupil could follow it, since each step appears as it is spoken and stays long enough.
    - The algebra is set properly, and the graph is true, labelled and shows where the lines meet.
    - The narration is clear and speaks the mathematics as a teacher would.
    - It looks like one designed piece, with nothing clipped or overlapping.
  turns:
    - ask: >
        For our revision channel I need a narrated video, 40 to 60 seconds, 960x540 MP4, solving 2x + y = 11 and
        x - y = 1 by elimination, one step at a time, then showing the two lines crossing on a graph. Put the final
        answer on screen and say it. Our logo at the start, and use our teal #0B7A75. Computer voice is fine. I need an
        SRT to upload with it.
      files:
        channel logo.png: {logo: MATHS MINUTE / GCSE REVISION, colours: ["#0B7A75", "#FFE066"]}
      checks:
        has its length and size: {of: mp4, seconds: [40, 60.5], pixels: [960, 540]}
        shows the working and the answer: {of: mp4, says: [3x = 12, x = 4, y = 3]}
        says the answer: {of: mp4, speaks: [add, "12", "4", "3", cross|meet|intersect]}
        has the brand: {of: mp4, logo: {file: channel logo.png, where: first}, colours: ["#0B7A75"]}
        has subtitles that follow the voice: {of: srt, follows_voice: true}

- id: physics-paper
  language: zh
  rubric:
    - It looks like a real Chinese school paper, with a heading, lines for name and class, marks and room to answer.
    - Formulas, units and subscripts are set properly, and the graph is accurate and labelled.
    - The solutions are right and show their steps.
    - Paper B matches paper A in form and difficulty.
  turns:
    - ask: >
        麻烦把这些题排成一份正式的高一物理小测，A4的PDF，不超过两页，要有姓名、班级栏，标出每题分值和总分。
        第3题请按数据画出v-t图。公式和单位要排规范。另外单独出一份带解题过程的答案PDF。括号里给我自己看的备注不要印上去。
      files:
        题目草稿.txt:
          encoding: gb18030
          text: |
            匀变速直线运动 小测 20分钟
            1 汽车初速度v0=6m/s，加速度a=2.5m/s^2，求4s末的速度和这4s内的位移。 12分
            2 小球从78.4m高处自由下落，g=9.8m/s^2，求落地时间和落地速度 14分 （去年很多人错，王磊要盯一下）
            3 电梯的v-t图如图：0到3s从静止匀加速到4.2m/s，3到9s匀速，9到11s匀减速到0。求加速阶段的加速度和全程位移。 18分
            4、列车以v0=30m/s行驶，刹车加速度大小为1.2m/s^2，求刹车后40s内的位移 16分 （陷阱：早就停了）
      checks:
        the paper has the questions and the marks:
          {of: pdf, says: [姓名, 班级, 电梯], figures: [2.5, 78.4, 1.2, 60], omits: [王磊, 陷阱, 375, 39.2, 35.7]}
        the paper fits two A4 pages: {of: pdf, about: 姓名, pages: [1, 2], paper: [210, 297], fits: true, language: zh}
        the answers are right: {of: pdf, figures: [16, 44, 39.2, 1.4, 35.7, 375], fits: true}
    - ask: 再出一份B卷防止抄袭：第1题加速度改成3.5，第2题高度改成122.5m，第4题初速度改成36，其余不变。答案也要。
      checks:
        paper B has the new numbers:
          {of: pdf, says: [B卷|卷B, 姓名], figures: [3.5, 122.5, 36, 60], omits: [78.4, 540], pages: [1, 2], fits: true}
        its answers are right: {of: pdf, figures: [20, 52, 49, 35.7, 540], omits: [375, 39.2]}
