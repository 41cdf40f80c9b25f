asks:
  - say: >-
      sound effect, sfx, sound, noise, foley, ambience, ambiance, sound (clip|loop|cue), whoosh, swoosh, chime, beep, ding,
      footsteps, applause, thunder, thunderclap, zap, buzz, buzzer, thud, (button|mouse) click,
      room tone, door knock, drum roll, white noise, stinger,
      (click|impact|explosion|notification|alert) sound [effect]
  - say: <length> of ... (rain|wave|wind|fire|thunder|birdsong|traffic|static)
like: generate-music
prompt: phrase
