// Paints the marks that canvas.py collected.
#let data = json("/data.json")
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: if data.background != none { rgb(data.background) })
#set text(top-edge: "cap-height", bottom-edge: "baseline", number-type: "lining")

#let point(at) = (at.at(0) * 1pt, at.at(1) * 1pt)
#for mark in data.marks {
  let fill = rgb(mark.fill)
  if mark.kind == "text" {
    let (x, y) = point(mark.at)
    let side = (left: left, center: center, right: right).at(mark.side)
    let reach = 2pt * data.width
    let words = text(
      mark.text, font: (mark.font, ..data.fallbacks), size: mark.size * 1pt, fill: fill,
      weight: if mark.bold { "bold" } else { "regular" },
    )
    if "backing" in mark { words = box(fill: rgb(mark.backing), outset: mark.size * 0.25pt, radius: 3pt, words) }
    let shift = (left: 0, center: 0.5, right: 1).at(mark.side) * reach
    let line = box(width: reach, height: mark.size * 2pt, align(side + horizon, words))
    let pivot = box(width: 0pt, height: 0pt, place(dx: -shift, dy: -mark.size * 1pt, line))
    place(dx: x, dy: y, rotate(mark.turn * 1deg, pivot))
  } else if mark.kind == "dot" {
    let (x, y) = point(mark.at)
    place(dx: x - mark.size * 1pt, dy: y - mark.size * 1pt, circle(radius: mark.size * 1pt, fill: fill))
  } else {
    let (first, ..rest) = mark.points.map(point)
    let look = if mark.kind == "shape" { (fill: fill) } else {
      (stroke: (paint: fill, thickness: mark.size * 1pt, cap: "round", join: "round"))
    }
    place(curve(..look, curve.move(first), ..rest.map(curve.line)))
  }
}
