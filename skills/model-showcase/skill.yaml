level: expert
inputs: [3d, image, audio, video, document, code, text]
params:
  format:
    type: string
    choices: [glb, gltf, obj, stl, ply, 3mf, none]
    default: glb
    description: "The model file to deliver; none leaves it out."
  renders: {type: integer, min: 0, max: 24, default: 3, description: "How many pictures."}
  views:
    type: list
    choices: [three-quarter, front, side, top, back, left, right, bottom, isometric]
    description: "The views of the pictures. Set `renders` to as many."
  projection: {type: string, choices: [auto, perspective, orthographic], default: auto, description: "Of the pictures."}
  labelled: {type: boolean, default: false, description: "Whether the pictures carry labels."}
  turntable: {type: boolean, default: true, description: "Whether to make a video of one full turn."}
  duration_seconds: {type: number, min: 1, max: 120, default: 6, description: "The turntable's length."}
  aspect_ratio: {type: ratio, description: "Of the pictures and the video."}
  resolution: {type: integer, min: 144, max: 2160, description: "Pixels on the shorter side of the pictures and the video."}
  viewer: {type: boolean, default: true, description: "Whether to make a web viewer that works offline."}
  hotspots:
    type: list
    max: 50
    description: "The places to mark: a part's name each, or {label, note, part} or {label, note, position: [x, y, z]}."
  hotspot_count: {type: integer, min: 0, max: 12, description: "How many places the viewer marks."}
  close: {type: boolean, default: false, description: "Give an attached point cloud or open mesh a watertight surface."}
  up: {type: string, choices: [y, z], description: "The attached file's vertical axis, if the model is shown lying down."}
  content: {type: object, description: "Finished shapes content for generate-3d, when no model is attached."}
  headline: {type: string, description: "The exact wording of the title."}
  style: {type: string, description: "The backdrop and lettering, in the user's words: dark, navy and gold."}
recipe:
  - {id: heard, skill: understand-audio, when: not has.3d, repeat: $uploads.audio, inputs: [$item]}
  - {id: watched, skill: understand-video, when: not has.3d, repeat: $uploads.video, inputs: [$item]}
  - {id: read, skill: understand-document, when: not has.3d, repeat: $uploads.document, inputs: [$item]}
  - &built
    id: model
    skill: generate-3d
    when: not has.3d
    prompt: $prompt
    take: $take
    params: {content: $content}
    inputs: [$inputs.image, $inputs.text, heard, watched, read]
  - {id: model, skill: edit-3d, when: has.3d, params: {format: glb, close: $close, up: $up}, inputs: [$inputs.3d]}
  # Identical tasks merge, so a GLB that is both shown and delivered is made once.
  - {<<: *built, id: file, when: not has.3d and format == glb}
  - {id: file, skill: edit-3d, when: not has.3d and format != glb and format != none, params: {format: $format}, inputs: [model]}
  - {id: file, skill: edit-3d, when: has.3d and format != none, params: {format: $format, close: $close, up: $up}, inputs: [$inputs.3d]}
  - id: renders
    skill: render-3d
    when: renders and not labelled
    take: $take
    params: &pictures
      count: $renders
      views: $views
      projection: $projection
      headline: $headline
      style: $style
      aspect_ratio: $aspect_ratio
      resolution: $resolution
    inputs: [model]
  # A hotspot's position is in the attached file's own axes and unit, which a conversion to GLB may change.
  - {id: marked, skill: edit-3d, when: has.3d and hotspots and viewer or has.3d and hotspots and renders and labelled,
     params: {close: $close}, inputs: [$inputs.3d]}
  - id: renders
    skill: render-3d
    when: renders and labelled and has.3d and hotspots
    take: $take
    params: {<<: *pictures, labelled: true, labels: $hotspots, up: $up}
    inputs: [marked]
  - id: renders
    skill: render-3d
    when: renders and labelled and not has.3d or renders and labelled and not hotspots
    take: $take
    params: {<<: *pictures, labelled: true, labels: $hotspots}
    inputs: [model]
  - id: turntable
    skill: render-3d
    when: turntable
    params:
      kind: turntable
      duration_seconds: $duration_seconds
      headline: $headline
      style: $style
      aspect_ratio: $aspect_ratio
      resolution: $resolution
    inputs: [model]
  - id: viewer
    skill: compose-page
    when: viewer and not has.3d or viewer and not hotspots
    params: &viewer {kind: viewer, headline: $headline, style: $style, hotspots: $hotspots, hotspot_count: $hotspot_count}
    inputs: [model]
  - {id: viewer, skill: compose-page, when: viewer and has.3d and hotspots, params: {<<: *viewer, up: $up}, inputs: [marked]}
  - {id: check-renders, skill: review, when: renders, inputs: [renders], params: {aspect_ratio: $aspect_ratio}}
  - {id: check-turntable, skill: review, when: turntable, inputs: [turntable], params: {aspect_ratio: $aspect_ratio, duration_seconds: $duration_seconds}}
  - {id: check-viewer, skill: review, when: viewer, inputs: [viewer]}
deliver: [file, renders, turntable, viewer]
