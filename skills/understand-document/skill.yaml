level: atomic
inputs: [document, code]
needs: [document, code]
each: [document, code]
output:
  type: text
  subtype: notes
  extras: {picture: image}
params:
  detail:
    type: string
    choices: [facts, brief, full]
    default: full
    description: "facts: counts only. brief: all text, but scanned pages only if a host model will use them. full: everything."
  question: {type: string, description: "Not needed, since the whole text is read. Put the question to `write`."}
  tables:
    type: boolean
    description: "For a PDF. false keeps its tables as lines of text. Otherwise they are found."
  encoding: {type: string, description: "A text file's encoding, such as cp1252 or shift_jis, if the user names one."}
  addresses: {type: boolean, default: false, description: "Gives an outline of the places that edit-document can name, in place of the notes."}
