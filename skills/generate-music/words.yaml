asks:
  - say: >-
      music, soundtrack, jingle, tune, melody, song, instrumental, beat, track, bgm, theme (tune|music|song), lullaby,
      fanfare, lofi, lo fi, (intro|outro) (theme|sting), some [<word>] (jazz|lofi|lo fi|techno|hip hop|chiptune),
      music (track|bed|clip), (piano|guitar|orchestral|ambient|jazz|musical) (piece|score|theme|bed),
      <length> of ... (lo fi|lofi|jazz|ambient|chiptune|piano|guitar|strings|techno|synthwave|hip hop|rock|folk)
  - {say: "loop, looping theme, (music|ambient|audio|soundscape) loop, loop of ... music, soundscape", params: {loop: true}}
reads:
  - {say: "loop, looping, looped, loopable, seamless, seamlessly, repeats", params: {loop: true}}
  - {say: "<number>[ ]bpm, <number> beats (a|per) minute", params: {tempo: $1}}
  - say: >-
      calmer, (more|less) (calm|upbeat|energetic|playful|dramatic|relaxing|epic|festive|mysterious), gentler, happier,
      sadder, livelier, jazzier
    params: {mood: $0}
prompt: phrase
