asks:
  - {say: "render, rendering, view, preview, screenshot, snapshot, shot, still, photo, angle, drawing", given: 3d}
  - {say: "render, rendering", via: generate-3d}
  - {say: "image, picture", role: kind, given: 3d}
  - say: >-
      turntable, turntable (video|animation|clip), (spin|spinning|rotating|rotation|360) (video|animation|clip|preview|render),
      video of ... (spin|turn|rotation), spin
    params: {kind: turntable}
  - say: loop of ... (spinning|rotating|turning|revolving|going round|going around)
    given: 3d
    params: {kind: turntable}
  - {say: "video, animation", role: kind, given: 3d, params: {kind: turntable}}
  - {say: "gif, mp4", given: 3d, params: {kind: turntable}}
  - {say: "render", role: verb, given: 3d}
  - {say: "360, 360 (view|spin)", given: 3d, params: {kind: turntable}}
  - say: spin, (show|make|have|film) ... (spinning|rotating|turning|spin|revolving|going round|going around)
    role: verb
    params: {kind: turntable}
  - say: (show|see|view) ... from [the] (front|side|top|back|rear|left|right|bottom|above|below|behind|underneath),
      (show|see|view) ... from ... (angles|sides), (show me|see) what ... looks like
    role: verb
    given: 3d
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
