// A diagram, one part to a page, in the order in which the parts appear. Each page reports its step and its sweep.
#import "fit.typ": *

#let (width, height, size) = (px(data.width), px(data.height), px(data.size))
#let (labels, values, count) = (data.labels, data.values, data.labels.len())
#let series(index) = rgb(data.theme.series.at(calc.rem(index, data.theme.series.len())))
#set page(width: width, height: height, margin: 0pt, fill: none)
#set text(font: body-font, dir: direction, hyphenate: false, fill: colour("ink"))
#set par(leading: 0.55em)

#let part(step, sweep: none, body) = page[#body #metadata((step: step, sweep: sweep)) <fact>]
#let around(x, y, across, down, side: center, ..style, body) = place(
  top + left, dx: x - across / 2, dy: y - down / 2,
  block(width: across, height: down, ..style, align(side + horizon, body)),
)
#let label(x, y, across, down, words, side: center, ..style) = around(
  x, y, across, down, side: side, fitted(words, across, down, size, weight: "bold", ..style),
)
#let node(x, y, across, down, index) = {
  let last = data.kind == "flow" and index == count - 1
  let fill = colour(if last { "accent" } else { "surface" })
  around(x, y, across, down, fill: fill, radius: px(data.corner), stroke: size * 0.06 + colour("accent"), none)
  label(x, y, across - calc.min(size, across * 0.1), down * 0.78, labels.at(index), peers: labels, fill: colour(if last { "on_accent" } else { "ink" }))
}
#let arrow(points, paint, weight) = {
  let (before, tip) = points.slice(-2)
  let angle = calc.atan2((tip.at(0) - before.at(0)).pt(), (tip.at(1) - before.at(1)).pt())
  let back(length, turn) = (tip.at(0) - length * calc.cos(angle + turn), tip.at(1) - length * calc.sin(angle + turn))
  let shaft = points.slice(1, -1).filter(point => calc.norm(..(0, 1).map(i => (point.at(i) - tip.at(i)).pt())) > weight.pt() * 3)
  place(top + left, curve(
    stroke: (paint: paint, thickness: weight, cap: "round", join: "round"),
    curve.move(points.first()), ..shaft.map(curve.line), curve.line(back(weight * 2.6, 0deg)),
  ))
  place(top + left, polygon(fill: paint, tip, back(weight * 3.8, 28deg), back(weight * 3.8, -28deg)))
}

#let flow() = {
  let columns = if width > height * 1.4 { if count <= 5 { count } else { calc.ceil(count / calc.ceil(count / 4)) } } else if count > 6 { 2 } else { 1 }
  let rows = calc.ceil(count / columns)
  let gap = calc.min(size * 2.1, height / rows * 0.36)
  let across = calc.min((width - 4pt - gap * (columns - 1)) / columns, size * 16)
  let down = calc.min((height - 4pt - gap * (rows - 1)) / rows, size * if columns == 1 { 3.6 } else { 5 })
  let centre(index) = {
    let (row, column) = (calc.quo(index, columns), calc.rem(index, columns))
    if calc.odd(row) { column = columns - 1 - column }
    (width / 2 + (column - (columns - 1) / 2) * (across + gap), height / 2 + (row - (rows - 1) / 2) * (down + gap))
  }
  for index in range(count) {
    let (x, y) = centre(index)
    if index > 0 {
      let (from-x, from-y) = centre(index - 1)
      let (dx, dy) = (calc.round((x - from-x) / (across + gap)), calc.round((y - from-y) / (down + gap)))
      let point(side) = ((x + from-x) / 2 + side * dx * gap * 0.32, (y + from-y) / 2 + side * dy * gap * 0.32)
      part(index - 0.35, sweep: calc.atan2(dx, -dy).deg(), arrow((point(-1), point(1)), colour("accent"), gap * 0.075))
    }
    part(index, node(x, y, across, down, index))
  }
}

#let cycle() = {
  let shrink = calc.min(1, 5.5 / count)
  let (across, down) = (calc.min(width * 0.4, size * 8.5) * shrink, calc.min(height * 0.2, size * 3.2) * shrink)
  if count > 2 and calc.odd(count) {  // two nodes share the bottom row, with an arrow between them
    let apart = calc.sin(180deg / count)
    across = calc.min(across, calc.max(width / count / 2, (width * apart - size * 1.5) / (1 + apart)))
  }
  let (rx, ry) = ((width - across) / 2 - 2pt, (height - down) / 2 - 2pt)
  let (rx, ry) = (calc.min(rx, ry * 1.9), calc.min(ry, rx * 1.45))
  let point(turn) = (width / 2 + rx * calc.sin(turn / count * 360deg), height / 2 - ry * calc.cos(turn / count * 360deg))
  let outside(p, index) = {
    let (x, y) = point(index)
    calc.abs(p.at(0) - x) > across / 2 + size * 0.4 or calc.abs(p.at(1) - y) > down / 2 + size * 0.4
  }
  for index in range(count) {
    part(index, node(..point(index), across, down, index))
    let arc = range(61).map(n => point(index + n / 60)).filter(p => outside(p, index) and outside(p, index + 1))
    if arc.len() > 1 {
      let sweep = calc.atan2((arc.last().at(0) - arc.first().at(0)).pt(), (arc.first().at(1) - arc.last().at(1)).pt())
      part(index + 0.6, sweep: sweep.deg(), arrow(arc, colour("accent"), size * 0.15))
    }
  }
}

#let bars() = {
  let (low, high) = (calc.min(0, ..values), calc.max(0, ..values))
  let (named, figure) = (width * 0.27, size * 0.62 * calc.max(..data.figures.map(str.len)) + size * 0.5)
  let figure = calc.min(figure, width * 0.25)
  let unit = (width - named - figure - size * 0.7) / if high == low { 1 } else { high - low }
  let zero = named + size * 0.7 - low * unit
  let row = calc.min(height / count, size * 3.4)
  let first = (height - row * count) / 2
  part(-0.5, place(top + left, line(start: (zero, first), end: (zero, first + row * count), stroke: 2pt + colour("muted"))))
  for (index, value) in values.enumerate() {
    let y = first + row * (index + 0.5)
    part(index, label(named / 2, y, named, row * 0.85, labels.at(index), side: right, peers: labels))
    part(index, sweep: if value < 0 { 180 } else { 0 }, {
      let corners = ((if value < 0 { "left" } else { "right" }): row * 0.12)
      around(zero + value * unit / 2, y, calc.abs(value) * unit, row * 0.62, fill: colour("accent"), radius: corners, none)
    })
    let x = zero + calc.max(value, 0) * unit + size * 0.4
    part(index + 0.4, label(x + (figure - size * 0.4) / 2, y, figure - size * 0.4, row * 0.8, data.figures.at(index), side: left))
  }
}

#let vectors() = {
  let (across, down) = (calc.min(width * 0.24, size * 7), size * 2.3)
  let reach(angle) = calc.min(
    (width / 2 - across * 0.85) / (calc.abs(calc.cos(angle)) + 1e-6),
    (height / 2 - down * 0.8) / (calc.abs(calc.sin(angle)) + 1e-6),
  )
  // One scale for all, the largest at which each arrow and its label stay inside.
  let unit = calc.min(..values.zip(data.angles).map(((value, angle)) => (reach(angle * 1deg) - size) / (calc.abs(value) + 1e-9)))
  for (index, value) in values.enumerate() {
    let angle = data.angles.at(index) * 1deg + if value < 0 { 180deg }
    let (dx, dy) = (calc.cos(angle), -calc.sin(angle))
    // Arrows that point one way stand side by side.
    let aside = data.angles.slice(0, index).filter(other => calc.cos(other * 1deg - angle) > 0.97).len() * size * 1.5
    let (x, y) = (width / 2 - dy * aside, height / 2 + dx * aside)
    let length = size + unit * calc.abs(value)
    let tip = (x + dx * length, y + dy * length)
    part(index, sweep: angle.deg(), arrow(((x + dx * size * 0.9, y + dy * size * 0.9), tip), series(index), size * 0.24))
    let level = calc.abs(dx) > 0.5
    let room = if level { calc.min(across, if dx > 0 { width - tip.at(0) } else { tip.at(0) } - size * 0.4) } else { across * 1.6 }
    let at = if level { (tip.at(0) + dx / calc.abs(dx) * (room / 2 + size * 0.4), tip.at(1) + dy * size) } else { (tip.at(0), tip.at(1) + dy * down * 0.42) }
    part(index + 0.4, label(..at, room, down, labels.at(index), side: if not level { center } else if dx > 0 { left } else { right }))
  }
  part(-0.5, around(width / 2, height / 2, size * 1.4, size * 1.4, fill: colour("ink"), radius: size, none))
}

#(flow: flow, cycle: cycle, bars: bars, vectors: vectors).at(data.kind)()
