# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: board-deck
  rubric:
    - Slide titles state findings, and the first slides tell a director how the year went and what is asked of the board.
    - Charts suit their data, are labelled with units, and can be read from across a room.
    - It looks like the company's own deck, with nothing crowded, clipped or left over from the template.
    - No cause or figure is invented, and the reply says what was left out of the data.
    - Each revision changes what was asked for, everywhere that it appears, and nothing else.
  turns:
    - ask: >
        I need the FY2026 sales review for the board, 7 to 9 slides on our template. The order export is attached,
        straight out of the system I'm afraid (see the Read me tab), plus Maren's notes. They'll want the total, the
        trend by quarter, each region against its target, and product lines. Show figures to the nearest £1k, and
        use proper charts that Finance can edit, not pictures.
      files:
        Kestrel template 2026.pptx: {template: {logo: KESTREL / MARINE SUPPLY, colours: ["#0B3C5D", "#F2A541"]}}
        orders_export_FY26 (2).xlsx:
          workbook:
            Orders:
              above: [Kestrel Marine Supply - order lines, Exported 31/12/2026 by jmb, ""]
              rows: 8000
              repeats: 120
              columns:
                Order: {serial: SO-}
                Date: {days: [2026-01-01, 2026-12-31]}
                Region: {pick: {North: 31, South: 27, East: 24, West: 18}, untidy: true}
                Product line: {pick: {Rigging: 36, Electronics: 28, Safety: 22, Coatings: 14}}
                Channel: {pick: {Trade: 6, Web: 3, Counter: 1}}
                Status: {pick: {Shipped: 93, Cancelled: 7}}
                Net GBP: {between: [40, 2900], decimals: 2, untidy: true}
            Targets: |
              Region | FY26 target GBP
              North | 2150000
              South | 2110000
              East | 1700000
              West | 1620000
            Read me: |
              Notes on this export
              Cancelled orders are listed but are not revenue.
              The export sometimes repeats a line. Each order number should count once.
              The financial year is the calendar year.
        maren notes.txt:
          text: |
            for board -
            * West: lost the Falmouth yard contract in feb, new rep (Idris) only started sept
            * ASK: approve 180k for a Plymouth trade counter, opening june 27
            * risk - resin supplier has given notice of +9% from april, hits Coatings
            * DONT put anything in about the Halyard acquisition talks, not for this meeting
      checks:
        has 7 to 9 slides: {of: pptx, pages: [7, 9]}
        is on the template: {of: pptx, template: Kestrel template 2026.pptx, omits: [title goes here]}
        gives the total: {of: pptx, figures: [[7421077, 1000]]}
        gives each quarter: {of: pptx, figures: [[1410321, 1000], [1826717, 1000], [2050484, 1000], [2133555, 1000]]}
        gives each region: {of: pptx, figures: &regions [[1774855, 1000], [2054476, 1000], [1351579, 1000], [2240167, 1000]]}
        gives each product line: {of: pptx, figures: [[1577165, 1000], [2655284, 1000], [1023055, 1000], [2165573, 1000]]}
        has editable charts: {of: pptx, charts: 2}
        makes the ask and keeps the secret: {of: pptx, says: [Plymouth], figures: [[180000, 50]], omits: [Halyard]}
        fits its slides: {of: pptx, fits: true}
    - ask: >
        Finance say West's target was cut to £1,330,000 at the half year, so please use that. And add one slide
        with Q4 alone by product line. Maren has signed off the rest so don't touch it.
      checks:
        uses the new target: {of: pptx, figures: [[1330000, 50]]}
        gives the last quarter by product line: {of: pptx, figures: [[800690, 1000], [588969, 1000], [455061, 1000], [288835, 1000]]}
        leaves the other slides alone:
          {of: pptx, keeps_slides: {from: previous, but: [target, West, agenda, contents]}, figures: *regions}
        is still on the template and fits: {of: pptx, template: Kestrel template 2026.pptx, fits: true}
    - ask: Great. Last thing - short speaker notes on each slide for Maren, and a PDF of the slides for the board pack.
      checks:
        has notes and the same slides: {of: pptx, notes: true, keeps_slides: {from: previous}}
        comes as a PDF: {of: pdf, pages: [8, 10], figures: [[7421077, 1000], [1330000, 50]], omits: [Halyard]}

- id: deck-rebrand
  rubric:
    - The slides look as if they had been made on the new template, with one consistent hierarchy.
    - The table and chart are restyled to the brand, well placed and easy to read.
    - The wording is untouched, and the revision does just what was asked.
  turns:
    - ask: >
        We've rebranded and our induction deck is embarrassing. Could you move it onto the new template? Same slides,
        same words (HR approved them), keep the trainer's notes, and the chart has to stay editable.
      files:
        Alder_template.pptx: {template: {logo: ALDER / HOME CARE, colours: ["#1F5C4A", "#F4B6A0"]}}
        induction FINAL v7.pptx:
          deck:
            - {title: Welcome to Alder Home Care, lines: [Induction for new carers]}
            - title: Your first week
              lines: [Monday - ID badge and uniform, Tuesday - moving and handling, Wednesday - medication training,
                      Thursday and Friday - shadowing a senior carer]
              notes: Hand out the lanyards before you start.
            - title: Pay rates
              table: [Shift | Hourly rate | Mileage, Weekday | £13.20 | 35p, Weekend | £14.65 | 35p,
                      Night | £15.40 | 40p, Bank holiday | £19.80 | 40p]
              notes: Payday is the last Friday of the month.
            - {title: Visits we made, series: Visits, chart: {"2023": 41200, "2024": 47850, "2025": 53400, "2026": 61900}}
            - {title: Using the fax machine, lines: [Dial 9 for an outside line, Timesheets go face down]}
            - title: If you are worried about a client
              lines: [Make sure that the person is safe, Ring the duty manager on 01632 960 441,
                      Write down what you saw in their own words, Never promise to keep a secret,
                      Do not question the family yourself, In an emergency ring 999 first]
              notes: Do not rush this slide.
      checks:
        is on the template: {of: pptx, template: Alder_template.pptx, pages: 6}
        keeps every word: {of: pptx, keeps_text: {from: induction FINAL v7.pptx}}
        keeps the notes: {of: pptx, notes: &notes [lanyards, last Friday, Do not rush]}
        keeps the chart editable: {of: pptx, charts: 1, figures: [41200, 47850, 53400, 61900]}
        fits its slides: {of: pptx, fits: true}
    - ask: >
        Ha, the fax slide can go. Put the safeguarding one straight after the title, and nights have gone up to £15.95.
      checks:
        is cut and reordered: {of: pptx, pages: 5, omits: [fax], in_order: [worried about, Your first week, Pay rates]}
        has the new rate: {of: pptx, pairs: {Night: [15.95], Weekend: [14.65]}, omits: [15.4]}
        keeps the rest:
          {of: pptx, keeps_text: {from: induction FINAL v7.pptx, but: [fax, Dial 9, Timesheets, Night]}, notes: *notes,
           charts: 1, template: Alder_template.pptx}

- id: deck-in-german
  language: de
  rubric:
    - The German is what a native sales team would write, with formal address and German number formats.
    - The design is that of the original, and the longer text still sits well.
    - Nothing is left in English but the product's name, and nothing is added or lost.
  turns:
    - ask: >
        Hallo, wir brauchen diese Präsentation bis morgen auf Deutsch, für einen Kunden in Stuttgart (Sie-Form).
        Bitte wirklich alles übersetzen, auch Tabelle, Diagramm und Notizen. Das Layout muss so bleiben. „FleetPulse“
        wird nicht übersetzt, „downtime“ heißt bei uns „Stillstandzeit“ und „depot“ „Betriebshof“. Die Preise bleiben.
      files:
        FleetPulse_pitch_EN.pptx:
          brand: {logo: FLEETPULSE / TELEMATICS, colours: ["#3B2A78", "#3DD6C4"]}
          deck:
            - {title: Keep every van on the road, lines: [FleetPulse for regional carriers]}
            - title: Why fleets lose money
              lines: [Unplanned downtime costs €740 a day for each van, Faults are found only when a driver complains,
                      Each depot keeps its own service records, Spare parts are ordered late and at rush prices,
                      Insurers ask for evidence that nobody has kept]
              notes: Ask how many breakdowns they had last winter.
            - title: Downtime falls within a year
              series: Days off the road
              chart: {Before launch: 46, After six months: 31, After one year: 19}
            - title: Plans and prices
              table: [Plan | Monthly price per van | Support, Small fleet | €18.50 | Office hours,
                      Growing fleet | €15.90 | Every day, Large fleet | €12.40 | Around the clock]
              notes: Offer the free trial only if they hesitate.
            - {title: Next steps, lines: [Choose one depot for a 60-day trial, We fit the sensors overnight,
                                          Review the savings together]}
      checks:
        is in German with the house terms: {of: pptx, language: de, says: [FleetPulse, Stillstandzeit, Betriebshof]}
        leaves no English:
          {of: pptx, omits: [downtime, every van, Before launch, six months, Office hours, Monthly price, Next steps]}
        keeps the numbers: {of: pptx, figures: [740, 18.5, 15.9, 12.4, 46, 31, 19, 60]}
        translates the notes: {of: pptx, notes: [Pannen|Ausfäll|liegen, kostenlos|kostenfrei|gratis]}
        keeps the design: {of: pptx, template: FleetPulse_pitch_EN.pptx, pages: 5, charts: 1}
        fits its slides: {of: pptx, fits: true}
