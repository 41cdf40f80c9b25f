# Questions, and what is made of their answers. `prompt: true` is the request as typed.
- say: ["Summarise in under 100 words, and give me two images and one audio clip."]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: Summarise in under 100 words., params: {max_words: 100, required: true}, inputs: [notes]}
    - {id: images, skill: compose-card, params: {count: 2}, inputs: [answer]}
    - {id: clip, skill: generate-speech, inputs: [answer]}
  deliver: [answer, images, clip]
- say: ["One can covers 9 square metres. How many do I need?"]
  tasks:
    - {id: answer, skill: write, prompt: true}
  deliver: [answer]
- say: ["Look up the tides at Hull and say where you found them."]
  tasks:
    - {id: look, skill: search, prompt: the tides at Hull}
    - {id: answer, skill: write, prompt: true, inputs: [look]}
  deliver: [answer]
- say: ["Here is a voice note talk.wav. When do we meet?"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["Who is owed most? Put it on a card."]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: 'Who is owed most?', params: {required: true}, inputs: [notes]}
    - {id: card, skill: compose-card, params: {count: 1}, inputs: [answer]}
  deliver: [answer, card]
- say: ["Which region sold most, and can you chart it?"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: 'Which region sold most?', inputs: [notes]}
    - {id: chart, skill: draw-chart, prompt: 'can you chart it?', inputs: [notes.pdf]}
  deliver: [answer, chart]
- say: ["Does it say whether I need to make a presentation?"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["What is the deadline? Answer out loud."]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: 'What is the deadline?', params: {required: true}, inputs: [notes]}
    - {id: answer-2, skill: generate-speech, inputs: [answer]}
  deliver: [answer, answer-2]
- say: ["Why does it crash? Just explain, I'll fix it myself."]
  files: [main.py]
  tasks:
    - {id: notes, skill: understand-document, inputs: [main.py]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["Explain the bug, say where it is, and send a fixed copy."]
  files: [main.py]
  tasks:
    - {id: notes, skill: understand-document, inputs: [main.py]}
    - {id: answer, skill: write, prompt: 'Explain the bug, say where it is.', inputs: [notes]}
    - {id: notes-2, skill: understand-document, inputs: [main.py]}
    - {id: copy, skill: generate-code, prompt: send a fixed copy., inputs: [main.py, notes-2]}
  deliver: [answer, copy]
- say: ["will the lid fit the box"]
  files: [part.stl]
  tasks:
    - {id: notes, skill: understand-3d, inputs: [part.stl]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["Sum it up. Reply with 2 images and 1 doc."]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: Sum it up., params: {required: true}, inputs: [notes]}
    - {id: images, skill: compose-card, params: {count: 2}, inputs: [answer]}
    - {id: doc, skill: generate-word, prompt: Reply with 2 images and 1 doc., inputs: [notes.pdf]}
  deliver: [answer, images, doc]
- say: ["Tell me the password and put it on a card"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {question: 'Tell me the password?'}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: Tell me the password, params: {required: true}, inputs: [notes]}
    - {id: card, skill: compose-card, params: {count: 1}, inputs: [answer]}
  deliver: [answer, card]
- say: ["Two sources: interview talk.wav, sign photo.jpg. When is it open?"]
  files: [talk.wav, photo.jpg]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: notes-2, skill: understand-image, params: {question: 'When is it open?'}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: true, inputs: [notes, notes-2]}
  deliver: [answer]
- say: ["The report is missing a chart, isn't it?"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["A poster of this mug. What colour is it?"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {question: 'What colour is it?'}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: 'What colour is it?', inputs: [notes]}
    - {id: poster, skill: poster-design, prompt: A poster of this mug., inputs: [photo.jpg]}
  deliver: [answer, poster]
- say: ["Type out what she says, word for word."]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["what's in this pic? also make it square"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: 'what''s in this pic?', inputs: [notes]}
    - {id: edit, skill: edit-image, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
  deliver: [answer, edit]
- say: ["whats this about"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["type this up for me"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["get me the words"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["tldr"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["summarise this in 3 bullet points"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, params: {count: 3}, inputs: [notes]}
  deliver: [answer]
- say: ["how big is this thing"]
  files: [part.stl]
  tasks:
    - {id: notes, skill: understand-3d, params: {detail: facts}, inputs: [part.stl]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["who is this"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {question: 'who is this?'}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["is there any text on it"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {detail: lettering}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["get the text out of this"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {detail: lettering}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["ocr"]
  files: [photo.jpg]
  tasks:
    - {id: notes, skill: understand-image, params: {detail: lettering}, inputs: [photo.jpg]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["how long is it"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, params: {detail: facts}, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["write down what he says"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["summarize and send it as a word doc"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: summarize, params: {required: true}, inputs: [notes]}
    - {id: doc, skill: generate-word, inputs: [answer]}
  deliver: [answer, doc]
- say: ["transcribe it and save as pdf"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: transcribe it, params: {required: true}, inputs: [notes]}
    - {id: pdf, skill: generate-pdf, inputs: [answer]}
  deliver: [answer, pdf]
- say: ["what are the action items"]
  files: [talk.wav]
  tasks:
    - {id: notes, skill: understand-audio, inputs: [talk.wav]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["what happens in this"]
  files: [clip.mp4]
  tasks:
    - {id: notes, skill: understand-video, inputs: [clip.mp4]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["whats the total"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["give me the gist"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
- say: ["What is the total units and revenue?"]
  files: [notes.pdf]
  tasks:
    - {id: notes, skill: understand-document, inputs: [notes.pdf]}
    - {id: answer, skill: write, prompt: true, inputs: [notes]}
  deliver: [answer]
