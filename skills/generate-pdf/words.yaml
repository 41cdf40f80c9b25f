asks:
  - {say: "pdf[s]", role: format, qualifies: true}
  - {say: "handout, worksheet, fact sheet, factsheet, brochure, booklet, study guide, (answer|welcome|instruction|information|info|revision|tip|activity) sheet, answer key", params: {kind: handout}}
  - {say: "one pager", params: {kind: handout, pages: 1}}
like: generate-word
holds: [draw-chart]
