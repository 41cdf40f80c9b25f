asks:
  - {say: "pdf[s]", role: format, qualifies: true}
  - say: printable (version|copy|document|sheet), something (printable|to print), something ... (can|could|to) print
  - {say: "handout, worksheet, fact sheet, factsheet, brochure, booklet, study guide, (answer|welcome|instruction|information|info|revision|tip|activity) sheet, answer key", params: {kind: handout}}
  - {say: "one pager", params: {kind: handout, pages: 1}}
like: generate-word
holds: [generate-image, draw-chart, compose-card, generate-excel, write]
