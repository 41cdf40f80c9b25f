// What posters and cards share: the page, the theme, and a window on a picture.
#let data = json("/data.json")
#let u = data.unit * 1pt
#let (page-width, page-height) = data.size.map(length => length * u)
#let margin = data.margin * u
#let colour = data.colours.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let corner = data.roundness * u

#let sheet(title, body) = {
  set document(title: title, date: none)
  set page(width: page-width, height: page-height, margin: 0pt, fill: colour.background)
  set text(
    font: data.body, fill: colour.ink, lang: data.language, hyphenate: false, number-type: "lining",
    top-edge: 0.8em, bottom-edge: -0.2em, ligatures: false, cjk-latin-spacing: none,
  )
  set par(leading: 0.32em, spacing: 0pt, linebreaks: "optimized")
  set block(spacing: 0pt)
  // An address has no spaces, and would otherwise run off the page.
  show regex("[!-~]{26,}"): it => it.text.clusters().map(box).join()
  body
}

#let display(size, body, fill: colour.ink) = {
  set par(leading: if data.language in ("zh", "ja", "ko", "ar", "th", "hi") { 0.28em } else { 0.12em })
  text(font: data.heading, weight: "bold", size: size, fill: fill, body)
}

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let disc(x, y, radius, ..look) = at(x - radius, y - radius, circle(radius: radius, ..look))

// The parts that are there, one under another.
#let column(gap, ..parts) = {
  let present = parts.pos().filter(part => part != none)
  if present.len() > 0 { stack(spacing: gap, ..present.map(part => block(width: 100%, part))) }
}

#let height-of(body, width) = measure(block(width: width, body)).height

// Lines of about equal length, so that no word is left alone on the last. It is never taller than it was.
#let balanced(words, style) = layout(room => {
  let (tall, width, step) = (height-of(style(words), room.width), room.width, room.width / 16)
  let least = calc.max(room.width / 2, ..words.split().map(word => measure(style(word)).width))
  if measure(style(words)).width > width {
    while width - step > least and height-of(style(words), width - step) <= tall { width -= step }
  }
  block(width: width, style(words))
})

// Spaced capitals, unless the words have capitals of their own to keep, as a brand may.
#let small-heading(words, ..look) = {
  let plain = words.match(regex("\\p{Ll}\\p{Lu}")) == none and upper(words) != lower(words)
  text(weight: "bold", tracking: if plain { 0.12em } else { 0em }, ..look, if plain { upper(words) } else { words })
}

// The largest scale, from `start` down, that `fits`.
#let largest(start, fits) = {
  let scale = start
  while scale > 0.15 and not fits(scale) { scale *= 0.94 }
  scale
}

#let sliver = 0.94 // a gap thinner than this looks like a mistake, and closing it costs only the subject's margin

// Fills the window if that keeps the whole subject. If not, the rest is the picture's backdrop.
#let window(photo, width, height, radius: corner, bare: false) = {
  let (l, t, r, b) = photo.subject
  let fitting = calc.min(width / (r - l), height * photo.ratio / (b - t))
  let cover = calc.max(width, height * photo.ratio)
  let closer = calc.min(fitting * 0.68, cover * 1.4, photo.widest * u / 2.5)
  let wide = if photo.loose { calc.min(fitting * 0.82, photo.widest * u) } else {
    if fitting > cover * sliver { calc.max(cover, calc.min(closer, fitting)) } else { fitting }
  }
  let tall = wide / photo.ratio
  let offset(room, length, middle) = {
    let centred = room / 2 - middle * length
    if photo.loose { centred } else if length < room { (room - length) / 2 } else {
      calc.min(0pt, calc.max(centred, room - length))
    }
  }
  // A cut-out that its own frame cuts off, such as a portrait, must stand on the window's edge.
  let y = if photo.loose and b == 1 and t > 0 { height - tall } else { offset(height, tall, (t + b) / 2) }
  block(width: width, height: height, radius: radius, clip: true, fill: if not bare { rgb(photo.backdrop) }, {
    let whole = box(width: wide, height: tall, image(photo.file, width: wide, height: tall, fit: "stretch"))
    at(offset(width, wide, (l + r) / 2), y, whole)
  })
}
