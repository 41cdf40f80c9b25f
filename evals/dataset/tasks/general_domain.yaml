# The keys are explained in docs/evals.md. Answers and facts are model-labelled; every name and figure is made up.
- {id: 61, topic: pets, level: 1, kind: understanding,
   ask: "What animal is this? <image1>",
   files: {image1: {photo: chelsea, format: jpg}},
   answer: "It is a cat.", facts: ["cat|kitten|tabby"]}
- {id: 62, topic: photography, level: 1, kind: generation,
   ask: "crop <image1> to a square for my profile pic",
   files: {image1: {photo: coffee, format: jpg}},
   answer: "<image2: the cup of coffee, cropped square>", facts: ["1:1"]}
- {id: 63, topic: travel, level: 1, kind: understanding,
   ask: "I missed the announcement. Which platform does the train to Oxford leave from? <audio1>",
   files: {audio1: {speech: "Please keep your luggage with you. The train to Oxford leaves from platform eleven. The cafe is now closed. Thank you for waiting."}},
   answer: "It leaves from platform 11.", facts: ["11"]}
- {id: 64, topic: music, level: 1, kind: understanding,
   ask: "What's the BPM of <audio1>?",
   files: {audio1: {beat: {bpm: 100, seconds: 12}}},
   answer: "It is 100 beats a minute.", facts: ["100|99|101"]}
- {id: 65, topic: social_media, level: 1, kind: generation,
   ask: "Make a GIF out of <video1>.",
   files: {video1: {motion: {colour: blue, direction: right}}},
   answer: "<image1: an animated GIF of a blue ball that moves right>", facts: [gif file]}
- {id: 66, topic: parties, level: 1, kind: generation,
   ask: "Design an invitation for our housewarming on 9 June, 7pm, at 22 Juniper Lane.",
   answer: "<image1: a housewarming invitation: 9 June, 7pm, 22 Juniper Lane>", facts: [housewarming, 9 june, 22 juniper lane]}
- {id: 67, topic: games, level: 1, kind: understanding,
   ask: "How many green circles can you see in <image1>?",
   files: {image1: {shapes: {green circle: 4, red square: 2, blue circle: 1}}},
   answer: "There are 4 green circles.", facts: ["4"]}
- {id: 68, topic: food, level: 1, kind: retrieval,
   ask: "{site}/flatbread.html how long does the dough have to rest?",
   answer: "The dough has to rest for 35 minutes.", facts: ["35"], pages: [flatbread]}
- {id: 69, topic: crafts, level: 1, kind: generation, needs: model,
   ask: "I'd like a simple 3D model of a snowman.",
   answer: "<threeD1: three stacked white balls with a carrot nose>", facts: []}
- {id: 70, topic: home, level: 1, kind: reasoning,
   ask: "A wall is 4 m by 3 m and needs two coats. One tin covers 5 square metres. How many square metres do I paint in all?",
   answer: "The wall is 12 square metres, so two coats make 24.", facts: ["24"]}
- {id: 71, topic: food, level: 2, kind: generation,
   ask: "My aunt sent her recipe as a voice message <audio1>. Can you show it as step pictures, one for each of the three steps?",
   files: {audio1: {speech: "First, slice the apples. Then cover them with sugar and butter. Finally, bake for forty minutes."}},
   answer: "<image1: step 1, slice the apples> <image2: step 2, cover with sugar and butter> <image3: step 3, bake for 40 minutes>", facts: [apples, butter, "40"]}
- {id: 72, topic: shopping, level: 2, kind: generation,
   ask: 'Instagram post for our cafe using <image1>: one picture with the words "Two for One Tuesdays", and a caption to go with it.',
   files: {image1: {photo: coffee, format: jpg}},
   answer: "Bring a friend: it is two for one every Tuesday. <image2: the coffee photo with the words Two for One Tuesdays>", facts: [two for one tuesdays]}
- {id: 73, topic: sport, level: 2, kind: reasoning,
   ask: "Wins are worth 3 points and draws 1. Who tops the table in <document1>, and on how many points?",
   files: {document1: {csv: ["Team,Wins,Draws", "Rovers,7,0", "Athletic,6,5", "Wanderers,5,4", "United,2,9"]}},
   answer: "Athletic top the table, on 23 points.", facts: [athletic, "23"]}
- {id: 74, topic: music, level: 2, kind: generation,
   ask: "Mix my voice <audio1> over the beat <audio2> and fade it out at the end.",
   files: {audio1: {speech: "Welcome back to the garden show."}, audio2: {beat: {bpm: 90, seconds: 7}}},
   answer: "<audio3: 7 seconds: a voice says Welcome back to the garden show, over a beat that fades>", facts: [garden show, 7 seconds]}
- {id: 75, topic: travel, level: 2, kind: generation,
   ask: "Stitch <image1>, <image2> and <image3> into a 9 second slideshow with some upbeat music behind it.",
   files: {image1: {photo: rocket, format: jpg}, image2: {photo: coffee, format: jpg}, image3: {photo: chelsea}},
   answer: "<video1: 9 seconds of a rocket, a coffee and a cat, with upbeat music>", facts: [9 seconds, with sound]}
- {id: 76, topic: careers, level: 2, kind: generation,
   ask: "Here's my CV <document1> and the job ad <image1>. Draft a cover letter I can edit.",
   files: {document1: {docx: ["# Curriculum vitae", "## Experience", "Six years as a pastry chef at the Copper Oven.", "## Skills", "Sourdough, laminated doughs and training apprentices."]}, image1: {sign: [Head Baker wanted, Millrace Bakery, Sourdough experience essential]}},
   answer: "<document2: a Word letter that applies for Head Baker at Millrace Bakery, citing the Copper Oven and sourdough>", facts: [head baker, millrace, copper oven, docx file]}
- {id: 77, topic: home, level: 2, kind: understanding,
   ask: "In this how-to <video1>, what size of drill bit do they use? Grab me a frame from it as well.",
   files: {video1: {slides: [Hanging a shelf, Mark the holes, Drill and plug], narration: "Check the wall for pipes. Use an eight millimeter drill bit. Tighten the screws by hand."}},
   answer: "They use an 8 millimetre drill bit. <image1: a frame of the video>", facts: ["8"]}
- {id: 78, topic: games, level: 2, kind: generation,
   ask: "Three separate sound effects for my platformer: a coin chime, a whoosh and an explosion. No music.",
   answer: "<audio1: a coin chime> <audio2: a whoosh> <audio3: an explosion>", facts: []}
- {id: 79, topic: gardening, level: 2, kind: retrieval,
   ask: "Find out on the web when to sow Blue Lantern beans and how deep, and read the answer aloud.",
   answer: "Sow them in late April, 4 cm deep. <audio1: a voice says so>", facts: [april, 4 cm], pages: [beans]}
- {id: 80, topic: film, level: 2, kind: generation, needs: service,
   ask: "Generate 5 seconds of realistic footage of a fox running through snow.",
   answer: "<video1: 5 seconds of a fox that runs through snow>", facts: [5 seconds]}
- {id: 81, topic: shopping, level: 3, kind: generation,
   ask: 'We are launching the espresso in <image1> as "Night Owl", with the details in <document1>. Give us a poster, a 10-second ad and a product page.',
   files: {image1: {photo: coffee, format: jpg}, document1: {markdown: ["# Night Owl", "- Roasted in small batches", "- Notes of cocoa and cherry", "- $16 a bag"]}},
   answer: "<image2: a Night Owl poster with the photo> <video1: a 10 second advert> <code1: a page: small batches, cocoa and cherry, $16 a bag>", facts: [night owl, cocoa, "16", 10 seconds]}
- {id: 82, topic: travel, level: 3, kind: reasoning,
   ask: "Given the timetable <image1> and the message <audio1>, which is the last bus I can take and still be on time? Put it on a reminder card.",
   files: {image1: {sign: [Bus departures, "Leaves 13:10 arrives 13:55", "Leaves 14:05 arrives 14:50", "Leaves 14:40 arrives 15:25", "Leaves 15:30 arrives 16:15"]}, audio1: {speech: "Please be here by three in the afternoon. We will have cake."}},
   answer: "Take the 14:05, which arrives at 14:50. <image2: a card: bus at 14:05>", facts: ["14:05"]}
- {id: 83, topic: crafts, level: 3, kind: generation,
   ask: "I sell prints of <threeD1>. Scale it up to double size, and make a turntable clip and an interactive viewer page for the listing.",
   files: {threeD1: {mesh: {shape: capsule, radius: 8, height: 30}, format: stl}},
   answer: "<threeD2: the capsule at twice the size> <video1: the capsule turning> <code1: a web page with a 3D viewer>", facts: [html file, "92"]}
- {id: 84, topic: fitness, level: 3, kind: generation,
   ask: "Take my log <document1> and the coach's note <audio1> and give me a progress report in Word, a line chart of the distances, and a 6 second victory jingle.",
   files: {document1: {csv: ["Week,Distance (km)", "Week 1,14", "Week 2,19", "Week 3,26", "Week 4,33"]}, audio1: {speech: "Great month. Remember to stretch your ankles after every run."}},
   answer: "<document2: a report: from 14 to 33 km, stretch your ankles> <image1: a rising line of distance by week> <audio2: a 6 second jingle>", facts: ["33", ankles, 6 seconds, docx file]}
- {id: 85, topic: home, level: 3, kind: understanding,
   ask: "Moving-in questions. What's the wifi password (<image1>), which day are the bins collected (<video1>), what's the thermostat's night temperature in <code1>, and how big is the shelf <threeD1>?",
   files: {image1: {sign: [Welcome home, "Wifi password: maple582", Shoes off indoors]}, video1: {slides: [House tour, Kitchen and garden], narration: "The spare key is in the shed. The bins are collected on Wednesday."}, code1: {source: "day_temperature: 21\nnight_temperature: 16.5\nholiday_mode: false\n", format: yaml}, threeD1: {mesh: {shape: box, extents: [88, 24, 3]}, format: stl}},
   answer: "The wifi password is maple582, the bins are collected on Wednesday, the night temperature is 16.5, and the shelf is 88 by 24 by 3.", facts: [maple582, wednesday, "16.5", "88"]}
- {id: 86, topic: food, level: 3, kind: reasoning,
   ask: "The recipe <document1> serves four, but <audio1> says how many are really coming. How much rice do I need? Send a shopping checklist as an image too.",
   files: {document1: {pdf: [["# Pilaf for four", "Use 300 g of rice.", "Add 2 onions.", "Simmer gently under a lid."]]}, audio1: {speech: "Change of plan. There will be twelve people at dinner."}},
   answer: "For 12 people, triple it: 900 g of rice and 6 onions. <image1: a checklist: 900 g rice, 6 onions>", facts: ["900", 6 onions]}
- {id: 87, topic: social_media, level: 3, kind: generation,
   ask: "Repurpose <video1> for TikTok: reframe it to 9:16, make a thumbnail titled \"Repot Like a Pro\", and put the transcript in a Markdown file.",
   files: {video1: {slides: [Repotting, Loosen the roots, Water well], narration: "Choose a slightly larger pot. Loosen the roots with your fingers. Water well and keep it in the shade."}},
   answer: "<video2: the video at 9:16> <image1: a thumbnail: Repot Like a Pro> <document1: Markdown: choose a larger pot, loosen the roots with your fingers, keep it in the shade>", facts: ["9:16", repot like a pro, fingers, md file]}
- {id: 88, topic: technology, level: 3, kind: retrieval,
   ask: "Compare the two e-bikes at {site}/bike-swift.html and {site}/bike-tern.html. Which goes further on a charge, and by how much? I want a comparison image and a 3-slide deck.",
   answer: "The Tern goes 35 km further: 115 km against 80. <image1: a comparison of range, weight and price> <document1: 3 slides that compare them>", facts: ["35", "115", "80", 3 pages], pages: [bike-swift, bike-tern]}
- {id: 89, topic: games, level: 3, kind: generation, needs: model,
   ask: "Following the rules in <document1>, code a small browser game in JavaScript, and give it an 8-second looping theme and a title banner.",
   files: {document1: {markdown: ["# Acorn Dash", "- Click an acorn to score a point", "- The round ends after 30 seconds"]}},
   answer: "<code1: a game in which a click on an acorn scores, for 30 seconds> <audio1: an 8 second loop> <image1: a banner: Acorn Dash>", facts: [acorn dash, 8 seconds, "function|addeventlistener"]}
- {id: 90, topic: parties, level: 3, kind: generation,
   ask: "Everything for the street fair is in <document1>, and <image1> is our mascot. Respond with 2 images, 1 video, 1 audio and 1 document that announce it.",
   files: {document1: {docx: ["# Larch Street Fair", "The fair is on 21 August from noon.", "There will be a brass band and a pet parade."]}, image1: {photo: chelsea, format: jpg}},
   answer: "The Larch Street Fair is on 21 August. <image2: a poster with the cat> <image3: a card on the brass band and pet parade> <video1: a teaser> <audio1: a spoken announcement> <document2: a leaflet>", facts: [21 august, brass band, pet parade]}
