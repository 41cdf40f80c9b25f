reads:
  - say: (merge|join|concatenate) [these|the|both] [two|three] pdfs, (merge|join|concatenate) (these|them) into one pdf
    params: {edits: [{op: merge}]}
  - say: replace <quote> (with|by) <quote>, change <quote> to <quote>
    params: {edits: [{op: replace, find: $1, with: $2}]}
  - say: (with|as|using) tracked changes, track [the] changes
    params: {track_changes: true}
prompt: none
