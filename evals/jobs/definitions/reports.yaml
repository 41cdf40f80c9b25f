# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: survey-report
  rubric:
    - The summary gives a trustee the findings and what to do about them in a minute's reading.
    - Charts and tables are clear, labelled and captioned, and each makes a point in the text.
    - It reads and looks like a finished report, with real headings and no filler.
    - It states the base and what was excluded, and claims no more than the data shows.
  turns:
    - ask: >
        Can you write up our member survey for the trustees? Word, about four pages, with our logo and page numbers.
        Summary first, then the share who are satisfied (that's a 4 or 5, out of those who answered the question)
        overall and for each centre, and what people most want improved, with a couple of charts. Percentages to one
        decimal. Leave out the staff test responses, and some people hit submit twice (same response ID).
      files:
        logo.png: {logo: RIVERSIDE / LEISURE TRUST, colours: ["#0F5E7A", "#9BD65B"]}
        survey_responses.csv:
          table:
            rows: 1400
            repeats: 45
            columns:
              Response ID: {serial: R}
              Submitted: {days: [2026-10-05, 2026-11-01]}
              Source: {pick: {Email: 60, Poster QR: 35, Staff test: 5}}
              Which centre do you use most?: {pick: {Millbrook: 45, Castle Lane: 35, Oakfield: 20}, untidy: true}
              Age: {pick: {Under 25: 15, 25 to 44: 35, 45 to 64: 30, 65 and over: 20}}
              Overall satisfaction (1-5): {pick: {"5": 27, "4": 36, "3": 16, "2": 9, "1": 5, "": 5, n/a: 2}}
              One thing to improve: {pick: {Changing rooms: 34, Booking app: 25, Opening hours: 17, Parking: 14, Prices: 10}}
      checks:
        gives the overall share: {of: docx, figures: [[66.72, 0.051]]}
        gives each centre: {of: docx, says: [Millbrook, Castle Lane, Oakfield], figures: &centres [[68.193, 0.051], [64.583, 0.051], [69.2, 0.051]]}
        names the first wish: {of: docx, says: [Changing rooms]}
        has charts and page numbers: {of: docx, illustrated: 2, page_numbers: true}
        has the logo and the length: {of: docx, logo: logo.png, pages: [3, 6]}
    - ask: >
        The chair asks whether older members feel differently. Add a short section with a table of satisfaction by
        age band before the recommendations or conclusion, and send a PDF too.
      checks:
        gives each age band: {of: docx, figures: &ages [[67.536, 0.051], [65.553, 0.051], [69.565, 0.051], [64.0, 0.051]]}
        keeps the earlier findings: {of: docx, figures: *centres, illustrated: 2, page_numbers: true}
        comes as a PDF: {of: pdf, figures: *ages, fits: true, logo: logo.png}

- id: grant-form
  language: fr
  rubric:
    - The form looks properly filled in when opened, with every value whole and in its box.
    - Nothing is invented, and the reply says in French what is still to be supplied and signed.
    - The covering letter is correct, formal French, laid out as such a letter is.
  turns:
    - ask: >
        Bonjour, pouvez-vous remplir ce formulaire de subvention à partir de nos échanges de mails ? Il doit rester
        modifiable. S'il manque une information, laissez vide et dites-le-moi. Je signerai moi-même.
      files:
        demande_subvention_2027.pdf:
          form: |
            # Ville de Saint-Aubrac : demande de subvention 2027
            À retourner au service de la vie associative avant le 31 janvier 2027.
          fields: {Text1: Nom de l'association, Text2: Numéro SIRET, Text3: Adresse du siège, Text4: Président ou présidente,
                   Text7: Nombre d'adhérents, Text5: Intitulé du projet, Text6: Coût total du projet (€),
                   Text9: Montant demandé à la Ville (€), Check1: Première demande, Check2: Renouvellement,
                   Check3: L'association emploie des salariés, Text8: IBAN, Text10: Signature}
        mails.txt:
          text: |
            De : Hélène Béraud (présidente) - 12 décembre
            Attention, on a déménagé : le siège est au 8 impasse des Tilleuls, 12470 Saint-Aubrac. Et avec les
            inscriptions de novembre on est 143. Pour la sono, le devis définitif est de 1 380 €.
            On demande à la Ville 40 % du total, comme l'an dernier où ils avaient dit oui.

            > De : Maël Corre (trésorier) - 28 novembre
            > Projet « Chœurs en fête » : chef invité 2 400 €, location de la salle 950 €, sono environ 1 200 €,
            > affiches 320 €. Les Voix du Causse, SIRET 812 345 678 00019, 21 rue Haute. 131 adhérents, tous
            > bénévoles, aucun salarié. Je cherche le RIB de la nouvelle banque.
      checks:
        gives the latest details:
          {of: pdf, fields: {Text1: Voix du Causse, Text2: 812 345 678 00019, Text3: 8 impasse des Tilleuls,
                             Text4: Béraud, Text7: "143", Text5: en fête}}
        works out the sums: {of: pdf, fields: {Text6: 5 050, Text9: 2 020}}
        ticks the right box: {of: pdf, fields: {Check1: false, Check2: true, Check3: false}}
        invents nothing and says so: {of: pdf, fields: {Text8: false, Text10: false}, pages: 1}
        asks for the bank details: {of: reply, says: [IBAN|RIB], language: fr}
    - ask: >
        Voici l'IBAN : FR76 0000 1111 2222 3333 4444 555. La salle passe à 1 100 €, donc refaites les calculs. Il me
        faut aussi une lettre d'accompagnement au maire, une page, en Word.
      checks:
        updates the form:
          {of: pdf, fields: {Text6: 5 200, Text9: 2 080, Text8: FR76 0000 1111 2222 3333 4444 555, Text7: "143",
                             Check2: true, Text10: false}}
        the letter agrees with it: {of: docx, figures: [2080], omits: [2020], says: [Voix du Causse, Béraud, en fête]}
        the letter is one page of French: {of: docx, pages: 1, language: fr}

- id: meeting-minutes
  rubric:
    - They read as minutes, with decisions and actions easy to find, and not as a transcript.
    - Corrections made during the meeting are followed, and nothing is invented.
    - The layout is sober and consistent, and fit to circulate as it is.
  turns:
    - ask: >
        Please do the minutes from this recording, in Word, two pages at most, following the agenda. I need the
        decisions with the amounts, and a table of actions with who and by when. Respect anything they say is off the
        record.
      files:
        agenda.txt:
          text: |
            Larch Court Residents' Committee, 12 January 2027
            Present: Martin Cole (chair), Susan Reid (treasurer), Peter Lang. Apologies: Helen Marsh
            1 Roof  2 Service charge  3 Bicycle store  4 Next meeting
        committee 12 jan.m4a:
          hiss: -50
          speech:
            - {seconds: 5.33, say: "Right, let us start with the roof. Susan, you have the quotes."}
            - {seconds: 6.33, voice: ljspeech, say: "We have two. The local firm wants eight thousand dollars, and the national one wants eleven thousand."}
            - {seconds: 4.84, say: "Sorry, I misread that. The local firm is eight thousand four hundred."}
            - {seconds: 6.72, voice: john, say: "Then we go with the local firm. All agreed. Peter will sign the contract by the twentieth of January."}
            - {seconds: 5.14, say: "Off the record, I hear that the caretaker is getting a divorce, so be kind to him."}
            - {seconds: 4.29, voice: ljspeech, say: "On the service charge, I propose a rise of six percent from April."}
            - {seconds: 2.42, voice: john, say: "That is too much. Could we manage with four?"}
            - {seconds: 5.50, voice: ljspeech, say: "We could. Four percent, then. I will write to all the owners by the fifth of February."}
            - {seconds: 5.82, voice: john, say: "Agreed. We can not decide on the bicycle store today, so that is put off until next time."}
            - {seconds: 6.56, say: "Peter can measure the yard. No, wait, he is away. Helen will measure the yard by the first of March."}
            - {seconds: 3.86, say: "We meet again on the ninth of March. Thank you, everyone."}
      checks:
        records the decisions: {of: docx, figures: [8400], says: [4%|4 per|four per, 9 Mar|9th Mar|March 9]}
        gives each action its owner and date:
          of: docx
          pairs:
            contract: [Peter|Lang, 20 Jan|20th Jan|January 20|Jan 20|20/01|01-20]
            owners|leaseholders|write to: [Susan|Reid, 5 Feb|5th Feb|February 5|Feb 5|5/02|05/02|02-05]
            yard: [Helen|Marsh, 1 Mar|1st Mar|March 1|Mar 1|1/03|01/03|03-01]
        leaves out the gossip: {of: docx, omits: [divorce, caretaker]}
        follows the agenda in two pages: {of: docx, in_order: [Martin Cole, Roof, Service charge, Bicycle], pages: [1, 2]}
