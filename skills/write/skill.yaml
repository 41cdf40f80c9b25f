level: atomic
inputs: [text, image, video, audio, document, 3d, code]
mends: [words]
output:
  type: text
  subtype: $form
params:
  form:
    type: string
    choices: [answer, post, script, copy, cards, storyboard, deck, document, workbook, chart, page, dialogue, highlights]
    default: answer
    description: "answer, post and script are text for the reply; the rest are content for an assembling skill."
  count:
    type: integer
    min: 1
    max: 100
    description: "How many cards, scenes, slides, paragraphs of an answer or bullets of a post."
  items:
    type: integer
    min: 1
    max: 50
    description: "How many steps, checks, frames, labels or quiz questions each card holds."
  kind: {type: string, description: "The kind of card, chart or document, as its assembling skill names it."}
  headline: {type: string, description: "The exact wording of the title."}
  audience: {type: string, description: "Who it is for, such as children."}
  aspect_ratio: {type: ratio, hint: true, description: "The shape of the cards, slides or scenes, for a model that designs them."}
  size: {type: list, hint: true, description: "The exact sizes of the cards, for a model that designs them."}
  style: {type: string, hint: true, description: "The user's words on the look, for a model that designs."}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "The length of a storyboard, script or dialogue."}
  narrated: {type: boolean, default: false, description: "Whether a storyboard has words to be spoken."}
  required: {type: boolean, description: "Fail if the inputs hold no answer, since files are to be made from it."}
  pages: {type: integer, min: 1, max: 500, description: "How many pages a document should fill."}
  min_words: {type: integer, min: 1, description: "The fewest words of an answer, post, script or document."}
  max_words: {type: integer, min: 1, description: "The most words of an answer, post, script or document."}
