# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: trattoria-menu
  language: it
  rubric:
    - It looks like a good restaurant's menu, with clear sections, aligned prices and room to breathe.
    - Allergens are discreet but plain, with a key.
    - Names and prices are tidied into one style, in correct Italian.
    - The revision keeps the design, and the English is what a menu would say.
  turns:
    - ask: >
        Buongiorno, mi serve il menù nuovo da mandare in tipografia: PDF, una facciata A4 verticale con 3 mm di
        abbondanza per lato (quindi 216x303), testi ad almeno 5 mm dal taglio. Logo in alto, il nostro bordeaux
        #6B1F2A, allergeni con legenda, e un QR per i vini: https://daornella.example/vini. I piatti sono nel foglio
        dello chef; quelli finiti non vanno messi.
      files:
        logo ornella.png: {logo: DA ORNELLA / TRATTORIA, colours: ["#6B1F2A", "#E8C872"]}
        piatti primavera.xlsx:
          workbook:
            Foglio1: |
              portata | piatto | prezzo | allergeni | note
              antipasti | Bruschetta al pomodoro | 6.5 | glutine
              primi | TAGLIATELLE AL RAGÙ | 13 | glutine, uova, sedano
              Antipasti | carciofi alla romana | 9,50
              dolci | Tiramisù | € 7 | uova, latte, glutine
              secondi | Baccalà in umido | 18.5 | pesce
              primi | Risotto agli asparagi | 14,5 | latte
              secondi | Coniglio alle olive | 17 | | FINITO non mettere
              primi | gnocchi al pesto | 12 | glutine, latte, frutta a guscio
              Secondi | Tagliata di manzo | 22
              antipasti | Burrata e alici | 11 | latte, pesce
              dolci | Panna cotta | 6 | latte
              | coperto | 2.5
      checks:
        is ready for the printer: {of: pdf, pages: 1, paper: [216, 303], fits: 8}
        gives each dish its price:
          of: pdf
          pairs: &prices {Bruschetta: [6.5], Carciofi: [9.5], Burrata: [11], Tagliatelle: [13], Risotto: [14.5], Gnocchi: [12],
                          Baccalà: [18.5], Tagliata: [22], Tiramisù: [7], Panna cotta: [6], Coperto: [2.5]}
        has its courses and allergens:
          {of: pdf, says: [antipasti, primi, secondi, dolci, glutine, sedano, frutta a guscio], omits: [Coniglio, FINITO]}
        has the brand: {of: pdf, logo: logo ornella.png, colours: ["#6B1F2A"]}
        has a code that scans: {of: pdf, qr: &wines "https://daornella.example/vini"}
    - ask: >
        Bello! La tagliata va a 24. E per i turisti aggiungi la traduzione inglese in piccolo sotto ogni piatto, ma deve
        restare tutto in una facciata.
      checks:
        has the new price and the old ones: {of: pdf, pairs: {<<: *prices, Tagliata: [24]}, omits: [22]}
        has the English: {of: pdf, says: [tomato, artichoke, anchov, asparagus, cod, beef|steak]}
        is still ready for the printer: {of: pdf, pages: 1, paper: [216, 303], fits: 8, qr: *wines, logo: logo ornella.png}

- id: course-certificates
  rubric:
    - A learner would be glad to frame it.
    - Every name is set well, the longest included, with proper capitals and accents.
    - The pages are alike, with room to sign, and the reply says who was left out.
  turns:
    - ask: >
        Certificates please for everyone who passed Saturday's Emergency First Aid course (12 June 2027, pass mark is
        70). One PDF, A4 landscape, one each, in surname order. Name, course, date, their certificate number, our
        logo, and a line for the trainer, Gwen Pritchard, to sign. No marks on them! If someone resat, the resit
        counts. People typed their own names so tidy the capitals.
      files:
        logo.png: {logo: LIFELINE / TRAINING, colours: ["#12473F", "#FF8A5B"]}
        results.xlsx:
          workbook:
            Results: |
              First name | Surname | Mark | Resit | Cert no
              Łukasz | Wiśniewski | 88 | | FA-2701
              amara | okonkwo | 91 | | FA-2702
              Tom | Beddoes | 64 | | FA-2703
              Siobhán | O'Callaghan | 70 | | FA-2704
              MARÍA JOSÉ | FERNÁNDEZ-VILLAVERDE Y ECHEVERRÍA | 83 | | FA-2705
              Thị Hương | Nguyễn | 58 | 79 | FA-2706
              Keith | Drummond | absent | | FA-2707
              Zoë | Adeyemi | 95% | | FA-2708
              Harriet | Stokes | 61 | 69 | FA-2709
              Çağla | Yıldız | 77 | | FA-2710
      checks:
        has a page for each who passed: {of: pdf, pages: 7, paper: [297, 210], omits: [Beddoes, Drummond, Stokes]}
        gives each their own number:
          of: pdf
          one_a_page: {Adeyemi: [FA-2708], Villaverde: [FA-2705], Nguyễn: [FA-2706], Callaghan: [FA-2704], Okonkwo: [FA-2702],
                       Wiśniewski: [FA-2701], Çağla: [FA-2710]}
        spells the names: {of: pdf, spells: [Łukasz Wiśniewski, Thị Hương Nguyễn, Siobhán, Zoë Adeyemi, Çağla, Echeverría]}
        is in surname order: {of: pdf, in_order: [Adeyemi, Villaverde, Nguyễn, Callaghan, Okonkwo, Wiśniewski, Çağla]}
        has the details and no marks:
          {of: pdf, says: [Emergency First Aid, 12 June 2027|12th June 2027|June 12 2027, Gwen Pritchard], omits: [88, 91, 95]}
        fits and has the logo: {of: pdf, fits: true, logo: {file: logo.png, where: all}}

- id: festival-programme
  rubric:
    - The cover is inviting, and the inside can be scanned by time at a glance.
    - Type, spacing and colour are consistent, with no page crowded or nearly empty.
    - The revision is worked in cleanly, and the reply says how to print it.
  turns:
    - ask: >
        We need the programme for the Skerry Stargazing Festival, 17 April 2027: a four-page A5 PDF. Cover with the
        photo and logo, the timetable in time order on the inside pages with venues, and the practical bits on the back.
        Our navy is #14213D. The spreadsheet is in the order that people got back to me, sorry. It's going on the
        office printer so keep text 8 mm from the edges.
      files:
        skerry.png: {logo: SKERRY / DARK SKY ISLAND, colours: ["#14213D", "#FCA311"]}
        deep field.jpg: {photo: hubble_deep_field}
        events.csv:
          text: |
            start,event,who,where,status
            7.30pm,Galaxies for Beginners,Dr Ailsa Munro,Village Hall,ok
            14:00,Build a Bottle Rocket,Ranger Ewan,School Field,ok
            9:45 pm,Telescope Hour,Island Astronomers,North Beach,ok
            11am,Safe Sun Watching,Priya Raman,Harbour Green,ok
            16:15,Navigating by Starlight,Capt. Isbister,Lifeboat Shed,ok
            3pm,Meteorite Handling,Museum team,Library,CANCELLED
            12:30,Planet Picnic,everyone,Manse Garden,ok
            18:00,Northern Lights on Your Phone,Joss Tulloch,Library,ok
        back page.txt:
          text: |
            tickets £12 adults, under 16s free. last ferry back is 23:40 - dont miss it
            red torches only after dark please. wrap up warm. if cloudy, evening things move indoors
            questions 01632 960 772. thanks to Northlink Bakery + the Community Council
      checks:
        is four A5 pages that fit: {of: pdf, pages: 4, paper: [148, 210], fits: 8}
        is in time order:
          {of: pdf, in_order: [Safe Sun, Planet Picnic, Bottle Rocket, Navigating by, Northern Lights, Galaxies for,
                               Telescope Hour], omits: [Meteorite]}
        has the venues and the practical bits:
          {of: pdf, says: [Harbour Green, Manse Garden, Lifeboat Shed, North Beach, "23:40|11:40", 01632 960 772, red torch],
           figures: [12]}
        has its cover: {of: pdf, photo: deep field.jpg, logo: {file: skerry.png, where: first}, colours: ["#14213D"]}
    - ask: >
        The meteorites are back on, but at 5pm, same place. And could I also have it laid out two-up on A4, so that I can
        print double-sided and fold it?
      checks:
        has the event in its place: {of: pdf, pages: 4, in_order: [Navigating by, Meteorite, Northern Lights], fits: 8}
        is imposed on two A4 sides:
          {of: pdf, pages: 2, paper: [297, 210], in_order: [01632 960 772, Planet Picnic], says: [Meteorite]}
