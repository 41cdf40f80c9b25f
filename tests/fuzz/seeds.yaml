# Sound inputs for the fuzzer to damage, and the words that it puts into them. The addresses are never opened.
plans:
  - tasks:  # the revisions below amend this one
      - id: deck
        skill: generate-ppt
        inputs: [photo.jpg]
        params:
          brand: {colours: ["#0b3c5d"], logo: photo.jpg}
          content:
            slides:
              - {layout: title, title: Review}
              - {layout: chart, chart: {labels: [a, b], series: [{values: [1, 2]}]}}
              - {html: "<h1>Up</h1>", notes: Say so.}
  - revises: turn1
    tasks:
      - id: deck
        patch:
          - {op: replace, path: /slides/0/title, value: Risks}
          - {op: copy, from: /slides/1, path: /slides/-}
          - {op: move, from: /slides/0, path: /slides/2}
          - {op: test, path: /title, value: ""}
  - {revises: turn1, drop: [deck], tasks: [{id: b, skill: generate-pdf, prompt: Go., take: 2}], keep: {mine: b}}
  - tasks:
      - {id: story, skill: write, prompt: Go., params: {form: storyboard, count: 3}}
      - {id: voice, skill: generate-speech, inputs: ["story#scenes.2"], advice: []}
      - {id: art, skill: generate-image, prompt: Sea, params: {count: 2, aspect_ratio: "16:9"}}
      - {id: film, skill: compose-video, inputs: [story, voice, "art#1"]}
    deliver: [film, "art#0"]
    then: [edit-video]
  - tasks:
      - {id: all, skill: education, prompt: Tides, params: {count: 2}}
      - {id: cut, skill: edit-image, inputs: [photo.jpg], params: {width: 200, crop: [0, 0, 0.5, 0.5]}}
      - {id: thing, skill: generate-3d, params: {content: {parts: [{shape: tube, radius: 1, points: [[0, 0, 0], [1, 1, 1]]}]}}}
    deliver: [all, cut, thing]
  - tasks:
      - {id: a, type: image, prompt: Sea, params: {aspect_ratio: "1:1"}, depends_on: []}
      - {id: b, type: ppt, params: {structure: {title: T, slides: [{title: A, points: [b]}]}}, depends_on: [a]}
      - {id: c, type: excel, params: {structure: {sheets: [{name: A, headers: [b], rows: [[1]]}]}}}
      - {id: d, type: word, params: {structure: {sections: [{heading: A, paragraphs: [b]}]}}}

pages:
  - html: <h1 class="a" data-fit="2">Harbour <b>Day</b></h1><ol start="3"><li>One<li><a href="#top">Two</a></ol>
    css: ".a{font:700 64px/1.1 var(--font-heading);letter-spacing:2px;color:rgba(1,2,3,0.9);text-shadow:0 1px 2px #000}"
  - html: <table><tr><th colspan="2">Fee<tr><td rowspan="2">4<td style="padding:4px;font-size:120%">5<tr><td>6</table>
    css: "td:nth-child(2n+1){border:1px solid hsl(20 50% 40%);border-radius:4px 8px;width:calc(50% - 2em)}"
  - html: >-
      <svg viewBox="0 0 100 50" width="200" height="100"><defs><linearGradient id="g"><stop offset="0.5" stop-color="red"/>
      </linearGradient></defs><path class="p" d="M0 0L10 10A5 5 0 0 1 20 20z" fill="url(#g)" transform="rotate(3)"/></svg>
    css: ".p{animation:k 2s cubic-bezier(0.1,0.2,0.3,1) 0.5s 2}@keyframes k{0%{opacity:0}100%{opacity:1;transform:scale(2)}}"
  - html: <div class="g"><p>One</p><p>Two <x-icon name="leaf"></x-icon></p></div><x-qr>hello</x-qr>
    css: >-
      .g{--n:12px;display:grid;grid-template-columns:repeat(2,1fr);gap:var(--n,1px);transform:rotate(2deg) translate(1px,2%);
      background:linear-gradient(90deg,#fff 0%,#eee 100%);box-shadow:0 2px 4px #0003;opacity:0.9;z-index:1}p::before{content:"a"}
  - html: <h2>Sums</h2><x-math>\frac{a^2}{\sqrt{b_1}} + \sum_{i=0}^{9} \left(x\right)</x-math><pre>a  b</pre>
    css: "h2{font-size:clamp(20px,5vw,40px);line-height:1.2;animation:k 1s steps(3) infinite}@keyframes k{to{color:red}}"
  - html: '<x-chart style="height:300px">{"kind": "bar", "labels": ["a", "b"], "series": [{"values": [1, 2.5]}]}</x-chart>'
    css: "body{padding:40px}"
html: [
  "<script>a()</script>", "<script>", "</style>", "<style>", "<svg>", "</svg>", "<math>", "<noscript>", "</noscript>",
  "<textarea>", "<title>", "</title>", "<xmp>", "<!--", "-->", "<![CDATA[", "<body onload=a()>", "</body>", "<html>",
  "<frameset>", "<a href='javascript:a()'>", "<a href=' https://a.invalid'>", " onclick=a() ", "<img src=a onerror=a()>",
  "<iframe src=a>", " style='background:url(a)' ", " srcset=a ", " xlink:href=a ", "<video poster=a>", "<br>", "<p>",
  "<table>", "<td>", "<li>", "<div>", "<span>", "<pre>", "&lt;", "&#0;", "&#x1;", "&#xD800;", "&#xFFFE;", "&quot;",
  " id=a ", " id=\"a'b\" ", " width=0 ", " dir=rtl ", " a\"b=c ", "<x-qr>", "<x-diagram>graph TD; A-->B</x-diagram>",
]
css: [
  "url(a)", "url('#a' b)", "u\\72l(a)", "image-set('a' 1x)", "@import 'a';", "@font-face{src:url(a)}", "</style>",
  "<\\/style>", "\\3c ", "/*", "*/", "<!--", "@media all{", "@supports (background:url(a)){", "@keyframes k{", "}", ";",
  "!important", "var(--a)", "--a:var(--a);", "--a:url(a);", "calc(", "calc(1/0)", "inherit", "initial", "none", "auto",
  "px", "em", "%", "deg", "ms", "vw", ":not(", ":has(", ":is(", "::after", "[a=", ">", "currentcolor", "oklch(",
  "font-size:0;", "width:0;", "display:contents;", "position:absolute;", "transform:scale(0);", "aspect-ratio:1/0;",
]

edits:  # "?" stands for any address in the file
  docx:
    - &replace {op: replace, find: 30 days, with: 60 days}
    - &set {op: set, at: "?", value: New words}
    - &list {op: set, at: "?", value: [One, Two]}
    - &insert {op: insert, at: "?", value: More, where: before}
    - &column {op: insert, at: t1.c2, value: [a, b, c]}
    - &delete {op: delete, at: "?"}
    - &picture {op: picture, at: "?", file: logo.png, box: [0.1, 0.1, 0.5, 0.5], description: Logo}
    - {op: comment, at: "?", value: Why, find: ""}
  pptx:
    - *replace
    - *set
    - *list
    - *insert
    - *column
    - *delete
    - *picture
    - {op: chart, at: "?", labels: [a, b], series: [{name: c, values: [1, 2]}]}
    - {op: add_slide, title: New, body: [a], to: 2, layout: ""}
    - {op: copy_slide, at: "?", to: 1}
    - {op: move_slide, at: s2, to: 3}
    - &pages {op: pages, keep: "3,1-2"}
  xlsx:
    - {op: replace, find: North, with: Polar, at: "Sales!A1:C9"}
    - {op: set, at: "Sales!D2:D5", formula: =B2-C2}
    - {op: set, at: "Notes!B1", value: "2025-01-31"}
    - {op: set, at: "Stock!A3", rows: [[Pumps, 2], [Locks, true]]}
    - {op: insert, at: "Sales!3:4"}
    - {op: insert, at: "Stock!B:B"}
    - {op: delete, at: "Sales!2:3"}
    - {op: delete, at: "Stock!A:A"}
    - {op: delete, at: Notes}
    - {op: format, at: "Sales!B2:C5", number_format: 0.0%, bold: true, fill: "#ffeeaa", width: 12}
    - {op: rename_sheet, at: Sales, name: Sales 2}
    - {op: add_sheet, name: Extra}
    - {op: add_chart, at: "Sales!F2", labels: "Sales!A2:A5", values: ["Sales!B2:B5"], kind: pie}
  pdf:
    - *pages
    - {op: merge}
    - {op: split, parts: ["1-2", "3-"]}
    - {op: rotate, degrees: 90, pages: "1"}
    - {op: number, text: "{n} of {total}", start: 2}
    - {op: stamp, text: Draft, pages: "2-3"}
    - {op: stamp, file: logo.png, position: top}
    - {op: fill, fields: {Name: Harbour Hall, Terms: true}}

formulas:
  - =SUM(B2:B3)*2-ROUND(C2/3,1)
  - =IF(B2>1,"a""b",'Year summary'!$B$2&"%")
  - =LET(x,B2,LAMBDA(y,x+y)(2))
  - =SUMPRODUCT({1,2;3,4},Sales!B:C)+B2%
  - =PRODUCT(B2:INDEX(B2:B3,2))^-1.5E+3
  - =AVERAGE(Sales!2:3)+MAX(B2,ABS(-C3))+#REF!
formula words: [
  "SUM(", "LET(", "LAMBDA(", "ROUND(", ")", "(", ",", "{", "}", "Sales!", "'Year summary'!", "A1", "B4", "XFD1048576",
  "ZZZ9999999", "A:XFD", "1:1048576", "A0", "$", ":", "#N/A", "#", "@", "[", "Parts[Count]", "TRUE", "-", "%", "\"", "_xlfn.",
]

meshes:
  ply: "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"
  stl: "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n"
  obj: "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nusemtl a\nf 1/1/1 2/1/1 -1/1/1\n"
