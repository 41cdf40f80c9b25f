// A drawing's sheet: the lines as they were given, their words, a border and the title block.
#let data = json("/data.json")
#let (width, height) = data.paper.map(side => side * 1mm)
#let (border, panel) = (data.border * 1mm, data.panel * 1mm)
#let blue = rgb("#17508f")
#set document(title: data.title)
#set page(width: width, height: height, margin: 0mm, fill: white)
#set text(font: data.fonts, size: 8.5pt, fill: rgb("#111"))

#place(image("/lines.svg", width: width, height: height))
#for word in data.words {
  let (side, shift) = if word.align == "left" { (left, 0mm) } else { (center, -30mm) }
  let letters = if word.bold { text(weight: "bold", size: 8pt, word.text) } else { text(fill: blue, word.text) }
  let body = box(width: 60mm, height: 4mm, align(side + horizon, letters))
  place(dx: word.x * 1mm + shift, dy: word.y * 1mm - 2mm, if word.turned { rotate(-90deg, body) } else { body })
}

#let entry(name, body) = block(below: 4.5mm, {
  block(below: 2mm, text(size: 6.5pt, weight: "bold", tracking: 0.4pt, fill: rgb("#555"), upper(name)))
  body
})
#let lines(items) = for item in items { block(above: 0mm, below: 2.4mm, item) }
#let cell(body) = block(width: panel, inset: 4mm, above: 0mm, below: 0mm, body)
#let upper-part = {
  cell[#text(size: 14pt, weight: "bold", data.title) \ #text(size: 7.5pt, fill: rgb("#555"), data.source)]
  block(above: 0mm, below: 0mm, line(length: panel, stroke: 0.25mm))
  cell({
    entry("Overall", data.size)
    if data.features.len() in range(1, 11) { entry("Features", lines(data.features)) }
    if data.notes.len() > 0 { entry("Notes", lines(data.notes)) }
  })
}
#let lower-part = {
  block(above: 0mm, below: 0mm, line(length: panel, stroke: 0.25mm))
  cell({
    entry("Scale")[#data.scale on A4, printed at 100%]
    entry("Units")[#data.unit#(stated: [], assumed: [ (the file states none)], nominal: [ (the file is read as metres)]).at(data.unit_is)]
    entry("Projection")[Third angle]
    entry("This bar prints 40 mm long", stack(dir: ltr, ..range(4).map(n => rect(
      width: 10mm, height: 1.5mm, stroke: 0.15mm, fill: if calc.even(n) { black },
    ))))
  })
}
#place(dx: border, dy: border, rect(width: width - 2 * border, height: height - 2 * border, stroke: 0.4mm))
#place(dx: width - border - panel, dy: border, box(width: panel, height: height - 2 * border, stroke: (left: 0.25mm), {
  place(top, upper-part)
  place(bottom, lower-part)
}))
#context [#metadata(measure(upper-part).height + measure(lower-part).height <= height - 2 * border) <fact>]
