# Font Awesome's name for an icon, and what Lucide, older versions and plain English call it.
arrow-trend-down: trending-down decline
arrow-trend-up: trending-up growth
arrow-up-right-from-square: external-link arrow-up-right
arrows-rotate: refresh refresh-cw refresh-ccw sync
bag-shopping: shopping-bag
bars: menu
battery-full: battery battery-charging
bicycle: bike
bolt: zap lightning energy flash
book-open: library book-open-text
box: package
box-archive: archive
boxes-stacked: boxes inventory
building-columns: bank university
bullhorn: megaphone
bullseye: target goal
cake-candles: cake birthday-cake
calendar-days: calendar-alt calendar-range calendar-clock
cart-shopping: shopping-cart cart
champagne-glasses: party-popper party
chart-column: bar-chart chart chart-no-axes-column chart-column-increasing analytics
chart-line: line-chart chart-no-axes-combined chart-spline
circle-check: badge-check verified
circle-exclamation: alert-circle circle-alert
circle-question: help-circle circle-help help
circle-xmark: x-circle circle-x times-circle
clock-rotate-left: history
cloud-arrow-down: cloud-download
cloud-arrow-up: cloud-upload
code-branch: git-branch git-fork
comment: message-circle chat
comments: messages-square
cube: cuboid
diagram-project: workflow project-diagram
display: monitor
dollar-sign: dollar circle-dollar-sign
droplet: drop tint
earth-americas: earth world
ellipsis: more-horizontal
envelope: mail email
euro-sign: euro
eye-slash: eye-off
face-frown: frown
face-smile: smile
file-lines: file-text document
fire: flame
flask: flask-conical beaker
floppy-disk: save
gauge-high: tachometer speed dashboard
gear: settings cog
gears: cogs
gem: diamond-gem
graduation-cap: education
hand-holding-heart: hand-heart heart-handshake
hand-holding-dollar: hand-coins
heart-pulse: activity heartbeat
house: home
industry: factory
language: languages
layer-group: layers
lightbulb: idea
list-check: list-checks checklist tasks list-todo
location-arrow: navigation
location-dot: map-pin map-marker pin location
magnifying-glass: search
microchip: cpu chip
microphone: mic
mobile-screen: smartphone
money-bill: banknote money cash
mug-hot: coffee
network-wired: network
paintbrush: brush paint-brush
paper-plane: send
pen-to-square: edit square-pen
person-running: running
puzzle-piece: puzzle
quote-left: quote
right-from-bracket: log-out
right-to-bracket: log-in
robot: bot
rotate-left: rotate-ccw undo
rotate-right: rotate-cw redo
scale-balanced: scale balance-scale
seedling: sprout plant
share-nodes: share-2
shield-halved: shield-check security
shoe-prints: footprints
sliders: sliders-horizontal
sterling-sign: pound-sterling
stopwatch: timer
table-cells-large: layout-grid layout-dashboard grid layout
temperature-half: thermometer
screwdriver-wrench: tools
tree: tree-pine tree-deciduous
triangle-exclamation: alert-triangle triangle-alert warning exclamation-triangle alert
users: team
volume-high: volume speaker
wand-magic-sparkles: sparkles sparkle magic wand-sparkles
water: waves
wheat-awn: wheat
xmark: x close times
