// Pages that the canvas has laid out. A piece's lengths are in CSS pixels, and a text's place is the start of its first
// baseline. A page's lengths are in points.
#let data = json("/data.json")
#set document(title: data.title) if data.title != ""
#set text(top-edge: "baseline", bottom-edge: "baseline", hyphenate: false, fallback: false, overhang: false, cjk-latin-spacing: none)

#let run(one, px) = {
  let words = text(
    font: one.font, size: one.size * px, fill: rgb(one.colour), tracking: one.spacing * one.size * px,
    weight: if one.bold { 700 } else { 400 }, style: if one.italic { "italic" } else { "normal" },
    ligatures: one.spacing == 0, one.text,
  )
  if one.underline { words = underline(stroke: rgb(one.colour), words) }
  if one.struck { words = strike(stroke: rgb(one.colour), words) }
  if one.link == "" { words } else { link(one.link, words) }
}

#let piece(sheet) = box(width: sheet.size.at(0) * 1pt, height: sheet.size.at(1) * 1pt, clip: true, {
  let px = sheet.unit * 1pt
  let at(item, body) = place(top + left,
    dx: item.at.at(0) * px + sheet.inset * 1pt, dy: item.at.at(1) * px + sheet.inset * 1pt,
    rotate(item.turn * 1deg, origin: top + left, scale(item.zoom * 100%, origin: top + left, body)))
  set text(lang: sheet.language)
  place(top + left, pdf.artifact(image(sheet.ground, width: 100%, height: 100%, fit: "stretch")))
  for part in sheet.parts {
    at(part, image(part.file, width: part.size.at(0) * px, height: part.size.at(1) * px, fit: "stretch"))
  }
  for item in sheet.texts {
    let words = item.runs.map(one => run(one, px)).join()
    at(item, if item.flow == none { box(width: 99999 * px, align(left, text(dir: ltr, words))) } else {
      set text(dir: if item.flow.rtl { rtl } else { ltr })
      set par(leading: item.flow.pitch * px, linebreaks: "simple")
      let side = (left: left, right: right, center: center, start: start, end: end).at(item.flow.align)
      block(width: item.flow.width * px, align(side, words))
    })
  }
})

#for one in data.pages {
  page(width: one.size.at(0) * 1pt, height: one.size.at(1) * 1pt, margin: 0pt, {
    for ((x, y), sheet) in one.places.zip(one.pieces) {
      place(top + left, dx: x * 1pt, dy: y * 1pt, piece(sheet))
    }
    for (x1, y1, x2, y2) in one.marks {
      place(top + left, line(start: (x1 * 1pt, y1 * 1pt), end: (x2 * 1pt, y2 * 1pt), stroke: 0.25pt + black))
    }
  })
}
