files: audio, recording, sound, track, song, speech, voice, podcast, interview, narration, music, call, clip, mp3, wav, memo, soundtrack, commentary
reads:
  - say: how long, length, duration, tempo, bpm, loudness, how loud, lufs, sample rate, channel, bit rate, bitrate, stereo, mono
    params: {detail: facts}
  - {say: "first <length>", params: {end: $1}}
  - {say: "(last|final) <length>", params: {start: -$1}}
  - {say: "(from|between) <time> (to|and|until) (<length>|<clock>)", params: {start: $1, end: $2}}
