asks:
  - say: >-
      landing page, (web|product|home|sales|event|launch|promo|portfolio|html) page, webpage, homepage, website, web site,
      site, microsite, one page site
  - {say: "page", role: kind}
  - {say: "html, html file", role: format, qualifies: true}
uses: [poster-design, video-production, generate-video, generate-image, generate-music, draw-chart, edit-image, edit-video]
