asks:
  - say: >-
      summari(s|z)e, sum ... up, describe, transcribe, list, identify, count, compare, analy(s|z)e, read, extract, find,
      tell me, let me know, answer, ocr, check, quote, outline, inspect, measure, look at, listen to, watch, recap, name,
      calculate, state, tally, work out, review, pull out, write (down|out), type ... (out|up), know, understand, confirm, verify, assess,
      evaluate, critique, interpret, clarify, spot, make out, estimate, add up, break down, (walk|talk) me through,
      (pull|get|copy|grab) [all] the (text|words), (write|take|make|prepare) [some|revision|study|show|meeting] notes,
      say (what|where|when|which|who|why|how|whether|if)
    role: verb
  - {say: "explain, teach me", role: verb, answering: true}
  - say: summary, transcript, transcription, description, overview, answer, explanation, tl;dr, tldr, gist, synopsis, alt text, list, outline, analysis
  - say: (key|main|bullet) point, takeaway, paragraph, action item, breakdown, rundown, timestamp
  - say: post, caption, tweet, (social|social media|instagram|linkedin|facebook) (post|copy|caption), blurb, product description, (some|ad|marketing|web|sales|launch) copy
    params: {form: post}
  - {say: "script, (video|narration|voice over) script", params: {form: script}}
  - {say: "poem, (short|bedtime) story, story (about|for|of), essay, haiku, limerick, joke, lyrics, sonnet, translation, article, blog post, email, slogan", beyond_stand_in: true}
  - {say: "translate, proofread, paraphrase", role: verb, beyond_stand_in: true}
reads:
  - {say: "<number>(-|–| to | and )<number> word", params: {min_words: $1, max_words: $2}}
  - {say: "<number> word, (under|at most|within|no more than|fewer than|less than|max|maximum) <number> word", params: {max_words: $1}}
  - {say: "(at least|more than|over) <number> word", params: {min_words: $1}}
  - say: short, brief, briefly, concise
  - {say: "<number> (bullet|bullet point|paragraph|point|sentence|key point)", params: {count: $1}}
