asks:
  - say: deck, presentation, slide deck, pitch deck, keynote, slide (presentation|set)
  - {say: slide, counts: slides}
  - {say: "powerpoint, power point, pptx, ppt", role: format, qualifies: true}
reads:
  - {say: "<number> slide", params: {slides: $1}}
holds: [draw-chart]
