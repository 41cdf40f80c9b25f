# The keys are explained in docs/evals.md. Answers and facts are model-labelled; every name and figure is made up.
- {id: 31, topic: law, level: 1, kind: understanding,
   ask: "How much notice do I have to give under this lease? <document1>",
   files: {document1: {pdf: [["# Tenancy agreement", "Rent is payable on the first day of each month.", "Pets are allowed with written consent."], ["The deposit is held in a protected account.", "The tenant must give 45 days of notice before leaving.", "The landlord maintains the boiler."]]}},
   answer: "You must give 45 days of notice.", facts: ["45"]}
- {id: 32, topic: history, level: 1, kind: understanding,
   ask: "Transcribe <audio1> please",
   files: {audio1: {speech: "My grandmother came to the valley by train. She opened a bakery beside the harbor.", format: mp3}},
   answer: "My grandmother came to the valley by train. She opened a bakery beside the harbor.", facts: [grandmother, by train, bakery]}
- {id: 33, topic: economics, level: 1, kind: understanding,
   ask: "What's the total for Exports across all the quarters in <document1>?",
   files: {document1: {xlsx: ["Quarter,Exports,Imports", "Q1,120,95", "Q2,135,101", "Q3,150,143", "Q4,110,88"]}},
   answer: "Exports total 515.", facts: ["515"]}
- {id: 34, topic: politics, level: 1, kind: generation,
   ask: 'We need a poster that says "Your Vote Counts", with polling on 14 May at Linden Hall.',
   answer: "<image1: a poster headed Your Vote Counts, with 14 May and Linden Hall>", facts: [your vote counts, 14 may, linden hall]}
- {id: 35, topic: history, level: 1, kind: understanding,
   ask: "When was the bridge opened, going by the plaque <image1>?",
   files: {image1: {sign: [Tanners Bridge, Opened in 1887, Paid for by public subscription, Restored after the great flood], format: jpg}},
   answer: "It was opened in 1887.", facts: ["1887"]}
- {id: 36, topic: education, level: 1, kind: generation,
   ask: "<document1> needs to be a PDF so that parents can print it.",
   files: {document1: {docx: ["# Museum trip", "The coach leaves at 8:15 on Friday.", "Bring a packed lunch and a raincoat."]}},
   answer: "<document2: a PDF: museum trip, the coach leaves at 8:15 on Friday, bring a packed lunch and a raincoat>", facts: [pdf file, "8:15", raincoat]}
- {id: 37, topic: geography, level: 1, kind: retrieval,
   ask: "Have a look at {site}/town.html - what's the population?",
   answer: "Ostermere has a population of 18,240.", facts: ["18,240"], pages: [town]}
- {id: 38, topic: psychology, level: 1, kind: generation,
   ask: "Could you compose 10 seconds of calm music for a breathing exercise?",
   answer: "<audio1: 10 seconds of calm instrumental music>", facts: [10 seconds]}
- {id: 39, topic: business, level: 1, kind: understanding,
   ask: "Which city does the deck <document1> propose for the new warehouse?",
   files: {document1: {pptx: [[Growth plan, Prepared for the board], [Logistics, The new warehouse will be in Leeds], [Hiring, Recruit drivers before spring], [Risks, Fuel prices may rise]]}},
   answer: "It proposes Leeds.", facts: [leeds]}
- {id: 40, topic: linguistics, level: 1, kind: reasoning,
   ask: "Translate the notice in <image1> into English.",
   files: {image1: {sign: [La biblioteca cierra, los lunes]}},
   answer: "The library closes on Mondays.", facts: [library, "monday|mondays"]}
- {id: 41, topic: business, level: 2, kind: generation,
   ask: "Write up minutes of the meeting in <audio1> as a Word document.",
   files: {audio1: {speech: "Welcome to the planning meeting. We agreed to move the launch to September. The design team will send new packaging by Friday. The budget stays the same."}},
   answer: "<document1: minutes: the launch moves to September, design sends packaging by Friday, the budget is unchanged>", facts: [september, packaging, friday, docx file]}
- {id: 42, topic: sociology, level: 2, kind: generation,
   ask: "Pie chart of <document1> please, plus a short spoken summary I can play in class.",
   files: {document1: {csv: ["Way to work,People", "Bus,340", "Bicycle,210", "Car,480", "Walking,170"]}},
   answer: "<image1: a pie chart: car 480, bus 340, bicycle 210, walking 170> <audio1: a voice says that the car is the commonest way to work>", facts: [bicycle, walking, car]}
- {id: 43, topic: finance, level: 2, kind: reasoning,
   ask: "If I put 2,000 into the account advertised in <image1> and leave it for two years, what do I end up with?",
   files: {image1: {sign: [Harbour Saver, 5% interest a year, Compounded yearly, Ask at any branch]}},
   answer: "2,000 at 5% compounded yearly for two years becomes 2,205.", facts: ["2,205"]}
- {id: 44, topic: history, level: 2, kind: generation,
   ask: "turn <document1> into a timeline graphic",
   files: {document1: {markdown: ["# The canal", "- 1794: Digging begins", "- 1811: The first barge passes", "- 1868: The railway takes its trade", "- 1975: Volunteers reopen the locks"]}},
   answer: "<image1: a timeline: 1794 digging, 1811 first barge, 1868 railway, 1975 reopening>", facts: ["1794", "1811", "1868", "1975"]}
- {id: 45, topic: media, level: 2, kind: generation,
   ask: "Keep only the first 4 seconds of <video1>, and separately give me its full soundtrack as an mp3.",
   files: {video1: {slides: [Evening bulletin, Council news, Weather next], narration: "Good evening. The council has approved the new library. Work will begin in the spring, and should last a year."}},
   answer: "<video2: the first 4 seconds of the bulletin> <audio1: the whole bulletin as MP3: the new library, work begins in the spring>", facts: [4 seconds, mp3 file, spring]}
- {id: 46, topic: law, level: 2, kind: reasoning,
   ask: "I bought a kettle on the date shown in <image1> and it's now 20 March. Under the policy <document1>, what can I still get?",
   files: {image1: {sign: [Receipt, 2 February, Kettle 39.00, Paid by card]}, document1: {docx: ["# Returns", "Within 14 days we give a full refund.", "From 15 to 30 days we offer an exchange.", "From 31 to 90 days we give store credit.", "After that we only arrange repairs."]}},
   answer: "About 46 days have passed, so you can get store credit.", facts: [store credit]}
- {id: 47, topic: economics, level: 2, kind: retrieval,
   ask: "Look up the Ostermere ferry fare online, then make a single card I can share with the adult price on it.",
   answer: "An adult fare is 7.40 crowns. <image1: a card: Ostermere ferry, adults 7.40 crowns>", facts: ["7.40"], pages: [ferry]}
- {id: 48, topic: education, level: 2, kind: generation,
   ask: "Using <document1>, build a web page with a little quiz for my pupils.",
   files: {document1: {pdf: [["# How a law is made", "A proposal for a law is called a bill.", "A committee examines the bill line by line.", "Both chambers must vote for the same text.", "The bill becomes an act when it is signed."]]}},
   answer: "<code1: an HTML lesson on how a bill passes a committee and both chambers to become an act, with a quiz>", facts: [committee, chambers, html file]}
- {id: 49, topic: archaeology, level: 2, kind: understanding,
   ask: "This is a scan of a column drum, <threeD1>. How tall is it? Add one image so I can see it.",
   files: {threeD1: {mesh: {shape: cylinder, radius: 21, height: 67}, format: ply}},
   answer: "It is 67 units tall. <image1: an upright cylinder>", facts: ["67"]}
- {id: 50, topic: statistics, level: 2, kind: generation, needs: model,
   ask: "Give me an SQL query for the table in <code1> that returns the average income per region.",
   files: {code1: {source: "CREATE TABLE households (\n  id INTEGER PRIMARY KEY,\n  region TEXT,\n  income NUMERIC\n);\n", format: sql}},
   answer: "<code2: SELECT region, AVG(income) FROM households GROUP BY region>", facts: [avg income, group by region]}
- {id: 51, topic: business, level: 3, kind: generation,
   ask: "Board meeting tomorrow. Combine the sales sheet <document1>, the call <audio1> and the whiteboard <image1> into a five-slide presentation, and give me the revenue chart as its own image too.",
   files: {document1: {xlsx: ["Region,Revenue", "North,410", "South,275", "West,530"]}, audio1: {speech: "Customers keep asking for weekend delivery. Our biggest risk is the shortage of drivers."}, image1: {sign: [Next year, Open a depot in Bristol]}},
   answer: "<document2: 5 slides: revenue by region with West at 530, weekend delivery, the shortage of drivers, a depot in Bristol> <image2: a bar chart of revenue by region>",
   facts: [5 pages, "530", weekend delivery, bristol]}
- {id: 52, topic: politics, level: 3, kind: reasoning,
   ask: "The reporter in <video1> quotes a turnout figure. Does it agree with the official count in <document1>? Give the real percentage.",
   files: {video1: {slides: [Election night, Live from the town hall], narration: "Turnout reached eighty percent tonight. Counting went on until dawn."}, document1: {csv: ["Measure,Count", "Registered voters,5000", "Ballots cast,3100", "Polling stations,17"]}},
   answer: "No. The reporter says 80 percent, but 3100 ballots from 5000 registered voters is 62 percent.", facts: ["62", "80"]}
- {id: 53, topic: history, level: 3, kind: generation,
   ask: "Our museum wants a small exhibit kit from <document1>: an audio guide, two wall panels as images, and a printable leaflet.",
   files: {document1: {docx: ["# The salt road", "## The traders", "Mule trains carried salt over the pass from 1420.", "## The toll house", "Each load paid two silver coins at the toll house."]}},
   answer: "<audio1: a voice tells of the salt road> <image1: a panel on mule trains from 1420> <image2: a panel on the toll of two silver coins> <document2: a leaflet with both>",
   facts: ["1420", silver coins, mule]}
- {id: 54, topic: geography, level: 3, kind: retrieval,
   ask: "Read {site}/town.html and {site}/ferry.html and prepare a one-page visitor briefing in PDF along with a voice-over version.",
   answer: "<document1: one page on Ostermere: 18,240 people, a Thursday market, a ferry at 7.40 crowns> <audio1: a voice reads the briefing>",
   facts: [1 pages, "18,240", "7.40", thursday], pages: [town, ferry]}
- {id: 55, topic: finance, level: 3, kind: reasoning,
   ask: "Add up the two receipts <image1> and <image2>, check against the limit my manager gives in <audio1>, and tell me how far over or under I am. I also want the expenses in a spreadsheet.",
   files: {image1: {sign: [Station Hotel, Total 184.00]}, image2: {sign: [City Taxis, Total 47.00]}, audio1: {speech: "Your limit for this trip is two hundred dollars. Have a safe journey."}},
   answer: "The receipts come to 231.00, which is 31 over the limit of 200. <document1: a workbook: Station Hotel 184.00, City Taxis 47.00>", facts: ["231", "31", "184", "47"]}
- {id: 56, topic: public_health, level: 3, kind: generation,
   ask: "Campaign time! From the advice in <document1> I want a vertical 8-second video with music, a 4:5 poster, and a landing page.",
   files: {document1: {markdown: ["# Beat the heat", "- Drink water every hour", "- Close the curtains at midday", "- Check on older neighbours"]}},
   answer: "<video1: 8 seconds, vertical, with music: drink water, close the curtains, check on neighbours> <image1: a 4:5 poster, Beat the heat> <code1: a web page with the advice>",
   facts: [8 seconds, "9:16", "4:5", curtains, neighbours]}
- {id: 57, topic: linguistics, level: 3, kind: generation, needs: model,
   ask: "Listen to <audio1>, translate it to French, and give me the French as a PDF and as a caption card.",
   files: {audio1: {speech: "The market opens on Saturday. Bring your own bag."}},
   answer: "<document1: a PDF: Le marché ouvre samedi. Apportez votre propre sac.> <image1: a card with the same French>", facts: [samedi, sac]}
- {id: 58, topic: sociology, level: 3, kind: understanding,
   ask: "Three sources on the estate: interview <audio1>, sign <image1>, report <document1>. What do residents miss most, what are the community centre's hours, and how many flats stand empty?",
   files: {audio1: {speech: "I have lived here since I was a child. What residents miss most is the swimming pool. The buses are better now."}, image1: {sign: [Community centre, Hours 9:30 to 16:45, No ball games]}, document1: {pdf: [["# Estate report", "The towers were built from concrete panels.", "At present 73 flats stand empty.", "Lifts are inspected twice a year."]]}},
   answer: "Residents miss the swimming pool most, the community centre's hours are 9:30 to 16:45, and 73 flats stand empty.", facts: [swimming pool, "16:45", "73"]}
- {id: 59, topic: economics, level: 3, kind: reasoning,
   ask: "From <document1>, which good rose most in price in percentage terms? Explain briefly, with 1 image and 1 document in your answer.",
   files: {document1: {csv: ["Good,Old price,New price", "Bread,2.00,2.90", "Coffee,8.00,10.00", "Cheese,12.00,15.60"]}},
   answer: "Bread rose most, by 45 percent, against 30 for cheese and 25 for coffee. <image1: a chart of the rises> <document2: a note with the working>", facts: [bread, "45"]}
- {id: 60, topic: archaeology, level: 3, kind: generation, needs: service,
   ask: "Going by the site notes <document1>, paint a realistic illustration of the village as it once looked and model one of its huts in 3D.",
   files: {document1: {docx: ["# Site notes", "Six round huts stood beside a lake.", "Each had a conical thatched roof."]}},
   answer: "Six round huts with thatched roofs stood by a lake. <image1: a painting of the lakeside village> <threeD1: a round hut with a conical roof>", facts: ["thatched|thatch", lake]}
