asks:
  - say: deck, presentation, slide deck, pitch deck, keynote, slide (presentation|set), something ... to present,
      <number> slide (talk|pitch|lesson|lecture|overview|briefing|update|introduction|intro)
  - {say: slide, counts: slides}
  - {say: "powerpoint, power point, pptx, ppt", role: format, qualifies: true}
reads:
  - {say: "<number> slide", params: {slides: $1}}
holds: [generate-image, draw-chart, compose-card, generate-excel, generate-markdown, write]
