level: atomic
inputs: [audio, video, text]
needs: [audio, video]
output: {type: audio, subtype: edit, extras: {transcript: document, words: text}}
notes:
  - {of: audio, when: &by_words remove_words or keep_words or tighten or longest_pause or bleep, enough: not start and not end and detail == full}
  - {of: video, when: *by_words, params: {detail: speech}, enough: not start and not end and detail != facts and detail != brief}
params:
  start: {type: number, description: "Keep from this second of each input; a negative one counts from the end."}
  end: {type: number, description: "Keep up to this second of each input; a negative one counts from the end."}
  part: {type: string, example: 2/3, description: 'Keep one of several equal parts: "2/3" is the middle third.'}
  trim_silence: {type: boolean, default: false, description: "Drop the silence at both ends. Pauses within it stay."}
  keep: {type: list, description: 'Stretches to keep, in playing order, such as ["0:05-0:12", "30-41.5"].'}
  remove: {type: list, description: "Stretches to cut out, written like `keep`."}
  keep_words: {type: list, phrases: true, max: 1000, description: "Quotations from the speech to keep, in playing order."}
  remove_words: {type: list, phrases: true, max: 1000, description: 'Quotations to cut out. "first words … last words" is all between. Of one that is said twice, "words @1:23" is the nearest, and "words @all" each.'}
  bleep: {type: list, phrases: true, max: 200, description: 'Quotations, or stretches such as "12.4-13.1", to replace with a tone.'}
  tighten: {type: boolean, default: false, description: "Shorten long pauses, and drop fillers such as um."}
  longest_pause: {type: number, min: 0.2, max: 60, description: "Shorten only pauses longer than this many seconds."}
  level: {type: boolean, description: "Even out loud and quiet speakers."}
  denoise: {type: boolean, default: false, description: "Reduce steady background noise."}
  speed: {type: number, min: 0.25, max: 4, default: 1, description: "Times as fast, at the same pitch."}
  combine: {type: string, choices: [join, mix, bookend], description: "join: one after another. mix: together, with music under any voice. bookend: music before and after a voice. Unset, each input is edited apart."}
  tracks: {type: list, phrases: true, max: 100, description: 'For a mix, each {"input", "at": its second in the mix, "start" and "end": its trim, "gain_db", "fade_in", "fade_out", "loop", "duck_db"}.'}
  intro: {type: number, min: 0, max: 120, description: "For bookend: seconds of music alone before the voice. With neither this nor `outro`, 4 and 5."}
  outro: {type: number, min: 0, max: 120, description: "And after it."}
  pad: {type: object, description: 'Quiet to add at the ends: {"start": seconds, "end": seconds, "room_tone": false}.'}
  crossfade: {type: number, min: 0, max: 30, default: 0, description: "Seconds by which joined sounds overlap."}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "Exact length: cut, or filled by `loop` or silence."}
  loop: {type: boolean, default: false, description: "Repeat to fill the length; with no length, make it repeat with no seam."}
  normalise: {type: boolean, default: false, description: "Bring it to the loudness `lufs`, with no clipping."}
  lufs: {type: number, min: -40, max: -8, default: -16, implies: normalise, description: "Stating it turns `normalise` on."}
  peak_db: {type: number, min: -20, max: 0, description: "The highest true peak. Unset, -1 wherever the level is raised."}
  gain_db: {type: number, min: -60, max: 40, default: 0, description: "Louder or quieter by this many decibels."}
  fade_in: {type: number, min: 0, default: 0, description: "Seconds."}
  fade_out: {type: number, min: 0, default: 0, description: "Seconds."}
  channels: {type: string, choices: [mono, stereo], description: "Unset, as the input."}
  sample_rate: {type: integer, min: 8000, max: 192000, description: "In Hz. Unset, as the input."}
  bitrate: {type: integer, min: 16, max: 320, description: "In kbit/s; constant in an MP3."}
  bit_depth: {type: integer, min: 16, max: 24, choices: [16, 24], description: "Of WAV, AIFF or FLAC."}
  tags: {type: object, description: "title, artist, album, album_artist, track, date, genre, comment, copyright."}
  format: {type: string, choices: [mp3, wav, flac, m4a, ogg, opus, aiff], description: "Unset, the input's own, or MP3 for a video."}
