#import "document_text.typ": colour, data, flowing, left-to-right, picture
#let trim = rgb(data.trim)
#let (ink, muted, accent, surface) = ("ink", "muted", "accent", "surface").map(colour)
#let hairline = 0.5pt + color.mix((ink, 22%), (colour("background"), 78%))
#let size = data.size * 1pt
#let (margin, top-margin) = (data.margin * 1pt, data.top * 1pt)
#let (paper-width, paper-height) = data.paper.map(side => side * 1pt)
#let gap = size * (data.leading - 1) // between lines
#let space = gap + size * (data.leading - 0.8) // between paragraphs
// These scripts stack marks above and below the line.
#let tall = if data.stacked { 0.2em } else { 0em }
#let cv = data.kind == "cv"
#let display(body, ..rest) = text(font: data.heading_fonts, weight: "bold", ..rest, body)

#set document(title: if data.title != "" { data.title })
#set text(font: data.body_fonts, size: size, fill: ink, lang: data.language, top-edge: 0.8em, bottom-edge: -0.2em)
#set text(number-type: "lining", dir: if data.rtl { rtl } else { ltr })
#set par(leading: gap + tall / 2, spacing: space)
#set block(spacing: space)
#set page(
  width: paper-width,
  height: paper-height,
  margin: (top: top-margin, rest: margin),
  header-ascent: 0pt,
  header: if data.logo != none or data.header != "" {
    let logo = if data.logo != none { picture(data.logo) }
    let row = grid(columns: (1fr, auto), align: horizon, text(size: 8pt, fill: muted, data.header), logo)
    block(width: 100%, height: 100%, inset: (top: data.header_top * 1pt), align(top, row))
  },
  fill: if data.theme.background != "#ffffff" { colour("background") },
  footer: context if (counter(page).final().first() > 1 or data.footer != "") and not (data.cover and here().page() == 1) {
    set text(size: 8pt, fill: muted)
    let letters = data.title.clusters()
    let name = if data.footer != "" { data.footer } else if letters.len() > 60 { letters.slice(0, 58).join() + "…" } else { data.title }
    let number = if counter(page).final().first() > 1 { left-to-right(counter(page).display("1 / 1", both: true)) }
    grid(columns: (1fr, auto), gutter: 1em, name, number)
  },
)
// An address or an identifier that may be longer than its line, or its table's column, can break anywhere.
#let breakable(it) = left-to-right(it.text.clusters().map(box).join())
#show regex("[!-~]{42,}"): breakable
#show math.equation: set text(font: ("New Computer Modern Math", ..data.fallbacks), size: 1.1em, weight: "regular", dir: ltr)
#show math.equation.where(block: true): set text(top-edge: "bounds", bottom-edge: "bounds")

#show heading: set text(font: data.heading_fonts)
#show heading: set par(leading: 0.25em + tall)
#show heading.where(level: 1): set text(size: size * if cv { 1.05 } else { 1.45 }, fill: accent)
#show heading.where(level: 1): set block(above: space * 1.9, below: space * 0.75)
#show heading.where(level: 1): it => if cv {
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.35em), sticky: true, it.body)
} else { it }
#show heading.where(level: 2): set text(size: size * if cv { 1.05 } else { 1.15 })
#show heading.where(level: 2): set block(above: space * 1.3, below: space * 0.6)
#set list(marker: text(fill: trim, weight: "bold", "•"), indent: 0.3em, body-indent: 0.7em, spacing: gap * 1.7)
#set enum(numbering: n => text(fill: accent, weight: "bold")[#n.], body-indent: 0.6em, spacing: gap * 1.7)
#show figure.caption: set text(size: size * 0.9)

#let with-aside(body, aside) = if aside == "" { body } else {
  body + h(1fr) + h(1em) + text(font: data.body_fonts, size: size * 0.95, weight: "regular", fill: muted, box(aside))
}
#let words(runs) = flowing(runs, space)

#let grid-table(item) = {
  set text(size: size * 0.9, number-width: "tabular")
  set par(leading: 0.3em + tall)
  show regex("[!-~]{22,}"): breakable
  let headed = item.header.len() > 0
  let first = int(headed)
  let is-total(at) = item.total and at == item.rows.len() - 1
  let tint = color.mix((trim, 22%), (colour("background"), 78%))
  if item.caption != "" { block(sticky: true, above: space * 1.3, below: gap * 1.4, strong(item.caption)) }
  block(below: space * 1.4, breakable: item.rows.len() > 6 or item.rows.flatten().sum(default: "").len() > 900, table(
    columns: item.shares.map(share => share * 1fr),
    align: (x, y) => (start: start, left: left, center: center, right: right).at(item.align.at(x)),
    inset: (x: 0.6em, y: gap * 1.15),
    stroke: (x, y) => (bottom: if is-total(y - first + 1) or (data.is_light and y < first) { 1pt + accent } else { hairline }),
    fill: (x, y) => if y - first == item.highlight { tint } else if data.is_light { none } else if y < first { accent } else if calc.even(y) { surface },
    ..if headed { (table.header(..item.header.map(text.with(fill: if data.is_light { ink } else { colour("on_accent") }, weight: "bold"))),) },
    ..item.rows.enumerate().map(((at, row)) => row.zip(item.numeric).map(((cell, numeric)) => table.cell(
      breakable: row.any(cell => cell.len() > 600),
      text(cell, ..if numeric { (dir: ltr) }, ..if is-total(at) or at == item.highlight { (weight: "bold") }),
    ))).flatten(),
  ))
}

#let quiz(questions, first) = {
  enum(spacing: space, start: first, ..questions.map(question => block(breakable: false, {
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

#let key-figures(item) = block(spacing: space * 1.4, breakable: false, grid(
  columns: (1fr,) * calc.min(item.figures.len(), 4), gutter: 6pt, fill: surface, inset: 0.9em, align: center,
  ..item.figures.map(((figure, meaning)) => {
    block(below: 0.5em, display(figure, size: size * if figure.len() > 9 { 1.5 } else { 2.1 }, fill: accent))
    text(size: size * 0.9, meaning)
  }),
))

// Room to write in: blank, or ruled and perhaps beside a picture.
#let room(item) = if item.space > 0 {
  block(height: item.space * size * data.leading, spacing: 0pt, sticky: item.keep)
} else {
  let row(..rest) = block(width: 100%, height: data.ruled_line * 1pt, spacing: 0pt, breakable: false, ..rest)
  let rules = for _ in range(item.lines) { row(stroke: (bottom: 0.5pt + muted.lighten(35%))) }
  if item.answer_line != "" { rules += row(align(end + bottom, item.answer_line)) }
  block(above: gap, below: space * 1.8, breakable: item.lines > 14, if "picture" in item {
    let column = calc.max(item.picture.width * 1pt, (paper-width - 2 * margin) * 0.38)
    grid(columns: (column, 1fr), gutter: 1.2em, align(center + horizon, picture(item.picture)), rules)
  } else { rules })
}

#let entries(item) = item.items.enumerate(start: 1).map(((n, one)) => {
  with-aside(words(one), if n == item.items.len() { item.aside } else { "" })
})

// A short list stays on one page.
#let long(item) = item.items.len() > 4 or item.letters > 400

#let shaped(item) = if item.kind in ("heading", "subheading") {
  heading(level: if item.kind == "heading" { 1 } else { 2 }, bookmarked: true, with-aside(words(item.text), item.aside))
} else if item.note != "" {
  block(width: 100%, spacing: space * 1.4, figure(words(item.text), numbering: none, caption: item.note))
} else if item.kind == "page-break" {
  pagebreak(weak: true)
} else if item.kind == "space" {
  room(item)
} else if item.kind == "figures" {
  key-figures(item)
} else if item.kind == "paragraph" and item.keep {
  block(width: 100%, sticky: true, breakable: false, with-aside(words(item.text), item.aside) + parbreak())
} else if item.kind == "paragraph" {
  parbreak() + with-aside(words(item.text), item.aside) + parbreak()
} else if item.kind == "bullets" {
  block(width: 100%, breakable: long(item), sticky: item.keep and not long(item), list(tight: false, ..entries(item)))
} else if item.kind == "numbered" {
  let numbered = enum(tight: false, start: if item.start == none { 1 } else { item.start }, ..entries(item))
  block(width: 100%, breakable: long(item), sticky: item.keep and not long(item), numbered)
} else if item.kind == "quote" {
  let edge = if item.rtl { (right: 2.5pt + trim) } else { (left: 2.5pt + trim) }
  block(width: 100%, fill: surface, stroke: edge, inset: (x: 1.2em, y: 0.9em), spacing: space * 1.3, {
    let larger = if data.kind == "handout" and item.letters < 200 { 1.35 } else { 1.1 }
    text(font: data.heading_fonts, size: size * larger, with-aside(words(item.text), item.aside))
  })
} else if item.kind == "table" {
  grid-table(item)
} else if item.kind == "quiz" {
  quiz(item.questions, item.first)
} else {
  let shown = {
    show figure.caption: it => if item.file.starts-with("chart") { block(width: 100%, align(start, it)) } else { it }
    figure(picture(item), numbering: none, caption: words(item.text))
  }
  if item.beside.len() > 0 {
    let beside = item.beside.map(one => text(dir: if one.rtl { rtl } else { ltr }, shaped(one))).join()
    block(breakable: false, grid(columns: (1fr, item.width * 1pt), gutter: 1.8em, beside, shown))
  } else {
    if item.title != "" { block(sticky: true, above: space * 1.3, below: gap, text(size: size * 0.9, strong(item.title))) }
    block(width: 100%, above: if item.title == "" { space * 1.4 } else { gap }, below: space * 1.7, sticky: item.keep, shown)
  }
}

#let titles(fill, quiet, scale: 1) = {
  set par(leading: 0.15em + tall, spacing: 0pt)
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

// A band runs off the top of the page, unless the logo is there.
#let bleed = (x: margin + 2pt, top: if data.logo == none { margin } else { 0pt })

#if data.cover {
  let on = colour("on_accent")
  block(width: 100%, height: 52%, fill: accent, outset: bleed, inset: (bottom: 3em), {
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
    let inset = (top: if data.logo == none { 0pt } else { margin * 0.5 }, bottom: margin * 0.5)
    block(width: 100%, fill: accent, outset: bleed, inset: inset, below: below, with-badge(titles(on, on)))
  } else if data.opener == "centred" {
    block(width: 100%, below: below, align(center, {
      if data.badge != none { picture(data.badge) }
      titles(accent, muted)
      block(above: space * 1.3, line(length: 4em, stroke: 1pt + trim))
    }))
  } else {
    block(width: 100%, stroke: (bottom: 1.5pt + trim), inset: (bottom: space * 1.1), below: below, {
      with-badge(titles(ink, muted))
    })
  }
}

#for item in data.blocks {
  set text(dir: if item.rtl { rtl } else { ltr })
  if item.side == "start" { shaped(item) } else {
    let inset = ((if item.rtl { "right" } else { "left" }): (paper-width - 2 * margin) * data.far_half)
    block(width: 100%, sticky: item.keep or "heading" in item.kind, if item.side == "far-half" {
      pad(..inset, shaped(item))
    } else { align(if item.side == "end" { end } else { center }, shaped(item)) })
  }
}

// Answers that have no page of their own go at the very foot of the last.
#let footing = if data.key.len() > 0 and not data.key_apart {
  block(width: 100%, stroke: (top: hairline), inset: (top: 0.7em), {
    set text(size: size * 0.78, fill: muted)
    strong(data.answers)
    for (n, answer) in data.key [#h(1em) #strong[#n]~#answer]
  })
}
#if footing != none { block(above: space * 1.8, below: 0pt, breakable: false, hide(footing)) }

// The length in pages, counting the last by how full it is, and then the count with any page of answers.
#context {
  let frame = paper-height - margin - top-margin
  let full = (here().position().y - top-margin) / frame
  [#metadata((here().page() - 1 + calc.clamp(full, 0.01, 0.999), counter(page).final().first())) <fact>]
  let foot = if footing == none { 0pt } else { measure(footing, width: paper-width - 2 * margin).height }
  place(bottom, footing)
  // What a handout with a quiz leaves empty is ruled for notes. The lines are placed, so they take up no room.
  if data.kind == "handout" and full < 0.7 and data.blocks.any(item => item.kind == "quiz") {
    let pitch = 28pt
    for n in range(calc.floor((1 - full) * frame / pitch) - 1) {
      place(bottom, dy: -n * pitch - foot, line(length: 100%, stroke: hairline))
    }
  }
}

#if data.key_apart {
  pagebreak()
  heading(data.answers)
  enum(spacing: gap * 1.7, ..data.key.map(((n, answer)) => enum.item(n, answer)))
}
