# The forms that the manual promises. `prompt: true` is the request as typed.
- say: ["Launch this espresso, called \"Morning Ritual\". It is single origin, is roasted every week and costs $14."]
  files: [photo.jpg]
  tasks:
    - {id: launch, skill: product-promotion, prompt: true, inputs: [photo.jpg]}
  deliver: [launch]
- say: ["Launch this espresso, called \"Morning Ritual\". It is single origin, is roasted every week and costs $14.", "Make the page darker and more elegant."]
  files: [photo.jpg]
  tasks:
    - {id: launch.page, params: {style: darker elegant}}
  revises: turn1
- say: ["An elegant navy and gold invitation, \"Lantern Night\". Saturday 14 March, 7 pm, Harbour Hall. Music, supper and a walk along the quay."]
  tasks:
    - {id: invitation, skill: poster-design, prompt: true, params: {kind: invitation, style: elegant navy gold}}
  deliver: [invitation]
- say: ["Make a checklist card called \"Before you brew\": weigh 18 g of beans, grind them fine, warm the cup, tamp evenly, pull for 28 seconds."]
  tasks:
    - {id: card, skill: compose-card, prompt: true, params: {kind: checklist, count: 1}}
  deliver: [card]
- say: ["Draw a bar chart of cups sold by month."]
  files: [notes.pdf]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true, params: {kind: bar}, inputs: [notes.pdf]}
  deliver: [chart]
- say: ["Turn these notes into a 4-slide deck and a one-page PDF handout."]
  files: [notes.pdf, photo.jpg]
  tasks:
    - {id: deck, skill: generate-ppt, prompt: true, params: {slides: 4}, inputs: [notes.pdf, photo.jpg]}
    - {id: handout, skill: generate-pdf, prompt: true, params: {kind: handout, pages: 1}, inputs: [notes.pdf, photo.jpg]}
  deliver: [deck, handout]
- say: ["Render labelled front, side and top views of this model."]
  files: [part.stl]
  tasks:
    - {id: views, skill: render-3d, params: {labelled: true, views: [front, side, top]}, inputs: [part.stl]}
  deliver: [views]
- say: ["A 10-second vertical video for this espresso, called \"Morning Ritual\". It costs $14."]
  files: [photo.jpg]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 10, aspect_ratio: '9:16'}, inputs: [photo.jpg]}
  deliver: [video]
- say: ["Make a poster for Lantern Night, 14 March, Harbour Hall."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make a poster of this, called \"Morning Ritual\"."]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [poster]
- say: ["Turn this drawing video and its voice track into a lesson for beginners, called \"Draw With Me\": a narrated 20-second video, a step guide in 4 steps, and a checklist card to practise from."]
  files: [clip.mp4, talk.wav]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {narrated: true, duration_seconds: 20, audience: beginners}, inputs: [clip.mp4, talk.wav], scenario: education}
    - {id: guide, skill: step-guide, prompt: true, params: {count: 4, audience: beginners}, inputs: [clip.mp4, talk.wav], scenario: education}
    - {id: card, skill: compose-card, prompt: true, params: {kind: checklist, audience: beginners, count: 1}, inputs: [clip.mp4, talk.wav], scenario: education}
  deliver: [video, guide, card]
- say: ["three fact cards and a PDF handout"]
  files: [notes.pdf]
  tasks:
    - {id: cards, skill: compose-card, prompt: true, params: {kind: fact, count: 3}, inputs: [notes.pdf]}
    - {id: handout, skill: generate-pdf, prompt: true, params: {kind: handout}, inputs: [notes.pdf]}
  deliver: [cards, handout]
- say: ["boil this down to five cards"]
  files: [notes.pdf]
  tasks:
    - {id: cards, skill: compose-card, prompt: true, params: {count: 5}, inputs: [notes.pdf]}
  deliver: [cards]
- say: ["would you mind trimming it to 10 seconds"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {duration_seconds: 10}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["a banner would be great"]
  tasks:
    - {id: banner, skill: poster-design, prompt: true}
  deliver: [banner]
- say: ["Make a 15-second ad. Add music."]
  tasks:
    - {id: ad, skill: video-production, prompt: Make a 15-second ad., params: {duration_seconds: 15, music: true}}
  deliver: [ad]
- say: ["make it black and white"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {greyscale: true}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["a slower copy"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {speed: 0.5}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["a flyer for each"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: flyer, skill: poster-design, prompt: true, inputs: [photo.jpg]}
    - {id: flyer-2, skill: poster-design, prompt: true, inputs: [other.jpg]}
  deliver: [flyer, flyer-2]
- say: ["a chart each for sun and rain"]
  files: [notes.pdf]
  tasks:
    - {id: chart, skill: draw-chart, prompt: a chart each for sun, inputs: [notes.pdf]}
    - {id: chart-2, skill: draw-chart, prompt: a chart each for rain, inputs: [notes.pdf]}
  deliver: [chart, chart-2]
- say: ["cut it in three"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {part: 1/3}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {part: 2/3}, inputs: [talk.wav]}
    - {id: edit-3, skill: edit-audio, params: {part: 3/3}, inputs: [talk.wav]}
  deliver: [edit, edit-2, edit-3]
- say: ["800 px wide and also 400 px wide"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 800}, inputs: [photo.jpg]}
    - {id: edit-2, skill: edit-image, params: {width: 400}, inputs: [photo.jpg]}
  deliver: [edit, edit-2]
- say: ["a video for TikTok, half a minute"]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {aspect_ratio: '9:16', duration_seconds: 30}}
  deliver: [video]
- say: ["as an MP3"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {format: mp3}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["Make cards and a voice-over. That is 3 images and 1 audio"]
  files: [notes.pdf]
  tasks:
    - {id: cards, skill: compose-card, prompt: true, params: {count: 3}, inputs: [notes.pdf]}
    - {id: script, skill: write, prompt: true, params: {form: script}, inputs: [notes.pdf]}
    - {id: generate-speech, skill: generate-speech, inputs: [script]}
  deliver: [cards, generate-speech]
- say: ["Promote this. no video"]
  files: [photo.jpg]
  tasks:
    - {id: promote, skill: product-promotion, prompt: Promote this., params: {make: [poster, page]}, inputs: [photo.jpg]}
  deliver: [promote]
- say: ["a video without music"]
  files: [photo.jpg]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {music: false}, inputs: [photo.jpg]}
  deliver: [video]
- say: ["a poster", "make it square"]
  files: [photo.jpg]
  tasks:
    - {id: poster, params: {aspect_ratio: '1:1'}}
  revises: turn1
- say: ["a poster", "another take"]
  files: [photo.jpg]
  tasks:
    - {id: poster, take: 2}
  revises: turn1
- say: ["Launch this kettle", "the whole package again, for children"]
  files: [photo.jpg]
  tasks:
    - {id: launch.poster, params: {audience: children}}
    - {id: launch.video, params: {audience: children}}
    - {id: launch.page, params: {audience: children}}
  deliver: [launch.poster, launch.video, launch.page]
  revises: turn1
