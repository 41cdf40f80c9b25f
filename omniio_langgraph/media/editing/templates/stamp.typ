// One page for each mark, the size of the page that it goes over.
#let data = json("/data.json")
#set text(font: data.fonts, size: 10pt, fill: luma(25%))
#let colour(parts) = {
  let space = ("1": luma, "3": rgb, "4": cmyk).at(str(parts.len()), default: none)
  if space != none { space(..parts.map(part => calc.clamp(part, 0, 1) * 100%)) }
}

#for mark in data.marks {
  let (width, height) = (mark.width * 1pt, mark.height * 1pt)
  let (position, short) = (data.position, calc.min(width, height))
  let margin = if position == "field" { (x: 2pt, y: 0pt) } else if position == "box" { 0pt } else { calc.min(24pt, short / 20) }
  page(width: width, height: height, margin: margin, fill: none, context {
    let across = if position.ends-with("left") { left } else if position.ends-with("right") { right } else { center }
    let down = if position.starts-with("top") { top } else if position.starts-with("bottom") { bottom } else { horizon }
    let wide = calc.max(measure(mark.text).width, 1pt)
    let ink(usual) = if mark.ink == "" { usual } else { rgb(mark.ink) }
    let sized(usual) = if mark.size == 0 { usual } else { mark.size * 1pt }
    if position == "box" {
      let (x, y, x1, y1) = mark.box.map(edge => edge * 1pt)
      let words(size) = block(width: x1 - x, text(size, ink(black), mark.text))
      let size = sized(11pt)
      while size > 4pt and measure(words(size)).height > y1 - y { size -= 0.5pt }
      let body = if data.picture == "" { words(size) } else {
        image("/" + data.picture, width: 100%, height: 100%, fit: "contain")
      }
      place(dx: x, dy: y, block(width: x1 - x, height: y1 - y, align(horizon, body)))
    } else if position == "field" {
      let words(size) = block(width: width - 4pt, inset: (y: 2pt), text(size, black, mark.text))
      let size = calc.min(sized(10pt), height * 0.75, if mark.wraps { height } else { 10pt * ((width - 5pt) / wide) })
      while mark.wraps and size > 4pt and measure(words(size)).height > height { size -= 0.5pt }
      place(dx: -2pt, rect(width: width, height: height, fill: colour(mark.ground), stroke: colour(mark.border)))
      place((left, center, right).at(mark.align, default: left) + if mark.wraps { top } else { horizon }, words(size))
    } else if data.picture != "" {
      let side = short * if position == "middle" { 0.5 } else { 0.12 }
      let size = if data.is_wide { (width: side * 1.5) } else { (height: side) }
      place(across + down, image("/" + data.picture, ..size))
    } else if position == "middle" {
      let size = sized(calc.min(10pt * (short * 0.95 / wide), short / 5))
      let words = text(size, ink(luma(40%)).transparentize(75%), weight: "bold", mark.text)
      place(center + horizon, rotate(-35deg, box(width: short * 2, align(center, words))))
    } else {
      place(across + down, text(sized(10pt), ink(luma(25%)), mark.text))
    }
  })
}
