asks:
  - say: >-
      crop, resize, rescale, scale, shrink, enlarge, rotate, flip, mirror, reframe, pad, downscale, upscale, convert,
      export, save
    role: verb
    given: image
  - {say: "png[s]", role: format, given: image, params: {format: png}}
  - {say: "jp[e]g[s]", role: format, given: image, params: {format: jpg}}
  - {say: webp, role: format, given: image, params: {format: webp}}
  - {say: "tiff, tif", role: format, given: image, params: {format: tiff}}
  - {say: bmp, role: format, given: image, params: {format: bmp}}
  - {say: gif, role: format, given: image, params: {format: gif}}
  - {say: "(<number>:<number>|square|portrait|landscape|vertical|wide) crop", given: image}
reads:
  - say: <number>x<number> [px|pixel], <number> (x|×|by) <number> (px|pixel), to <number> (x|×) <number>
    params: {width: $1, height: $2}
  - say: <number>[ ][px|pixels] (wide|across|in width), wider than <number>[ ](px|pixel), width [of|to] <number>[ ][px|pixel]
    params: {width: $1}
  - say: <number>[ ][px|pixels] (high|tall|in height), height [of|to] <number>[ ][px|pixel]
    params: {height: $1}
  - {say: "half [the|its] size, halve, (by|to|in) half, 50%", params: {scale: 0.5}}
  - {say: "quarter [of] [the|its] size, 25%", params: {scale: 0.25}}
  - {say: "(double|twice) [the|its] size, twice as (big|large), 200%, 2x", params: {scale: 2}}
  - {say: "(to|at) <percent>", params: {scale: $1}}
  - say: <number>(°| degree| degrees| deg) [clockwise|right|to the right], rotate ... [by] <number>
    params: {rotate: $1}
  - say: <number>[°| degree| degrees| deg] (anticlockwise|anti clockwise|counterclockwise|counter clockwise|left|to the left)
    params: {rotate: -$1}
  - {say: "clockwise, (rotate|turn) ... right", params: {rotate: 90}}
  - {say: "anticlockwise, anti clockwise, counterclockwise, counter clockwise, (rotate|turn) ... left", params: {rotate: -90}}
  - {say: upside down, params: {rotate: 180}}
  - {say: "mirror, flip, (flip|mirror) ... (horizontally|left to right)", params: {flip: horizontal}}
  - {say: "(flip|mirror) ... (vertically|top to bottom)", params: {flip: vertical}}
  - {say: "gr(e|a)yscale, black (and|&) white, b&w, monochrome", params: {greyscale: true}}
  - {say: "pad, padding, letterbox, without (cropping|cutting)", params: {fit: pad}}
  - {say: "left half", params: {box: [0, 0, 0.5, 1]}}
  - {say: "right half", params: {box: [0.5, 0, 1, 1]}}
  - {say: "(top|upper) half", params: {box: [0, 0, 1, 0.5]}}
  - {say: "(bottom|lower) half", params: {box: [0, 0.5, 1, 1]}}
  - say: smaller, bigger, larger
like: poster-design
prompt: none
