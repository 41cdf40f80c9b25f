// Centres an SVG on a clear page.
#let data = json("/data.json")
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: none)
#place(center + horizon, image("/picture.svg", width: data.across * 1pt, height: data.down * 1pt))
