files: photo, photograph, picture, image, pic, screenshot, scan, shot, logo, portrait, drawing, map, jpg, png
reads:
  - say: >-
      resolution, dimension, size, how (big|large|wide|tall), width, height, pixel, megapixel, aspect ratio, file (format|type),
      palette, (main|dominant) colo[u]r, exif, camera, (when|where) was ... taken
    params: {detail: facts}
  - say: >-
      text, ocr, written, say, read, word, lettering, transcribe, transcript, total, subtotal, amount, price, date,
      invoice, receipt
    params: {detail: lettering}
  - say: >-
      describe, description, caption, summari(s|z)e, summary, alt text, what (is|are) (in|on|this|these|it), what's (in|on|this),
      contain, show, about, tell me what
    params: {detail: full}
otherwise: {question: $request}
