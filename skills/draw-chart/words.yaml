asks:
  - say: chart, graph, plot, data visuali(s|z)ation
  - {say: "(bar|column) (chart|graph|plot), histogram", params: {kind: bar}}
  - {say: "(grouped|side by side|vertical) (bars|columns)", params: {kind: bar}}
  - {say: "horizontal (bars|columns), horizontal bar (chart|graph)", params: {kind: bar, horizontal: true}}
  - {say: "stacked (bar|column) (chart|graph)", params: {kind: bar, stacked: true}}
  - {say: "area (chart|graph)", params: {kind: area}}
  - {say: "(line|trend) (chart|graph|plot)", params: {kind: line}}
  - {say: "scatter [chart|graph|plot|diagram], scatterplot", params: {kind: scatter}}
  - {say: "pie (chart|graph)", params: {kind: pie}}
  - {say: "(donut|doughnut) (chart|graph)", params: {kind: doughnut}}
  - {say: pie, given: document, params: {kind: pie}}
  - {say: "plot, chart, graph, visuali(s|z)e", role: verb, given: [document, image, audio, video]}
reads:
  - {say: "(bar|column) (chart|graph), (as|to|use|with) [grouped] (bars|columns)", params: {kind: bar}}
  - {say: "line (chart|graph), (as|to|use) [a] line", params: {kind: line}}
  - {say: "scatter", params: {kind: scatter}}
  - {say: "pie", params: {kind: pie}}
  - {say: "donut, doughnut", params: {kind: doughnut}}
  - {say: "stacked", params: {stacked: true}}
