asks:
  - say: (lesson|study|learning|course) (page|web page|webpage|website|site), (interactive|online|web|html|browser) (lesson|quiz)
    params: {kind: lesson}
  - say: viewer, (web|3d|model|html) viewer, viewer page, 3d (page|web page)
    params: {kind: viewer}
  - {say: "(rotate|spin|view|explore|inspect|drag|turn) ... in (a|the|their|my) browser", role: verb, given: 3d, params: {kind: viewer}}
reads:
  - {say: "<number> hotspot, <number> ... hotspot", params: {hotspot_count: $1}}
  - {say: "hotspots", params: {hotspot_count: 3}, negated: {hotspot_count: 0}}
holds: [compose-card]
uses: [edit-3d, generate-3d]
