// A poster, in the arrangement that layouts.py chose.
#import "base.typ": *
#import "motifs.typ"
#let (copy, form) = (data.copy, data.form)
#show: sheet.with(copy.headline)

#let lengths(rect) = rect.map(length => length * u)
#let side = if form.centred { center } else { start }
#let size(role, scale) = data.sizes.at(role) * form.setting.scale * scale * u

#let headline(scale) = {
  set text(top-edge: 0.76em, bottom-edge: -0.14em, tracking: if data.pitch < 1.1 { -0.012em } else { 0em })
  let size = form.setting.size * scale * u
  stack(spacing: (data.pitch - 0.9) * size, ..form.setting.lines.map(line => align(side, box(display(size, line)))))
}

#let head(scale) = column(
  size("gap", scale) * 0.7,
  if copy.eyebrow != "" {
    small-heading(copy.eyebrow, size: size("eyebrow", scale), fill: colour.accent)
  },
  headline(scale),
  if copy.subhead != "" { balanced(copy.subhead, text.with(size: size("subhead", scale))) },
)

// Side by side where they fit, else on further rows. With `spread`, a single row ends at the far margin.
#let flow(parts, width, gap, leading, spread: false) = {
  let rows = ((),)
  let used = 0pt
  for part in parts {
    let length = calc.min(measure(part).width + 0.1pt, width)
    if used > 0pt and used + length > width { (rows, used) = (rows + ((),), 0pt) }
    rows.last().push(block(width: length, part))
    used += length + gap
  }
  // A centred row of two over a row of one looks like an accident.
  if form.centred and rows.len() == 2 and parts.len() == 3 { rows = rows.flatten().map(part => (part,)) }
  if spread and rows.len() == 1 {
    let columns = (auto,) * (parts.len() - 1) + (1fr,)
    let sides = (start + horizon,) * (parts.len() - 1) + (end + horizon,)
    return grid(columns: columns, column-gutter: gap, align: sides, ..rows.first())
  }
  stack(spacing: leading, ..rows.map(row => align(side, grid(
    columns: row.len(), column-gutter: gap, align: side + horizon, ..row,
  ))))
}

#let points(scale, width) = {
  let em = size("point", scale)
  set text(size: em)
  let dot = box(height: em, align(horizon, circle(radius: em * 0.17, fill: colour.accent)))
  let parts = copy.points.map(point => grid(columns: 2, column-gutter: em * 0.5, align: start + top, dot, point))
  let widths = parts.map(part => measure(text(size: em, part)).width)
  if widths.sum() + em * 1.2 * (parts.len() - 1) <= width {
    grid(columns: parts.len(), column-gutter: em * 1.2, ..parts)
  } else if parts.len() > 3 and calc.max(..widths) < width / 2 - em * 0.8 {
    grid(columns: 2, column-gutter: em * 1.5, row-gutter: em * 0.55, align: start, ..parts)
  } else if form.centred {
    stack(spacing: em * 0.55, ..copy.points.map(point => align(center, point)))
  } else {
    stack(spacing: em * 0.55, ..parts)
  }
}

#let detail(fact, scale) = stack(
  spacing: size("label", scale) * 0.45,
  ..if fact.label != "" { (small-heading(fact.label, size: size("label", scale), fill: colour.accent),) },
  text(size: size("value", scale), weight: "bold", fact.value),
)

#let particulars(scale, width) = {
  let em = size("action", scale)
  let parts = copy.details.map(fact => detail(fact, scale))
  if copy.action != "" {
    let words = text(size: em, weight: "bold", fill: colour.on_accent, copy.action)
    parts.push(block(fill: colour.accent, inset: (x: em * 1.2, y: em * 0.7), radius: corner * 2, words))
  }
  if copy.link != "" { parts.push(text(size: em, weight: "bold", fill: colour.accent, copy.link)) }
  let spread = copy.price == "" and not form.centred and form.side in ("top", "bottom") and parts.len() > copy.details.len() and parts.len() > 1
  column(
    em * 1.4,
    if copy.points.len() > 0 { points(scale, width) },
    if parts.len() > 0 { flow(parts, width, em * 2, em * 0.95, spread: spread) },
  )
}

#let foot(scale, width) = {
  let (em, unit) = (size("action", scale), form.setting.scale * scale * u)
  let price = if copy.price != "" {
    set text(top-edge: 0.72em, bottom-edge: -0.03em)
    display(size("price", scale), copy.price, fill: colour.accent)
  }
  let left = if price != none { width - measure(price).width - 4 * unit } else { width }
  let body = if price != none and not form.centred and left >= data.beside_price * unit and particulars(scale, left) != none {
    grid(columns: (left, 1fr), align: (start + horizon, end + horizon), particulars(scale, left), price)
  } else { column(em * 1.4, particulars(scale, width), price) }
  if body == none or form.footer != none { return body }
  let rule = if form.centred { line(length: 9 * unit, stroke: 0.2 * u + colour.accent) } else {
    line(length: 100%, stroke: 0.12 * u + colour.ink.transparentize(72%))
  }
  column(3.2 * unit, rule, body)
}

#at(0pt, 0pt, image("ground", width: page-width, height: page-height, fit: "stretch"))

#{
  let (x, y, width, height) = lengths(form.zone)
  if form.name == "plaque" {
    let (x, y, width, height) = lengths(form.words)
    at(x, y, block(width: width, height: height, outset: margin * 0.5, radius: corner, fill: colour.background))
  }
  if form.name == "keyline" { motifs.keyline(width, height, margin) }
  if form.name == "waves" and form.side == "right" {
    let (x, y, width, height) = (x, margin, width - margin, height - 2 * margin)
    let shape = (top: calc.min(width, height) / 2)
    at(x, y, block(radius: shape, clip: true, fill: colour.surface, motifs.waves(width, height, data.seed)))
  } else if form.name in ("sun", "tiles", "waves") {
    at(x, y, block(width: width, height: height, dictionary(motifs).at(form.name)(width, height, data.seed)))
  }
  if form.shape == "mat" {
    at(x, y, rect(width: width, height: height, radius: corner, fill: colour.rule.transparentize(45%)))
  }
  for (photo, rect) in data.photos.zip(form.windows) {
    let (x, y, width, height) = lengths(rect)
    let radius = (arch: (top: width / 2), soft: corner, mat: corner / 2).at(form.shape, default: 0pt)
    if form.shape == "bare" and rgb(photo.backdrop) != colour.background {
      if width < height * 0.7 { at(x, y, block(width: width, height: height, fill: rgb(photo.backdrop))) } else {
        disc(x + width / 2, y + height / 2, calc.min(width, height) * 0.48, fill: rgb(photo.backdrop))
      }
    }
    if form.shape == "arch" {
      let outline = block(width: width, height: height, outset: u, radius: (top: width), stroke: 0.14 * u + colour.accent)
      at(x, y, outline)
    }
    at(x, y, window(photo, width, height, radius: radius, bare: form.shape == "bare"))
  }
}

#context {
  let (x, y, width, height) = lengths(form.words)
  let footer = if form.footer != none { lengths(form.footer) }
  let words(scale) = column(size("gap", scale) * 0.85, head(scale), if footer == none { foot(scale, width) })
  let fits(scale) = (
    measure(headline(scale)).width <= width + 0.5pt
      and height-of(words(scale), width) <= height + 0.5pt
      and (footer == none or height-of(foot(scale, width), width) <= footer.at(3) + margin / 4)
  )
  let scale = largest(1, fits)
  let level = if form.name == "sun" and form.side == "top" { bottom } else { horizon }
  at(x, y, block(width: width, height: height, align(side + level, words(scale))))
  if footer != none { at(x, footer.at(1), block(width: width, align(side, foot(scale, width)))) }
  let small = copy.subhead != "" or copy.eyebrow != "" or foot(scale, width) != none
  let smallest = if small { size("point", scale) / u } else { form.setting.size * scale }
  [#metadata((fits: fits(scale), smallest: smallest)) <fact>]
}
