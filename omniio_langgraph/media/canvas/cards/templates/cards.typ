// A set of cards: one frame, one size of type for cards of a kind, and a body that depends on the kind.
#import "base.typ": *
#import "motifs.typ"
#import "sheets.typ"
#import "callouts.typ": annotated
#show: sheet.with(data.title)

#let cards = data.cards
#let wide = page-width > page-height * 1.25
#let mirrored = calc.even(data.take)
#let banner = if cards.len() > 1 or (data.title != "" and data.title != cards.first().title) { 6.5 * u } else { 0pt }
#let width = page-width - 2 * margin
#let height = page-height - 2 * margin - banner
#let gap = 4 * u
#let photo-of(card) = if card.picture != none { data.photos.at(card.picture) }

#let running-head(number) = {
  let (name, place) = (text(weight: "bold", fill: colour.accent, data.title), [#(number + 1) / #cards.len()])
  let room = width - 12 * u
  let size = 2.3 * u * calc.min(1, 1.7 * room / calc.max(measure(text(size: 2.3 * u, name)).width, 1pt))
  set text(size: size, fill: colour.muted)
  block(width: width, grid(columns: (room, 1fr), align: (start, end), name, if cards.len() > 1 { place }))
}

// A fact or a step: a few large words, with a picture or else a band of shapes.

#let statement(card, scale) = column(
  2.6 * u * scale,
  if card.kind == "step" { sheets.badge(str(card.step), 7.5 * u * calc.min(scale, 1.3)) },
  if card.title != "" {
    balanced(card.title, display.with(6.4 * u * scale * calc.clamp(calc.pow(48 / card.title.len(), 0.3), 0.62, 1)))
  },
  if card.body != "" { balanced(card.body, text.with(size: 3.2 * u * calc.min(scale, 1.2), fill: colour.muted)) },
)

#let statement-room(card) = {
  let pictured = card.picture != none
  if wide { (width * if pictured { 0.42 } else { 0.62 }, height) } else { (width, height * if pictured { 0.44 } else { 0.7 }) }
}

#let statement-fits(card, scale) = {
  let (across, down) = statement-room(card)
  let unbroken = calc.max(card.longest.title * 6.6, card.longest.rest * 3.2) * u * scale
  unbroken <= across and height-of(statement(card, scale), across) <= down
}

#let statement-card(card, number, scale, tallest) = {
  let (across, down) = statement-room(card)
  let photo = photo-of(card)
  let (w, h) = if wide { (width - across - gap * 1.3, height) } else {
    (width, height - gap - if photo == none { down } else { tallest })
  }
  let figure = if photo != none { sheets.picture(photo, w, h) } else {
    let motif = (motifs.tiles, motifs.waves).at(calc.rem(int((data.take - 1) / 2), 2))
    block(width: w, height: h, radius: corner, clip: true, fill: colour.surface, motif(w, h, number * 5 + data.take))
  }
  let level = if wide or photo == none { horizon } else { top }
  let words = block(width: across, height: if wide { height } else { height - gap - h }, align(level, statement(card, scale)))
  let parts = if (photo != none and not wide) != mirrored { (figure, words) } else { (words, figure) }
  stack(dir: if wide { ltr } else { ttb }, spacing: if wide { gap * 1.3 } else { gap }, ..parts)
}

// Every other kind: a heading over a list, table, chart or picture.

#let heading(card, across, share: 0.28) = {
  let words(scale) = column(
    1.8 * u * scale,
    if card.title != "" { balanced(card.title, display.with(6.4 * u * scale)) },
    if card.body != "" { text(size: 2.8 * u * scale, fill: colour.muted, card.body) },
  )
  let scale = largest(1, scale => (
    card.longest.title * 6.6 * u * scale <= across and height-of(words(scale), across) <= height * share
  ))
  (words(scale), 2.8 * scale)
}

#let sheet-card(card, number) = {
  let photo = if card.kind not in ("annotated", "chart", "storyboard") { photo-of(card) }
  let load = card.items.len() + card.questions.len() * 2.5 + if card.table != none { card.table.rows.len() } else { 0 }
  let beside = photo != none and page-width > page-height * 0.95
  let across = if beside { width * if load > 6 { 0.68 } else { 0.6 } } else { width }
  let above = if photo != none and not beside { height * calc.clamp(0.5 - load * 0.035, 0.2, 0.36) } else { 0pt }
  // Over a list, the picture stands beside the heading: a strip across the page would cut its subject.
  let inset = if above > 0pt { calc.min(above * photo.ratio, width * 0.52) } else { -gap }
  let (head, head-size) = heading(card, across - inset - gap, share: if card.kind == "chart" { 0.2 } else { 0.28 })
  if above > 0pt {
    head = grid(columns: (1fr, inset), column-gutter: gap, align: bottom, head, sheets.picture(photo, inset, above))
  }
  let room = height - if head != none { height-of(head, across) + gap } else { 0pt }
  let body = if card.kind == "chart" {
    (content: image("chart-" + str(number), width: across, height: room, fit: "contain"), fits: true, size: 2)
  } else if card.kind == "annotated" {
    annotated(card, photo-of(card), across, room)
  } else {
    sheets.fitted(card, across, room)
  }
  let words = block(width: across, column(gap, head, body.content))
  if beside {
    let parts = (words, sheets.picture(photo, width - across - gap, height))
    stack(dir: if mirrored { rtl } else { ltr }, spacing: gap, ..parts)
  } else { words }
  [#metadata((fits: body.fits, smallest: calc.min(body.size, head-size))) <fact>]
}

#context {
  let statements = cards.filter(card => card.kind in ("fact", "step"))
  let own-scale(card) = largest(if card.picture == none { 1.45 } else { 1.05 }, statement-fits.with(card))
  // Cards of a set match, unless matching one wordy card would make the others tiny.
  let shared = (true, false).map(pictured => {
    let alike = statements.filter(card => (card.picture != none) == pictured)
    let scale = calc.max(0.75, calc.min(2, ..alike.map(own-scale)))
    let heights = alike.map(card => height-of(statement(card, calc.min(scale, own-scale(card))), width))
    (scale: scale, tallest: calc.max(0pt, ..heights))
  })
  for (number, card) in cards.enumerate() {
    if number > 0 { pagebreak() }
    if banner > 0pt { at(margin, margin - 0.5 * u, running-head(number)) }
    at(margin, margin + banner, block(width: width, height: height, breakable: false, {
      if card.kind in ("fact", "step") {
        let common = shared.at(int(card.picture == none))
        let scale = calc.min(common.scale, own-scale(card))
        statement-card(card, number, scale, common.tallest)
        [#metadata((fits: statement-fits(card, scale), smallest: 3.2 * scale)) <fact>]
      } else { sheet-card(card, number) }
    }))
  }
}
