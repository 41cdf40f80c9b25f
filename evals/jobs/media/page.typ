#let data = json(bytes(sys.inputs.data))
#set page(paper: "a4", margin: 56pt, numbering: "1")
#set text(size: 12pt, hyphenate: false, ligatures: false)
#for block in data.blocks {
  if type(block) == array {
    table(columns: block.first().len(), inset: 7pt, stroke: 0.5pt, ..block.flatten())
  } else if block == "---" {
    pagebreak()
  } else if block.starts-with("#") {
    heading(level: block.matches("#").len(), block.trim("#").trim())
  } else {
    par(block.split("**").enumerate().map(((n, part)) => if calc.odd(n) { strong(part) } else { part }).join())
  }
}
#for (n, label) in data.labels.enumerate() {
  place(top + left, dy: (data.top + n * data.step - 56) * 1pt, label)
}
