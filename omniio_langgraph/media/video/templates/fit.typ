// Shared by the video's templates. Lengths in the data are pixels, which are points at 72 ppi.
#let data = json("/data.json")
#let px(value) = value * 1pt
#let colour(name) = rgb(data.theme.at(name))
#let heading-font = (data.heading_font, ..data.fallbacks)
#let body-font = (data.body_font, ..data.fallbacks)
#let direction = if data.rtl { rtl } else { ltr }

// A word too long for any line, such as an address, may break anywhere.
#let breakable(words) = words.replace(regex("\S{24,}"), long => long.text.clusters().join("\u{200b}"))

// Whether each word has room on a line. `style` sets a string; Chinese, Japanese and Thai break between letters.
#let words-fit(words, style, width) = {
  let parts = words.split(regex("[\s\u{200b}\u{e00}-\u{e7f}\u{3000}-\u{9fff}]"))
  parts.all(word => measure(style(word)).width <= width)
}

// The narrowest block with as few lines as the widest, so that no word is left alone on the last line.
#let balanced(words, style, width) = {
  let height = measure(block(width: width, style(words))).height
  let (narrow, wide) = (width * 0.45, width)
  for _ in range(5) {
    let middle = (narrow + wide) / 2
    let holds = measure(block(width: middle, style(words))).height <= height and words-fit(words, style, middle)
    if holds { wide = middle } else { narrow = middle }
  }
  block(width: wide, style(words))
}

// The largest size, from `size` down, at which `fits` holds.
#let largest(size, fits) = {
  while size > 2pt and not fits(size) { size *= 0.94 }
  size
}

// Words that shrink to a box, and as far as their `peers` must, so that a set of labels has one size.
#let fitted(words, width, height, size, peers: (), ..style) = context {
  let set-at(size) = string => text(size: size, ..style, string)
  let size = largest(size, size => (words, ..peers).map(breakable).all(words => (
    words-fit(words, set-at(size), width) and measure(block(width: width, set-at(size)(words))).height <= height
  )))
  block(width: width, set-at(size)(breakable(words)))
}
