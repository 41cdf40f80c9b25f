# The layouts of a deck. Each placeholder is [type, left, top, width, height], in shares of the slide.
# `ground` is the layout's own background. `panel` is a coloured block behind the title. `tall` replaces
# placeholders on a slide that is no wider than it is high, where a `wide` layout is not offered. `cards` sets each
# text on a numbered card, and `centred` sets the body level with what is beside it.
Title Slide:
  ground: cover
  ornament: true
  title: [ctrTitle, 0.07, 0.16, 0.60, 0.46]
  lead: [subTitle, 0.07, 0.66, 0.56, 0.22]
  tall: {title: [ctrTitle, 0.07, 0.10, 0.86, 0.34], lead: [subTitle, 0.07, 0.47, 0.86, 0.18]}
Title with Picture:
  ground: cover
  title: [ctrTitle, 0.06, 0.12, 0.42, 0.50]
  lead: [subTitle, 0.06, 0.66, 0.42, 0.24]
  object: [pic, 0.53, 0, 0.47, 1]
  tall: {title: [ctrTitle, 0.07, 0.53, 0.86, 0.24], lead: [subTitle, 0.07, 0.79, 0.86, 0.15], object: [pic, 0, 0, 1, 0.5]}
Section Header:
  ground: surface
  panel: [0, 0, 0.025, 1]
  title: [title, 0.09, 0.20, 0.80, 0.36]
  lead: [body, 0.09, 0.59, 0.80, 0.26]
Title and Content:
  title: &title [title, 0.06, 0.075, 0.88, 0.15]
  body: [obj, 0.06, 0.27, 0.88, 0.62]
Two Content:
  wide: true
  title: *title
  body: [obj, 0.06, 0.27, 0.42, 0.62]
  second: [obj, 0.52, 0.27, 0.42, 0.62]
Two Points:
  <<: &cards {wide: true, cards: true, title: *title}
  body: [body, 0.085, 0.435, 0.38, 0.405]
  second: [body, 0.535, 0.435, 0.38, 0.405]
Three Points:
  <<: *cards
  body: [body, 0.085, 0.435, 0.23, 0.405]
  second: [body, 0.385, 0.435, 0.23, 0.405]
  third: [body, 0.685, 0.435, 0.23, 0.405]
Four Points:
  <<: *cards
  body: [body, 0.085, 0.435, 0.155, 0.405]
  second: [body, 0.31, 0.435, 0.155, 0.405]
  third: [body, 0.535, 0.435, 0.155, 0.405]
  fourth: [body, 0.76, 0.435, 0.155, 0.405]
Title beside Content:
  wide: true
  centred: true
  panel: [0, 0, 0.39, 1]
  title: [title, 0.06, 0.12, 0.29, 0.76]
  body: [obj, 0.45, 0.11, 0.49, 0.78]
Picture:
  title: *title
  object: [pic, 0.06, 0.25, 0.88, 0.585]
  caption: [body, 0.06, 0.85, 0.88, 0.06]
Picture and Content:
  centred: true
  title: *title
  body: [obj, 0.06, 0.27, 0.38, 0.62]
  object: [pic, 0.48, 0.27, 0.46, 0.62]
  tall: {body: &below [obj, 0.06, 0.65, 0.88, 0.25], object: [pic, 0.06, 0.25, 0.88, 0.37]}
Table:
  title: *title
  object: [tbl, 0.06, 0.29, 0.88, 0.605]
  caption: &under_title [body, 0.06, 0.22, 0.88, 0.055]
Table beside Content:
  wide: true
  title: *title
  object: [tbl, 0.06, 0.27, 0.5, 0.62]
  body: [obj, 0.61, 0.27, 0.33, 0.62]
Table and Content:
  title: *title
  object: [tbl, 0.06, 0.25, 0.88, 0.40]
  body: [obj, 0.06, 0.69, 0.88, 0.21]
Chart:
  title: *title
  object: [chart, 0.06, 0.285, 0.88, 0.62]
  caption: *under_title
Chart and Content:
  centred: true
  title: *title
  object: [chart, 0.06, 0.25, 0.57, 0.64]
  body: [obj, 0.66, 0.27, 0.28, 0.62]
  tall: {body: *below, object: [chart, 0.06, 0.24, 0.88, 0.39]}
Title Only:
  title: *title
