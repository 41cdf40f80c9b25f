asks:
  - say: >-
      social media, socials, (post|share|put) (this|it|these|that) (on|to) (instagram|insta|facebook|linkedin|twitter|pinterest|tiktok),
      something [square|vertical|portrait|landscape|wide] (for|to post on) [my|our] (instagram|insta|facebook|linkedin|twitter|pinterest|tiktok),
      (instagram|insta|ig|pinterest|xiaohongshu|rednote) post, post (for|on) (instagram|insta|pinterest|xiaohongshu|rednote)
    role: occasion
reads:
  - {say: "xiaohongshu, rednote", params: {make: [caption, cards], aspect_ratio: "3:4"}}
  - {say: "tiktok, tik tok, douyin", params: {make: [caption, video]}}
  - {say: "twitter, (for|on) x", params: {aspect_ratio: "16:9"}}
  - say: instagram, insta, ig, facebook, linkedin
  - {say: pinterest, params: {aspect_ratio: "2:3"}}
