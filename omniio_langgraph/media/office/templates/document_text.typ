// Spans of text and parts, from blocks.py. Each is a value, so none of it is read as markup.
#import "formula_tree.typ": build
#let data = json("/data.json")
#let colour(name) = rgb(data.theme.at(name))

#let picture(item, ..rest) = image(read(item.file, encoding: none), width: item.width * 1pt, alt: item.alt, ..rest)
#let left-to-right(body) = if data.rtl { "\u{2066}" + body + "\u{2069}" } else { body }

// One that is wider than its line is scaled to fit.
#let formula(span) = {
  let shown = math.equation(block: span.alone, alt: span.alt, build(span.tree))
  if span.alone {
    layout(room => {
      let wide = measure(shown).width
      set text(size: 1em * calc.min(1, room.width * 0.99 / calc.max(wide, 1pt)))
      shown
    })
  } else if span.tree.kind == "lines" { box(baseline: 40%, shown) } else { left-to-right(shown) }
}

#let marked = (
  bold: strong, italic: emph, underline: underline.with(offset: 0.15em), strike: strike,
  sup: super.with(typographic: false, size: 0.7em), sub: sub.with(typographic: false, size: 0.7em, baseline: 0.2em),
  code: body => highlight(
    fill: color.mix((colour("ink"), 8%), (colour("background"), 92%)), extent: 0.12em, radius: 0.15em,
    top-edge: 0.9em, bottom-edge: -0.28em, text(font: (data.code_font, ..data.fallbacks), size: 0.9em, left-to-right(body)),
  ),
)

#let inline(run) = run.map(span => {
  let body = if "tree" in span { formula(span) } else if "file" in span {
    box(baseline: 0.14em, picture(span, width: 1em))
  } else { [#span.text] }
  for mark in span.marks { body = marked.at(mark)(body) }
  if span.link == "" { body } else {
    link(span.link, text(fill: colour("accent"), underline(offset: 0.15em, stroke: 0.04em, body)))
  }
}).join()

// Runs of text as they are, and each part that stands alone on a line of its own.
#let flowing(runs, space) = runs.map(run => {
  let span = run.first()
  if not span.alone { inline(run) } else if "tree" in span { block(width: 100%, formula(span)) } else {
    let shown = picture(span)
    block(width: 100%, spacing: space * 1.4, align(center, if span.link == "" { shown } else { link(span.link, shown) }))
  }
}).join()
