level: scenario
params:
  make: {type: list, choices: [poster, video, page], default: [poster, video, page], description: "What to make."}
  headline: {type: string, description: "The exact wording of the headline."}
  style: {type: string, description: "The look of all three, in the user's words."}
  audience: {type: string, description: "Who it is for."}
  aspect_ratio: {type: ratio, default: "4:5", description: "Of the poster."}
  size: {type: list, max: 20, description: "The poster's exact size, such as A3 or 1080x1350."}
  video_aspect_ratio: {type: ratio, default: "9:16"}
  duration_seconds: {type: number, min: 2, max: 600, default: 10, description: "Of the video."}
  narrated: {type: boolean, default: false, description: "Whether the video has a voice."}
recipe:
  - id: poster
    skill: poster-design
    when: poster in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {aspect_ratio: $aspect_ratio, size: $size, headline: $headline, style: $style, audience: $audience}
  - id: video
    skill: video-production
    when: video in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params:
      aspect_ratio: $video_aspect_ratio
      duration_seconds: $duration_seconds
      narrated: $narrated
      headline: $headline
      style: $style
      audience: $audience
  - id: page
    skill: landing-page
    when: page in make
    prompt: $prompt
    take: $take
    inputs: [$inputs, poster, video]
    params: {headline: $headline, style: $style, audience: $audience}
deliver: [poster, video, page]
