level: atomic
inputs: [text, image, video, document]
mends: [result]
output:
  type: image
  subtype: card
  varies: {format: {pdf: document}}
params:
  kind:
    type: string
    choices: [poster, cover, invitation, fact, step, steps, checklist, comparison, timeline, quiz, storyboard, annotated, chart]
    description: "`step` is one card for each step; `steps` lists them on one. `annotated` puts labels, arrows and close-ups on a picture. Unset, each card takes the kind that suits its content."
  count: {type: integer, min: 1, max: 50, description: "How many cards in the set, or layouts of a poster."}
  items: {type: integer, min: 1, max: 50, description: "How many steps, checks, frames, labels or questions each card holds."}
  aspect_ratio: {type: ratio, default: "4:5"}
  size: {type: list, max: 20, description: "Exact, in place of aspect_ratio: pixels (1200x628), paper (A4, A5 landscape, Letter) or lengths (85x55mm, 3.5x2in). Several give the design at each."}
  bleed: {type: string, description: "Added round `size`, for a printer, such as 3mm."}
  crop_marks: {type: boolean, description: "In a PDF."}
  sheet: {type: string, description: "A paper, such as A4, on which a PDF sets as many cards as fit: badges, labels, tickets."}
  format: {type: string, choices: [png, jpg, pdf], default: png, description: "A PDF holds the whole set, a card to a page."}
  preset: {type: string, description: "A template's name, such as one of the user's own. Unset, one is chosen."}
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  headline: {type: string, description: "The exact wording of a poster's headline, or the name of a set."}
  audience: {type: string, description: "Who it is for, such as children."}
content:
  forms: [copy, cards]
  write:
    - when: kind == poster or kind == cover or kind == invitation
      params: {form: copy, headline: $headline, audience: $audience}
    - params: {form: cards, kind: $kind, count: $count, items: $items, headline: $headline, audience: $audience, aspect_ratio: $aspect_ratio, size: $size, style: $style}
