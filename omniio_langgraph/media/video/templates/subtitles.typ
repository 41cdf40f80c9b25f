// One page for each cue: white on a dark plate, which reads over any picture.
#import "fit.typ": *

#let size = px(data.size)
#let room = calc.min(px(data.width) - 1.4 * size, 26 * size)  // a longer line is not taken in at a glance
#set page(width: px(data.width), height: auto, margin: 0pt, fill: none)
#set text(font: body-font, size: size, fill: white, dir: direction, hyphenate: false)
#set par(leading: 0.6em)
#set align(center)

#for cue in data.cues.map(breakable) {
  pagebreak(weak: true)
  context block(
    fill: rgb("#101012d9"),
    radius: size * 0.3,
    inset: (x: size * 0.7, y: size * 0.55),
    if measure(cue).width <= room { cue } else { balanced(cue, text, room) },
  )
}
