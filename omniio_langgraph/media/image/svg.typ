// Draws an SVG file with its longer side at the asked number of points.
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: "Noto Sans")
#context {
  let longest = json("/data.json").longest * 1pt
  let natural = measure(image("picture.svg"))
  image("picture.svg", ..if natural.width > natural.height { (width: longest) } else { (height: longest) })
}
