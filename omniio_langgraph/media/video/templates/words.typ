// A scene's title, caption and button, as large as their box allows.
#import "fit.typ": *

#let (width, height, full) = (px(data.width), px(data.height), px(data.size))
#let (title, caption, action) = (data.title, data.caption, data.action).map(breakable)
#let side = if data.centred { center } else if data.rtl { right } else { left }
#set page(width: width + 2 * px(data.pad), height: auto, margin: px(data.pad), fill: none)
#set text(dir: direction, hyphenate: false, overhang: false, number-type: "lining")
#set align(side)

#let small(size) = calc.min(px(data.small), calc.max(size * 0.5, px(data.small) * 0.8), size * 0.8)
#let as-title(size) = words => {
  set par(leading: size * if data.tall_script { 0.56 } else { 0.43 })
  text(font: heading-font, weight: "bold", size: size, tracking: -0.012em, fill: colour("ink"), words)
}
#let as-caption(size) = words => {
  set par(leading: small(size) * 0.66)
  // Under a sign-off it holds the price or the date, which must not be missed.
  let (weight, fill) = if data.centred { ("bold", "accent") } else { ("regular", if title == "" { "ink" } else { "muted" }) }
  text(font: body-font, size: small(size), weight: weight, fill: colour(if action == "" { fill } else { "ink" }), words)
}
#let as-action(size) = words => text(font: body-font, weight: "bold", size: small(size), fill: colour("on_accent"), words)

#let set-at(size, lines) = stack(
  spacing: small(size) * 1.05,
  ..if not data.centred { (rect(width: px(data.small) * 2.2, height: px(data.small) * 0.2, fill: colour("accent")),) },
  ..if title != "" { (pad(bottom: size * 0.16, lines(title, as-title(size), width)),) },
  ..if caption != "" { (lines(caption, as-caption(size), width),) },
  ..if action != "" {
    let inset = (x: small(size) * 1.4, y: small(size) * 0.9)
    let button = block(fill: colour("accent"), radius: px(data.corner), inset: inset, as-action(size)(action))
    (pad(top: small(size) * 0.55, button),)
  },
)

#context {
  let plain(words, style, width) = block(width: width, style(words))
  let size = largest(full, size => (
    measure(block(width: width, set-at(size, plain))).height <= height
      and words-fit(title, as-title(size), width)
      and words-fit(caption, as-caption(size), width)
      and words-fit(action, as-action(size), width - 2.8 * small(size))
  ))
  set-at(size, balanced)
  [#metadata(if caption == "" { size } else { small(size) }.pt()) <fact>]
}
