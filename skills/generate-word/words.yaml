asks:
  - {say: "word, word (document|doc|file), docx, ms word, microsoft word", role: format, qualifies: true}
  - {say: "document, doc", role: kind}
  - say: report, memo, minutes, meeting minutes, proposal, write up, white paper, agenda, briefing, newsletter, press release
  - say: guide, manual, handbook, (consent|claim|order|application|feedback|booking|registration|permission) form
  - {say: "letter, (cover|covering) letter", params: {kind: letter}}
  - {say: "cv, r(e|é)sum(e|é), curriculum vitae", params: {kind: cv}}
  - {say: "editable (version|copy|document|file)", given: document}
reads:
  - {say: "<number> page, <number> pager", params: {pages: $1}}
  - {say: "handout, worksheet, fact sheet, factsheet, one pager", params: {kind: handout}}
  - {say: "letter", params: {kind: letter}}
  - {say: "cv, r(e|é)sum(e|é)", params: {kind: cv}}
  - {say: "us letter, letter (size|sized|paper)", params: {paper: letter}}
  - {say: a4, params: {paper: a4}}
  - {say: a5, params: {paper: a5}}
unless: words, letters, word (for|by) word, word (cloud|search|count), (one|single) word
holds: [draw-chart]
