level: atomic
inputs: [video, audio, image, document, text]
needs: [video]
review: aspect_ratio or width and height
output:
  type: video
  subtype: clip
  varies: {format: {gif: image, png: image, jpg: image, mp3: audio, wav: audio, m4a: audio, flac: audio}}
  extras: {subtitles: document, words: text}
  delivers: {subtitles: subtitles == srt or subtitles == both}
notes:
  - of: video
    when: >-
      remove_words or keep_words or tighten or longest_pause or bleep or subtitles != none and not has.subtitles
      or subtitles != none and subtitle_style == words
    params: {detail: speech}
    enough: not start and not end and detail != facts and detail != brief
  - {of: audio, when: subtitles != none and not has.subtitles and sound != keep and sound != mute, enough: not start and not end and detail == full}
  - {of: document}
params:
  start: {type: number, description: "Keep from this second; a negative one counts from the end."}
  end: {type: number, description: "Keep up to this second; a negative one counts from the end."}
  part: {type: string, example: 2/3, description: 'Keep one of several equal parts: "2/3" is the middle third.'}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "Exact length of the result, from `start`."}
  keep: {type: list, example: '["5-12.5"]', description: 'Stretches to keep, in playing order, such as ["0:05-0:12", "30-41.5"].'}
  remove: {type: list, example: '["30-41"]', description: "Stretches to cut out, written like `keep`."}
  keep_words: {type: list, phrases: true, max: 1000, example: '["first words … last words"]', description: "Quotations from the speech to keep, in playing order."}
  remove_words: {type: list, phrases: true, max: 1000, description: 'Quotations to cut out. "first words … last words" is all between. Of one that is said twice, "words @1:23" is the nearest, and "words @all" each.'}
  bleep: {type: list, phrases: true, max: 200, description: 'Quotations, or stretches such as "12.4-13.1", to replace with a tone.'}
  tighten: {type: boolean, default: false, description: "Shorten long pauses, and drop fillers such as um."}
  longest_pause: {type: number, min: 0.2, max: 60, description: "Shorten only pauses longer than this many seconds."}
  denoise: {type: boolean, default: false, description: "Reduce steady background noise."}
  normalise: {type: boolean, default: false, description: "Bring the sound to -14 LUFS, as platforms play it."}
  lufs: {type: number, min: -40, max: -8, description: "Normalise to this loudness instead."}
  level: {type: boolean, description: "Even out loud and quiet speakers."}
  subtitles:
    type: string
    choices: [none, burnt, srt, both]
    default: none
    description: "Burnt into the picture, or a file beside it. The words are those of a subtitle file or script among the inputs, or else those heard."
  subtitle_style: {type: string, choices: [lines, words], default: lines, description: "words lights each word as it is said."}
  subtitle_size: {type: string, choices: [small, medium, large], default: medium, description: "large suits a feed that is watched muted."}
  subtitle_formats: {type: list, choices: [srt, vtt], description: "Of the subtitle files. Unset, SRT."}
  subtitle_position: {type: string, choices: [auto, top, middle, bottom], default: auto, description: "auto is low, or high where that would cover a face."}
  spellings: {type: object, example: '{"heard": "right"}', description: "Misheard words, put right in the subtitles."}
  headline: {type: string, description: "A hook title over the start."}
  headline_seconds: {type: number, min: 0.5, max: 21600, description: "Unset, until it has been read, or throughout where it covers no picture."}
  cover: {type: list, phrases: true, max: 50, description: 'Words to hide wherever they are on screen, as text. Or {"words" or "box", "start", "end", "style": fill|blur|outline, "colour"}.'}
  overlays: {type: list, phrases: true, max: 200, description: 'Each {"text" and "caption", or "picture": an input; "start", "end" or "seconds"; "position" or "box"; "size": 1; "opacity": 1}.'}
  opening: {type: object, description: 'A card before the footage: {"title", "caption", "picture", "seconds": 2.5, "background"}. With no picture it shows the brand''s logo.'}
  closing: {type: object, description: "A card after it, written like `opening`."}
  fade_in: {type: number, min: 0, max: 60, description: "Seconds from black and silence."}
  fade_out: {type: number, min: 0, max: 60, description: "Seconds to black and silence."}
  speed: {type: number, min: 0.1, max: 100, default: 1, description: "2 is twice as fast. The pitch is kept."}
  aspect_ratio: {type: ratio, description: "Reframe to this shape; 9:16 is vertical."}
  fit:
    type: string
    choices: [crop, blur, pad]
    description: "Unset, a crop follows a face or subject, and slides, screens and groups are shown whole. crop always crops; blur and pad never do."
  box: {type: list, description: "The part of the picture to keep: left, top, right, bottom, in pixels or as shares from 0 to 1."}
  background: {type: string, description: "Pad with this colour. Unset, the brand's first."}
  width: {type: integer, min: 16, max: 8192, description: "In pixels."}
  height: {type: integer, min: 16, max: 8192, description: "In pixels."}
  resolution: {type: integer, min: 144, max: 2160, description: "Pixels on the shorter side."}
  max_mb: {type: number, min: 0.02, max: 100000, description: "The largest that the file may be, in megabytes."}
  rotate: {type: integer, choices: [0, 90, 180, 270], default: 0, description: "Degrees clockwise."}
  sound:
    type: string
    choices: [keep, mute, replace, mix]
    description: "Unset, an audio input replaces the clip's own sound. mix lays it underneath."
  format:
    type: string
    choices: [mp4, mov, webm, gif, png, jpg, mp3, wav, m4a, flac]
    default: mp4
    description: "png and jpg take still frames out; mp3, wav, m4a and flac take the sound out."
  count: {type: integer, min: 1, max: 100, description: "For png or jpg: how many frames, evenly spaced."}
  times: {type: list, max: 100, example: "[2.5]", description: 'For png or jpg: the moments to take, such as [2.5, "1:12"].'}
  brand: {type: brand, description: "Its logo is set in a corner, unless a card or an overlay shows it, and its colours and fonts serve the words."}
