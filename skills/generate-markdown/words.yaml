asks:
  - {say: "markdown, md, markdown (file|note|document|doc)", role: format, qualifies: true, via: notes}
  - {say: "(text|txt|plain text) file", role: format, via: notes}
  - {say: "readme", via: notes}
