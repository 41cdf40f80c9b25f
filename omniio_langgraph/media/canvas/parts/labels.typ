// Each label on a page of its own, 100 points to the em, with its baseline 150 points down.
#let data = json("/data.json")
#set page(width: auto, height: 225pt, margin: (top: 150pt, rest: 0pt), fill: none)
#set text(size: 100pt, top-edge: "baseline", bottom-edge: "baseline", font: data.fonts)
#data.labels.map(label => text(label.words, fill: rgb(label.colour))).join(pagebreak())
