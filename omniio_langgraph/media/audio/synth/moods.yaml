# A pattern has one character for each sixteenth of a bar: "." is a rest and "-" holds the note before.
#   backing: x the whole chord, 1 to 5 one of its notes from the bottom. bass: 1 root, 3 third, 5 fifth, 8 octave.
#   drums: x a stroke, o a soft one.
# A progression is four scale degrees, a bar each. `cadence` is the degree that leads home.
# `pace` picks the melody's rhythms: 0 long notes, 1 flowing, 2 lively. `room` is the reverberation in seconds.
# `words` call for the mood; one that ends in * is the start of a word. Those under `genres` count double.
moods:
  bright:
    words: bright upbeat happy cheer* positive sunny summer* fresh optimis* joy* friendly celebrat* lively light
    genres: pop
    tempo: 112
    progressions: [[1, 5, 6, 4], [1, 6, 4, 5], [4, 1, 5, 6], [1, 4, 6, 5]]
    lead: piano
    backing: [guitar, "x--x--x-x--x--x-"]
    bass: "1-----1-1---5-1-"
    drums: {kick: "x.......x.x.....", clap: "....x.......x...", shaker: "o.x.o.x.o.x.o.xo"}
  inspiring:
    words: inspir* uplift* motivat* hope* modern clean confident professional business launch innovat* minimal*
    genres: corporate
    tempo: 104
    progressions: [[1, 5, 6, 4], [6, 4, 1, 5], [4, 5, 6, 1], [1, 3, 6, 4]]
    pace: 1
    lead: piano
    backing: [pluck, "1-3-4-1-3-4-2-3-"]
    pad: strings
    bass: "1-1-1-1-1-1-1-1-"
    drums: {kick: "x...x...x...x...", rim: "....x.......x...", hat: "..x...x...x...xo"}
    room: 2.0
  calm:
    words: calm* gentle soft relax* peace* quiet serene sooth* slow tranquil mellow study lullaby sleep*
    tempo: 72
    progressions: [[1, 4, 6, 4], [1, 3, 4, 4], [4, 1, 2, 6], [1, 6, 2, 4]]
    cadence: 4
    sevenths: true
    pace: 0
    lead: piano
    backing: [harp, "1-2-3-4-5-4-3-2-"]
    bass: "1-------5-------"
    room: 2.8
  ambient:
    words: dream* ethereal atmospher* meditat* space cosmic float* airy glow* spa yoga zen magic*
    genres: ambient soundscape drone
    tempo: 62
    scale: lydian
    progressions: [[1, 2, 1, 2], [1, 6, 3, 2], [6, 5, 1, 2]]
    cadence: 5
    pace: 0
    lead: bells
    backing: [electric piano, "1-----3-----5---"]
    bass: "1---------------"
    room: 4.5
  warm:
    words: warm* cozy cosy home* rustic natur* organic heartfelt family autumn winter earthy wholesome
    genres: acoustic folk country
    tempo: 92
    progressions: [[1, 4, 1, 5], [1, 6, 4, 5], [4, 1, 2, 5], [6, 4, 1, 5]]
    pace: 1
    lead: piano
    backing: [guitar, "1-3-2-4-1-3-2-4-"]
    bass: "1-------5-----5-"
    drums: {kick: "o.......o.......", rim: "....o.......o...", shaker: "x.o.x.o.x.o.x.o."}
  elegant:
    words: elegan* luxur* refined romanti* graceful wedding premium sophisticat* tender love timeless museum
    genres: classical waltz
    tempo: 100
    beats: 3
    progressions: [[1, 6, 2, 5], [1, 3, 4, 5], [4, 1, 2, 5], [6, 3, 4, 1]]
    pace: 1
    lead: piano
    backing: [harp, "1-2-3-4-3-2-"]
    pad: strings
    bass: "1-----------"
    room: 2.6
  playful:
    words: playful fun funny quirky child* kid* cute whimsical cartoon bouncy silly comedy comic*
    tempo: 122
    progressions: [[1, 4, 5, 1], [1, 6, 2, 5], [4, 1, 5, 1]]
    swing: 0.2
    lead: marimba
    backing: [guitar, "..x...x...x...x."]
    pad: null
    bass: "1-..5-..1-..5-3-"
    drums: {kick: "x.......x.......", rim: "....x.......x...", shaker: "o.x.o.x.o.x.o.x."}
    room: 1.1
  festive:
    words: festive holiday* carnival jolly merry
    genres: christmas xmas
    tempo: 118
    progressions: [[1, 6, 2, 5], [1, 4, 1, 5], [4, 1, 2, 5]]
    swing: 0.25
    pace: 1
    lead: bells
    backing: [piano, "....x-......x-.."]
    pad: strings
    bass: "1---5---8---5---"
    drums: {kick: "o.......o.......", ride: "x.o.x.o.x.o.x.o.", shaker: "x.x.x.x.x.x.x.x."}
  energetic:
    words: energ* fast driving sport* workout party excit* dynamic bold tech* futur* neon pump*
    genres: electro* dance edm house techno trance synthwave disco
    tempo: 126
    scale: minor
    progressions: [[1, 6, 3, 7], [1, 7, 6, 7], [6, 7, 1, 3], [4, 6, 1, 7]]
    cadence: 7
    lead: pluck
    backing: [pluck, "1341341341341324"]
    bass: "..1-..1-..1-..18"
    drums: {kick: "x...x...x...x...", clap: "....x.......x...", open: "..x...x...x...x.", hat: "xo.oxo.oxo.oxo.o"}
  rock:
    words: aggressive gritty heavy edgy
    genres: rock metal punk grunge
    tempo: 132
    scale: minor
    progressions: [[1, 1, 6, 7], [1, 3, 7, 4], [6, 7, 1, 1]]
    cadence: 7
    pace: 1
    lead: driven guitar
    backing: [driven guitar, "x-x.x.x-x.x.x-x."]
    pad: null
    bass: "1-1-1-1-1-1-1-5-"
    drums: {kick: "x.....x.x.x.....", snare: "....x.......x...", open: "x.o.x.o.x.o.x.o."}
    room: 1.1
  epic:
    words: epic dramatic hero* powerful grand adventur* battle triumph* majestic film* action
    genres: cinematic trailer orchestra*
    tempo: 92
    scale: minor
    progressions: [[1, 6, 3, 7], [1, 4, 6, 5], [6, 7, 1, 1], [6, 3, 4, 5]]
    pace: 0
    lead: brass
    backing: [strings, "1.113.111.113.2."]
    pad: strings
    bass: "1-----1-----1---"
    drums: {boom: "x.....o.x.......", tom: "...o..o.....x.oo"}
    room: 3.0
  sad:
    words: sad* melanchol* sombre somber mourn* wistful nostalg* emotional reflect* lonely poignant solemn
    tempo: 66
    scale: minor
    progressions: [[1, 6, 3, 7], [1, 4, 7, 3], [6, 4, 1, 5]]
    pace: 0
    lead: piano
    backing: [piano, "1---2---3---2---"]
    pad: strings
    bass: "1---------------"
    room: 3.0
  tense:
    words: tense tension dark suspense* ominous scary creepy spooky eerie sinister menac* urgent
    genres: horror thriller halloween
    tempo: 84
    scale: phrygian
    progressions: [[1, 1, 2, 1], [1, 6, 4, 2], [4, 2, 1, 1]]
    cadence: 2
    pace: 0
    lead: bells
    backing: [pluck, "1.1.1.2.1.1.1.21"]
    bass: "1--1------------"
    drums: {boom: "x..o............", hat: "..o...o...o...o."}
    room: 3.4
  mysterious:
    words: myster* mystic* ancient curious medieval fantasy enchant* moody haunting histor*
    genres: celtic nordic
    tempo: 80
    scale: dorian
    progressions: [[1, 4, 1, 7], [1, 3, 7, 4], [3, 7, 1, 5]]
    cadence: 7
    pace: 1
    lead: flute
    backing: [harp, "1-3-4-3-5-3-4-2-"]
    bass: "1-------1---5---"
    drums: {boom: "o...............", tom: "......o.....o.o."}
    room: 3.2
  lofi:
    words: chill* laid-back lazy urban groov*
    genres: lofi lo-fi hip-hop hiphop soul r&b funk*
    tempo: 80
    progressions: [[2, 5, 1, 6], [4, 3, 2, 1], [1, 6, 2, 5]]
    sevenths: true
    swing: 0.16
    pace: 1
    lead: guitar
    backing: [electric piano, "x-----x---x-----"]
    pad: null
    bass: "1-----1...5---3-"
    drums: {kick: "x.....o...x.....", snare: "....o.......o...", hat: "x.o.x.o.x.o.x.o."}
    room: 1.3
  jazz:
    words: lounge cafe café smooth cocktail
    genres: jazz* swing blues bossa
    tempo: 116
    progressions: [[1, 6, 2, 5], [3, 6, 2, 5], [2, 5, 1, 4]]
    sevenths: true
    swing: 0.33
    lead: piano
    backing: [electric piano, "x---..x-........"]
    pad: null
    bass: "1---3---5---3---"
    drums: {ride: "x...x.o.x...x.o.", hat: "....x.......x...", rim: "............o..."}
    room: 1.3
  retro:
    words: retro game gaming pixel*
    genres: chiptune 8-bit 8bit 16-bit arcade
    tempo: 138
    progressions: [[1, 6, 4, 5], [1, 5, 6, 4], [4, 5, 3, 6]]
    lead: chip
    backing: [chip, "1234123412341234"]
    pad: null
    bass: "1-8-1-8-1-8-5-8-"
    drums: {kick: "x.......x.x.....", snare: "....o.......o...", hat: "x.x.x.x.x.x.x.x."}
    room: 0.5

# Words that name an instrument, and the one that plays for each.
instruments:
  electric piano: rhodes keys
  piano: piano*
  guitar: guitar* ukulele banjo
  harp: harp koto guzheng
  marimba: marimba xylophone kalimba
  bells: bell bells glockenspiel chimes celesta vibraphone music-box
  strings: strings violin* cello*
  brass: brass horn horns trumpet* sax saxophone
  flute: flute* clarinet woodwind*
  organ: organ accordion
  pluck: synth synths
