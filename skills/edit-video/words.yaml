asks:
  - say: >-
      cut, trim, crop, clip, shorten, reframe, resize, scale, rotate, mute, speed, slow, join, merge, concatenate, stitch,
      combine, convert, export, save, extract, grab, pull, rip, take, downscale, chop, split, divide, break
    role: verb
    given: video
  - {say: "gif[s]", role: format, given: video, params: {format: gif}}
  - {say: webm, role: format, given: video, params: {format: webm}}
  - {say: mov, role: format, given: video, params: {format: mov}}
  - {say: mp4, role: format, given: video, params: {format: mp4}}
  - {say: mp3, role: format, given: video, params: {format: mp3}}
  - {say: wav, role: format, given: video, params: {format: wav}}
  - {say: "frame, still, screenshot, keyframe, still (image|frame), screen grab, snapshot", given: video, params: {format: png}}
  - {say: "(silent|muted) (video|clip|version|copy)", given: video, params: {sound: mute}}
  - say: (add|put|lay) ... (music|soundtrack) (to|on|under|over|behind) (this|my) [video|clip|footage]
    role: verb
    given: video
    via: generate-music
    params: {sound: mix}
reads:
  - {say: "first <time>, (stop|stops|end|ends|ending) (at|after) <time>, (up to|until) <time>", params: {end: $1}}
  - {say: first minute, params: {end: 60}}
  - {say: "first half", params: {part: 1/2}}
  - {say: "(second|last) half", params: {part: 2/2}}
  - {say: "(last|final) <time>", params: {start: -$1}}
  - say: (from|between) <time> (to|and|until|till|through) <time>, <time>(-|–| to )<time>, second <time> to [second] <time>
    params: {start: $1, end: $2}
  - {say: "(start|starts|starting|begin|begins|beginning) (at|from) <time>, from <time> (on|onward)", params: {start: $1}}
  - say: (remove|drop|skip|delete|lose|strip|rid of|trim|(cut|trim|chop|take) (off|away)|without) the first <time>, first <time> off
    params: {start: $1}
  - say: (remove|drop|skip|delete|lose|strip|rid of|trim|(cut|trim|chop|take) (off|away)|without) the (last|final) <time>, last <time> off
    params: {end: -$1}
  - say: (remove|drop|delete|cut out) ... [from|between] <time> (to|and) <time>
    params: {remove: [$1-$2]}
  - {say: "at <time>, at the <time> mark", params: {times: [$1]}}
  - {say: "<number> (frame|still|screenshot|keyframe|thumbnail)", params: {count: $1, format: png}}
  - {say: "<number>x [speed|faster], <number> times (faster|as fast|the speed), speed [of|to] <number>", params: {speed: $1}}
  - {say: "<percent> [of] [the|its|normal] (speed|tempo), (slow|speed) ... to <percent>, (another|one) at <percent>", params: {speed: $1}}
  - {say: "twice as fast, (double|twice) [the|its] speed, (speed|sped) ... up, faster", params: {speed: 2}}
  - {say: "half [the|its] speed, half as fast, slow motion, (slow|slowed) ... down, slowed, slower, (2x|twice as) slow[er]", params: {speed: 0.5}}
  - {say: "quarter [of] [the|its] speed", params: {speed: 0.25}}
  - {say: "mute, muted, silent, (remove|strip|drop|no|without|rid of|kill|lose|delete|turn off|take off) [the|its|any] (sound|audio), (take|turn) (the|its) (sound|audio) off, (sound|audio) (removed|off|muted)", params: {sound: mute}}
  - {say: "(replace|swap) (the|its) (sound|audio|music|soundtrack)", params: {sound: replace}}
  - {say: "(add|mix|lay|put) ... (music|song|track|audio|voice), (add|lay|put) ... (under|underneath|behind)", params: {sound: mix}}
  - say: (extract|pull|rip|grab|save|export|get|give me) [out] [just|only] (the|its) (audio|sound|soundtrack) [track], (just|only) the (audio|sound) [off], the (audio|sound) (from|off)
    params: {format: mp3}
  - {say: "join, merge, concatenate, stitch, combine, back to back, end to end, (stick|put|run|splice|string|glue) ... together, one after (another|the other)", params: {format: mp4}}
  - {say: "blurred (background|bars|sides)", params: {fit: blur}}
  - {say: "1080p", params: {height: 1080}}
  - {say: "720p", params: {height: 720}}
  - {say: "480p", params: {height: 480}}
  - {say: "360p", params: {height: 360}}
  - {say: "<number>(°| degree| degrees) [clockwise]", params: {rotate: $1}}
  - say: 90[°| degrees] (anticlockwise|counterclockwise|counter clockwise|left), anticlockwise, counterclockwise
    params: {rotate: 270}
  - {say: "<number>x<number> [px|pixel]", params: {width: $1, height: $2}}
  - {say: "<number>[ ][px|pixels] wide", params: {width: $1}}
  - {say: "black bars, letterbox, without cropping", params: {fit: pad}}
# "Cut the first ten seconds" may mean to keep them or to lose them.
lacks: cut the (first|last) <time>
like: video-production
prompt: none
