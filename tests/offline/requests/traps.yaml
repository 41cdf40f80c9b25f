# Requests that a looser reading gets wrong: each is right or declined. `prompt: true` is the request as typed.
- say: ["I've got two recordings that should be combined into one file"]
  files: [talk.wav, beat.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {combine: join}, inputs: [talk.wav, beat.wav]}
  deliver: [edit]
- say: ["Put colour into this old photo"]
  files: [photo.jpg]
  declined: ["Put colour into this old photo"]
- say: ["find me pictures like this one"]
  files: [photo.jpg]
  declined: ["find me pictures like this one"]
- say: ["It's too quiet"]
  files: [talk.wav]
  declined: ["It's too quiet"]
- say: ["something to staple to lamp posts"]
  files: [photo.jpg]
  declined: ["something to staple to lamp posts"]
- say: ["Reduce the noise in this"]
  files: [talk.wav]
  declined: ["Reduce the noise in this"]
- say: ["Make a Windows 11 banner"]
  tasks:
    - {id: banner, skill: poster-design, prompt: true}
  deliver: [banner]
- say: ["Three posters. Sorry, I meant two"]
  declined: ["Sorry, I meant two"]
- say: ["Summarise this email: Hi all, the fair is on Saturday. We need a poster for the fair. Could someone write a report and add a chart."]
  tasks:
    - {id: answer, skill: write, prompt: true}
  deliver: [answer]
- say: ["banner pls, title 'Book Sale'"]
  tasks:
    - {id: banner, skill: poster-design, prompt: true, params: {headline: Book Sale}}
  deliver: [banner]
- say: ["Merge these PDFs into one"]
  files: [notes.pdf, annex.pdf]
  tasks:
    - {id: edit, skill: edit-document, inputs: [notes.pdf, annex.pdf], params: {edits: [{op: merge}]}}
  deliver: [edit]
- say: ["combine these into one PDF"]
  files: [notes.pdf, annex.pdf]
  declined: ["combine these into one PDF"]
- say: ["Make me a CV. I am Ana Ruiz, I cook, and speak French"]
  tasks:
    - {id: cv, skill: generate-word, prompt: true, params: {kind: cv}}
  deliver: [cv]
- say: ["Make a landing page for Everlasting", "Make a landing page for Moonrise Cafe", "Make the Everlasting page darker"]
  tasks:
    - {id: page, params: {style: darker}}
  revises: turn1
- say: ["Make a landing page for Everlasting", "Make a landing page for Moonrise Cafe", "Make the Zebra page darker"]
  declined: ["Zebra page"]
- say: ["What is the total?", "Make a bar chart of Units by Region"]
  files: [notes.pdf]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true, params: {kind: bar}, inputs: [notes.pdf]}
  deliver: [chart]
- say: ["A poster 50000 px wide"]
  declined: ["50000 px wide"]
- say: ["These two clips need to be merged into one video"]
  files: [clip.mp4, more.mp4]
  declined: ["These two clips need to be merged into one video"]
- say: ["the sound is really muffled"]
  files: [talk.wav]
  declined: ["the sound is really muffled"]
- say: ["clean up this scan"]
  files: [photo.jpg]
  declined: ["clean up this scan"]
- say: ["get me more like this"]
  files: [photo.jpg]
  declined: ["get me more like this"]
- say: ["Make a Route 66 poster"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make an Apollo 13 banner and a 4 slide deck"]
  tasks:
    - {id: banner, skill: poster-design, prompt: true}
    - {id: deck, skill: generate-ppt, prompt: true, params: {slides: 4}}
  deliver: [banner, deck]
- say: ["Two Windows 11 banners"]
  tasks:
    - {id: banners, skill: poster-design, prompt: true, params: {count: 2}}
  deliver: [banners]
- say: ["A 10 second jingle… no, 4"]
  declined: ["no, 4"]
- say: ["Make five cards, actually make that three"]
  declined: ["actually"]
- say: ["Summarise the following.\n\nDear all, we must make a video and two posters for the launch. Please create a deck by Friday and add music to it."]
  tasks:
    - {id: answer, skill: write, prompt: true}
  deliver: [answer]
- say: ["Turn this into a Word document: The board met on Monday. We need a poster for the fair. Someone should make a video and add a chart."]
  tasks:
    - {id: document, skill: generate-word, prompt: true}
  deliver: [document]
- say: ["Write me a CV. I am Jo Bell, I teach, sing and read music"]
  tasks:
    - {id: cv, skill: generate-word, prompt: true, params: {kind: cv}}
  deliver: [cv]
- say: ["Make a video for Harbour Days", "Make a video for Night Market", "make the Harbour Days video vertical"]
  tasks:
    - {id: video, params: {aspect_ratio: '9:16'}}
  revises: turn1
- say: ["Make a poster for Harbour Days", "Make a poster for Harbour Nights", "make the Harbour poster green"]
  declined: ["Harbour poster"]
- say: ["Make two posters for Open Day", "make the poster green"]
  declined: ["poster"]
- say: ["Make a poster for Everlasting", "Make a poster for Moonrise", "Make a video from the Everlasting poster"]
  tasks:
    - {id: video, skill: video-production, prompt: true, inputs: [poster@1]}
  deliver: [video]
- say: ["Summarise this", "Make an Excel sheet of the prices"]
  files: [notes.pdf]
  tasks:
    - {id: sheet, skill: generate-excel, prompt: true, inputs: [notes.pdf]}
  deliver: [sheet]
- say: ["A poster, 3000x4000 px"]
  declined: ["3000x4000 px"]
- say: ["Make a video at 120 fps about owls"]
  declined: ["at 120 fps"]
- say: ["Make 200 posters for Open Day"]
  declined: ["Make 200 posters for Open Day"]
- say: ["Make a poster announcing a talk, a film and a quiz"]
  declined: ["announcing a talk", "a film", "a quiz"]
- say: ["jpg to webp"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: webp}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["cut off the first 5 secs, im just messing with the camera"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {start: 5}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Blur the faces I marked, and make it square"]
  files: [photo.jpg]
  declined: ["Blur the faces I marked"]
- say: ["came out sideways, needs a half turn. png if poss"]
  files: [photo.jpg]
  declined: ["needs a half turn"]
- say: ["we only need the ending. mute it"]
  files: [clip.mp4]
  declined: ["we only need the ending"]
- say: ["half the club cant open word files, pdf please"]
  files: [notes.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [notes.pdf]}
  deliver: [pdf]
- say: ["a one-page summary as a PDF"]
  files: [notes.pdf]
  tasks:
    - {id: summary, skill: generate-pdf, prompt: true, params: {pages: 1}, inputs: [notes.pdf]}
  deliver: [summary]
- say: ["a deck from this, 5 slides max"]
  files: [notes.pdf]
  tasks:
    - {id: deck, skill: generate-ppt, prompt: true, params: {slides: 5}, inputs: [notes.pdf]}
  deliver: [deck]
- say: ["stacked bars by month please, and tell me which month was best"]
  files: [notes.pdf]
  declined: ["stacked bars by month please"]
- say: ["can i have a cat"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["put both of these in one pdf"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [photo.jpg, other.jpg]}
  deliver: [pdf]
- say: ["save the date for Ada & Lin, 2 May, Porto. pdf for the printers"]
  tasks:
    - {id: date, skill: poster-design, prompt: 'save the date for Ada & Lin, 2 May, Porto.', params: {kind: invitation, format: pdf}}
  deliver: [date]
- say: ["Make a poster for Open Day. Excel file as well"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
    - {id: file, skill: generate-excel, prompt: true}
  deliver: [poster, file]
- say: ["a bar chart for my class, best fruit: apples 12, pears 9"]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true, params: {kind: bar}}
  deliver: [chart]
- say: ["a banner for Open Day, big yellow letters"]
  declined: ["big yellow letters"]
- say: ["a poster for Open Day. Photo at the top"]
  declined: ["Photo at the top"]
- say: ["flyer, Ada Lin, piano teacher, navy blue"]
  tasks:
    - {id: flyer, skill: poster-design, prompt: 'flyer, Ada Lin, piano teacher', params: {style: navy blue}}
  deliver: [flyer]
- say: ["a poster for Open Day. It goes in the hall so A4 is fine"]
  declined: ["It goes in the hall so A4 is fine"]
- say: ["a carousel on sleep: keep cool, lie still. last slide should say goodnight"]
  declined: ["last slide should say goodnight"]
- say: ["a jingle for my show about 8 second rides and rodeos"]
  declined: ["a jingle for my show about 8 second rides and rodeos"]
