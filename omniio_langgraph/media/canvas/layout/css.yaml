# What a canvas takes. A name that ends in * stands for all that begin so. Any other property is refused by name.
drawn: >-
  display position inset* top right bottom left z-index box-sizing width height min-* max-* inline-size block-size
  aspect-ratio margin* padding* overflow overflow-x overflow-y visibility opacity
  flex* order gap row-gap column-gap grid* align-* justify-* place-*
  color background background-color background-image background-size background-position* background-repeat
  background-origin background-clip border* outline* box-shadow clip-path mask mask-image object-fit object-position
  font font-family font-size font-weight font-style line-height letter-spacing text-align text-transform text-indent
  font-variant font-variant-caps text-decoration* white-space direction vertical-align list-style list-style-type content
  transform transform-origin translate rotate scale animation* table-layout columns column-count column-rule filter
  container container-type text-anchor dominant-baseline alignment-baseline size
  fill fill-opacity fill-rule stroke stroke-* stop-color stop-opacity transform-box x y cx cy r rx ry d
# These change little or nothing on a fixed page, so they are dropped without a word.
ignored: >-
  transition* cursor pointer-events user-select will-change text-wrap* text-rendering -webkit-font-smoothing
  -moz-osx-font-smoothing font-variant-numeric font-feature-settings font-kerning hyphens overflow-wrap word-break
  word-wrap isolation list-style-position text-underline-offset image-rendering color-scheme print-color-adjust
  -webkit-print-color-adjust -webkit-text-size-adjust text-size-adjust font-optical-sizing font-synthesis container-name
  break-* page-break-* orphans widows column-fill shape-rendering paint-order
# What to use in place of some that the engine would draw wrongly.
instead:
  float: use flex or grid
  column-width: give column-count
  column-span: put that element before the columns
  caption-side: put a <p> after the table
  backdrop-filter: use a translucent background
  mix-blend-mode: use opacity
  text-shadow: put the words on a plate, or on a gradient from transparent
  text-overflow: shorten the words
  writing-mode: "use transform: rotate()"
  counter-increment: write the numbers out
  counter-reset: write the numbers out
instead_of_tags:
  textpath: Turn each word with <text transform="rotate()">
  use: Repeat the shape
  image: Show an input with <img src>
  pattern: Use a repeating-linear-gradient background
  foreignobject: Put the HTML over the drawing
  link: Put the rules in `css`, and name a bundled font
refused_values:
  background-clip: text
  background: \btext\b
  content: counters?\(|attr\(|-quote
  position: sticky
  filter: drop-shadow|hue-rotate
  display: contents|-box|subgrid
  transform: skew|matrix|3d\(|perspective|rotate[xy]
  grid-template-columns: subgrid
  grid-template-rows: subgrid
