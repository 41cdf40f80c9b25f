asks:
  - say: >-
      sound effect, sfx, sound, noise, foley, ambience, ambiance, sound (clip|loop), whoosh, swoosh, chime, beep, ding,
      (click|impact|explosion|notification|alert) sound
like: generate-music
prompt: phrase
