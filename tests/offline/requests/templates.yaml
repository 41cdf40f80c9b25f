- say: ["Make a report from notes.md using the attached template"]
  files: [notes.md, house.docx]
  tasks:
    - {id: report, skill: generate-word, prompt: true, params: {template: house.docx}, inputs: [notes.md]}
  deliver: [report]
- say: ["Turn these notes into a deck with our template"]
  files: [notes.md, house.pptx]
  tasks:
    - {id: deck, skill: generate-ppt, prompt: true, params: {template: house.pptx}, inputs: [notes.md, house.pptx]}
  deliver: [deck]
- say: ["Make a PDF report about bees with my logo"]
  files: [notes.md, mark.jpg]
  tasks:
    - {id: report, skill: generate-pdf, prompt: true, params: {brand: {logo: mark.jpg}}, inputs: [notes.md, mark.jpg]}
  deliver: [report]
- say: ["Make a video of my logo"]
  files: [mark.jpg]
  tasks:
    - {id: video, skill: video-production, prompt: true, inputs: [mark.jpg]}
  deliver: [video]
- say: ["Make a PDF report with this template"]
  files: [notes.md, house.docx]
  declined: ["this template"]
- say: ["Make a report with our template"]
  files: [notes.md, house.pptx]
  declined: ["our template"]
- say: ["Make a deck with my logo"]
  files: [notes.md, a.jpg, b.jpg]
  declined: ["my logo"]
- say: ["Make a report. Use the template."]
  files: [notes.md, house.docx]
  declined: ["Use the template"]
