// Bold shapes in the theme's colours, for a page that has no picture. Each fills a box.
#import "base.typ": at, colour, disc, u

#let chance(seed, count) = calc.rem(int(calc.abs(calc.sin(seed * 12.9898)) * 43758), count)

// Rings that widen from a bright centre.
#let sun(width, height, seed) = {
  let reach = calc.min(width, height * 1.25) * 0.62
  let x = width - reach * (0.5, 0.7, 0.52).at(calc.rem(seed, 3))
  let y = calc.min(height - reach * 1.02, height * 0.42)
  for (share, fill) in ((1, colour.deep), (0.8, colour.strong), (0.6, colour.companion), (0.4, colour.pale)) {
    disc(x, y + reach * (1 - share) * 0.55, reach * share, fill: fill)
  }
}

// Squares of quarter, half and whole circles.
#let tiles(width, height, seed) = {
  let short = calc.min(width, height)
  let side = short / calc.max(1, calc.round(short / (19 * u)))
  let (columns, rows) = (width, height).map(length => int(calc.max(1, calc.round(length / side))))
  let (w, h) = (width / columns, height / rows)
  let fills = (colour.deep, colour.pale, colour.strong, colour.companion)
  for row in range(rows) {
    for column in range(columns) {
      let number = seed + row * 31 + column * 7
      let ground = calc.rem(column + row * 2 + int(row / 2) + seed, 4)
      let fill = fills.at(calc.rem(ground + 1 + 2 * chance(number, 2), 4))
      let (x, y) = (chance(number + 1, 2), chance(number + 2, 2))
      let oval(left, top, scale) = at(left * w, top * h, ellipse(width: scale * w, height: scale * h, fill: fill))
      let shape = (
        oval(x - 1, y - 1, 2),
        at((w - calc.min(w, h) * 0.7) / 2, (h - calc.min(w, h) * 0.7) / 2, circle(radius: calc.min(w, h) * 0.35, fill: fill)),
        oval(x - 1, y - 1, 2),
        oval(0, -0.5, 1) + oval(0, 0.5, 1),
        at(0pt, 0pt, polygon(fill: fill, (x * w, 0pt), (0pt, h), (w, h))),
      ).at(calc.rem(column * 2 + row + seed + chance(number, 2), 5))
      at(column * w, row * h, block(width: w + 0.4pt, height: h + 0.4pt, fill: fills.at(ground), clip: true, shape))
    }
  }
}

// Hills under a low sun.
#let waves(width, height, seed) = block(width: width, height: height, clip: true, {
  let radius = calc.min(width * 0.2, height * 0.3)
  disc(width * (0.7, 0.3).at(calc.rem(seed, 2)), height * 0.34, radius, fill: colour.companion)
  for (number, fill) in (colour.pale, colour.strong, colour.deep).enumerate() {
    let crest = range(81).map(step => (
      width * step / 80,
      height * (0.44 + 0.19 * number) + calc.min(height, width) * 0.08 * calc.sin(step / 14 + seed + number * 2.2),
    ))
    at(0pt, 0pt, polygon(fill: fill, ..crest, (width, height), (0pt, height)))
  }
})

// A double border, with a lozenge at the head and the foot.
#let keyline(width, height, margin) = {
  for (inset, weight) in ((margin * 0.6, 0.3 * u), (margin * 0.6 + 0.9 * u, 0.1 * u)) {
    at(inset, inset, rect(width: width - 2 * inset, height: height - 2 * inset, stroke: weight + colour.accent))
  }
  for y in (margin * 1.8, height - margin * 1.8) {
    for x in (-10 * u, 2.5 * u) { at(width / 2 + x, y, line(length: 7.5 * u, stroke: 0.12 * u + colour.accent)) }
    at(width / 2 - u, y - u, polygon(fill: colour.accent, (u, 0pt), (2 * u, u), (u, 2 * u), (0pt, u)))
  }
}
