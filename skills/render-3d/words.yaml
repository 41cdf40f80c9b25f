asks:
  - {say: "render, rendering, view, preview, screenshot", given: 3d}
  - {say: "render, rendering"}
  - {say: "image, picture", role: kind, given: 3d}
  - say: >-
      turntable, turntable (video|animation|clip), (spin|spinning|rotating|rotation|360) (video|animation|clip),
      video of ... (spin|turn|rotation), spin
    params: {kind: turntable}
  - {say: "video, animation", role: kind, given: 3d, params: {kind: turntable}}
  - {say: "render", role: verb, given: 3d}
reads:
  - {say: front, params: {views: [front]}}
  - {say: side, params: {views: [side]}}
  - {say: "top, above", params: {views: [top]}}
  - {say: "back, rear, behind", params: {views: [back]}}
  - {say: left, params: {views: [left]}}
  - {say: right, params: {views: [right]}}
  - {say: "bottom, below, underneath", params: {views: [bottom]}}
  - {say: isometric, params: {views: [isometric]}}
  - {say: "<number> [different] (angle|view)", params: {count: $1}}
  - {say: orthographic, params: {projection: orthographic}}
  - {say: "labelled, labeled, annotated, (with|carrying) label", params: {labelled: true}}
uses: [edit-3d, generate-3d]
prompt: none
