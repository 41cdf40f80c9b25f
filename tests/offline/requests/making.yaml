# New deliverables. `prompt: true` is the request as typed.
- say: ["Render labelled front and top views."]
  files: [part.stl]
  tasks:
    - {id: views, skill: render-3d, params: {labelled: true, views: [front, top]}, inputs: [part.stl]}
  deliver: [views]
- say: ["Make a checklist card: grind, tamp, pull for 28 seconds."]
  tasks:
    - {id: card, skill: compose-card, prompt: true, params: {kind: checklist, count: 1}}
  deliver: [card]
- say: ["I need:\n- a square poster\n- a 20 second video with subtitles\n- a landing page"]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, subtitles: burnt}, inputs: [photo.jpg]}
    - {id: page, skill: landing-page, prompt: true, inputs: [photo.jpg, poster, video]}
  deliver: [poster, video, page]
- say: ["I need:\r\n1. A square poster\r\n2. A 20s video with subtitles\r\n3. A landing page\r\n"]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, subtitles: burnt}, inputs: [photo.jpg]}
    - {id: page, skill: landing-page, prompt: true, inputs: [photo.jpg, poster, video]}
  deliver: [poster, video, page]
- say: ["Make a square poster\nMake a 20-second video with subtitles\nAlso a landing page"]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, subtitles: burnt}, inputs: [photo.jpg]}
    - {id: page, skill: landing-page, prompt: true, inputs: [photo.jpg, poster, video]}
  deliver: [poster, video, page]
- say: ["For the launch next week please make a square poster, a 20-second\nvideo with\nsubtitles and a website."]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, subtitles: burnt}, inputs: [photo.jpg]}
    - {id: website, skill: landing-page, prompt: true, inputs: [photo.jpg, poster, video]}
  deliver: [poster, video, website]
- say: ["hey can u make me an insta ad + a 15s reel for this candle? no website needed"]
  files: [photo.jpg]
  tasks:
    - {id: ad, skill: poster-design, prompt: 'hey can u make me an insta ad + a 15s reel for this candle?', params: {aspect_ratio: '4:5'}, inputs: [photo.jpg]}
    - {id: reel, skill: video-production, prompt: 'hey can u make me an insta ad + a 15s reel for this candle?', params: {aspect_ratio: '9:16', duration_seconds: 15}, inputs: [photo.jpg]}
  deliver: [ad, reel]
- say: ["Promote this backpack. Everything except the video."]
  files: [photo.jpg]
  tasks:
    - {id: promote, skill: product-promotion, prompt: Promote this backpack., params: {make: [poster, page]}, inputs: [photo.jpg]}
  deliver: [promote]
- say: ["Two flyers, A4, for our bake sale at 7:30."]
  tasks:
    - {id: flyers, skill: poster-design, prompt: true, params: {aspect_ratio: '70:99', count: 2}}
  deliver: [flyers]
- say: ["A poster that says \"Free video and music lessons\""]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make something square for Instagram."]
  files: [photo.jpg]
  tasks:
    - {id: instagram, skill: social-post, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
  deliver: [instagram]
- say: ["Make a square Instagram post."]
  files: [photo.jpg]
  tasks:
    - {id: post, skill: social-post, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
  deliver: [post]
- say: ["Make an Instagram post in 9:16."]
  files: [photo.jpg]
  tasks:
    - {id: post, skill: social-post, prompt: true, params: {aspect_ratio: '9:16'}, inputs: [photo.jpg]}
  deliver: [post]
- say: ["Make an Instagram post about the square dance."]
  files: [photo.jpg]
  tasks:
    - {id: post, skill: social-post, prompt: true, inputs: [photo.jpg]}
  deliver: [post]
- say: ["Make a poster for a music festival"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make a minute and a half of calm music that loops"]
  tasks:
    - {id: music, skill: generate-music, prompt: a minute and a half of calm music that loops, params: {duration_seconds: 90, loop: true}}
  deliver: [music]
- say: ["Give me 30 seconds of smooth jazz, as WAV."]
  tasks:
    - {id: jazz, skill: generate-music, prompt: '30 seconds of smooth jazz, as WAV', params: {duration_seconds: 30, format: wav}}
  deliver: [jazz]
- say: ["Three different door-knock sound effects please"]
  tasks:
    - {id: effects, skill: generate-sfx, prompt: true, params: {count: 3}}
  deliver: [effects]
- say: ["Read this out in a male voice: The train is late."]
  tasks:
    - {id: read, skill: generate-speech, prompt: The train is late., params: {voice: male}}
  deliver: [read]
- say: ["Turn this into a workbook with a chart and a 4-slide deck"]
  files: [notes.pdf]
  tasks:
    - {id: workbook, skill: generate-excel, prompt: true, inputs: [notes.pdf]}
    - {id: deck, skill: generate-ppt, prompt: true, params: {slides: 4}, inputs: [notes.pdf]}
  deliver: [workbook, deck]
- say: ["Show me front, side and top views."]
  files: [part.stl]
  tasks:
    - {id: views, skill: render-3d, params: {views: [front, side, top]}, inputs: [part.stl]}
  deliver: [views]
- say: ["Boil this down to five flashcards"]
  files: [notes.pdf]
  tasks:
    - {id: flashcards, skill: compose-card, prompt: true, params: {count: 5}, inputs: [notes.pdf]}
  deliver: [flashcards]
- say: ["I was hoping you could rustle up a poster, and maybe a short video."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
    - {id: video, skill: video-production, prompt: true}
  deliver: [poster, video]
- say: ["It opens in May. A banner for the shop would be great."]
  tasks:
    - {id: banner, skill: poster-design, prompt: true}
  deliver: [banner]
- say: ["Make it black and white and write a caption"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {greyscale: true}, inputs: [photo.jpg]}
    - {id: caption, skill: write, prompt: write a caption, params: {form: post}, inputs: [photo.jpg]}
  deliver: [edit, caption]
- say: ["Add some calm music to this video"]
  files: [clip.mp4]
  tasks:
    - {id: audio, skill: generate-music, prompt: true}
    - {id: add, skill: edit-video, params: {sound: mix}, inputs: [clip.mp4, audio]}
  deliver: [add]
- say: ["I need (1) a square poster, (2) a 20s video with subtitles and (3) a website."]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, subtitles: burnt}, inputs: [photo.jpg]}
    - {id: website, skill: landing-page, prompt: true, inputs: [photo.jpg, poster, video]}
  deliver: [poster, video, website]
- say: ["Poster: square.\nVideo: 12 seconds."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}}
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 12}}
  deliver: [poster, video]
- say: ["Make a flyer. Music: DJ Sam."]
  tasks:
    - {id: flyer, skill: poster-design, prompt: true}
  deliver: [flyer]
- say: ["Make a 15 second ad. Add some upbeat music."]
  tasks:
    - {id: ad, skill: video-production, prompt: Make a 15 second ad., params: {duration_seconds: 15, music: true, mood: upbeat music}}
  deliver: [ad]
- say: ["Make a square poster for Instagram"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '1:1'}}
  deliver: [poster]
- say: ["I need two sound effects: a door slam and a click"]
  tasks:
    - {id: effects, skill: generate-sfx, prompt: two sound effects a door slam}
    - {id: effects-2, skill: generate-sfx, prompt: two sound effects a click}
  deliver: [effects, effects-2]
- say: ["Create a PDF itinerary"]
  tasks:
    - {id: itinerary, skill: generate-pdf, prompt: true}
  deliver: [itinerary]
- say: ["Write a report on music, film and television"]
  tasks:
    - {id: report, skill: generate-word, prompt: true}
  deliver: [report]
- say: ["Make a 3D rocket and export it as STL"]
  tasks:
    - {id: rocket, skill: generate-3d, prompt: a 3D rocket}
    - {id: stl, skill: edit-3d, params: {format: stl}, inputs: [rocket]}
  deliver: [stl]
- say: ["Read this and make a poster"]
  files: [notes.pdf]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, inputs: [notes.pdf]}
  deliver: [poster]
- say: ["A flyer for each, please."]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: flyer, skill: poster-design, prompt: true, inputs: [photo.jpg]}
    - {id: flyer-2, skill: poster-design, prompt: true, inputs: [other.jpg]}
  deliver: [flyer, flyer-2]
- say: ["Convert both to PDF."]
  files: [notes.pdf, annex.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [notes.pdf]}
    - {id: pdf-2, skill: generate-pdf, prompt: true, inputs: [annex.pdf]}
  deliver: [pdf, pdf-2]
- say: ["Write a CV and a cover letter, both as PDFs."]
  files: [notes.pdf]
  tasks:
    - {id: cv, skill: generate-pdf, prompt: 'Write a CV , both as PDFs.', params: {kind: cv}, inputs: [notes.pdf]}
    - {id: letter, skill: generate-pdf, prompt: 'a cover letter, both as PDFs.', params: {kind: letter}, inputs: [notes.pdf]}
  deliver: [cv, letter]
- say: ["Give me an audio recap and a Word guide."]
  files: [notes.pdf]
  tasks:
    - {id: script, skill: write, prompt: true, params: {form: script}, inputs: [notes.pdf]}
    - {id: recap, skill: generate-speech, inputs: [script]}
    - {id: guide, skill: generate-word, prompt: true, inputs: [notes.pdf]}
  deliver: [recap, guide]
- say: ["Make this model twice as big and send a picture."]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {scale: 2}, inputs: [part.stl]}
    - {id: picture, skill: render-3d, inputs: [edit]}
  deliver: [edit, picture]
- say: ["Front, side and top views of this part"]
  files: [part.stl]
  tasks:
    - {id: views, skill: render-3d, params: {views: [front, side, top]}, inputs: [part.stl]}
  deliver: [views]
- say: ["Make a poster as WebP"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
    - {id: webp, skill: edit-image, params: {format: webp}, inputs: [poster]}
  deliver: [webp]
- say: ["Make a video about owls and give it a soundtrack."]
  tasks:
    - {id: video, skill: video-production, prompt: Make a video about owls., params: {music: true}}
  deliver: [video]
- say: ["Two sounds for my quiz, a ding for right and a buzzer for wrong."]
  tasks:
    - {id: ding, skill: generate-sfx, prompt: a ding for right}
    - {id: buzzer, skill: generate-sfx, prompt: a buzzer for wrong}
  deliver: [ding, buzzer]
- say: ["Only pages 14 to 22 matter. Make a handout."]
  files: [notes.pdf]
  tasks:
    - {id: handout, skill: generate-pdf, prompt: true, params: {kind: handout}, inputs: [notes.pdf]}
  deliver: [handout]
- say: ["I need a 10-second spoken ad and a spoken welcome."]
  tasks:
    - {id: script, skill: write, prompt: true, params: {form: script, duration_seconds: 10}}
    - {id: ad, skill: generate-speech, params: {fit_seconds: 10}, inputs: [script]}
    - {id: script-2, skill: write, prompt: true, params: {form: script}}
    - {id: welcome, skill: generate-speech, inputs: [script-2]}
  deliver: [ad, welcome]
- say: ["Make a video, 15 seconds, spoken, square"]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 15, narrated: true, aspect_ratio: '1:1'}}
  deliver: [video]
- say: ["Make a 10-second video about owls, as a GIF"]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 10}}
    - {id: gif, skill: edit-video, params: {format: gif}, inputs: [video]}
  deliver: [gif]
- say: ["Send the new version of notes.pdf as a PDF."]
  files: [talk.wav, notes.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [notes.pdf]}
  deliver: [pdf]
- say: ["Mirror it and put it on a poster"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {flip: horizontal}, inputs: [photo.jpg]}
    - {id: poster, skill: poster-design, prompt: put it on a poster, inputs: [edit]}
  deliver: [edit, poster]
- say: ["A GIF of it would be great"]
  files: [part.stl]
  tasks:
    - {id: gif, skill: render-3d, params: {kind: turntable}, inputs: [part.stl]}
    - {id: gif-2, skill: edit-video, params: {format: gif}, inputs: [gif]}
  deliver: [gif-2]
- say: ["I need an image of notes.pdf and a deck"]
  files: [notes.pdf]
  tasks:
    - {id: image, skill: compose-card, prompt: true, params: {count: 1}, inputs: [notes.pdf]}
    - {id: deck, skill: generate-ppt, prompt: true, inputs: [notes.pdf]}
  deliver: [image, deck]
- say: ["I need an image of a heron and a deck"]
  files: [notes.pdf]
  tasks:
    - {id: image, skill: generate-image, prompt: an image of a heron}
    - {id: deck, skill: generate-ppt, prompt: true, inputs: [notes.pdf]}
  deliver: [image, deck]
- say: ["Make a video about QR codes"]
  tasks:
    - {id: video, skill: video-production, prompt: true}
  deliver: [video]
- say: ["Make a poster. Tickets come with a barcode."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Draft a cover letter as a PDF."]
  files: [notes.pdf]
  tasks:
    - {id: letter, skill: generate-pdf, prompt: true, params: {kind: letter}, inputs: [notes.pdf]}
  deliver: [letter]
- say: ["Plug this mug. Make a poster and give it a dark background."]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: Plug this mug. Make a poster., params: {style: dark background}, inputs: [photo.jpg]}
  deliver: [poster]
- say: ["Give me a card from clip.mp4, and the clip slowed to half speed"]
  files: [clip.mp4]
  tasks:
    - {id: card, skill: compose-card, prompt: Give me a card from clip.mp4, params: {count: 1}, inputs: [clip.mp4]}
    - {id: edit, skill: edit-video, params: {speed: 0.5}, inputs: [clip.mp4]}
  deliver: [card, edit]
- say: ["Make a poster and, separately, a Word list of the plants."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
    - {id: list, skill: generate-word, prompt: true}
  deliver: [poster, list]
- say: ["Make two cards and a jingle. That's 2 images and 1 audio."]
  tasks:
    - {id: cards, skill: compose-card, prompt: true, params: {count: 2}}
    - {id: jingle, skill: generate-music, prompt: a jingle}
  deliver: [cards, jingle]
- say: ["Make cards and a voice-over. Your answer must hold 3 images, 1 audio and 1 document."]
  files: [notes.pdf]
  tasks:
    - {id: cards, skill: compose-card, prompt: true, params: {count: 3}, inputs: [notes.pdf]}
    - {id: script, skill: write, prompt: true, params: {form: script}, inputs: [notes.pdf]}
    - {id: generate-speech, skill: generate-speech, inputs: [script]}
    - {id: document, skill: generate-word, prompt: true, inputs: [notes.pdf]}
  deliver: [cards, generate-speech, document]
- say: ["Record \"Hello\" once in a female voice and once in a male voice"]
  tasks:
    - {id: record, skill: generate-speech, prompt: Hello, params: {voice: female}}
    - {id: record-2, skill: generate-speech, prompt: Hello, params: {voice: male}}
  deliver: [record, record-2]
- say: ["A jingle each for spring, summer and autumn."]
  tasks:
    - {id: jingle, skill: generate-music, prompt: A jingle each for spring, params: {style: spring}}
    - {id: jingle-2, skill: generate-music, prompt: A jingle each for summer, params: {style: summer}}
    - {id: jingle-3, skill: generate-music, prompt: A jingle each for autumn, params: {style: autumn}}
  deliver: [jingle, jingle-2, jingle-3]
- say: ["Poster for a seed swap, Saturday, Alder Street library."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["I can't open 3D files. Can I get a picture of it?"]
  files: [part.stl]
  tasks:
    - {id: picture, skill: render-3d, inputs: [part.stl]}
  deliver: [picture]
- say: ["add the text \"Summer Sale\" to this"]
  files: [photo.jpg]
  tasks:
    - {id: add, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [add]
- say: ["turn this into a birthday card for my mum"]
  files: [photo.jpg]
  tasks:
    - {id: card, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [card]
- say: ["make a slideshow out of these with some upbeat music"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: slideshow, skill: video-production, prompt: true, params: {music: true, mood: upbeat music}, inputs: [photo.jpg, other.jpg]}
  deliver: [slideshow]
- say: ["make a video out of this"]
  files: [talk.wav]
  tasks:
    - {id: video, skill: video-production, prompt: true, inputs: [talk.wav]}
  deliver: [video]
- say: ["make a thumbnail for this"]
  files: [clip.mp4]
  tasks:
    - {id: thumbnail, skill: poster-design, prompt: true, params: {kind: cover}, inputs: [clip.mp4]}
  deliver: [thumbnail]
- say: ["turn this into a powerpoint"]
  files: [notes.pdf]
  tasks:
    - {id: powerpoint, skill: generate-ppt, prompt: true, inputs: [notes.pdf]}
  deliver: [powerpoint]
- say: ["convert to pdf"]
  files: [notes.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [notes.pdf]}
  deliver: [pdf]
- say: ["read this out loud"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: read, skill: generate-speech, inputs: [notes]}
  deliver: [read]
- say: ["make me 5 flashcards and a quiz"]
  files: [notes.pdf]
  tasks:
    - {id: flashcards, skill: compose-card, prompt: true, params: {count: 5}, inputs: [notes.pdf]}
    - {id: quiz, skill: compose-card, prompt: true, params: {kind: quiz, count: 1}, inputs: [notes.pdf]}
  deliver: [flashcards, quiz]
- say: ["show me what it looks like"]
  files: [part.stl]
  tasks:
    - {id: show, skill: render-3d, inputs: [part.stl]}
  deliver: [show]
- say: ["poster for my garage sale sat 9am-2pm, 12 Elm Street"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["I need a flyer for dog walking. $15 per walk. Call 555-123-4567"]
  tasks:
    - {id: flyer, skill: poster-design, prompt: true}
  deliver: [flyer]
- say: ["make a logo for my bakery"]
  tasks:
    - {id: logo, skill: generate-image, prompt: a logo for my bakery}
  deliver: [logo]
- say: ["30 secs of lofi"]
  tasks:
    - {id: lofi, skill: generate-music, prompt: true, params: {duration_seconds: 30}}
  deliver: [lofi]
- say: ["need some rain sounds, about a minute"]
  tasks:
    - {id: sounds, skill: generate-sfx, prompt: 'some rain sounds, about a minute', params: {duration_seconds: 60}}
  deliver: [sounds]
- say: ["say \"welcome to the show\" in a british accent"]
  tasks:
    - {id: say, skill: generate-speech, prompt: welcome to the show, params: {voice: british}}
  deliver: [say]
- say: ["birthday invite for Mia, she's turning 7, june 3rd at 2pm, pink and gold"]
  tasks:
    - {id: invite, skill: poster-design, prompt: true, params: {kind: invitation, style: pink gold}}
  deliver: [invite]
- say: ["a 20 second promo video for Bean There cafe, no music"]
  tasks:
    - {id: video, skill: video-production, prompt: true, params: {duration_seconds: 20, music: false}}
  deliver: [video]
- say: ["Make a poster for the book fair, not a video"]
  tasks:
    - {id: poster, skill: poster-design, prompt: Make a poster for the book fair}
  deliver: [poster]
- say: ["Don't make a poster, make a video for the book fair"]
  tasks:
    - {id: video, skill: video-production, prompt: make a video for the book fair}
  deliver: [video]
- say: ["chart this: apples 4, pears 7, plums 2"]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true}
  deliver: [chart]
- say: ["put \"Happy Retirement Dave\" on this"]
  files: [photo.jpg]
  tasks:
    - {id: put, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [put]
- say: ["use this for a poster saying Yard Sale Sunday"]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [poster]
- say: ["caption for insta?"]
  files: [photo.jpg]
  tasks:
    - {id: caption, skill: write, prompt: true, params: {form: post}, inputs: [photo.jpg]}
  deliver: [caption]
- say: ["lost cat poster, her name is Miso, last seen near Oak Park, call 07700 900123"]
  files: [photo.jpg]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [poster]
- say: ["make an ad for this, $20 each"]
  files: [photo.jpg]
  tasks:
    - {id: ad, skill: poster-design, prompt: true, inputs: [photo.jpg]}
  deliver: [ad]
- say: ["make a pdf with both of these"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [photo.jpg, other.jpg]}
  deliver: [pdf]
- say: ["graph this"]
  files: [notes.pdf]
  tasks:
    - {id: graph, skill: draw-chart, prompt: true, inputs: [notes.pdf]}
  deliver: [graph]
- say: ["can you make a line graph of revenue over time"]
  files: [notes.pdf]
  tasks:
    - {id: graph, skill: draw-chart, prompt: true, params: {kind: line}, inputs: [notes.pdf]}
  deliver: [graph]
- say: ["excel please"]
  files: [notes.pdf]
  tasks:
    - {id: excel, skill: generate-excel, prompt: true, inputs: [notes.pdf]}
  deliver: [excel]
- say: ["i need this as a spreadsheet"]
  files: [notes.pdf]
  tasks:
    - {id: spreadsheet, skill: generate-excel, prompt: true, inputs: [notes.pdf]}
  deliver: [spreadsheet]
- say: ["make a one page summary pdf"]
  files: [notes.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, params: {pages: 1}, inputs: [notes.pdf]}
  deliver: [pdf]
- say: ["turn this into 8 slides, dark theme"]
  files: [notes.pdf]
  tasks:
    - {id: slides, skill: generate-ppt, prompt: true, params: {slides: 8, style: dark}, inputs: [notes.pdf]}
  deliver: [slides]
- say: ["make an audio version"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: version, skill: generate-speech, inputs: [notes]}
  deliver: [version]
- say: ["make a website from this"]
  files: [notes.pdf]
  tasks:
    - {id: website, skill: landing-page, prompt: true, inputs: [notes.pdf]}
  deliver: [website]
- say: ["make a pdf of the first two pages"]
  files: [notes.pdf]
  tasks:
    - {id: pdf, skill: generate-pdf, prompt: true, inputs: [notes.pdf]}
  deliver: [pdf]
- say: ["infographic?"]
  files: [notes.pdf]
  tasks:
    - {id: infographic, skill: compose-card, prompt: true, inputs: [notes.pdf]}
  deliver: [infographic]
- say: ["spin it around as a video"]
  files: [part.stl]
  tasks:
    - {id: spin, skill: render-3d, params: {kind: turntable}, inputs: [part.stl]}
  deliver: [spin]
- say: ["picture from the top"]
  files: [part.stl]
  tasks:
    - {id: picture, skill: render-3d, params: {views: [top]}, inputs: [part.stl]}
  deliver: [picture]
- say: ["flyer: guitar lessons, £25/hr, beginners welcome, text Sam on 07700 900456"]
  tasks:
    - {id: flyer, skill: poster-design, prompt: true}
  deliver: [flyer]
- say: ["Can I get an A4 poster for a coffee morning on Friday at 10am in the staff room"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true, params: {aspect_ratio: '70:99'}}
  deliver: [poster]
- say: ["poster - Spring Fair - 12 April - free entry"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["i want a poster that says NO PARKING"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["thank you card for my teacher Mrs Hill"]
  tasks:
    - {id: card, skill: poster-design, prompt: true}
  deliver: [card]
- say: ["wedding invitation for Ana & Ben, 5 June 2027, Rose Garden, elegant, cream and gold"]
  tasks:
    - {id: invitation, skill: poster-design, prompt: true, params: {kind: invitation, style: wedding elegant cream gold}}
  deliver: [invitation]
- say: ["make me some chill background music, 45 seconds"]
  tasks:
    - {id: music, skill: generate-music, prompt: 'some chill background music, 45 seconds', params: {duration_seconds: 45}}
  deliver: [music]
- say: ["a doorbell sound"]
  tasks:
    - {id: sound, skill: generate-sfx, prompt: true}
  deliver: [sound]
- say: ["i need a beep"]
  tasks:
    - {id: beep, skill: generate-sfx, prompt: a beep}
  deliver: [beep]
- say: ["text to speech: hello and welcome to our store"]
  tasks:
    - {id: speech, skill: generate-speech, prompt: hello and welcome to our store}
  deliver: [speech]
- say: ["to do list card: buy milk, call mum, pay rent"]
  tasks:
    - {id: card, skill: compose-card, prompt: true, params: {kind: checklist}}
  deliver: [card]
- say: ["make a pie chart: rent 50, food 30, fun 20"]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true, params: {kind: pie}}
  deliver: [chart]
- say: ["landing page for my dog grooming business, Happy Paws. open mon-sat, call 555 0199"]
  tasks:
    - {id: page, skill: landing-page, prompt: true}
  deliver: [page]
- say: ["make a youtube thumbnail that says I TRIED IT"]
  tasks:
    - {id: thumbnail, skill: poster-design, prompt: true, params: {kind: cover, aspect_ratio: '16:9'}}
  deliver: [thumbnail]
- say: ["draw a cat"]
  tasks:
    - {id: draw, skill: generate-image, prompt: true}
  deliver: [draw]
- say: ["blue gradient wallpaper for my phone"]
  tasks:
    - {id: wallpaper, skill: generate-image, prompt: true, params: {purpose: background, aspect_ratio: '9:16'}}
  deliver: [wallpaper]
- say: ["make a 3d cube"]
  tasks:
    - {id: cube, skill: generate-3d, prompt: a 3d cube}
  deliver: [cube]
- say: ["Make a poster for Open Day. Keep it simple."]
  tasks:
    - {id: poster, skill: poster-design, prompt: Make a poster for Open Day., params: {style: simple}}
  deliver: [poster]
- say: ["Make a poster for Open Day. Landscape."]
  tasks:
    - {id: poster, skill: poster-design, prompt: Make a poster for Open Day., params: {aspect_ratio: '16:9'}}
  deliver: [poster]
- say: ["Make a poster for Open Day. Thanks, you're a star!"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["Make 10 seconds of music. Keep it calm."]
  tasks:
    - {id: music, skill: generate-music, prompt: 10 seconds of music, params: {duration_seconds: 10, style: calm}}
  deliver: [music]
- say: ["Two sound effects: a door slam and a click"]
  tasks:
    - {id: effects, skill: generate-sfx, prompt: Two sound effects a door slam}
    - {id: effects-2, skill: generate-sfx, prompt: Two sound effects a click}
  deliver: [effects, effects-2]
- say: ["Make a poster for Ode Taxis. Need a lift? Call 555 0100."]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["a poster for the staff room. Quiz night, Friday 7pm"]
  tasks:
    - {id: poster, skill: poster-design, prompt: true}
  deliver: [poster]
- say: ["chart of sales by month. it's for my boss"]
  files: [sales.csv]
  tasks:
    - {id: chart, skill: draw-chart, prompt: true, inputs: [sales.csv]}
  deliver: [chart]
- say: ["Make an explosion sound effect"]
  tasks:
    - {id: effect, skill: generate-sfx, prompt: an explosion sound effect}
  deliver: [effect]
- say: ["add subtitles to this"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {subtitles: burnt}, inputs: [clip.mp4]}
  deliver: [edit]
