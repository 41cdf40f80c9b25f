#let data = json("/data.json")
#let colour(name) = rgb(data.theme.at(name))
#let (ink, muted, accent, surface) = ("ink", "muted", "accent", "surface").map(colour)
#let hairline = 0.5pt + color.mix((ink, 22%), (colour("background"), 78%))
#let size = data.size * 1pt
#let margin = data.margin * 1pt
#let (paper-width, paper-height) = data.paper.map(side => side * 1pt)
#let gap = size * (data.leading - 1) // between lines
#let space = gap + size * (data.leading - 0.8) // between paragraphs
#let cv = data.kind == "cv"
#let display(body, ..rest) = text(font: data.heading_fonts, weight: "bold", ..rest, body)

#set document(title: if data.title != "" { data.title })
#set text(font: data.body_fonts, size: size, fill: ink, lang: data.language, top-edge: 0.8em, bottom-edge: -0.2em)
#set text(number-type: "lining")
#set par(leading: gap, spacing: space)
#set block(spacing: space)
#set page(
  width: paper-width,
  height: paper-height,
  margin: margin,
  fill: if data.theme.background != "#ffffff" { colour("background") },
  footer: context if counter(page).final().first() > 1 and not (data.cover and here().page() == 1) {
    set text(size: 8pt, fill: muted)
    let letters = data.title.clusters()
    let name = if letters.len() > 60 { letters.slice(0, 58).join() + "…" } else { data.title }
    grid(columns: (1fr, auto), name, counter(page).display("1 / 1", both: true))
  },
)
// An address or an identifier longer than a table's column may break anywhere.
#show regex("[!-~]{22,}"): it => it.text.clusters().map(box).join()

#show heading: set text(font: data.heading_fonts)
#show heading: set par(leading: 0.25em)
#show heading.where(level: 1): set text(size: size * if cv { 1.05 } else { 1.45 }, fill: accent)
#show heading.where(level: 1): set block(above: space * 1.9, below: space * 0.75)
#show heading.where(level: 1): it => if cv {
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.35em), sticky: true, it.body)
} else { it }
#show heading.where(level: 2): set text(size: size * if cv { 1.05 } else { 1.15 })
#show heading.where(level: 2): set block(above: space * 1.3, below: space * 0.6)
#set list(marker: text(fill: accent, weight: "bold", "•"), indent: 0.3em, body-indent: 0.7em, spacing: gap * 1.7)
#set enum(numbering: n => text(fill: accent, weight: "bold")[#n.], body-indent: 0.6em, spacing: gap * 1.7)
#show figure.caption: set text(size: size * 0.86, fill: muted)

#let with-aside(body, aside) = if aside == "" { body } else {
  body + h(1fr) + h(1em) + text(font: data.body_fonts, size: size * 0.95, weight: "regular", fill: muted, box(aside))
}
#let picture(item) = image(read(item.file, encoding: none), width: item.width * 1pt, alt: item.alt)

#let grid-table(item) = {
  set text(size: size * 0.9, number-width: "tabular")
  set par(leading: 0.3em)
  let headed = item.header.len() > 0
  if item.caption != "" { block(sticky: true, above: space * 1.3, below: gap * 1.4, strong(item.caption)) }
  block(below: space * 1.4, breakable: item.rows.len() > 6 or item.rows.flatten().sum(default: "").len() > 900, table(
    columns: item.shares.map(share => share * 1fr),
    align: (x, y) => if item.numeric.at(x) { end } else { start },
    inset: (x: 0.6em, y: gap * 1.15),
    stroke: (x, y) => (bottom: hairline),
    fill: (x, y) => if headed and y == 0 { accent } else if calc.even(y) { surface },
    ..if headed { (table.header(..item.header.map(text.with(fill: colour("on_accent"), weight: "bold"))),) },
    ..item.rows.flatten(),
  ))
}

#let quiz(questions) = {
  enum(spacing: space, ..questions.map(question => block(breakable: false, {
    strong(question.question)
    if question.options.len() == 0 {
      for _ in range(2) { block(above: size * 1.9, line(length: 100%, stroke: hairline)) }
    } else {
      let short = question.options.all(option => option.len() < 32)
      let options = question.options.enumerate(start: 1).map(((n, option)) => (
        text(fill: muted, numbering("A.", n)), option,
      ))
      let columns = (1.5em, 1fr) * if short { 2 } else { 1 }
      block(above: gap * 1.5, grid(columns: columns, row-gutter: gap * 1.3, ..options.flatten()))
    }
  })))
}

// A short list stays on one page.
#let long(items) = items.len() > 4 or items.join().len() > 400

#let set-block(item) = if item.kind in ("heading", "subheading") {
  heading(level: if item.kind == "heading" { 1 } else { 2 }, bookmarked: true, with-aside(item.text, item.aside))
} else if item.kind == "paragraph" {
  par(with-aside(item.text, item.aside))
} else if item.kind == "bullets" {
  block(breakable: long(item.items), list(tight: false, ..item.items))
} else if item.kind == "numbered" {
  block(breakable: long(item.items), enum(tight: false, ..item.items))
} else if item.kind == "quote" {
  let edge = if data.language in ("ar", "he") { (right: 2.5pt + accent) } else { (left: 2.5pt + accent) }
  block(width: 100%, fill: surface, stroke: edge, inset: (x: 1.2em, y: 0.9em), spacing: space * 1.3, {
    let larger = if data.kind == "handout" and item.text.len() < 200 { 1.35 } else { 1.1 }
    text(font: data.heading_fonts, size: size * larger, with-aside(item.text, item.aside))
  })
} else if item.kind == "table" {
  grid-table(item)
} else if item.kind == "quiz" {
  quiz(item.questions)
} else {
  let shown = figure(picture(item), numbering: none, caption: if item.text != "" { item.text })
  if item.beside.len() > 0 {
    let words = item.beside.map(set-block).join()
    block(breakable: false, grid(columns: (1fr, item.width * 1pt), gutter: 1.8em, words, shown))
  } else { block(width: 100%, spacing: space * 1.4, shown) }
}

#let titles(fill, quiet, scale: 1) = {
  set par(leading: 0.15em, spacing: 0pt)
  if data.title != "" { block(display(data.title, size: data.title_size * scale * 1pt, fill: fill)) }
  if data.subtitle != "" {
    set par(leading: 0.35em)
    let larger = if data.kind in ("cv", "letter") { 1 } else { 1.25 }
    block(above: size * 0.8 * scale, text(data.subtitle, size: size * larger, fill: quiet))
  }
}
#let with-badge(body) = if data.badge == none { body } else {
  grid(columns: (1fr, auto), gutter: 1.5em, align: horizon, body, picture(data.badge))
}

#if data.cover {
  let on = colour("on_accent")
  block(width: 100%, height: 52%, fill: accent, outset: (x: margin + 2pt, top: margin), inset: (bottom: 3em), {
    align(bottom, titles(on, on, scale: 1.3))
  })
  v(2.5em)
  show outline.entry: set block(above: 0.9em)
  let sections = data.blocks.filter(item => item.kind == "heading").len()
  if sections > 12 { pagebreak() }
  if sections > 1 { outline(title: none, depth: 1) }
  pagebreak()
} else if data.title != "" or data.subtitle != "" or data.badge != none {
  let below = space * if data.kind == "letter" { 3 } else { 1.9 }
  if data.opener == "band" {
    let on = colour("on_accent")
    block(width: 100%, fill: accent, outset: (x: margin + 2pt, top: margin), inset: (bottom: margin * 0.5), below: below, {
      with-badge(titles(on, on))
    })
  } else if data.opener == "centred" {
    block(width: 100%, below: below, align(center, {
      if data.badge != none { picture(data.badge) }
      titles(accent, muted)
      block(above: space * 1.3, line(length: 4em, stroke: 1pt + accent))
    }))
  } else {
    block(width: 100%, stroke: (bottom: 1.5pt + accent), inset: (bottom: space * 1.1), below: below, {
      with-badge(titles(ink, muted))
    })
  }
}

#for item in data.blocks { set-block(item) }

#for item in data.blocks.filter(item => item.questions.any(question => question.answer != "")) {
  block(width: 100%, above: space * 1.8, stroke: (top: hairline), inset: (top: 0.7em), breakable: false, {
    set text(size: size * 0.82, fill: muted)
    strong(data.answers)
    for (n, question) in item.questions.enumerate(start: 1) [#h(1em) #strong[#n]~#question.answer]
  })
}

// The length in pages, counting the last by how full it is.
#context {
  let full = (here().position().y - margin) / (paper-height - 2 * margin)
  [#metadata(here().page() - 1 + calc.clamp(full, 0.01, 0.999)) <fact>]
  // What a handout leaves empty is ruled for notes. The lines are placed, so they take up no room.
  if data.kind == "handout" and full < 0.7 {
    let pitch = 28pt
    for n in range(calc.floor((1 - full) * (paper-height - 2 * margin) / pitch) - 1) {
      place(bottom, dy: -n * pitch, line(length: 100%, stroke: hairline))
    }
  }
}
