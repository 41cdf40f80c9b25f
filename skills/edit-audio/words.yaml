asks:
  - say: >-
      cut, trim, clip, shorten, fade, normali(s|z)e, loop, mix, join, merge, concatenate, stitch, combine, speed, slow, boost,
      amplify, chop, split, divide, break, convert, export, save
    role: verb
    given: audio
  - {say: "mp3[s]", role: format, given: audio, params: {format: mp3}}
  - {say: "wav[s]", role: format, given: audio, params: {format: wav}}
  - {say: "flac[s]", role: format, given: [audio, video], params: {format: flac}}
  - {say: m4a, role: format, given: [audio, video], params: {format: m4a}}
  - {say: ogg, role: format, given: [audio, video], params: {format: ogg}}
  - {say: opus, role: format, given: [audio, video], params: {format: opus}}
  - {say: "(audio|sound|soundtrack) (on its own|by itself|alone), (the|its) (audio|sound) track", given: video, params: {format: mp3}}
reads:
  - {say: "fade [it|this|the <word>] in and out, fades, fade in/out", params: {fade_in: 1, fade_out: 1}}
  - {say: "fade[s] ... in [at the start]", params: {fade_in: 1}}
  - {say: "fade[s] ... out [at the end]", params: {fade_out: 2}}
  - {say: "<time> fade in, fade ... in (over|for) [the first] <time>", params: {fade_in: $1}}
  - {say: "<time> fade [out], fade ... out [over|for] [the last] <time>", params: {fade_out: $1}}
  - {say: "<time> fade in and out, fade ... in and out over <time>", params: {fade_in: $1, fade_out: $1}}
  - {say: "normali(s|z)e[d], even out, level out", params: {normalise: true}}
  - {say: "-<number> lufs", params: {normalise: true, lufs: -$1}}
  - {say: "louder, turn ... up, boost, amplify, (raise|increase|bump) [up] the volume [up]", params: {gain_db: 6}}
  - {say: "quieter, softer, turn ... down, (lower|reduce|decrease) the volume", params: {gain_db: -6}}
  - {say: "<number>[ ]db [louder]", params: {gain_db: $1}}
  - {say: "<number>[ ]db (quieter|softer|lower), (down|lower|reduce|quieter) ... by <number>[ ]db, turn ... down [by] <number>[ ]db", params: {gain_db: -$1}}
  - {say: "loop, looped, looping, repeat", params: {loop: true}}
  - {say: "join, merge, concatenate, stitch, combine, one after (another|the other), (stick|put|run|splice|string|glue) ... together", params: {combine: join}}
  - {say: "mix ... (over|under), mix, overlay, layer, lay ... (over|under), put ... (under|behind|beneath), (music|track) (under|behind)", params: {combine: mix}}
  - {say: "<time> crossfade, crossfade [of] <time>", params: {crossfade: $1}}
  - say: trim [off] [the] (silence|dead air), (trim|cut|remove|strip) ... (silence|dead air) (off|from|at) (both ends|the ends|either end)
    params: {trim_silence: true}
  - say: volume
  - {say: mono, params: {channels: mono}}
  - {say: stereo, params: {channels: stereo}}
like: edit-video
prompt: none
