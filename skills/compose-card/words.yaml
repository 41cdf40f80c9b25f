asks:
  - say: card, panel, flashcard, flash card, infographic, carousel, graphic, cheat sheet
  - say: (fact|takeaway|key point|summary|info) (card|panel|graphic)
    params: {kind: fact}
  - say: checklist, check list, to do list, packing list
    params: {kind: checklist}
  - say: comparison (card|chart|graphic|image|sheet|panel|table), comparison
    params: {kind: comparison}
  - say: timeline
    params: {kind: timeline}
  - say: quiz, quiz (card|sheet|image)
    params: {kind: quiz}
  - say: storyboard, storyboard (card|sheet)
    params: {kind: storyboard}
  - say: (annotated|labelled|labeled) (image|picture|photo|diagram|version)
    params: {kind: annotated}
  - {say: "annotate, label, circle, (add|draw|put) ... (arrow|arrows|labels|callouts)", role: verb, given: image, params: {kind: annotated}}
  - {say: "image, picture, illustration, figure, visual, pic", role: kind, answering: true}
reads:
  - say: <number> (question|frame|item|label|check|event|point|step|annotation|callout|milestone)
    params: {items: $1}
  - say: annotated, annotation, labelled, labeled, (with|carrying) (label|arrow|callout)
    params: {kind: annotated}
  - say: comparing <word>, that compares
    params: {kind: comparison}
  - say: step by step, one step at a time, (of|with|listing|giving|showing) the steps
    params: {kind: steps}
  - say: <number> (card|slide|panel|image|part) (carousel|set|series)
    params: {count: $1}
like: poster-design
lacks: (business|loyalty|place|id) card
