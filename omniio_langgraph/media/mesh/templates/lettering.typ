// The words over a render: a headline, labels with leader lines, and the view's name and size.
#let data = json("/data.json")
#let (width, height) = data.size.map(value => value * 1pt)
#let unit = calc.min(width, height) / 1000
#let (ink, muted, accent, ground) = ("ink", "muted", "accent", "background").map(name => rgb(data.theme.at(name)))
#let (margin, column) = (data.margin * width, (data.column - 0.02) * width)
#set page(width: width, height: height, margin: 0pt, fill: none)
#set text(font: data.body, fill: ink, number-type: "lining")
#set par(leading: 0.5em)

// The largest setting at which the words fit the room, and no word is wider than it.
#let fitted(words, size, across, down, ..style) = context {
  let at(size) = block(width: across, text(size: size, ..style, words))
  let widest(size) = calc.max(0pt, ..words.split().filter(word => word.len() < 30).map(word => measure(text(size: size, ..style, word)).width))
  let size = size
  while size > 9 * unit and (measure(at(size)).height > down or widest(size) > across) { size *= 0.94 }
  at(size)
}

#place(dx: margin, dy: 56 * unit, fitted(data.headline, 46 * unit, width - 2 * margin, 88 * unit, font: data.heading, weight: "bold"))

#for callout in data.callouts {
  let on-left = callout.side == "left"
  let (x, y, row, room) = (callout.x, callout.y, callout.row, callout.room).map(value => value * 1pt)
  let start = if on-left { margin } else { width - margin - column }
  let (outer, inner) = if on-left { (start, start + column) } else { (start + column, start) }
  let side = if on-left { left } else { right }
  let dash = if callout.seen { none } else { (5 * unit, 5 * unit) }
  place(line(start: (inner, row), end: (x, y), stroke: (paint: ground.transparentize(60%), thickness: 4 * unit, dash: dash)))
  place(line(start: (inner, row), end: (x, y), stroke: (paint: ink, thickness: 1.5 * unit, dash: dash)))
  place(line(start: (outer, row), end: (inner, row), stroke: (paint: ink, thickness: 1.5 * unit, cap: "round")))
  place(dx: x - 7 * unit, dy: y - 7 * unit, circle(
    radius: 7 * unit, fill: if callout.seen { accent } else { ground.transparentize(45%) },
    stroke: if callout.seen { 2.5 * unit + ground } else { 1.5 * unit + ink },
  ))
  place(bottom, dx: start, dy: row - height - 12 * unit, align(side, fitted(callout.text, 27 * unit, column, room * 0.34, weight: "bold")))
  place(dx: start, dy: row + 12 * unit, align(side, fitted(callout.note, 20 * unit, column, room * 0.66 - 34 * unit, fill: muted)))
}

#place(bottom + left, dx: margin, dy: -52 * unit, text(size: 24 * unit, weight: "bold", data.caption.at(0)))
#place(bottom + right, dx: -margin, dy: -52 * unit, text(size: 21 * unit, fill: muted, data.caption.at(1)))
