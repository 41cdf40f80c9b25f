asks:
  - say: >-
      social media, socials, (post|share|put) (this|it|these|that) (on|to),
      something [square|vertical|portrait|landscape|wide] (for|to post on),
      (instagram|insta|ig|pinterest|xiaohongshu|rednote) post, post (for|on) (instagram|insta|pinterest|xiaohongshu|rednote),
      (for|on) (instagram|insta|facebook|linkedin|twitter|pinterest|xiaohongshu|rednote|tiktok|douyin)
    role: occasion
reads:
  - {say: "xiaohongshu, rednote", params: {make: [caption, cards], aspect_ratio: "3:4"}}
  - {say: "tiktok, tik tok, douyin", params: {make: [caption, video]}}
  - {say: "twitter, (for|on) x", params: {aspect_ratio: "16:9"}}
  - {say: pinterest, params: {aspect_ratio: "2:3"}}
