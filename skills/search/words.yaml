asks:
  - say: >-
      search, search (the web|the internet|online), google, look up, look ... up, research, find out, find ... (online|on the web)
    role: verb
  - say: web search
reads:
  - {say: "today, last 24 hours", params: {within: day}}
  - {say: "(this|last|past) month", params: {within: month}}
  - {say: "(this|past) year", params: {within: year}}
prompt: phrase
