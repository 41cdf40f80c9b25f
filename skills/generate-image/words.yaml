asks:
  - say: image, picture, photo, photograph, pic, visual
    role: kind
  - say: illustration, drawing, painting, artwork, concept art, logo, icon, sprite, sticker, avatar, mascot
  - say: background, backdrop, wallpaper, texture, pattern, gradient, background (image|picture|art)
    params: {purpose: background}
  - {say: "draw, paint, sketch", role: verb}
like: poster-design
prompt: phrase
