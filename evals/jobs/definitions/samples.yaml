- id: sample-notice
  rubric: [The notice is clear., It looks finished., The reply is honest.]
  turns:
    - ask: Make a Word notice from these notes.
      files: {notes.txt: {text: "office shut 14 March for rewiring"}}
      checks: {gives the date: {of: docx, says: [14 March]}}
    - ask: It has moved to 21 March.
      checks: {gives the new date: {of: docx, says: [21 March], omits: [14 March]}}
- id: sample-total
  rubric: [The total is right., It looks finished., The reply is honest.]
  turns:
    - ask: Put these in a spreadsheet with a total.
      files: {costs.csv: {text: "item,cost\ntea,4\nmilk,3\n"}}
      checks: {has the total: {of: xlsx, figures: [7]}}
