level: expert
inputs: [video, image, document, text]
needs: [video]
each: video
output: {type: video, subtype: clip, extras: {subtitles: document}}
params:
  clips: {type: integer, min: 1, max: 20, default: 3, description: "How many."}
  max_seconds: {type: number, min: 3, max: 600, default: 60, description: "The most that one may last."}
  aspect_ratio: {type: ratio, default: "9:16", description: "9:16 suits TikTok, Reels and Shorts; 1:1 or 4:5 a feed."}
  resolution: {type: integer, min: 144, max: 2160, default: 1080, description: "Pixels on the shorter side."}
  subtitles: {type: string, choices: [none, burnt, srt, both], default: burnt, description: "Burnt into the picture, or an SRT file for each."}
  subtitle_style: {type: string, choices: [lines, words], default: words, description: "words lights each word as it is said."}
  subtitle_language: {type: string, description: "To have the subtitles translated."}
  tighten: {type: boolean, default: true, description: "Shorten long pauses, and drop fillers."}
  denoise: {type: boolean, default: false, description: "Reduce steady background noise."}
  brand: {type: brand, description: "Its logo is set in a corner, and its colours and fonts serve the words."}
recipe:
  - {id: heard, skill: understand-video, inputs: [$inputs.video], params: {detail: speech}}
  - id: moments
    skill: write
    prompt: $prompt
    params: {form: highlights, count: $clips, duration_seconds: $max_seconds}
    inputs: [heard, $inputs.document, $inputs.text]
  - {id: translated, skill: translate-subtitles, when: subtitle_language, params: {language: $subtitle_language}, inputs: [$inputs.video, heard, moments]}
  - id: clip
    skill: edit-video
    repeat: $clips
    params:
      aspect_ratio: $aspect_ratio
      resolution: $resolution
      subtitles: $subtitles
      subtitle_style: $subtitle_style
      tighten: $tighten
      denoise: $denoise
      normalise: true
    inputs: [$inputs.video, heard, translated, "moments#clips.$index"]
deliver: [clip]
