asks:
  - say: <length> of ... footage
  - {say: "animate, bring ... to life", role: verb, given: image}
  - say: generated (clip|shot), b roll, stock footage, ai (video|clip)
like: video-production
prompt: phrase
