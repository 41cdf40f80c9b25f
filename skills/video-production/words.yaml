asks:
  - say: video, clip, movie, film, video clip
    role: kind
  - say: >-
      teaser, trailer, promo, commercial, slideshow, slide show, montage, explainer, recap, showreel,
      video (ad|advert|tutorial|lesson|guide|summary|tour|intro|introduction|invitation|promo|story|walkthrough),
      animation
  - {say: "reel, tiktok, tiktok (ad|advert), youtube short, (instagram|insta|ig) reel", params: {aspect_ratio: "9:16"}}
  - say: <length> [long] [vertical|square|social|instagram|youtube|product] (ad|advert|advertisement|spot)
  - {say: mp4, role: format}
  - {say: "video, clip, video clip", role: kind, answering: true, params: {narrated: true}}
reads:
  - say: >-
      narrated, narration, narrator, voiced, voice over, voiceover, voice, spoken, commentary, read aloud, narrate
    params: {narrated: true}
  - {say: "(male|man's) (voice|narrator|narration|voice over)", params: {narrated: true, voice: male}}
  - {say: "(female|woman's) (voice|narrator|narration|voice over)", params: {narrated: true, voice: female}}
  - {say: "british (voice|narrator|accent|narration|voice over)", params: {narrated: true, voice: british}}
  - {say: "music, soundtrack, background music, backing track", params: {music: true}}
  - say: >-
      (calm|calmer|upbeat|gentle|soft|softer|ambient|epic|sad|happy|cheerful|playful|elegant|jazz|jazzy|rock|lofi|lo fi|retro|tense|suspenseful|energetic|festive|warm|bright|dramatic|inspiring|mysterious|relaxing|piano|cinematic|acoustic|electronic|lively)
      [background] (music|soundtrack),
      music [more] (calm|calmer|upbeat|gentler|softer|epic|sadder|happier|playful|jazzy|energetic|dramatic|relaxing|livelier)
    params: {music: true, mood: $0}
  - {say: "silent, muted, mute", params: {music: false, narrated: false}}
  - {say: "sound, audio", params: {music: true}, negated: {music: false, narrated: false}}
  - {say: "(this|my|the attached) (music|track|song|soundtrack|tune)", params: {soundtrack: attached}}
  - {say: "subtitle, subtitled, caption, captioned", params: {subtitles: burnt}, negated: {subtitles: none}}
  - {say: "srt, srt subtitle, subtitles (as|in) [an] srt, subtitle file", params: {subtitles: srt}}
  - {say: "<number> [distinct] (scene|beat|shot)", params: {scenes: $1}}
  - {say: "1080p, full hd", params: {resolution: 1080}}
  - {say: "720p", params: {resolution: 720}}
  - {say: "480p", params: {resolution: 480}}
  - {say: "4k, 2160p", params: {resolution: 2160}}
  - say: >-
      tiktok, tik tok, douyin, snapchat, instagram, insta, ig, (for|as|on) [a|an] [instagram] (reel|story|stories|shorts),
      youtube short, (for|on) (phone|mobile)
    params: {aspect_ratio: "9:16"}
  - {say: "youtube, vimeo, twitter, (for|on) (x|tv)", params: {aspect_ratio: "16:9"}}
  - {say: "(instagram|facebook) (feed|post)", params: {aspect_ratio: "4:5"}}
  - {say: "linkedin, facebook", params: {aspect_ratio: "1:1"}}
lacks: highlight reel, highlights video, best moments
