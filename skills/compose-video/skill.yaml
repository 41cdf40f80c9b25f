level: atomic
inputs: [image, video, audio, text]
with_extras: [timings]
mends: [result]
output:
  type: video
  subtype: video
  extras: {subtitles: document}
  delivers: {subtitles: subtitles == srt or subtitles == both}
params:
  aspect_ratio: {type: ratio, default: "16:9", description: "9:16 for a vertical video."}
  duration_seconds: {type: number, min: 1, max: 3600, description: "Exact length. Unset, it follows the narration and the scenes."}
  style: {type: string, description: "The look, in the user's words: dark, navy and gold, playful."}
  headline: {type: string, description: "The exact wording of the opening title."}
  audience: {type: string, description: "Who it is for."}
  subtitles:
    type: string
    choices: [none, burnt, srt, both]
    default: none
    description: "Burnt into the picture, or an SRT file as the extra `subtitles`."
  subtitle_style: {type: string, choices: [lines, words], default: lines, description: "`words` lights each word as it is said."}
  transition: {type: string, choices: [auto, fade, slide, wipe, cut], default: auto, description: "Between scenes."}
  clip_sound: {type: boolean, default: true, description: "Keep the clips' own sound, where no voice speaks over them."}
  resolution: {type: integer, min: 144, max: 2160, default: 720, description: "Pixels on the shorter side."}
content:
  forms: [storyboard]
  write:
    - params: {form: storyboard, headline: $headline, audience: $audience, duration_seconds: $duration_seconds, aspect_ratio: $aspect_ratio, style: $style}
