# The layouts of our own master. Each placeholder is [type, left, top, width, height] in shares of the slide, and then
# its type size in points. `ground` is the layout's own background, and `panel` a block of colour. `tall` replaces
# placeholders on a slide that is no wider than it is high, where a `wide` layout is not offered.
cover:
  name: Title Slide
  type: title
  ground: cover
  ornament: true
  logo: [0.07, 0.09]
  holders: [[ctrTitle, 0.07, 0.2, 0.62, 0.42, 54], [subTitle, 0.07, 0.66, 0.56, 0.22, 22]]
  tall: [[ctrTitle, 0.07, 0.15, 0.86, 0.29, 54], [subTitle, 0.07, 0.47, 0.86, 0.18, 22]]
cover-with-picture:
  name: Title with Picture
  ground: cover
  logo: [0.06, 0.07]
  holders: [[ctrTitle, 0.06, 0.17, 0.42, 0.45, 48], [subTitle, 0.06, 0.66, 0.42, 0.24, 22], [pic, 0.53, 0, 0.47, 1, 18]]
  tall: [[ctrTitle, 0.07, 0.53, 0.86, 0.24, 48], [subTitle, 0.07, 0.79, 0.86, 0.15, 22], [pic, 0, 0.14, 1, 0.36, 18]]
section:
  name: Section Header
  type: secHead
  ground: surface
  panel: [0, 0, 0.025, 1]
  holders: [[title, 0.09, 0.2, 0.8, 0.36, 40], [body, 0.09, 0.59, 0.8, 0.26, 22]]
content:
  name: Title and Content
  type: obj
  holders: [&title [title, 0.06, 0.075, 0.88, 0.15, 30], [obj, 0.06, 0.255, 0.88, 0.63, 24]]
columns:
  name: Two Content
  type: twoObj
  holders: [*title, [obj, 0.06, 0.255, 0.42, 0.63, 22], [obj, 0.52, 0.255, 0.42, 0.63, 22]]
  tall: [*title, [obj, 0.06, 0.255, 0.88, 0.3, 22], [obj, 0.06, 0.585, 0.88, 0.3, 22]]
beside:
  name: Title beside Content
  wide: true
  panel: [0, 0, 0.39, 1]
  holders: [[title, 0.05, 0.12, 0.3, 0.76, 32], [obj, 0.45, 0.12, 0.49, 0.76, 26]]
titled:
  name: Title Only
  type: titleOnly
  holders: [*title]
free:
  name: Whole Slide
  bare: true
  holders: [*title]
