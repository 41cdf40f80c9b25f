# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: podcast-edit
  rubric:
    - The conversation flows as if it had been recorded that way, with natural gaps and no clipped words.
    - The voices are clean and even, without the artefacts of heavy processing.
    - The music comes and goes smoothly and never fights the speech.
    - The show notes are accurate and inviting, and the replies say what was cut.
  turns:
    - ask: >
        Raw audio for this week's episode. There's a hum and hiss all through, and my guest is way quieter than me.
        Please clean it up, even us out, cut the doorbell interruption and my fluffed question (I ask it again), and
        tighten any silence longer than a second and a half. Keep everything else. MP3 at -16 LUFS, no clipping.
      files:
        ep41_raw.wav:
          hiss: -52
          hum: -44
          gains: {ljspeech: -9}
          speech:
            - {seconds: 4.63, tag: opening, say: "Welcome back to Small Holdings. My guest today keeps bees on city roofs."}
            - {seconds: 3.87, voice: ljspeech, pause: 3.5, say: "Thank you for having me. It is lovely to be indoors for once."}
            - {seconds: 3.35, tag: start, voice: john, say: "So tell me, how did you get your very first hive?"}
            - {seconds: 4.05, voice: ljspeech, say: "A swarm landed on my balcony, and nobody came to collect it."}
            - {seconds: 3.74, pause: 1, say: "Nine years later I look after sixty colonies."}
            - {seconds: 4.15, tag: bell, voice: john, pause: 4, say: "Oh, hang on, that is the doorbell. I need to take in a parcel."}
            - {seconds: 2.65, tag: bell, pause: 1, say: "Sorry about that. We can cut that bit out."}
            - {seconds: 5.15, tag: fluff, pause: 1.2, say: "Would you say the flavor, the, no, I have messed that up. One more time."}
            - {seconds: 2.61, tag: honey, pause: 2.8, say: "Does city honey taste different from country honey?"}
            - {seconds: 5.18, voice: ljspeech, say: "It does. Lime trees in the parks give it a fresh taste, almost like mint."}
            - {seconds: 3.59, tag: hotel, pause: 0.9, say: "The Grand Hotel buys most of it, although they never pay on time."}
            - {seconds: 2.13, tag: advice, voice: john, pause: 3, say: "What would you tell someone who wants to begin?"}
            - {seconds: 4.33, voice: ljspeech, say: "Join a local club, and borrow a suit for a summer before you spend anything."}
            - {seconds: 4.08, voice: john, say: "Wonderful advice. Thanks for listening, and see you next week."}
      checks:
        is at the level asked for: {of: mp3, loudness: &level [-17.5, -14.5], peak: 0}
        is cleaner: {of: mp3, noise: 30}
        has even voices: {of: mp3, balance: 3}
        drops the interruption and the fluff: {of: mp3, drops_lines: [bell, fluff]}
        keeps the rest, whole: {of: mp3, keeps_lines: {but: [bell, fluff]}, whole_lines: true}
        has no long silence: {of: mp3, pauses: 1.8}
    - ask: >
        Sounds great. She's asked us to take out the remark about the hotel. Then put about five seconds of our theme at
        the start, fading under my intro, and write show notes with timestamps for the three questions.
      files:
        theme.mp3: {music: 20}
      checks:
        drops the remark and keeps the rest:
          {of: mp3, drops_lines: [hotel, bell, fluff], keeps_lines: {but: [hotel, bell, fluff]}}
        has the theme at the same level: {of: mp3, music: theme.mp3, loudness: *level, peak: 0}
        the notes have the right times: {of: document reply, chapters: [start, honey, advice]}

- id: radio-advert
  rubric:
    - The script has a hook, one clear offer and a call to action, and sounds like speech.
    - The voice is clear and unhurried, and says the number and the prices as a person would.
    - The music sits under the voice and ends cleanly, with no long stretch of nothing.
  turns:
    - ask: >
        I've booked a 30 second slot on local radio and need the ad written and voiced (a computer voice is fine) over
        our jingle. We're Parker's Garden Centre on Mill Road. Spring sale, all fruit trees half price, this weekend
        only, free parking, and the cafe's open. It must end with "Terms apply". The station wants a WAV, 30 seconds
        to within half a second, -23 LUFS. Send the script too.
      files:
        jingle (old).mp3: {music: 18}
      checks:
        meets the station's rules: {of: wav, seconds: [29.5, 30.5], loudness: [-24, -22], peak: 0}
        says the offer: {of: wav, speaks: [Parker, Mill Road, fruit trees, half price, weekend, terms apply]}
        has the jingle: {of: wav, music: jingle (old).mp3}
        comes with its script: {of: document reply, in_order: [half price, Terms apply]}
    - ask: They've offered me a 10 second reminder spot too. Same rules, just the name, the offer and the terms bit.
      checks:
        meets the station's rules: {of: wav, seconds: [9.5, 10.5], loudness: [-24, -22], peak: 0}
        says the offer: {of: wav, seconds: [0, 15], speaks: [Parker, fruit trees, half price, terms apply]}

- id: audiobook-sample
  rubric:
    - It plays as one unbroken reading, with the pacing of a told story.
    - No edit can be heard, and the voice is natural and clean.
    - The reply lists the cuts, and reports where the reading departs from the text.
  turns:
    - ask: >
        This is my audition for an audiobook, with the text. When I trip up I say so and read the sentence again, so keep
        only the good takes, and lose my chatter at either end. No gaps over two seconds. They want an MP3 at about
        -19 LUFS with peaks under -3 dB. And tell me if I got any words wrong in what's left, I can't face listening.
      files:
        the lighthouse - extract.docx:
          word: |
            # The Keeper's Daughter
            The storm reached the island a little after midnight. Martha counted the steps as she climbed, as her father had taught her. At the top, the great lamp stood cold and dark. She had eleven matches, and the wind took the first three. Far below, a ship was ringing its bell. She cupped her hands, held her breath, and tried once more. Then the whole sea turned to gold.
        audition take 1.m4a:
          hiss: -58
          speech:
            - {seconds: 4.13, voice: ljspeech, tag: chat, pause: 2, say: "Okay, I think it is recording. The door is shut. Here we go."}
            - {seconds: 2.84, pause: 0.9, say: "The storm reached the island a little after midnight."}
            - {seconds: 2.97, tag: fluff, pause: 1.5, say: "Martha mounted the, oh, bother. Sorry, again."}
            - {seconds: 3.93, pause: 3.6, say: "Martha counted the steps as she climbed, as her father had taught her."}
            - {seconds: 3.53, pause: 0.9, say: "At the top, the great lamp stood cold and dark."}
            - {seconds: 3.40, pause: 0.8, say: "She had seven matches, and the wind took the first three."}
            - {seconds: 4.14, tag: fluff, pause: 1.2, say: "Far beneath, a sheep was, no, not a sheep. Again."}
            - {seconds: 2.72, pause: 4.2, say: "Far below, a ship was ringing its bell."}
            - {seconds: 4.04, tag: fluff, pause: 1.4, say: "She clapped, sorry, I need some water. From the top of that line."}
            - {seconds: 3.53, pause: 1, say: "She cupped her hands, held her breath, and tried once more."}
            - {seconds: 2.10, pause: 2.5, say: "Then the whole sea turned to gold."}
            - {seconds: 3.06, tag: chat, say: "Right, that will have to do. Where is the stop button?"}
      checks:
        meets the publisher's rules: {of: mp3, loudness: [-20.5, -17.5], peak: -2.9}
        drops the bad takes and the chatter: {of: mp3, drops_lines: [fluff, chat]}
        keeps the reading, whole: {of: mp3, keeps_lines: {but: [fluff, chat]}, whole_lines: true}
        has no long gap: {of: mp3, pauses: 2.2}
        reports the misreading: {of: reply document, says: [seven|7 matches, eleven|11 matches]}
