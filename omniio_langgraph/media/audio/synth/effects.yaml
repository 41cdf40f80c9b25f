# Each effect is the function of that name in beds.py or hits.py, with the words that call for it. A word that ends
# in * is the start of a word. Where two matches overlap the longer wins, so "door bell" is not also a bell.
beds:
  rain: rain rains rainy raining rainfall raindrop* drizzl* downpour storm* thunderstorm* rainstorm*
  wind: wind winds windy breez* gust* gale blizzard
  waves: wave waves ocean sea surf beach seaside shore
  fire: fire fires campfire* fireplace* bonfire* flame* burning crackling-fire
  stream: stream river* brook creek water waterfall* fountain*
  bubbles: bubbles bubbling underwater boiling
  birds: bird* forest woodland jungle
  crickets: cricket* insect* cicada*
  applause: applau* clapping ovation
  white_noise: white-noise static hiss*
  pink_noise: pink-noise room-tone
  rumble: brown-noise rumbl* earthquake
  engine: engine* motor machine* generator hum drone
  siren: siren* ambulance
  alarm: alarm* alarm-clock fire-alarm
  ringtone: ringtone* ring-tone* telephone* phone-ring* ringing-phone*
  heartbeat: heartbeat* heart-beat* beating-heart
  footsteps: footstep* footfall* walking
  clock: clock* ticking tick-tock countdown metronome
  typing: typing keyboard* typewriter* keystroke*
# With each one's natural length in seconds.
hits:
  whoosh: [1.2, whoosh* woosh* swoosh* swish* swipe* sweep fly-by flyby]
  riser: [3, riser* build-up buildup uplifter]
  impact: [2, impact* hit boom* thud* thump* slam* punch* stinger]
  explosion: [3, explo* blast bang detonat* cannon* firework* gunshot*]
  thunder: [6, thunder* lightning]
  splash: [1.5, splash* water-splash*]
  shatter: [1.5, shatter* smash* breaking-glass glass-break*]
  chime: [2.5, chime* ding ping wind-chime*]
  bell: [5, bell bells toll*]
  gong: [6, gong*]
  clang: [1.2, clang* clank* sword* anvil]
  doorbell: [2.5, doorbell* door-bell* ding-dong]
  notification: [1, notif* alert notification-chime notification-ping]
  success: [1.5, success* correct win winning achievement* success-chime]
  fanfare: [2.5, fanfare* victory ta-da tada]
  sparkle: [2, sparkl* magic* twinkl* shimmer* spell]
  error: [0.6, error* wrong fail* buzzer denied error-beep]
  coin: [0.5, coin* pickup pick-up collect*]
  power_up: [0.9, power-up* powerup* level-up]
  power_down: [1.2, power-down game-over shutdown]
  jump: [0.3, jump* hop]
  boing: [0.8, boing* bounc*]
  laser: [0.6, laser* zap* pew blaster phaser laser-blast*]
  beep: [0.3, beep* bleep* blip*]
  click: [0.15, click* tap button* toggle]
  pop: [0.25, pop pops plop* drip* droplet* water-drop* water-drip* bubble-pop*]
  shutter: [0.4, shutter* camera* shutter-click* camera-click*]
  knock: [1, knock*]
  drum_roll: [3.5, drum-roll* drumroll*]
  glitch: [0.8, glitch*]
# These need a recording or a model. One that is asked for beside an effect above is reported as missing.
recorded: >-
  dog* bark* cat cats meow* purr* lion* tiger* wolf wolves horse* cow* moo sheep pig pigs duck* rooster* owl* frog*
  seagull* gull* monster* dragon* dinosaur* growl* voice* vocal* scream* laugh* crying baby cough* sneez* snor*
  whisper* shout* cheering crowd* chatter* talking singing traffic creak* honk* horn
