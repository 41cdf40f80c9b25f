# The style words that a theme understands.

# A mood is a type pair, how strong its colours are, and the accent that it takes when there is no picture.
moods:
  modern:
    {heading: Poppins, body: Open Sans, chroma: 1.0, paper: 1.0, accent: "#0f6b7c",
     words: [modern, contemporary, fresh, sleek, stylish, trendy, startup, friendly]}
  elegant:
    {heading: EB Garamond, body: Lato, chroma: 0.8, paper: 1.2, accent: "#8a2f45",
     words: [elegant, luxury, luxurious, premium, refined, sophisticated, classy, romantic, wedding, chic, serif,
             graceful, upscale, timeless, festive]}
  editorial:
    {heading: XCharter, body: Source Sans 3, chroma: 0.95, paper: 1.2, accent: "#b0432a",
     words: [editorial, classic, academic, scholarly, literary, magazine, traditional, vintage, retro, rustic, natural,
             organic, handmade, museum, serious, formal]}
  professional:
    {heading: Source Sans 3, body: Source Sans 3, chroma: 0.9, paper: 0.5, accent: "#1f56a3",
     words: [professional, corporate, business, sober, official, trustworthy, educational, scientific]}
  minimal:
    {heading: Open Sauce Sans, body: Open Sauce Sans, chroma: 0.6, paper: 0.2, accent: "#33475b",
     words: [minimal, minimalist, minimalistic, simple, plain, clean, understated, swiss, sans, scandinavian]}
  bold:
    {heading: Poppins, body: Roboto, chroma: 1.45, paper: 0.6, accent: "#d62c1a",
     words: [bold, loud, striking, punchy, energetic, dramatic, sporty, strong, dynamic, urban, exciting, catchy]}
  playful:
    {heading: Ubuntu, body: Poppins, chroma: 1.4, paper: 0.3, accent: "#dc1466",
     words: [playful, fun, children, childrens, child, kid, kids, cute, cheerful, whimsical, happy, cartoon, party,
             lively, joyful, casual]}
  technical:
    {heading: Roboto, body: Roboto, chroma: 1.15, paper: 0.5, accent: "#4150d8",
     words: [technical, tech, futuristic, digital, industrial, engineering, gaming, cyberpunk]}
  calm:
    {heading: Raleway, body: Lato, chroma: 0.65, paper: 1.4, accent: "#47766a",
     words: [calm, gentle, serene, peaceful, quiet, airy, relaxed, relaxing, zen, dreamy]}

dark: [dark, darker, night, nighttime, midnight, moody, noir, cinematic, neon, cyberpunk]
light: [light, lighter, bright, brighter, daytime, airy, pastel]

# What these words multiply the colours' strength by.
strength: {vivid: 1.4, vibrant: 1.4, colourful: 1.4, colorful: 1.4, saturated: 1.4, neon: 1.7, bright: 1.2, brighter: 1.25,
           muted: 0.6, soft: 0.7, softer: 0.7, subtle: 0.7, pastel: 0.65, pale: 0.65,
           monochrome: 0, greyscale: 0, grayscale: 0}

# The hue that these words give the paper, and the accent unless the picture's already agrees.
temperature: {warm: 55, warmer: 55, cosy: 55, cozy: 55, earthy: 60, autumn: 50, autumnal: 50, sunny: 80, summer: 75,
              cool: 240, cooler: 240, cold: 240, icy: 225, winter: 240, wintry: 240, ocean: 220, spring: 140}

# A designer's reading of each name. Other CSS names are taken as they are.
colours: {
  red: "#c8281e", crimson: "#b3123a", scarlet: "#d9291c", burgundy: "#6d1a33", maroon: "#6e1c26", wine: "#6d1a33",
  pink: "#e0568f", rose: "#cf5673", blush: "#f6dcd9", magenta: "#c2188b", coral: "#ee6a55", peach: "#f9b995",
  orange: "#ea6a12", terracotta: "#bb5636", rust: "#a84420", copper: "#b4653a", bronze: "#9a6a2f", brown: "#6f4527",
  amber: "#e99a12", gold: "#d4a73c", golden: "#d4a73c", brass: "#b8963e", yellow: "#f5c518", mustard: "#cf9f1c",
  lime: "#8cc61f", olive: "#68712b", green: "#237a47", emerald: "#0b7d59", forest: "#17402c", sage: "#7f9a7c",
  mint: "#8fdcbc", teal: "#0d7377", turquoise: "#19b3b1", cyan: "#12a9cf", aqua: "#19b3b1", sky: "#58aee6",
  blue: "#1d5bc4", cobalt: "#1747b8", navy: "#12234a", indigo: "#3d379e", purple: "#6c35a8", violet: "#7446cf",
  lavender: "#ab97dd", lilac: "#bd9bd8", plum: "#5e2350", black: "#101012", charcoal: "#24272c", slate: "#475569",
  grey: "#6b7078", gray: "#6b7078", silver: "#b6bbc3", white: "#ffffff", cream: "#faf3e3", ivory: "#fcf9ee",
  beige: "#efe5d3", sand: "#e9dabb"}

# Words that say nothing about the look.
filler: [a, an, and, the, with, in, "on", of, for, to, it, its, but, or, very, more, much, bit, little, slightly, please, make,
         style, styled, theme, themed, look, looking, feel, mode, tone, tones, colour, colours, color, colors, palette,
         scheme, accent, accents, background, design, vibe, mood, version, brand, use, using, like, text, type, font,
         fonts, deep, rich, high, contrast, s, nice, beautiful, default]
