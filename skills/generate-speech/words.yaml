asks:
  - {say: "voice over, voiceover, narration, podcast, audio (summary|guide|intro|introduction|message), voice (message|note|recording), spoken (summary|introduction|intro|explanation|message)", via: script}
  - say: >-
      (voice|narrated|recorded) (summary|explanation|reply|answer|memo|description|intro|introduction|dialogue|announcement),
      (radio|radio style|tannoy|pa|station|loudspeaker) (announcement|bulletin|appeal|message|report), news bulletin,
      pronunciation (clip|file|recording), (second|minute) announcement, announcement (to|for) (play|broadcast|the radio)
    via: script
  - {say: "speech, tts, text to speech, audiobook, (audio|spoken|audio only) version", via: notes}
  - {say: "record (a|an|the|it)", role: verb, via: script}
  - {say: "record <quote>", role: verb, via: notes}
  - say: >-
      (have|get|hear) (the|it|this|them|these|<file>) ... (spoken|read aloud|read out), the ... read (aloud|out|out loud)
    role: verb
    via: script
  - {say: "audio (clip|file|recording|track), recording, voice clip, spoken [<word>] (clip|track|file)", role: kind, via: script}
  - {say: "audio, spoken", role: kind, qualifies: true, via: script}
  - {say: "radio (spot|ad|advert|commercial|announcement), something ... (listen to|hear)", via: script}
  - {say: "mp3[s], wav", role: format, via: script}
  - {say: "audio (clip|file|recording|track), recording, voice (clip|note), spoken [<word>] (clip|track|file)", role: kind, answering: true}
  - {say: "audio, spoken", role: kind, qualifies: true, answering: true}
  - {say: "(answer|reply|describe|explain|summari(s|z)e|tell me) ... (aloud|out loud)", role: verb, via: script}
  - {say: "(answer|reply|describe|explain|summari(s|z)e|tell me) ... (aloud|out loud)", role: verb, answering: true}
  - {say: "read ... (aloud|out|out loud|to me), read out, say, speak, narrate, voice, pronounce", role: verb, via: notes}
  - {say: "read ... (aloud|out|out loud|to me), read out, say, speak, narrate, voice", role: verb, answering: true}
  - {say: "(voicemail|phone|voice|audio|spoken) (greeting|announcement|prompt), voicemail", via: script}
  - {say: "listen to (this|it|these), record (this|these|my) [<word>]", role: verb, given: document, via: notes}
  - {say: "hear (this|it|the|what)", role: verb, given: document, via: script}
  - {say: "(convert|turn) ... (to|into) speech, read ... in (a|an) ... (voice|accent)", role: verb, via: notes}
reads:
  - {say: "male, man, (male|man's|deep) voice, man's", params: {voice: male}}
  - {say: "female, woman, (female|woman's) voice, woman's", params: {voice: female}}
  - {say: "british, uk (voice|accent)", params: {voice: british}}
  - {say: "slow, slowly, slower", params: {speed: 0.8}}
  - {say: "fast, faster, quickly", params: {speed: 1.25}}
  - {say: "<number>x [speed]", params: {speed: $1}}
  - say: french, german, spanish, italian, portuguese, dutch, russian, chinese, japanese, korean, arabic, hindi, polish
    params: {language: $0}
  - {say: "<length> [long]", params: {fit_seconds: $1}}
unless: audio (removed|off|muted|player|editor|engineer|waveform|equipment|interface)
prompt: wording
