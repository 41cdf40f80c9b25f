// The bodies of cards that hold several things. Each takes a size of type (`em`) and a number of columns.
#import "base.typ": *

#let hairline = 0.12 * u + colour.rule

#let badge(label, size) = block(width: size, height: size, radius: size, fill: colour.accent, align(center + horizon, text(
  size: size * if label.len() > 2 { 0.38 } else { 0.52 }, weight: "bold", fill: colour.on_accent,
  top-edge: "cap-height", bottom-edge: "baseline", label,
)))

// As much of the space as the picture can fill with its subject whole. A much smaller picture gets a mat.
#let picture(photo, width, height) = {
  let (l, t, r, b) = photo.subject
  let widest(w, h) = calc.min(w / (r - l), h * photo.ratio / (b - t), photo.widest * u)
  if photo.loose or widest(width, height) > calc.max(width, height * photo.ratio) * sliver { return window(photo, width, height) }
  let (across, down) = (width - 6 * u, height - 6 * u).map(length => calc.max(length, u))
  let (w, h) = (calc.min(across, widest(across, down)), calc.min(down, widest(across, down) / photo.ratio))
  block(width: width, height: height, radius: corner, fill: colour.surface, {
    at((width - w) / 2, (height - h) / 2, window(photo, w, h, radius: corner / 2))
  })
}

#let entry(item, em, label-fill: colour.ink) = column(
  em * 0.3,
  if item.label != "" { text(size: em * 1.06, weight: "bold", fill: label-fill, item.label) },
  if item.text != "" {
    let quiet = item.label != "" and label-fill == colour.ink
    text(size: em * if quiet { 0.9 } else { 1 }, fill: if quiet { colour.muted } else { colour.ink }, item.text)
  },
)

// Rows down one column and then the next, with `air` above and below each.
#let ruled(rows, columns, em, air, stroke: hairline) = {
  let per-column = calc.ceil(rows.len() / columns)
  let cells = rows.enumerate().map(((n, row)) => grid.cell(x: int(n / per-column), y: calc.rem(n, per-column), stroke: (top: stroke), row))
  grid(columns: (1fr,) * columns, column-gutter: em * 1.6, inset: (y: em * 0.5 + air), align: horizon, ..cells)
}

#let marked(marker, card, em, columns, air) = ruled(
  card.items.enumerate().map(((number, item)) => {
    let thumb = if item.picture != none { (window(data.photos.at(item.picture), em * 4 * card.frame, em * 4),) } else { () }
    let widths = (auto, 1fr) + (auto,) * thumb.len()
    grid(columns: widths, column-gutter: em * 0.8, align: horizon, marker(number), entry(item, em), ..thumb)
  }),
  columns, em, air,
)

#let steps(card, em, ..rest) = marked(number => badge(str(number + 1), em * 1.8), card, em, ..rest)
#let points(card, em, ..rest) = marked(_ => circle(radius: em * 0.22, fill: colour.accent), card, em, ..rest)
#let checklist(card, em, ..rest) = marked(
  _ => square(size: em * 1.2, radius: em * 0.2, stroke: em * 0.1 + colour.accent), card, em, ..rest,
)

#let timeline(card, em, columns, air) = {
  let dot = circle(radius: em * 0.36, fill: colour.accent, stroke: em * 0.16 + colour.background)
  let track = em * 0.1 + colour.rule
  let words(item) = entry(item, em, label-fill: colour.accent)
  let thumb(item) = if item.picture != none { window(data.photos.at(item.picture), em * 4 * card.frame, em * 4) }
  if columns == card.items.len() and columns > 2 {
    let stop(item) = at(0pt, -em * 1.56, dot) + column(em * 0.6, words(item), thumb(item))
    return pad(y: air, grid(columns: (1fr,) * columns, stroke: (top: track), inset: (top: em * 1.2, right: em), ..card.items.map(stop)))
  }
  let stop(item) = block(width: 100%, stroke: (left: track), inset: (left: em * 1.4, y: em * 0.5 + air), {
    at(-em * 1.76, em * 0.17, dot)
    grid(columns: (1fr, auto), column-gutter: em * 0.5, words(item), thumb(item))
  })
  let runs = card.items.chunks(calc.ceil(card.items.len() / columns)).map(run => stack(..run.map(stop)))
  pad(left: em * 0.4, grid(columns: (1fr,) * columns, column-gutter: em * 1.6, ..runs))
}

#let comparison(card, em, columns, air) = {
  let (header, rows, caption, shares) = card.table
  let headed = header.any(cell => cell != "")
  set text(size: em * 0.92)
  column(
    em * 0.7,
    block(radius: corner, clip: true, table(
      columns: shares.map(share => share * 1fr), align: start + horizon, stroke: (x: none, top: none, bottom: hairline),
      inset: (_, y) => (x: em * 0.6, y: em * 0.55 + if headed and y == 0 { air / 3 } else { air }),
      fill: (_, y) => if headed and y == 0 { colour.accent } else if calc.even(y) { colour.surface },
      ..if headed { header.map(cell => text(weight: "bold", fill: colour.on_accent, cell)) },
      ..rows.map(((first, ..others)) => (text(weight: "bold", first), ..others)).flatten(),
    )),
    if caption != "" { text(size: em * 0.75, fill: colour.muted, caption) },
  )
}

#let quiz(card, em, columns, air, width: 0pt) = {
  let letter(number) = numbering("A", number + 1)
  let question((number, asked)) = {
    let options = asked.options.enumerate().map(((n, option)) => block(
      width: 100%, fill: colour.surface, radius: corner / 2, inset: (x: em * 0.55, y: em * 0.42),
      text(size: em * 0.86, grid(columns: (em * 1.1, 1fr), text(weight: "bold", fill: colour.accent, letter(n)), option)),
    ))
    let widest = calc.max(0pt, ..asked.options.map(option => measure(text(size: em * 0.86, option)).width)) + em * 2.7
    let room = width / columns - em * (2.3 + 1.6 * (columns - 1) / columns)
    let across = (options.len(), 2, 1).find(n => n == 1 or n > 0 and calc.rem(options.len(), n) == 0 and n * widest <= room)
    let choices = if options.len() > 0 { grid(columns: (1fr,) * across, gutter: em * 0.35, ..options) } else {
      pad(top: em * 1.3, line(length: 100%, stroke: (paint: colour.muted, thickness: 0.1 * u, dash: "dotted")))
    }
    let words = pad(top: em * 0.3, column(em * 0.6, text(size: em, weight: "bold", asked.question), choices))
    grid(columns: (auto, 1fr), column-gutter: em * 0.7, align: top, badge(str(number + 1), em * 1.6), words)
  }
  let answers = card.questions.enumerate().filter(((_, asked)) => asked.answer != "").map(((number, asked)) => {
    strong[#(number + 1).] + [~] + if asked.key != none { letter(asked.key) } else { asked.answer }
  })
  column(
    em * 0.4,
    ruled(card.questions.enumerate().map(question), columns, em, air, stroke: none),
    if answers.len() > 0 {
      let key = (if data.language == "en" { (strong[Answers],) } else { () }) + answers
      block(width: 100%, stroke: (top: hairline), inset: (top: em * 0.6), text(size: em * 0.68, fill: colour.muted, key.join(h(1.2em, weak: true) + " ")))
    },
  )
}

#let storyboard(card, em, columns, air, width: 0pt, height: 0pt) = {
  let cell = (width - em * (columns - 1)) / columns
  let across = if columns == 1 { cell * calc.min(0.56, 0.36 * card.frame) * calc.min(1, em / (3.5 * u)) } else { cell }
  if columns == card.items.len() and columns > 1 { // tall frames in one row shrink to leave room for their words
    let words = calc.max(..card.items.map(item => height-of(entry(item, em * 0.86), cell)))
    across = calc.min(cell, calc.max(height - words - em, height * 0.6) * card.frame)
  }
  let frames = card.items.enumerate().map(((number, item)) => {
    let down = across / card.frame
    let shot = block(width: across, height: down, {
      if item.picture != none { window(data.photos.at(item.picture), across, down) } else {
        rect(width: across, height: down, radius: corner, fill: colour.surface, stroke: hairline)
      }
      at(em * 0.4, em * 0.4, badge(str(number + 1), em * 1.5))
    })
    let words = entry(item, em * if columns == 1 { 1.15 } else { 0.86 })
    if columns == 1 { grid(columns: (across, 1fr), column-gutter: em, align: horizon, shot, words) } else {
      column(em * 0.6, shot, words)
    }
  })
  grid(columns: (1fr,) * columns, column-gutter: em, inset: (y: air / 2), row-gutter: em, ..frames)
}

// The body in the number of columns that lets its type be largest, with spare height shared among the rows.
#let fitted(card, width, height) = {
  let count = if card.kind == "quiz" { card.questions.len() } else if card.kind == "comparison" {
    card.table.rows.len() + 1
  } else { card.items.len() }
  let draw = (
    steps: steps, points: points, checklist: checklist, timeline: timeline, comparison: comparison,
    quiz: quiz.with(width: width), storyboard: storyboard.with(width: width, height: height),
  ).at(card.kind)
  let thumbs = if card.kind != "storyboard" and card.items.any(item => item.picture != none) { 4 * card.frame + 1 } else { 0 }
  let least = if card.kind == "comparison" { card.table.needs * 0.92 } else if card.kind == "storyboard" {
    card.longest.rest * 0.92 + 1
  } else { calc.max(card.longest.rest, 6) + 3.6 + thumbs }
  let choices = if card.kind == "comparison" { (1,) } else { range(1, calc.min(count, if card.kind == "storyboard" { 8 } else { 3 }) + 1) }
  if card.kind == "timeline" and count in (4, 5, 6) and width > height * 1.5 { choices.push(count) }
  let trials = choices.map(columns => {
    let level = card.kind == "timeline" and columns == count and count > 2
    let narrowest = if level { calc.max(card.longest.rest * 1.06, thumbs) + 1 } else if card.kind == "storyboard" and columns == 1 {
      least * 2.9
    } else { least }
    let fits(scale) = (
      narrowest * 3.5 * u * scale * columns <= width and height-of(draw(card, 3.5 * u * scale, columns, 0pt), width) <= height
    )
    let scale = largest(if card.kind == "storyboard" { 1 } else { 1.3 }, fits)
    let used = height-of(draw(card, 3.5 * u * scale, columns, 0pt), width)
    let merit = if card.kind == "storyboard" {
      let gaps = calc.rem(columns - calc.rem(count, columns), columns)
      calc.min(scale, 0.75) * calc.sqrt(used / height) * calc.pow(0.65, gaps)
    } else if level and width > height * 1.5 { scale * 1.15 } else { scale * calc.pow(0.8, columns - 1) }
    (columns: columns, scale: scale, used: used, fits: fits(scale), merit: merit * if fits(scale) { 1 } else { 0.01 })
  })
  let best = trials.sorted(key: trial => -trial.merit).first()
  let em = 3.5 * u * best.scale
  let spare = calc.max(height - best.used, 0pt) / calc.ceil(count / best.columns) / 2
  let air = calc.min(spare, em * if count == best.columns { 3 } else { 1.5 })
  (content: draw(card, em, best.columns, air), fits: best.fits, size: 3.1 * best.scale)
}
