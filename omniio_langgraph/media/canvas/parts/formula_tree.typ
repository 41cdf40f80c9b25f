// Sets the tree from latex.py. It calls typst's functions on the nodes, so no part of a formula is read as markup.
#let styled(body, style) = {
  let faces = (
    "double-struck": math.bb, script: math.cal, fraktur: math.frak, "sans-serif": math.sans, monospace: math.mono,
    bold: math.bold, italic: math.italic,
  )
  if style in ("normal", "bold", "sans-serif") { body = math.upright(body) }
  for (name, face) in faces { if name in style { body = face(body) } }
  body
}
#let sign(text) = if text == "" { none } else { [#symbol(text)] }

#let build(node) = {
  let (kind, style) = (node.kind, node.style)
  if kind in ("table", "lines") { // `parts` are rows of cells
    let rows = node.parts.map(row => row.parts.map(build))
    return if kind == "lines" { rows.map(row => row.join($&$.body)).join(linebreak()) } else {
      let side = (left: left, right: right).at(style, default: center)
      math.mat(delim: none, align: side, column-gap: 0.9em, row-gap: 0.3em, ..rows)
    }
  }
  let parts = node.parts.map(build)
  let given(at) = if node.parts.at(at).kind == "row" and node.parts.at(at).parts == () { none } else { parts.at(at) }
  if kind == "row" { parts.join() + [] }
  else if kind == "symbol" { styled(sign(node.text), style) }
  else if kind == "text" { styled(math.upright(text(node.text)), style) }
  else if kind == "function" { math.op(node.text) }
  else if kind == "space" { h(float(node.text) * 1em) }
  else if kind == "fraction" { math.frac(..parts) }
  else if kind == "stack" { math.vec(delim: none, ..parts) }
  else if kind == "root" { math.root(given(1), parts.first()) }
  else if kind == "fence" { math.lr(sign(node.text) + parts.first() + sign(style)) } // `text` opens, `style` closes
  else if kind == "accent" { math.accent(parts.first(), node.text) }
  else if kind == "bar" { if node.text == "top" { math.overline(..parts) } else { math.underline(..parts) } }
  else if kind == "brace" { if node.text == "top" { math.overbrace(..parts) } else { math.underbrace(..parts) } }
  else if kind == "cancel" { math.cancel(..parts) }
  else if kind == "phantom" { hide(..parts) }
  else if kind == "colour" { text(fill: rgb(node.text), ..parts) }
  else if kind == "display" { math.display(..parts) }
  else if kind == "box" {
    context box(stroke: 0.05em + text.fill, inset: 0.25em, math.equation(math.display(..parts)))
  } else if kind == "scripts" { // the base, what is below it and what is above it
    let base = parts.first()
    if node.parts.first().text in ("→", "←") and style == "stacked" { base = math.stretch(base, size: 100% + 0.6em) }
    base = if style == "" { math.scripts(base) } else { math.limits(base, inline: style == "stacked") }
    math.attach(base, b: given(1), t: given(2))
  }
}
