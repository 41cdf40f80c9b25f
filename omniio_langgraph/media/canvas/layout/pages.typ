// Pages that the canvas has laid out. Lengths are in CSS pixels, and a text's place is the start of its first baseline.
#let data = json("/data.json")
#let px = data.unit * 1pt
#set document(title: data.title) if data.title != ""
#set text(top-edge: "baseline", bottom-edge: "baseline", hyphenate: false, fallback: false, overhang: false, cjk-latin-spacing: none)

#let at(item, body) = place(top + left, dx: item.at.at(0) * px, dy: item.at.at(1) * px,
  rotate(item.turn * 1deg, origin: top + left, scale(item.zoom * 100%, origin: top + left, body)))

#let run(one) = {
  let words = text(
    font: one.font, size: one.size * px, fill: rgb(one.colour), tracking: one.spacing * one.size * px,
    weight: if one.bold { 700 } else { 400 }, style: if one.italic { "italic" } else { "normal" },
    ligatures: one.spacing == 0, one.text,
  )
  if one.underline { words = underline(stroke: rgb(one.colour), words) }
  if one.struck { words = strike(stroke: rgb(one.colour), words) }
  if one.link == "" { words } else { link(one.link, words) }
}

#for sheet in data.pages {
  page(width: sheet.size.at(0) * px, height: sheet.size.at(1) * px, margin: 0pt, {
    set text(lang: sheet.language)
    place(top + left, pdf.artifact(image(sheet.ground, width: 100%, height: 100%, fit: "stretch")))
    for part in sheet.parts {
      at(part, image(part.file, width: part.size.at(0) * px, height: part.size.at(1) * px, fit: "stretch"))
    }
    for item in sheet.texts {
      let words = item.runs.map(run).join()
      at(item, if item.flow == none { box(width: 9999 * px, align(left, text(dir: ltr, words))) } else {
        set text(dir: if item.flow.rtl { rtl } else { ltr })
        set par(leading: item.flow.pitch * px, linebreaks: "simple")
        let side = (left: left, right: right, center: center, start: start, end: end).at(item.flow.align)
        block(width: item.flow.width * px, align(side, words))
      })
    }
  })
}
