asks:
  - {say: "voice over, voiceover, narration, audio (summary|guide|intro|introduction|message), voice (message|note|recording), spoken (summary|introduction|intro|explanation|message)", via: script}
  - {say: "speech, tts, text to speech, audiobook, (audio|spoken|audio only) version", via: notes}
  - {say: "record <quote>", role: verb, via: notes}
  - say: >-
      (have|get|hear) (the|it|this|them|these|<file>) ... (spoken|read aloud|read out), the ... read (aloud|out|out loud)
    role: verb
    via: script
  - {say: "audio (clip|file|recording|track), recording, voice clip, spoken [<word>] (clip|track|file)", role: kind, via: script}
  - {say: "audio, spoken", role: kind, qualifies: true, via: script}
  - {say: "radio (spot|ad|advert|commercial|announcement)", via: script}
  - {say: "mp3[s], wav", role: format, via: script}
  - {say: "audio (clip|file|recording|track), recording, voice (clip|note), spoken [<word>] (clip|track|file)", role: kind, answering: true}
  - {say: "audio, spoken", role: kind, qualifies: true, answering: true}
  - {say: "(answer|reply|describe|explain|summari(s|z)e|tell me) ... (aloud|out loud)", role: verb, via: script}
  - {say: "(answer|reply|describe|explain|summari(s|z)e|tell me) ... (aloud|out loud)", role: verb, answering: true}
  - {say: "read ... (aloud|out|out loud|to me), say, speak, narrate, pronounce", role: verb, via: notes}
  - {say: "read ... (aloud|out|out loud|to me), say, speak, narrate", role: verb, answering: true}
  - {say: "(voicemail|phone|voice|audio|spoken) (greeting|announcement|prompt), voicemail", via: script}
  - {say: "(convert|turn) ... (to|into) speech, read ... in (a|an) ... (voice|accent)", role: verb, via: notes}
reads:
  - {say: "male, (male|man's|deep) voice", params: {voice: male}}
  - {say: "female, (female|woman's) voice", params: {voice: female}}
  - {say: "british [voice|accent]", params: {voice: british}}
  - {say: "slow, slowly, slower", params: {speed: 0.8}}
  - {say: "fast, faster, quickly", params: {speed: 1.25}}
  - {say: "<number>x [speed]", params: {speed: $1}}
  - {say: "<length> [long]", params: {fit_seconds: $1}}
unless: audio (removed|off|muted|player|editor|engineer|waveform|equipment|interface)
prompt: wording
