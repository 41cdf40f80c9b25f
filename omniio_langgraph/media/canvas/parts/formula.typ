// Centres one formula on a clear page, and reports its size.
#import "formula_tree.typ": build
#let data = json("/data.json")
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: none)
#set text(size: data.size * 1pt, fill: rgb(data.colour), top-edge: "bounds", bottom-edge: "bounds")
#set par(leading: 0pt)
#show math.equation: set text(font: ("New Computer Modern Math", ..data.fallbacks))

#let formula = box(inset: (x: 0.06em), outset: 0pt, {
  set par(leading: if data.display { 0.6em } else { 0pt })
  math.equation(block: data.display, build(data.tree))
})
#context {
  let (width, height) = measure(formula)
  let strut = 100 * data.size * 1pt // taller than any formula, so that only the depth adds to it
  let depth = measure([#box(height: strut)#formula]).height - strut
  [#metadata((width.pt(), height.pt(), depth.pt())) <fact>]
  place(center + horizon, box(width: width + 0.01pt, height: height, formula))
}
