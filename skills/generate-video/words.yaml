asks:
  - say: <length> of ... footage
  - {say: "animate, bring ... to life", role: verb, given: image}
  - say: generated (clip|shot), b roll, stock footage, ai (video|clip)
  - {say: "animate (it|that|them)", role: verb}
uses: [generate-image, poster-design]
like: video-production
prompt: phrase
