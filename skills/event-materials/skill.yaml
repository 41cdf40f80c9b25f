level: scenario
params:
  make: {type: list, choices: [poster, invitation, music, video, card], default: [poster, music], description: "What to make."}
  aspect_ratio: {type: ratio, default: "4:5", description: "Of the poster and the invitation."}
  size: {type: list, max: 20, description: "The poster's exact size, such as A3 or 1080x1350."}
  video_aspect_ratio: {type: ratio, default: "9:16"}
  duration_seconds: {type: number, min: 2, max: 600, default: 15, description: "Of the video."}
  music_seconds: {type: number, min: 2, max: 600, default: 30, description: "Of the loop."}
  narrated: {type: boolean, default: false, description: "Whether the video has a voice."}
  mood: {type: string, description: "Of the music."}
  headline: {type: string, description: "The event's exact name."}
  style: {type: string, description: "The look of the whole set, in the user's words."}
  audience: {type: string, description: "Who is invited."}
recipe:
  - id: poster
    skill: poster-design
    when: poster in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {aspect_ratio: $aspect_ratio, size: $size, <<: &look {headline: $headline, style: $style, audience: $audience}}
  - {id: invitation, skill: poster-design, when: invitation in make, prompt: $prompt, take: $take, inputs: [$inputs], params: {kind: invitation, aspect_ratio: $aspect_ratio, <<: *look}}
  - {id: card, skill: poster-design, when: card in make, prompt: $prompt, take: $take, inputs: [$inputs], params: {kind: cover, aspect_ratio: "1:1", <<: *look}}
  - {id: music, skill: generate-music, when: music in make, prompt: $prompt, take: $take, params: {loop: true, duration_seconds: $music_seconds, mood: $mood, style: $style}}
  - id: video
    skill: video-production
    when: video in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {aspect_ratio: $video_aspect_ratio, duration_seconds: $duration_seconds, narrated: $narrated, mood: $mood, <<: *look}
deliver: [poster, invitation, card, music, video]
