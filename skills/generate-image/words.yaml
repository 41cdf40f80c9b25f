asks:
  - say: image, picture, photo, photograph, pic, visual
    role: kind
  - say: illustration, drawing, painting, artwork, concept art, logo, icon, sprite, sticker, avatar, mascot
  - say: background, backdrop, wallpaper, texture, pattern, gradient, background (image|picture|art)
    params: {purpose: background}
  - {say: "draw, paint, sketch", role: verb}
  - say: >-
      (remove|replace|change|blur|erase) the (background|sky), retouch, touch up, sharpen, deblur, restyle, colo[u]ri(s|z)e, reimagine, redraw,
      (redo|remake|repaint) ... in the style of
    role: verb
    given: image
unless: drawing (on|from|upon)
lacks: qr code [image], barcode, bar code
like: poster-design
prompt: phrase
