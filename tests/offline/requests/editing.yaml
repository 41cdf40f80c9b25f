# Edits of attached files. `prompt: true` is the request as typed.
- say: ["Fade out the last 3 seconds and normalise it"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {fade_out: 3, normalise: true}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["Convert to STL and scale to 10 cm tall"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {format: stl, size: 10, unit: cm, along: height}, inputs: [part.stl]}
  deliver: [edit]
- say: ["Would you mind trimming this to the first 8 seconds?"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {end: 8}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["I need this cropped to 4:5"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {aspect_ratio: '4:5'}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["Chop off the first 5 seconds"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {start: 5}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Remove the first twelve seconds, it's only coughing."]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {start: 12}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["Split it at 1:00"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {end: 60.0}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {start: 60.0}, inputs: [talk.wav]}
  deliver: [edit, edit-2]
- say: ["Stick these two together."]
  files: [talk.wav, beat.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {combine: join}, inputs: [talk.wav, beat.wav]}
  deliver: [edit]
- say: ["One copy at 60% speed and another at 80%"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {speed: 0.6}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {speed: 0.8}, inputs: [talk.wav]}
  deliver: [edit, edit-2]
- say: ["Grab stills at 1, 2 and 5 minutes."]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: png, times: [60.0, 120.0, 300.0]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Grab stills at 0:15, 1:02 and 2:40."]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: png, times: [15.0, 62.0, 160.0]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Speed it up and make it 3x"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {speed: 3}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Trim both to the first 10 seconds."]
  files: [clip.mp4, more.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {end: 10}, inputs: [clip.mp4]}
    - {id: edit-2, skill: edit-video, params: {end: 10}, inputs: [more.mp4]}
  deliver: [edit, edit-2]
- say: ["Resize to 800 px wide and to 400 px wide"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 800}, inputs: [photo.jpg]}
    - {id: edit-2, skill: edit-image, params: {width: 400}, inputs: [photo.jpg]}
  deliver: [edit, edit-2]
- say: ["I need a square version and a black and white copy."]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
    - {id: edit-2, skill: edit-image, params: {greyscale: true}, inputs: [photo.jpg]}
  deliver: [edit, edit-2]
- say: ["Scale it to 150%"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {scale: 1.5}, inputs: [part.stl]}
  deliver: [edit]
- say: ["Repair both and return each as an STL"]
  files: [part.stl, lid.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {close: true, format: stl}, inputs: [part.stl, lid.stl]}
  deliver: [edit]
- say: ["Take a screenshot at 0:04"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: png, times: [4.0]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Give me clip.mp4 with the sound removed, and the audio track."]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: mute}, inputs: [clip.mp4]}
    - {id: edit-2, skill: edit-audio, params: {format: mp3}, inputs: [clip.mp4]}
  deliver: [edit, edit-2]
- say: ["One needs it as OBJ and another needs it as PLY"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {format: obj}, inputs: [part.stl]}
    - {id: edit-2, skill: edit-3d, params: {format: ply}, inputs: [part.stl]}
  deliver: [edit, edit-2]
- say: ["Cut it into three equal parts"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {part: 1/3}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {part: 2/3}, inputs: [talk.wav]}
    - {id: edit-3, skill: edit-audio, params: {part: 3/3}, inputs: [talk.wav]}
  deliver: [edit, edit-2, edit-3]
- say: ["Break talk.wav into 2 clips"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {part: 1/2}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {part: 2/2}, inputs: [talk.wav]}
  deliver: [edit, edit-2]
- say: ["Cut it in two at 0:30"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {end: 30.0}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-audio, params: {start: 30.0}, inputs: [talk.wav]}
  deliver: [edit, edit-2]
- say: ["Keep the second half"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {part: 2/2}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["Play clip.mp4 at half speed. Send me the slowed version."]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {speed: 0.5}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["clip.mp4 is silent. Lay talk.wav underneath it."]
  files: [clip.mp4, talk.wav]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: mix}, inputs: [talk.wav, clip.mp4]}
  deliver: [edit]
- say: ["part.stl -> glb"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {format: glb}, inputs: [part.stl]}
  deliver: [edit]
- say: ["Convert part.stl to STL and convert talk.wav to mp3"]
  files: [part.stl, talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {format: mp3}, inputs: [talk.wav]}
    - {id: edit-2, skill: edit-3d, params: {format: stl}, inputs: [part.stl]}
  deliver: [edit-2, edit]
- say: ["Trim the silence off both ends"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {trim_silence: true}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["can u make this smaller, like 600px wide"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 600}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["rotate this 90 degrees clockwise and save as png"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {rotate: 90, format: png}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["flip it"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {flip: horizontal}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["b&w pls"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {greyscale: true}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["resize to 1920x1080"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 1920, height: 1080}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["make it louder"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {gain_db: 6}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["trim the first 3 secs off and make it mp3"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {start: 3, format: mp3}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["keep only 0:10 to 0:40"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {start: 10, end: 40}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["gif of the first 3 seconds"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: gif, end: 3}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["mute it and make it vertical for tiktok"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: mute, aspect_ratio: '9:16'}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["pull the audio out as mp3"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: mp3}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["take a screenshot at 0:04 and another at 0:09"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: png, times: [4.0, 9.0]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["remove the part from 0:05 to 0:10"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {remove: [5-10]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["stl pls"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {format: stl}, inputs: [part.stl]}
  deliver: [edit]
- say: ["scale it to 5cm tall and give me an stl"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {size: 5, unit: cm, along: height, format: stl}, inputs: [part.stl]}
  deliver: [edit]
- say: ["hey could you shrink this to 800px wide? thanks"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 800}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["I need this in black and white for a newspaper"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {greyscale: true}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["make this 1080x1080"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {width: 1080, height: 1080}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["turn it upside down lol"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {rotate: 180}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["can this be a png"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: png}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["png please!!"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: png}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["its a heic, i need a jpg"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: jpg}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["crop to 16:9, and also give me a square one"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {aspect_ratio: '16:9'}, inputs: [photo.jpg]}
    - {id: edit-2, skill: edit-image, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg]}
  deliver: [edit, edit-2]
- say: ["instagram story size pls"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {aspect_ratio: '9:16'}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["make this into a pdf"]
  files: [photo.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: pdf}, inputs: [photo.jpg]}
  deliver: [edit]
- say: ["convert these to webp"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {format: webp}, inputs: [photo.jpg, other.jpg]}
  deliver: [edit]
- say: ["make both square"]
  files: [photo.jpg, other.jpg]
  tasks:
    - {id: edit, skill: edit-image, params: {aspect_ratio: '1:1'}, inputs: [photo.jpg, other.jpg]}
  deliver: [edit]
- say: ["mp3 pls"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {format: mp3}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["just the first minute please"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {end: 60}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["i only want the last 20 seconds"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {start: -20}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["fade in and out"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {fade_in: 1, fade_out: 1}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["turn the volume down a bit"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {gain_db: -6}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["loop this for 2 minutes"]
  files: [talk.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {loop: true, duration_seconds: 120}, inputs: [talk.wav]}
  deliver: [edit]
- say: ["join these"]
  files: [talk.wav, beat.wav]
  tasks:
    - {id: edit, skill: edit-audio, params: {combine: join}, inputs: [talk.wav, beat.wav]}
  deliver: [edit]
- say: ["make it a gif"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {format: gif}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["no sound please"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: mute}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["strip the audio"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: mute}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["get rid of the last 5 sec"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {end: -5}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["cut from 1:05 to 1:20"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {start: 65, end: 80}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["cut out 1:05 to 1:20"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {remove: [65-80]}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["720p"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {height: 720}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["slow it down to half speed"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {speed: 0.5}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["make it 10 seconds"]
  files: [clip.mp4]
  tasks:
    - {id: edit, skill: edit-video, params: {duration_seconds: 10}, inputs: [clip.mp4]}
  deliver: [edit]
- say: ["replace the sound with talk.wav"]
  files: [clip.mp4, talk.wav]
  tasks:
    - {id: edit, skill: edit-video, params: {sound: replace}, inputs: [talk.wav, clip.mp4]}
  deliver: [edit]
- say: ["convert to obj"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {format: obj}, inputs: [part.stl]}
  deliver: [edit]
- say: ["make it twice as big"]
  files: [part.stl]
  tasks:
    - {id: edit, skill: edit-3d, params: {scale: 2}, inputs: [part.stl]}
  deliver: [edit]
