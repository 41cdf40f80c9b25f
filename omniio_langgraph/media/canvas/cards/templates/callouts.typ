// A whole picture with labels around it. Only a mark that has coordinates points at anything.
#import "base.typ": *
#import "sheets.typ": badge

#let most-callouts = 8 // with more, the arrows tangle, so numbered pins and a key are used

#let arrow(from, to) = {
  let (dx, dy) = (to.at(0) - from.at(0), to.at(1) - from.at(1))
  let angle = calc.atan2(dx / 1pt, dy / 1pt)
  let back(length, turn) = (to.at(0) - length * calc.cos(angle + turn), to.at(1) - length * calc.sin(angle + turn))
  let head = (to, back(2.4 * u, 22deg), back(2.4 * u, -22deg))
  // A pale edge keeps the line visible over any part of the picture.
  for (paint, weight) in ((colour.background, 0.75 * u), (colour.accent, 0.32 * u)) {
    at(0pt, 0pt, line(start: from, end: back(2 * u, 0deg), stroke: (paint: paint, thickness: weight, cap: "round")))
    at(0pt, 0pt, polygon(fill: paint, stroke: (paint: paint, thickness: weight - 0.3 * u, join: "round"), ..head))
  }
}

#let close-up(photo, mark, size, shown-width) = {
  let wide = calc.max(shown-width * 2.2, size * 3, size * 3 * photo.ratio)
  let tall = wide / photo.ratio
  let shift(length, share) = calc.min(0pt, calc.max(size / 2 - share * length, size - length))
  block(width: size, height: size, radius: size, clip: true, fill: rgb(photo.backdrop), stroke: 0.35 * u + colour.accent, at(
    shift(wide, mark.x), shift(tall, mark.y), box(width: wide, height: tall, image(photo.file, width: wide, height: tall)),
  ))
}

#let key(entries, em, width) = if entries.len() > 0 {
  let rows = entries.map(((sign, label)) => grid(columns: (em * 1.4, 1fr), column-gutter: em * 0.4, align: (center + horizon, start + horizon), sign, text(size: em, label)))
  let columns = if entries.len() > 3 and width > 50 * u { 2 + int(entries.len() > 12) } else { 1 }
  grid(columns: (1fr,) * columns, column-gutter: em, row-gutter: em * 0.55, ..rows)
}

// Everything at one size of type, with the labels either `beside` the picture or over and under it.
#let arranged(card, photo, width, height, em, beside) = {
  let located = card.marks.filter(mark => mark.x != none and mark.y != none)
  let pinned = located.len() > most-callouts
  let listed = card.marks.filter(mark => mark not in located).map(mark => (circle(radius: em * 0.2, fill: colour.accent), mark.label))
  if pinned { listed = located.enumerate().map(((n, mark)) => (badge(str(n + 1), em * 1.4), mark.label)) + listed }
  let called = if pinned { () } else { located.sorted(key: mark => if beside { mark.x } else { mark.y }) }
  let key-beside = beside and called.len() == 0
  let legend = key(listed, em, if key-beside { width * 0.32 } else { width })
  let (across, down) = if legend == none { (width, height) } else if key-beside { (width * 0.68 - em * 1.5, height) } else {
    (width, height - height-of(legend, width) - em * 1.2)
  }
  // One row of labels leaves the picture larger than two.
  let half = if not beside and called.len() <= 3 { 0 } else if called.len() == 1 { int(called.first().x < 0.5) } else { int(called.len() / 2) }
  let groups = (called.slice(0, half), called.slice(half)).map(group => group.sorted(key: mark => if beside { mark.y } else { mark.x }))
  let slot(group) = if beside { width * 0.21 } else { calc.min(width / group.len() - em * 0.5, width * 0.46) }
  let label(mark, room, shown) = {
    let words = text(size: em, weight: "bold", mark.label)
    let lens = if mark.close_up { close-up(photo, mark, calc.min(em * if beside { 6 } else { 4.6 }, room - em * 1.4), shown) }
    let body = if lens != none and room > em * (6.8 + card.longest.rest) and not beside {
      grid(columns: 2, column-gutter: em * 0.7, align: start + horizon, lens, words)
    } else { align(center, stack(spacing: em * 0.5, ..(lens, words).filter(part => part != none))) }
    let wide = calc.min(room, measure(body).width + em * 1.5)
    block(width: wide, fill: colour.surface, radius: corner, inset: (x: em * 0.7, y: em * 0.5), body)
  }
  let heights = groups.map(group => group.map(mark => measure(label(mark, slot(group), width)).height))
  let bands = heights.map(all => if all.len() == 0 { 0pt } else { em * 1.2 + if beside { slot(()) } else { calc.max(..all) } })
  let (free-w, free-h) = if beside { (across - bands.sum(), down) } else { (across, down - bands.sum()) }
  let w = calc.max(u, calc.min(free-w, free-h * photo.ratio, photo.widest * u * 1.3))
  let h = w / photo.ratio
  let spare = if key-beside { 0pt } else if legend != none and not beside { (free-h - h) / 2 } else { 0pt }
  let x = (free-w - w) / 2 + if beside { bands.first() } else { 0pt }
  let y = (free-h - h) / 2 + if beside { 0pt } else { bands.first() }
  let target(mark) = (x + mark.x * w, y + mark.y * h)
  let content = block(width: width, height: height, {
    at(x, y, block(radius: corner, clip: true, fill: rgb(photo.backdrop), image(photo.file, width: w, height: h)))
    for (far, group) in groups.enumerate() {
      for (n, mark) in group.enumerate() {
        let (room, tall, all) = (measure(label(mark, slot(group), w)).width, heights.at(far).at(n), heights.at(far))
        let (left, top) = if beside {
          let between = (down - all.sum()) / (all.len() + 1)
          (if far == 1 { x + w + em * 1.2 } else { x - em * 1.2 - room }, all.slice(0, n).sum(default: 0pt) + between * (n + 1))
        } else {
          // As near to its mark as its own share of the row allows.
          let (first, last) = (n, n + 1).map(edge => width * edge / group.len())
          let left = calc.max(first, calc.min(target(mark).first() - room / 2, last - room - em * 0.5 * int(n + 1 < group.len())))
          (left, if far == 1 { y + h + em * 1.2 } else { y - em * 1.2 - tall })
        }
        arrow(if beside { (left + room * (1 - far), top + tall / 2) } else { (left + room / 2, top + tall * (1 - far)) }, target(mark))
        at(left, top, label(mark, slot(group), w))
      }
    }
    for (n, mark) in if pinned { located.enumerate() } else { () } {
      disc(..target(mark), em * 0.9, fill: colour.background)
      at(..target(mark).map(length => length - em * 0.75), badge(str(n + 1), em * 1.5))
    }
    if key-beside { at(width * 0.68, 0pt, block(width: width * 0.32, height: height, align(horizon, legend))) } else {
      at(0pt, down + em * 1.2 - spare, block(width: width, legend))
    }
  })
  let fits = (
    groups.all(group => group.len() == 0 or em * (card.longest.rest + 1.1) <= slot(group))
      and if beside { heights.all(all => all.sum(default: 0pt) + em * 0.4 * all.len() <= down) } else { free-h > height * 0.45 }
      and down > height * 0.5
      and (not key-beside or height-of(legend, width * 0.32) <= height)
  )
  (content: content, fits: fits, size: em / u, merit: w * calc.sqrt(em / u) * if fits { 1 } else { 0.01 })
}

#let annotated(card, photo, width, height) = {
  let trials = (false, true).map(beside => {
    let at-scale(scale) = arranged(card, photo, width, height, 2.8 * u * scale, beside)
    at-scale(largest(1, scale => at-scale(scale).fits))
  })
  trials.sorted(key: trial => -trial.merit).first()
}
