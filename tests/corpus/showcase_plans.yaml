# What a strong host would plan and write for each of the paper's example requests, a list of turns for each.
# `writes` is the host's answer when the task's writer asks. An input of `all`, `pictures`, `clip`, `voice` or `cloud`
# stands for those of the attached files. A later turn revises the one before.

case_01_owala_product_launch:
  - - id: poster
      skill: poster-design
      prompt: Launch this water bottle.
      params: {aspect_ratio: "4:5"}
      inputs: [all]
      writes: {headline: Sip Anywhere, eyebrow: New bottle, points: [Easy to carry, Easy to open, Easy to love]}
    - id: video
      skill: video-production
      prompt: A launch video for this water bottle.
      params: {aspect_ratio: "9:16", duration_seconds: 10}
      inputs: [all]
      writes:
        music: bright
        scenes: [{title: Sip Anywhere, picture: 0}, {title: Easy to carry, picture: 2}, {title: Easy to love, picture: 4}]
    - {id: page, skill: landing-page, prompt: Launch this water bottle., inputs: [all, poster, video]}
    - id: post
      skill: write
      prompt: A social post on the benefits of this water bottle.
      params: {form: post, count: 3, min_words: 80, max_words: 120}
      inputs: [all]
      writes: |
        **Sip Anywhere**

        Meet the bottle that goes wherever the day takes you. It is at home on a desk, in a gym bag and halfway up a
        hill, and it makes drinking enough water feel like no effort at all. Fill it in the morning, take it along, and
        forget about it until you are thirsty.

        - Easy to carry, from the first train to the last
        - Easy to open when your other hand is full
        - Easy to love, in colours that you will spot at once

        Which one would you take with you?

case_02_korean_night_market_masterclass:
  - - id: video
      skill: video-production
      prompt: A tutorial on illustrating a Korean night market.
      params: {duration_seconds: 45, narrated: true, soundtrack: made, audience: novice artists}
      inputs: [all]
      writes:
        scenes:
          - {title: Draw a night market, narration: Let us draw a Korean night market from a blank page., picture: 0, start: 0}
          - {title: Perspective, narration: Put the horizon at eye level and run every stall to one point., picture: 0, start: 3}
          - {title: Proportions, narration: Measure each figure against the height of a counter., picture: 0, start: 5}
          - {title: Colour and neon, narration: Keep the street dark so that the signs can glow., picture: 0, start: 8}
    - id: guide
      skill: step-guide
      prompt: A guide to perspective, proportions, colour and neon lighting.
      params: {count: 8, layout: sheet}
      inputs: [all]
      writes:
        cards:
          - kind: steps
            title: A night market in eight steps
            items:
              - {label: Horizon, text: Rule it at eye level., picture: 0, second: 1}
              - {label: Perspective, text: Run the stalls to one point., picture: 0, second: 2}
              - {label: Stalls, text: Block them in as boxes., picture: 0, second: 3}
              - {label: Proportions, text: Measure people against a counter., picture: 0, second: 5}
              - {label: Ink, text: Go over the lines that you trust., picture: 0, second: 6}
              - {label: Colour, text: Lay a deep blue over everything., picture: 0, second: 8}
              - {label: Neon lighting, text: Paint white cores with coloured halos., picture: 0, second: 9}
              - {label: Reflections, text: Drag each sign down the wet street., picture: 0, second: 11}
    - id: poster
      skill: poster-design
      prompt: A poster for the night market masterclass.
      inputs: [clip]
      writes: {headline: Paint the Night Market, eyebrow: Masterclass, subhead: From one horizon line to glowing neon}
    - id: practice
      skill: compose-card
      prompt: A small card to practise from.
      params: {kind: checklist, aspect_ratio: "1:1"}
      writes:
        cards: [{kind: checklist, title: Practise today, items: [{text: One horizon}, {text: Three stalls}, {text: One neon sign}]}]

case_04_avocado_3d_asset:
  - - id: showcase
      skill: model-showcase
      prompt: A stylised teaching model of an avocado.
      params: {renders: 3, labelled: true, hotspots: [stone, skin], duration_seconds: 3}
      inputs: [voice]
      writes:
        title: Avocado
        unit: cm
        parts:
          - {name: skin, shape: lathe, smooth: true, colour: "#2f4a1c", pattern: speckled, label: Skin, note: Dark and pebbly.,
             points: [[0, 0], [2.6, 0.8], [3.8, 3.4], [3, 6.4], [1.9, 9], [0, 10.4]]}
          - {name: cut, shape: box, size: [12, 14, 6], position: [0, 5, 3], operation: subtract}
          - {name: flesh, shape: extrusion, smooth: true, size: [1, 1, 0.2], colour: "#d5df7e", pattern: mottled, label: Flesh,
             points: [[0, 0.3], [2.4, 1.1], [3.5, 3.4], [2.7, 6.4], [1.6, 8.9], [0, 10.1], [-1.6, 8.9], [-2.7, 6.4], [-3.5, 3.4], [-2.4, 1.1]]}
          - {name: stone, shape: sphere, size: [3.6, 4, 3.2], position: [0, 3.6, 0.1], colour: "#8a4f26", finish: gloss,
             label: Stone, note: The single seed.}

case_05_engineering_scan_restoration:
  - - id: showcase
      skill: model-showcase
      params: {close: true, renders: 3, views: [front, side, top], hotspot_count: 2, duration_seconds: 3}
      inputs: [cloud]

case_06_volleyball_recap_multiturn:
  - - id: video
      skill: video-production
      prompt: A match recap that tracks the momentum.
      params: {aspect_ratio: "9:16", duration_seconds: 30, narrated: true, soundtrack: made}
      inputs: [all]
      writes:
        scenes:
          - {title: A fast start, narration: The home side serves hard and runs ahead., picture: 0}
          - {title: The block wakes up, narration: Then the visitors close the net., picture: 3}
          - {title: The turning point, narration: One long rally swings the momentum., picture: 6}
          - {title: Match point, narration: A tip over the block ends it., picture: 9}
    - id: cover
      skill: poster-design
      prompt: A title cover for the match.
      params: {kind: cover}
      inputs: [pictures]
      writes: {headline: The Swing, eyebrow: Match recap}
    - id: cards
      skill: compose-card
      prompt: Four tactical cards that follow the recap.
      params: {count: 4}
      inputs: [pictures, video.story]
      writes:
        title: The Swing
        cards:
          - &start {kind: annotated, title: A fast start, picture: 0, marks: [{label: Server, x: 0.2, y: 0.6}]}
          - &block {kind: annotated, title: The block wakes up, picture: 3, marks: [{label: Double block, x: 0.5, y: 0.3}]}
          - &turn {kind: annotated, title: The turning point, picture: 6, marks: [{label: The dig, x: 0.7, y: 0.7}]}
          - {kind: annotated, title: Match point, picture: 9, marks: [{label: The tip, x: 0.5, y: 0.4}]}
  - - id: video
      prompt: A quicker match recap for social media.
      params: {duration_seconds: 20}
      writes:
        scenes:
          - {title: A fast start, narration: Home runs ahead., picture: 0}
          - {title: The block wakes up, narration: The net closes., picture: 3}
          - {title: The turning point, narration: One rally turns it., picture: 6}
          - {title: Match point, narration: A tip ends it., picture: 9}
    - {id: cover, take: 2}
    - id: cards
      prompt: Four tactical cards with a clear momentum graphic.
      writes:
        title: The Swing
        cards:
          - *start
          - *block
          - *turn
          - {kind: chart, title: Who led, chart: {kind: line, labels: [Start, Block, Rally, End], series: [{name: Home lead, values: [4, 1, -1, -2]}]}}
    - deliver: [video, video.speech, cover, cards]

case_07_glowing_garden_event_multiturn:
  - - id: poster
      skill: poster-design
      prompt: The opening night of a glowing-garden installation.
      inputs: [all]
      writes: {headline: The Glowing Garden, eyebrow: Opening night, subhead: Walk among flowers made of light}
    - id: teaser
      skill: video-production
      prompt: A teaser for the glowing garden.
      params: {duration_seconds: 30, narrated: true, soundtrack: made}
      inputs: [all]
      writes:
        music: ambient
        scenes:
          - {title: After dark, narration: When the sun goes down the garden wakes., picture: 0}
          - {title: Flowers of light, narration: Every stem answers to your steps., picture: 0, start: 4}
          - {title: The Glowing Garden, narration: Come and see it open., picture: 0, start: 8}
    - {id: loop, skill: generate-music, params: {mood: ambient, loop: true, duration_seconds: 12}}
    - {id: card, skill: poster-design, prompt: The opening night of a glowing-garden installation., params: {kind: cover, aspect_ratio: "1:1"}, inputs: [all]}
  - - id: poster
      prompt: The glowing garden opens, for families.
      params: &families {audience: families, style: playful}
      writes: {headline: The Glowing Garden, eyebrow: A family night, subhead: Bring the children and light it up}
    - id: teaser
      prompt: A family teaser for the glowing garden.
      params: *families
      writes:
        music: playful
        scenes:
          - {title: Stay up late, narration: The children can stay up late., picture: 0}
          - {title: Flowers of light, narration: Jump and the flowers glow., picture: 0, start: 4}
          - {title: The Glowing Garden, narration: Bring everyone., picture: 0, start: 8}
    - {id: loop, params: {mood: warm}}
    - {id: card, prompt: "The glowing garden opens, for families.", params: *families}

case_09_wallace_line_explainer:
  - - id: video
      skill: video-production
      prompt: Explain the Wallace Line.
      params: {duration_seconds: 45, narrated: true, soundtrack: made, audience: science museum visitors}
      inputs: [all]
      writes:
        scenes:
          - {title: The Wallace Line, narration: An unseen border runs between Bali and Lombok., picture: 0}
          - {title: Deep water, narration: The strait stayed open even when the seas fell., picture: 0, start: 4}
          - {title: Two worlds, narration: Asian animals stopped on one side and Australian ones on the other.,
             diagram: {kind: flow, labels: [Asia, Deep strait, Australia]}}
    - id: stages
      skill: compose-card
      prompt: The map, with one more label on each card.
      params: {kind: annotated, count: 3, aspect_ratio: "16:9"}
      inputs: [clip]
      deliver: false
      writes:
        cards:
          - &map {kind: annotated, title: Where the line runs, picture: 0, second: 2, marks: [&bali {label: Bali, x: 0.3, y: 0.6}]}
          - {<<: *map, marks: [*bali, &lombok {label: Lombok, x: 0.7, y: 0.6}]}
          - {<<: *map, marks: [*bali, *lombok, {label: Wallace Line, x: 0.5, y: 0.4}]}
    - id: map
      skill: compose-video
      params: {duration_seconds: 6, transition: fade, content: {title: Map, scenes: [{picture: 0}, {picture: 1}, {picture: 2}]}}
      inputs: [stages]
    - id: species
      skill: compose-card
      prompt: Compare the species on each side.
      params: {kind: comparison}
      writes:
        cards:
          - kind: comparison
            title: Neighbours that never met
            table: {header: ["", West, East], rows: [[Mammals, Tigers and apes, Cuscuses], [Birds, Woodpeckers, Cockatoos]]}
    - id: quiz
      skill: compose-card
      prompt: A quiz on the Wallace Line.
      params: {kind: quiz, items: 3}
      writes:
        cards:
          - kind: quiz
            title: Which side?
            questions:
              - {question: "Where do cockatoos live?", options: [West, East], answer: East}
              - {question: "What kept the animals apart?", options: [Deep water, Mountains, Desert], answer: Deep water}
              - {question: "Which island lies just west of the line?", options: [Bali, Lombok], answer: Bali}

case_11_viking_artifact_exhibit:
  - - id: poster
      skill: poster-design
      prompt: An exhibition of this Viking object.
      params: {style: dark and elegant}
      inputs: [all]
      writes: {headline: Worn by Vikings, eyebrow: Exhibition, subhead: One small object and the world that made it}
    - id: teaser
      skill: video-production
      prompt: A teaser on the detail and history of the object.
      params: {duration_seconds: 30, narrated: true, soundtrack: made, style: dark and elegant}
      inputs: [all]
      writes:
        scenes:
          - {title: Worn by Vikings, narration: This object crossed the sea., picture: 0, framing: whole}
          - {title: Look closer, narration: Every line was cut by hand., picture: 0, framing: close}
          - {title: See it here, narration: Now it tells its story., picture: 0}
    - id: detail
      skill: compose-card
      prompt: A close-up of the object.
      params: {kind: annotated, style: dark and elegant}
      inputs: [pictures]
      writes:
        cards:
          - {kind: annotated, title: Look closer, picture: 0,
             marks: [{label: Engraved rim, x: 0.4, y: 0.4, close_up: true}, {label: Hinge, x: 0.6, y: 0.55}]}
    - {id: loop, skill: generate-music, params: {mood: ambient, loop: true, duration_seconds: 12, format: wav}}
    - {id: cover, skill: poster-design, prompt: An exhibition of this Viking object., params: {kind: cover, aspect_ratio: "16:9", style: dark and elegant}, inputs: [all]}

case_12_chess_comeback_recap:
  - - id: video
      skill: video-production
      prompt: These chess positions as a comeback.
      params: {aspect_ratio: "9:16", duration_seconds: 30, narrated: true}
      inputs: [all]
      writes:
        scenes:
          - {title: A piece down, narration: Black looks lost., picture: 0, framing: whole}
          - {title: The trap is set, narration: A quiet rook move changes everything., picture: 4, framing: whole}
          - {title: The game turns, narration: White takes the bait and the knight forks., picture: 8, framing: whole}
          - {title: Checkmate, narration: The king has nowhere left., picture: 12, framing: whole}
    - id: boards
      skill: compose-card
      prompt: Four annotated boards.
      params: {kind: annotated, count: 4, aspect_ratio: "1:1"}
      inputs: [all]
      writes:
        cards:
          - {kind: annotated, title: A piece down, picture: 0, marks: [{label: Lost bishop, x: 0.3, y: 0.3}]}
          - {kind: annotated, title: The trap is set, picture: 4, marks: [{label: Rook, x: 0.6, y: 0.1}]}
          - {kind: annotated, title: The game turns, picture: 8, marks: [{label: Knight, x: 0.5, y: 0.7}, {label: Queen, x: 0.3, y: 0.8}]}
          - {kind: annotated, title: Checkmate, picture: 13, marks: [{label: King, x: 0.8, y: 0.9}]}
    - id: key
      skill: compose-card
      prompt: A closing card on the key move.
      params: {kind: fact}
      inputs: [all]
      writes: {cards: [{kind: fact, title: The knight fork, body: One move attacked king and queen together., picture: 8}]}
    - id: cover
      skill: poster-design
      prompt: A cover for the comeback.
      params: {kind: cover, style: minimal}
      inputs: [all]
      writes: {headline: The Comeback}

case_14_molecular_3d_explorer:
  - - id: exhibit
      skill: model-showcase
      prompt: A model of this molecule, with its regions labelled.
      params: {renders: 3, projection: orthographic, views: [front, side, top], turntable: false, labelled: true}
      inputs: [pictures]
      writes:
        title: Ethanol
        parts:
          - {name: methyl, shape: sphere, position: [-1.3, 0, 0], colour: "#444444", label: Methyl group, note: Burns to carbon dioxide.}
          - {name: carbon, shape: sphere, position: [0, 0.7, 0], colour: "#444444"}
          - {name: oxygen, shape: sphere, position: [1.3, 0, 0], colour: "#d23b2e", label: Hydroxyl group, note: Where it is oxidised.}
          - {name: hydrogen, shape: sphere, size: [0.6, 0.6, 0.6], position: [2.1, 0.5, 0.3], colour: "#eeeeee"}
          - {name: bonds, shape: tube, radius: 0.12, colour: "#aaaaaa", points: [[-1.3, 0, 0], [0, 0.7, 0], [1.3, 0, 0], [2.1, 0.5, 0.3]]}
    - {id: spin, skill: render-3d, params: {kind: turntable, duration_seconds: 4}, inputs: [exhibit.model], deliver: false}
    - id: explainer
      skill: video-production
      prompt: An animated explainer of the regions and reactions.
      params: {duration_seconds: 30}
      inputs: [spin]
      writes:
        scenes:
          - {title: Ethanol, picture: 0}
          - {title: How it is oxidised, diagram: {kind: flow, labels: [Ethanol, Ethanal, Ethanoic acid]}}
          - {title: Two regions, caption: One burns and one reacts, picture: 0}

case_15_climate_anomaly_explainer:
  - - id: video
      skill: video-production
      prompt: A science news piece on these anomaly maps.
      params: {duration_seconds: 45, narrated: true}
      inputs: [all]
      writes:
        scenes:
          - {title: A warming sea, narration: Red marks water that is warmer than usual., picture: 0, framing: whole}
          - {title: The heat spreads, narration: It moves east along the equator., picture: 1, framing: whole}
          - {title: The background, narration: Each swing now starts from a warmer ocean., picture: 2, framing: whole}
    - id: maps
      skill: compose-card
      prompt: Three annotated map cards.
      params: {kind: annotated, count: 3}
      inputs: [all]
      writes:
        title: Sea temperature
        cards:
          - {kind: annotated, title: It begins, picture: 0, marks: [{label: Warm pool, x: 0.3, y: 0.5}]}
          - {kind: annotated, title: It spreads, picture: 1, marks: [{label: Warm tongue, x: 0.5, y: 0.5}, {label: Cool coast, x: 0.9, y: 0.2}]}
          - {kind: annotated, title: It peaks, picture: 2, marks: [{label: Hottest water, x: 0.7, y: 0.5}]}
    - id: takeaway
      skill: compose-card
      prompt: The main takeaway.
      params: {kind: fact}
      writes: {cards: [{kind: fact, title: The whole ocean is warmer, body: Regional swings ride on a rising trend.}]}
    - id: cover
      skill: poster-design
      prompt: A cover for the news piece.
      params: {kind: cover, aspect_ratio: "16:9"}
      inputs: [all]
      writes: {headline: A Warming Sea, eyebrow: Science news}

case_16_zealandia_planetarium_multiturn:
  - - id: video
      skill: video-production
      prompt: A planetarium explainer on Zealandia.
      params: {duration_seconds: 45, narrated: true, soundtrack: made}
      inputs: [all]
      writes:
        scenes:
          - {title: Zealandia, narration: New Zealand is the peak of a drowned continent., picture: 0}
          - {title: The evidence, narration: Its crust is thicker and lighter than the sea floor., picture: 0, start: 4}
          - {title: The story, narration: It tore from Gondwana and sank., diagram: {labels: [Gondwana, Rifting, Sinking]}}
    - id: map
      skill: compose-card
      prompt: An annotated map of Zealandia.
      params: {kind: annotated}
      inputs: [clip]
      writes:
        cards:
          - {kind: annotated, title: The hidden continent, picture: 0, second: 2,
             marks: [&islands {label: New Zealand, x: 0.55, y: 0.6}, {label: New Caledonia, x: 0.4, y: 0.2}, {label: Campbell Plateau, x: 0.6, y: 0.85}]}
    - id: facts
      skill: compose-card
      prompt: Three fact panels on Zealandia.
      params: {kind: fact, count: 3}
      writes:
        title: Zealandia
        cards:
          - {title: Mostly under water, body: Only its highest ground stands above the Pacific.}
          - {title: Continental crust, body: Granite and greywacke set it apart from the ocean floor.}
          - {title: Once part of Gondwana, body: It stretched and thinned as it drifted away.}
    - id: quiz
      skill: compose-card
      prompt: A quiz on Zealandia.
      params: {kind: quiz}
      writes:
        cards: [{kind: quiz, title: Test yourself, questions: [{question: "Which rock marks a continent?", options: [Granite, Basalt], answer: Granite}]}]
  - - id: video
      prompt: Zealandia, told for younger visitors.
      params: {duration_seconds: 30, audience: children}
      writes:
        scenes:
          - {title: A secret land, narration: A whole land is hiding under the sea., picture: 0}
          - {title: Rock clues, narration: Its thick crust gives it away., picture: 0, start: 4}
    - id: map
      prompt: A simpler map.
      writes: {cards: [{kind: annotated, title: "Can you find it?", picture: 0, second: 2, marks: [*islands]}]}
    - id: facts
      prompt: Three fact panels for children.
      writes: {title: Zealandia, cards: [{title: It hides under the sea}, {title: Its crust is thick}, {title: It floated away}]}
    - id: quiz
      prompt: A quiz for children.
      writes:
        cards: [{kind: quiz, title: Your turn, questions: [{question: "Where is Zealandia hiding?", options: [Under ice, Under the sea], answer: Under the sea}]}]

case_18_cinematic_mood_trailer_multiturn:
  - - id: trailer
      skill: video-production
      prompt: A film-style trailer in three beats.
      params: {aspect_ratio: "9:16", duration_seconds: 20, scenes: 3, soundtrack: attached, style: cinematic}
      inputs: [all]
      writes:
        scenes: [{title: Arrival, picture: 0, start: 0}, {title: Discovery, picture: 0, start: 3}, {title: Escape, picture: 0, start: 5}]
    - id: poster
      skill: poster-design
      prompt: A poster for the trailer.
      params: {aspect_ratio: "2:3", style: cinematic}
      inputs: [clip]
      writes: {headline: Afterglow}
    - {id: loop, skill: edit-audio, params: {loop: true, format: wav}, inputs: [voice]}
    - id: board
      skill: compose-card
      prompt: A storyboard of the trailer.
      params: {kind: storyboard, items: 3, aspect_ratio: "16:9", style: cinematic}
      inputs: [trailer.video]
      writes:
        cards:
          - kind: storyboard
            title: Three beats
            items:
              - {label: Arrival, text: The place is still., picture: 0, second: 3}
              - {label: Discovery, text: Something moves., picture: 0, second: 10}
              - {label: Escape, text: No time to look back., picture: 0, second: 17}
  - - id: trailer
      prompt: The same footage, with more suspense.
      params: {style: dark and cinematic, transition: cut}
      writes:
        scenes: [{title: Too quiet, picture: 0, start: 0}, {title: Not alone, picture: 0, start: 3}, {title: Run, picture: 0, start: 5}]
    - {id: poster, prompt: A poster full of suspense., params: {style: dark and cinematic}, writes: {headline: Afterglow, subhead: Do not look back}}
    - {id: loop, params: {speed: 0.8}}
    - id: board
      prompt: The storyboard of the new cut.
      writes:
        cards:
          - kind: storyboard
            title: Three beats
            items:
              - {label: Too quiet, text: Nothing stirs., picture: 0, second: 3}
              - {label: Not alone, text: Something does., picture: 0, second: 10}
              - {label: Run, text: The light goes out., picture: 0, second: 17}

case_19_force_motion_exhibit:
  - - id: video
      skill: video-production
      prompt: An exhibit video on force and motion.
      params: {duration_seconds: 45, narrated: true, soundtrack: made}
      inputs: [all]
      writes:
        scenes:
          - {title: Force and motion, narration: A cart stays still until something pushes it., picture: 0}
          - {title: Push, narration: Push it gently and watch it gather speed., picture: 0, framing: close}
          - {title: Add mass, narration: Load it and the same push does less., picture: 0}
    - id: forces
      skill: compose-video
      prompt: An animated diagram of the force vectors.
      params: {duration_seconds: 6}
      writes:
        scenes:
          - title: Four forces
            diagram: {kind: vectors, labels: [Push, Support, Friction, Weight], values: [3, 2, 1, 2], angles: [0, 90, 180, 270]}
    - id: steps
      skill: step-guide
      prompt: The experiment, a step at a time.
      params: {layout: sheet}
      inputs: [pictures]
      writes:
        cards:
          - {kind: steps, title: Try it, picture: 0,
             items: [{text: Set the cart at the line.}, {text: Push it once.}, {text: Add a weight and push again.}]}
    - id: quiz
      skill: compose-card
      prompt: A visitor quiz on forces.
      params: {kind: quiz, items: 3}
      writes:
        cards:
          - kind: quiz
            title: What did you see?
            questions:
              - {question: "What slows the cart?", options: [Friction, Weight], answer: Friction}
              - {question: "Which cart speeds up more?", options: [The light one, The heavy one], answer: The light one}
              - {question: "What starts it moving?", options: [A push, Nothing], answer: A push}
