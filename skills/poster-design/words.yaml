asks:
  - say: >-
      poster, flyer, flier, leaflet, banner, advert, advertisement, ad, placard, billboard, sign, signage, key visual,
      (promo|promotional|marketing|launch|social|social media|event|announcement|post) (image|graphic|picture|visual),
      (event|social|social media|share|announcement|greeting|birthday|thank you|holiday|christmas|title) card,
      postcard, certificate, menu board, voucher, coupon
  - say: cover, thumbnail, cover (art|image|photo|picture), header image, hero image, title cover
    params: {kind: cover}
  - say: (instagram|insta|ig|facebook|whatsapp|snapchat) (story|stories)
    params: {aspect_ratio: "9:16"}
  - say: linkedin (banner|cover|header)
    params: {kind: cover, aspect_ratio: "4:1"}
  - say: invitation, invite, save the date, (invitation|invite) card
    params: {kind: invitation}
  - say: (add|put|slap|write|overlay|stamp) ... <quote> (on|to|onto|over|across) (this|my) [photo|picture|image]
    role: verb
    given: image
reads:
  - say: instagram, insta, ig, instagram (post|feed), facebook, facebook (post|feed), linkedin, linkedin post
    params: {aspect_ratio: "4:5"}
  - say: >-
      (instagram|insta|ig|facebook|whatsapp|snapchat) (story|stories|reel|status), tiktok, tik tok, douyin, snapchat,
      (for|as a) (story|stories|reel), story (version|size|format), youtube short, phone (wallpaper|screen), for (my|a|the) (phone|iphone)
    params: {aspect_ratio: "9:16"}
  - say: youtube, twitter, (for|on) x, desktop (wallpaper|screen), (tv|television) screen
    params: {aspect_ratio: "16:9"}
  - say: printable, print ready
    params: {format: pdf}
  - say: pinterest
    params: {aspect_ratio: "2:3"}
  - say: xiaohongshu, rednote
    params: {aspect_ratio: "3:4"}
  - say: album, podcast, spotify
    params: {aspect_ratio: "1:1"}
  - say: a2, a3, a4, a5
    params: {aspect_ratio: "70:99"}
