asks:
  - say: podcast, podcast episode
