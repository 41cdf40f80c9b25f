asks:
  - {say: "word, word (document|doc|file), docx, ms word, microsoft word", role: format, qualifies: true}
  - {say: "document, doc", role: kind}
  - say: report, memo, minutes, meeting minutes, proposal, write up, white paper, agenda, brief, briefing, newsletter, press release
  - say: guide, manual, handbook, (consent|claim|order|application|feedback|booking|registration|permission) form
  - {say: "letter, (cover|covering) letter", params: {kind: letter}}
  - {say: "cv, r(e|é)sum(e|é), curriculum vitae", params: {kind: cv}}
  - {say: "editable (version|copy|document|file)", given: document}
  - {say: "draw up, type up", role: verb}
  - say: (tailor|polish|rewrite|update|improve|revise|tidy|rework|redo|reformat|adapt|fix|shorten) [up] (my|this|the) (cv|r(e|é)sum(e|é))
    role: verb
    given: document
    params: {kind: cv}
reads:
  - {say: "<number> page, <number> pager", params: {pages: $1}}
  - {say: "handout, worksheet, fact sheet, factsheet, one pager", params: {kind: handout}}
  - {say: "letter", params: {kind: letter}}
  - {say: "cv, r(e|é)sum(e|é)", params: {kind: cv}}
  - {say: "us letter, letter (size|sized|paper)", params: {paper: letter}}
  - {say: a4, params: {paper: a4}}
  - {say: a5, params: {paper: a5}}
unless: word (for|by) word, brief (narrated|spoken|animated|illustrated|recorded), a word (with|on|about), word (card|cloud|search|game|puzzle|problem|count|limit|of), (one|single|last|first|each|every|key) word [answer|reply]
holds: [generate-image, draw-chart, compose-card, generate-excel, write]
