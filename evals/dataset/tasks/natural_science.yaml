# The keys are explained in docs/evals.md. Answers and facts are model-labelled; every name and figure is made up.
- {id: 1, topic: chemistry, level: 1, kind: understanding,
   ask: "what temperature does the label in <image1> say to store it at?",
   files: {image1: {sign: [Buffer Solution B, Batch 7731, Store at 18 degrees, Shake before use, Discard after opening]}},
   answer: "It should be stored at 18 degrees.", facts: ["18"]}
- {id: 2, topic: biology, level: 1, kind: understanding,
   ask: "I recorded a field note, <audio1>. How many herons did I count?",
   files: {audio1: {speech: "The wind was light this morning. I counted fourteen herons on the north bank. The path by the old mill is still flooded. Next visit is planned for Sunday."}},
   answer: "You counted 14 herons, on the north bank.", facts: ["14"]}
- {id: 3, topic: earth_science, level: 1, kind: generation,
   ask: "Can I get the rainfall numbers in <document1> as a bar graph?",
   files: {document1: {csv: ["Month,Rainfall (mm)", "January,82", "February,64", "March,71", "April,39", "May,27"]}},
   answer: "Here is the monthly rainfall. <image1: a bar chart of rainfall in mm: January 82, February 64, March 71, April 39, May 27>",
   facts: [rainfall, january, may, "82"]}
- {id: 4, topic: geometry, level: 1, kind: understanding,
   ask: "Is <threeD1> watertight, and how many triangles has it got?",
   files: {threeD1: {mesh: {shape: box, extents: [30, 20, 10]}, format: stl}},
   answer: "Yes, it is watertight, and it has 12 triangles.", facts: ["12", "yes|is watertight|closed"]}
- {id: 5, topic: astronomy, level: 1, kind: generation,
   ask: 'Read this out for my podcast intro: "Tonight the comet passes closest to Jupiter, low in the eastern sky."',
   answer: "<audio1: a voice says: Tonight the comet passes closest to Jupiter, low in the eastern sky.>",
   facts: [comet, jupiter, eastern sky]}
- {id: 6, topic: physics, level: 1, kind: understanding,
   ask: "In the clip <video1>, what is the length of the pendulum?",
   files: {video1: {slides: [Pendulum experiment, "Pendulum length: 75 cm", Release from a small angle, Time twenty full swings]}},
   answer: "The pendulum is 75 cm long.", facts: ["75"]}
- {id: 7, topic: computing, level: 1, kind: understanding,
   ask: "Which value does <code1> use for the drag coefficient?",
   files: {code1: {source: "AIR_DENSITY = 1.225\nDRAG_COEFFICIENT = 0.47\nTIME_STEP = 0.002\n\n\ndef force(speed, area):\n    return AIR_DENSITY * area * speed**2 / 2\n"}},
   answer: "It sets the drag coefficient to 0.47.", facts: ["0.47"]}
- {id: 8, topic: earth_science, level: 1, kind: generation,
   ask: "Need the sound of rain for a lesson on the water cycle, about 6 seconds long.",
   answer: "<audio1: 6 seconds of falling rain>", facts: [6 seconds]}
- {id: 9, topic: astronomy, level: 1, kind: retrieval,
   ask: "According to {site}/observatory.html, how wide is the main mirror?",
   answer: "The main mirror is 2.4 metres wide.", facts: ["2.4"], pages: [observatory]}
- {id: 10, topic: mathematics, level: 1, kind: generation, needs: model,
   ask: "Write me a Python function called is_prime that tests whether a number is prime.",
   answer: "This tries each divisor up to the square root. <code1: Python source that defines is_prime(n) and returns True or False>",
   facts: [def is_prime, return]}
- {id: 11, topic: biology, level: 2, kind: generation,
   ask: "Turn my notes <document1> into a 4-slide deck for year 8.",
   files: {document1: {docx: ["# How bees live", "## The colony", "A hive holds up to 50,000 workers and one queen.", "## Foraging", "Workers tell each other where flowers are with the waggle dance.", "## Winter", "The colony clusters and shivers to keep the queen warm."]}},
   answer: "Here is the deck. <document2: 4 slides on bees: a colony of 50,000 workers and one queen, the waggle dance, clustering in winter>",
   facts: [4 pages, waggle dance, "50,000", queen]}
- {id: 12, topic: engineering, level: 2, kind: generation,
   ask: "Show me <threeD1> from the front, the side and the top. Your answer must include 3 images.",
   files: {threeD1: {mesh: {shape: cone, radius: 12, height: 40}, format: obj}},
   answer: "From the front: <image1: a cone, seen as a triangle> From the side: <image2: the same triangle> From the top: <image3: a circle>",
   facts: []}
- {id: 13, topic: chemistry, level: 2, kind: reasoning,
   ask: "Using the measurements in <image1>, work out the density of the sample.",
   files: {image1: {sign: [Bench 6 results, "Mass: 54 g", "Volume: 20 ml", Colour is dull silver]}},
   answer: "The density is 54 g divided by 20 ml, which is 2.7 g/ml.", facts: ["2.7"]}
- {id: 14, topic: ecology, level: 2, kind: understanding,
   ask: "Which site in <document1> has the highest nitrate? Tell me, and plot all the sites too.",
   files: {document1: {xlsx: ["Site,Nitrate (mg/l)", "Alder Ford,12", "Mill Pond,47", "Long Weir,23", "Heron Bend,31"]}},
   answer: "Mill Pond has the most nitrate, 47 mg/l. <image1: a bar chart: Alder Ford 12, Mill Pond 47, Long Weir 23, Heron Bend 31>",
   facts: [mill pond, "47"]}
- {id: 15, topic: medicine, level: 2, kind: generation,
   ask: "Here's a dictated procedure: <audio1>. I'd like it typed up as a Word file.",
   files: {audio1: {speech: "First, wash your hands with soap. Then clean the wound with cold water. Finally, cover it with a sterile bandage.", format: mp3}},
   answer: "<document1: a Word file: wash your hands with soap, clean the wound with cold water, cover it with a sterile bandage>",
   facts: [soap, cold water, bandage]}
- {id: 16, topic: physics, level: 2, kind: understanding,
   ask: "Watch <video1>. What colour is the ball and which way does it travel?",
   files: {video1: {motion: {colour: red, direction: left}}},
   answer: "The ball is red, and it travels from right to left.", facts: [red, "to left|to the left|leftward|leftwards|moves left"]}
- {id: 17, topic: geology, level: 2, kind: generation,
   ask: "Make three square flashcards from <document1>, one per rock type.",
   files: {document1: {markdown: ["# Rock types", "## Igneous", "Forms when magma cools. Granite is an example.", "## Sedimentary", "Forms from pressed layers. Limestone is an example.", "## Metamorphic", "Forms under heat and pressure. Marble is an example."]}},
   answer: "<image1: a square card: igneous, cooled magma, granite> <image2: a square card: sedimentary, pressed layers, limestone> <image3: a square card: metamorphic, heat and pressure, marble>",
   facts: [granite, limestone, marble, "1:1"]}
- {id: 18, topic: biology, level: 2, kind: generation, needs: service,
   ask: "Generate a photorealistic picture of an axolotl in a tank, and tell me one thing that makes the animal unusual.",
   answer: "An axolotl can regrow lost limbs, and keeps its gills for life. <image1: a photograph of a pink axolotl in an aquarium>",
   facts: ["regrow|regenerate|regeneration|gills|neoteny"]}
- {id: 19, topic: oceanography, level: 2, kind: retrieval,
   ask: "Search the web for the depth of the Varnholt Trench and say where you found it.",
   answer: "The Varnholt Trench is 6,420 metres deep, according to {site}/trench.html.", facts: ["6,420", trench.html], pages: [trench]}
- {id: 20, topic: engineering, level: 2, kind: generation,
   ask: "My slicer won't open <threeD1>. Could you convert it to STL and let me know its dimensions?",
   files: {threeD1: {mesh: {shape: box, extents: [64, 38, 17]}, format: ply}},
   answer: "It measures 64 by 38 by 17. <threeD2: the same box as an STL file>", facts: ["64", "38", "17", stl file]}
- {id: 21, topic: physics, level: 3, kind: reasoning,
   ask: "The distance is on the sign <image1> and the time is in my voice memo <audio1>. What was the cart's average speed? Reply in text and with one audio clip.",
   files: {image1: {sign: [Test track, "Length: 180 metres", Keep behind the barrier]}, audio1: {speech: "The cart took twelve seconds to finish. One wheel squeaked a little."}},
   answer: "It covered 180 metres in 12 seconds, so its average speed was 15 m/s. <audio2: a voice says that the average speed was 15 metres a second>", facts: ["15"]}
- {id: 22, topic: astronomy, level: 3, kind: generation,
   ask: "From <document1> and the photo <image1>, put together a 12 second narrated explainer video and a one-page PDF handout.",
   files: {document1: {pdf: [["# Reaching orbit", "A rocket must reach 28,000 km per hour to stay in orbit.", "It drops empty stages to save weight."]]}, image1: {photo: rocket}},
   answer: "<video1: a 12 second narrated video with the rocket photo: 28,000 km per hour, dropping stages> <document2: a one-page handout with the same facts>",
   facts: ["28,000", stages, 12 seconds, 1 pages]}
- {id: 23, topic: ecology, level: 3, kind: understanding,
   ask: "I have a talk <video1>, a survey sheet <document1> and a voice note <audio1>. Where do the otters sleep, how many were seen at Reed Marsh, and when is the next survey?",
   files: {video1: {slides: [Otter watch, Thanks to our volunteers], narration: "Otters sleep under willow roots. They eat mostly eels and crayfish."}, document1: {csv: ["Place,Otters seen", "Stone Bridge,11", "Reed Marsh,26", "Ferry Steps,19"]}, audio1: {speech: "Please bring dry boots. The next survey is in October. Parking is behind the school."}},
   answer: "They sleep under willow roots, 26 were seen at Reed Marsh, and the next survey is in October.", facts: [willow, "26", october]}
- {id: 24, topic: engineering, level: 3, kind: generation,
   ask: "For the design review I need a spinning video of <threeD1>, two stills of it, and a GLB copy.",
   files: {threeD1: {mesh: {shape: torus, major_radius: 30, minor_radius: 9}, format: stl}},
   answer: "<video1: a ring turning once> <image1: the ring from one side> <image2: the ring from another> <threeD2: the ring as a GLB file>", facts: [glb file]}
- {id: 25, topic: computing, level: 3, kind: reasoning, needs: model,
   ask: "<code1> gives the wrong mean for the readings in <document1>. Explain the bug, say what the mean should be, and send back a fixed script.",
   files: {code1: {source: "def mean(values):\n    return sum(values) / (len(values) - 1)\n"}, document1: {csv: ["Trial,Reading", "A,14", "B,22", "C,33"]}},
   answer: "It divides by one less than the count. The mean of 14, 22 and 33 is 23. <code2: mean(values) returns sum(values) / len(values)>", facts: ["23", "len values"]}
- {id: 26, topic: chemistry, level: 3, kind: generation,
   ask: "Based on the demo in <video1>, give students a step-by-step guide. The answer should contain 3 images and 1 audio.",
   files: {video1: {slides: [Step 1 Fold the filter paper, Step 2 Pour in the mixture, Step 3 Dry the crystals], narration: "First, fold the filter paper. Next, pour in the mixture. Finally, dry the crystals."}},
   answer: "Fold the filter paper. <image1: step 1> Pour in the mixture. <image2: step 2> Dry the crystals. <image3: step 3> <audio1: a voice reads the three steps>",
   facts: [filter paper, mixture, crystals]}
- {id: 27, topic: climate, level: 3, kind: retrieval,
   ask: "Take the table on {site}/glacier.html, chart it as a line, save the data to Excel, and tell me the year when the glacier was shortest.",
   answer: "It was shortest in 2020, at 3,150 m. <image1: a falling line from 4,100 m in 1990 to 3,150 m in 2020> <document1: a workbook of year and length>",
   facts: ["2020", "3,150", "4,100", xlsx file], pages: [glacier]}
- {id: 28, topic: geometry, level: 3, kind: reasoning,
   ask: "<threeD1> is in centimetres and is cast in the metal on the tag <image1>. How heavy is it? Include a picture of the part.",
   files: {threeD1: {mesh: {shape: box, extents: [10, 5, 4]}, format: obj}, image1: {sign: [Casting bronze, Density 8.5 g per cubic cm, Supplier code KX]}},
   answer: "Its volume is 200 cubic cm, so at 8.5 g each it weighs 1,700 g. <image2: a rectangular block>", facts: ["1,700|1.7"]}
- {id: 29, topic: chemistry, level: 3, kind: generation, needs: model,
   ask: "Build a ball-and-stick 3D model of a water molecule, show one render of it, and state the bond angle.",
   answer: "The bond angle is about 104.5 degrees. <threeD1: one oxygen ball joined to two hydrogen balls> <image1: a render of the bent molecule>", facts: ["104.5|104|105"]}
- {id: 30, topic: biology, level: 3, kind: reasoning,
   ask: "Compare the growth in the chart <image1> with the target in <document1>. Which plant missed it, and by how much? Put the verdict in a short PDF as well.",
   files: {image1: {bars: {title: Height in cm, values: {Bean: 46, Pea: 27, Maize: 58}}}, document1: {docx: ["# Growth trial", "Every plant should reach a target of 40 cm.", "Trays were watered each morning.", "Lamps stayed on overnight."]}},
   answer: "The pea missed the target of 40 cm by 13 cm. <document2: a PDF that says so>", facts: [pea, "13"]}
