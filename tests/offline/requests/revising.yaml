# Requests about earlier turns. `prompt: true` is the request as typed.
- say: ["Cut from 0:05 to 0:12", "now as a GIF"]
  files: [clip.mp4]
  tasks:
    - {id: edit, params: {format: gif}}
  revises: turn1
- say: ["Make a 6 slide deck", "add two more slides"]
  files: [notes.pdf]
  tasks:
    - {id: deck, params: {slides: 8}}
  revises: turn1
- say: ["Make a 10s video", "could it have a narrator?"]
  files: [photo.jpg]
  tasks:
    - {id: video, params: {narrated: true}}
  revises: turn1
- say: ["Make a poster", "make it a PDF"]
  files: [photo.jpg]
  tasks:
    - {id: poster, params: {format: pdf}}
  revises: turn1
- say: ["An ad and a 15s reel", "make the reel shorter", "Add subtitles and a voice-over", "drop the ad"]
  files: [photo.jpg]
  revises: turn3
  drop: [ad]
- say: ["Make a poster for Open Day", "bigger text"]
  declined: ["bigger text"]
- say: ["Make a poster for Open Day", "can you make it blue"]
  tasks:
    - {id: poster, params: {style: blue}}
  revises: turn1
- say: ["Make a poster for Open Day on 3 May", "change the date to 10 May"]
  tasks:
    - {id: poster, prompt: Make a poster for Open Day on 10 May}
  revises: turn1
- say: ["Make a poster for Open Day", "now a video too"]
  tasks:
    - {id: video, skill: video-production, prompt: Make a poster for Open Day}
  deliver: [video]
  revises: turn1
- say: ["Make a poster for Open Day", "I don't like it"]
  declined: ["I don't like it"]
- say: ["Make a poster for Open Day", "save it as a pdf"]
  tasks:
    - {id: poster, params: {format: pdf}}
  revises: turn1
- say: ["Make a poster for Open Day", "rotate it 90 degrees"]
  tasks:
    - {id: edit, skill: edit-image, params: {rotate: 90}, inputs: [poster@1]}
  deliver: [edit]
- say: ["Make a poster for Open Day", "change the title to \"Open House\""]
  tasks:
    - {id: poster, params: {headline: Open House}}
  revises: turn1
- say: ["Make 10 seconds of calm music", "longer"]
  tasks:
    - {id: music, params: {duration_seconds: 15}}
  revises: turn1
- say: ["Make 10 seconds of calm music", "make it happier"]
  tasks:
    - {id: music, params: {mood: happier}}
  revises: turn1
- say: ["Make 10 seconds of calm music", "make a poster for Open Day", "make the music 20 seconds"]
  tasks:
    - {id: music, params: {duration_seconds: 20}}
  revises: turn1
- say: ["Make a poster for Open Day", "make the video shorter"]
  declined: ["make the video shorter"]
- say: ["make a video for Open Day", "make it vertical and 20 seconds", "no music"]
  tasks:
    - {id: video, params: {music: false}}
  revises: turn2
- say: ["make a poster for Open Day", "add that entry is free"]
  tasks:
    - {id: poster, prompt: Make a poster for Open Day. Entry is free.}
  revises: turn1
- say: ["make a poster for Open Day", "try a different one"]
  tasks:
    - {id: poster, take: 2}
  revises: turn1
- say: ["make a poster for Open Day", "same but for Sports Day"]
  declined: ["for Sports Day"]
- say: ["make a poster for Open Day", "now one for Sports Day"]
  declined: ["now one for Sports Day"]
- say: ["make a poster for Open Day", "make a poster for Sports Day", "make the first one green"]
  declined: ["make the first one green"]
- say: ["make a poster for Open Day", "make a poster for Sports Day", "make the first poster green"]
  tasks:
    - {id: poster, params: {style: green}}
  revises: turn1
- say: ["make a poster for Open Day", "make a flyer for Sports Day", "make the poster green"]
  tasks:
    - {id: poster, params: {style: green}}
  revises: turn1
- say: ["make a poster for Open Day", "make a poster for Sports Day", "convert the Open Day poster to webp"]
  declined: ["convert the Open Day poster to webp"]
- say: ["make a poster for Open Day", "make a poster for Sports Day", "make the poster for Open Day green"]
  declined: ["make the poster for Open Day green"]
- say: ["make a poster for Open Day", "undo"]
  declined: ["undo"]
- say: ["make it square", "now black and white", "actually make it 16:9"]
  files: [photo.jpg]
  tasks:
    - {id: edit, params: {aspect_ratio: '16:9'}}
  revises: turn2
- say: ["what is the total", "turn it into a deck"]
  files: [notes.pdf]
  tasks:
    - {id: deck, skill: generate-ppt, prompt: true, inputs: [notes.pdf]}
  deliver: [deck]
- say: ["summarise this", "make it shorter"]
  files: [notes.pdf]
  declined: ["make it shorter"]
- say: ["summarise this", "put that in a word doc"]
  files: [notes.pdf]
  tasks:
    - {id: doc, skill: generate-word, prompt: true, inputs: [answer@1]}
  deliver: [doc]
- say: ["Make a poster for Everlasting", "Make a poster for our quiz"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make a poster for Everlasting and a video", "drop the video"]
  revises: turn1
  drop: [video]
