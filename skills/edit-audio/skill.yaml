level: atomic
inputs: [audio, video, text]
needs: [audio, video]
output: {type: audio, subtype: edit, extras: {transcript: document, words: text}}
notes:
  - {of: audio, when: &by_words remove_words or keep_words or tighten, enough: not start and not end and detail == full}
  - {of: video, when: *by_words, params: {detail: speech}, enough: not start and not end and detail != facts and detail != brief}
params:
  start: {type: number, description: "Keep from this second of each input; a negative one counts from the end."}
  end: {type: number, description: "Keep up to this second of each input; a negative one counts from the end."}
  part: {type: string, example: 2/3, description: 'Keep one of several equal parts: "2/3" is the middle third.'}
  trim_silence: {type: boolean, default: false, description: "Drop the silence at both ends. Pauses within it stay."}
  keep_words: {type: list, phrases: true, max: 1000, description: "Quotations from the speech to keep, in playing order."}
  remove_words: {type: list, phrases: true, max: 1000, description: 'Quotations to cut out. "first words … last words" is all between. Of one that is said twice, "words @1:23" is the nearest, and "words @all" each.'}
  tighten: {type: boolean, default: false, description: "Shorten long pauses, and drop fillers such as um."}
  denoise: {type: boolean, default: false, description: "Reduce steady background noise."}
  speed: {type: number, min: 0.25, max: 4, default: 1, description: "Times as fast, at the same pitch."}
  combine: {type: string, choices: [join, mix, bookend], description: "join: one after another. mix: together, with music under any voice. bookend: music before and after a voice. Unset, each input is edited apart."}
  crossfade: {type: number, min: 0, max: 30, default: 0, description: "Seconds by which joined sounds overlap."}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "Exact length: cut, or filled by `loop` or silence."}
  loop: {type: boolean, default: false, description: "Repeat to fill the length; with no length, make it repeat with no seam."}
  normalise: {type: boolean, default: false, description: "Bring it to the loudness `lufs`, with no clipping."}
  lufs: {type: number, min: -40, max: -8, default: -16, description: "The loudness to normalise to."}
  gain_db: {type: number, min: -60, max: 40, default: 0, description: "Louder or quieter by this many decibels."}
  fade_in: {type: number, min: 0, default: 0, description: "Seconds."}
  fade_out: {type: number, min: 0, default: 0, description: "Seconds."}
  channels: {type: string, choices: [mono, stereo], description: "Unset, as the input."}
  format: {type: string, choices: [mp3, wav, flac, m4a, ogg, opus, aiff], description: "Unset, the input's own, or MP3 for a video."}
