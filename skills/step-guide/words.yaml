asks:
  - say: >-
      (picture|photo|visual|illustrated|step|step by step|how to|image) (guide|instructions|tutorial),
      step by step (image|picture|card|photo) [guide|instructions|tutorial], step (card|image|picture), how to (card|image), (illustrated|visual) how to
  - say: (image|picture|card|photo) (for|per) [each|every] [of] [these|the] [<number>] step
reads:
  - say: <number> step
    params: {count: $1}
  - say: (on|in|as) (one|a single) (sheet|page|image|card|picture), one sheet, single sheet
    params: {layout: sheet}
like: poster-design
