level: atomic
inputs: [video, audio, document, text]
needs: [video, audio, document]
each: [video, audio, document]
output: {type: document, subtype: subtitles}
notes:
  - {of: video, when: not content, params: {detail: speech}, enough: not start and not end and detail != facts and detail != brief}
  - {of: audio, when: not content, enough: not start and not end and detail == full}
  - {of: document, when: not content}
params:
  language: {type: string, description: "The language to translate into."}
  format: {type: string, choices: [srt, vtt], default: srt, description: "Of the file."}
content:
  forms: [cues]
