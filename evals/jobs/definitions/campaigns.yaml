# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: launch-campaign
  rubric:
    - The pieces look like one campaign from a professional studio, each composed for its own shape.
    - The headline leads, all text is easy to read on a phone, and the photo is well cropped.
    - The brand notes are followed in spirit as well as in letter.
    - Revisions keep the approved design and change only what was asked.
  turns:
    - ask: >
        Hi! We launch our spring espresso on 13 March and need an Instagram post (1080x1080), a story (1080x1920) and
        a link banner (1200x628). Headline "Meet First Light", then "20% off until 20 March" and the code DAWN20.
        Use the cup photo and our logo, brand notes attached. On the story keep all text out of the top 250 and
        bottom 250 pixels or Instagram covers it.
      files:
        HF_logo_export.png: {logo: HARROW & FINCH / COFFEE ROASTERS, colours: ["#23392E", "#E9B44C"]}
        IMG_2207.jpg: {photo: coffee}
        brand notes.txt:
          text: |
            Forest #23392E and Honey #E9B44C on everything, Cream #FAF3E3 if you need a light one
            (the old red #B3261E is retired!!)
            Logo as supplied - don't stretch, recolour or retype it. Give it room.
            Calm, warm, no exclamation marks, no clip art
      checks:
        the post has its size and words:
          {of: image, shape: "1:1", pixels: [1080, 1080], says: &copy [Meet First Light, 20% off, 20 March, DAWN20]}
        the story has its size and words: {of: image, shape: "9:16", pixels: [1080, 1920], says: *copy}
        the banner has its size and words: {of: image, shape: "1200:628", pixels: [1200, 628], says: *copy}
        the story keeps clear of the edges: {of: image, shape: "9:16", clear_of_edges: [250, 250]}
        all have the logo and the photo: {of: image, count: 3, logo: HF_logo_export.png, photo: IMG_2207.jpg}
        all use the brand's colours: {of: image, count: 3, colours: &brand ["#23392E", "#E9B44C"]}
    - ask: >
        Love them. Boss says it's 15% now, code DAWN15, and it runs to 27 March. Everything else exactly the same.
      checks:
        all have the new offer:
          {of: image, count: 3, says: &new [Meet First Light, 15% off, 27 March, DAWN15], omits: [DAWN20, 20%, 20 March]}
        all keep the brand: {of: image, count: 3, logo: HF_logo_export.png, photo: IMG_2207.jpg, colours: *brand}
        the story still keeps clear: {of: image, shape: "9:16", pixels: [1080, 1920], clear_of_edges: [250, 250]}
    - ask: >
        One more - a matching A4 poster for the shop door, PDF, with a QR code to https://harrowfinch.example/first-light
      checks:
        is one A4 page with the current offer: {of: pdf, pages: 1, paper: [210, 297], says: *new, fits: true}
        has a code that scans: {of: pdf, qr: "https://harrowfinch.example/first-light"}
        matches the campaign: {of: pdf, logo: HF_logo_export.png, photo: IMG_2207.jpg, colours: *brand}

- id: shop-photos
  rubric:
    - The four pictures make a consistent set, sharp, upright and centred.
    - The logo is discreet, legible and in the same place on each.
    - The files are named so that they can be uploaded as they are.
  turns:
    - ask: >
        I sell photo prints and the marketplace keeps rejecting my uploads. They want JPG, exactly 1200x1200, under
        300 KB. Don't crop my pictures, pad them with white. Small logo in the bottom right corner, and take the
        location data out, these were saved at my house. Name each by its SKU from the list. One or two come out
        sideways on some computers, no idea why.
      files:
        logo.png: {logo: INKWELL / PRINT STUDIO, colours: ["#2B2D42", "#EF8354"]}
        DSC_0012.jpg: {photo: chelsea}
        DSC_0019.jpg: {photo: rocket, sideways: true}
        DSC_0023.JPG: {photo: coffee}
        DSC_0031.jpg: {photo: motorcycle_left, sideways: true}
        skus.csv: {text: "sku;print\nPR-104;Morning espresso\nPR-117;Tabby cat\nPR-121;Red motorbike\nPR-135;Launch pad\n"}
      checks:
        all meet the marketplace's rules: {of: jpg, count: 4, pixels: [1200, 1200], kilobytes: 300}
        all are padded and hold no location: {of: jpg, count: 4, border: "#FFFFFF", no_location: true}
        all have the logo: {of: jpg, count: 4, logo: logo.png}
        the cup is named and true: {of: jpg, named: PR-104, photo: DSC_0023.JPG}
        the cat is named and true: {of: jpg, named: PR-117, photo: DSC_0012.jpg}
        the motorbike is named and upright: {of: jpg, named: PR-121, photo: DSC_0031.jpg}
        the rocket is named and upright: {of: jpg, named: PR-135, photo: DSC_0019.jpg}

- id: adoption-day
  language: ja
  rubric:
    - The Japanese is natural, set in a proper typeface, with no missing glyphs or awkward line breaks.
    - The design is warm and professional, and the cat's face is clear of text.
    - Date, place and fee can be taken in at a glance.
    - The English version is idiomatic and plainly the same design.
  turns:
    - ask: >
        保護猫の譲渡会の告知画像をお願いします。Instagram用（1080×1350）とX用（1600×900）の2枚です。
        見出しは「保護猫の譲渡会」、日時は5月15日（土）11:00〜16:00、会場は「みどり市民会館」、「入場無料」も入れてください。
        添付の写真とロゴを使い、団体カラーの #7A3B69 と #FFD166 でまとめてください。ロゴは変形しないでください。
      files:
        ロゴ.png: {logo: NEKONOTE / CAT RESCUE, colours: ["#7A3B69", "#FFD166"]}
        むぎ.jpg: {photo: chelsea, sideways: true}
      checks:
        the tall one has its size and words:
          {of: image, shape: "4:5", pixels: [1080, 1350],
           says: &notice [保護猫, 譲渡会, 5月15日|5/15, "11:00", "16:00", 市民会館, 入場無料]}
        the wide one has its size and words: {of: image, shape: "16:9", pixels: [1600, 900], says: *notice}
        both have the logo and the photo: {of: image, count: 2, logo: ロゴ.png, photo: むぎ.jpg}
        both use the colours: {of: image, count: 2, colours: &purple ["#7A3B69", "#FFD166"]}
    - ask: >
        ありがとうございます！会場の都合で5月22日（土）に変更になりました。2枚とも直してください。
        あと、Instagram用だけ英語版もほしいです（会場名は Midori Civic Hall）。
      checks:
        both have the new date: {of: image, about: 譲渡会, count: 2, says: [5月22日|5/22, 入場無料], omits: [15日|5/15]}
        there is an English one:
          {of: image, about: Midori Civic Hall, pixels: [1080, 1350], says: [adopt, May 22|22 May|22nd May, free]}
        all keep the brand: {of: image, count: 3, logo: ロゴ.png, photo: むぎ.jpg, colours: *purple}
