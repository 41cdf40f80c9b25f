asks:
  - say: >-
      launch, launching, promote, promoting, promotion, advertise, advertising, market (this|my|our), marketing, sell,
      selling, campaign, (promo|launch|marketing) (kit|pack|package|set|materials)
    role: occasion
reads:
  - {say: "<length>", params: {duration_seconds: $1}}
like: video-production
