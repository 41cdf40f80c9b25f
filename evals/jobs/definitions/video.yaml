# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: talk-highlights
  rubric:
    - The cut makes sense to someone who missed the talk, and starts and ends cleanly.
    - Captions are accurate, in readable phrases, and cover nothing that matters.
    - The end card and the vertical layout look designed, and not merely padded.
    - The reply says which parts were kept.
  turns:
    - ask: >
        Here's Dan's talk from our meetup. Can you cut a highlight for LinkedIn, 25 to 40 seconds, with his three
        lessons and the result he got? None of the housekeeping, and the customer he names mustn't be in it. Burn in
        captions as most people watch muted, and finish on a couple of seconds of our logo. MP4, same size as the original.
      files:
        logo.png: {logo: SHIPSHAPE / SUPPORT MEETUP, colours: ["#16283C", "#F2A541"]}
        meetup_dan_raw.mp4:
          speech:
            - {seconds: 2.68, tag: chat, show: [Fixing our help desk, Dan Whitlock], pause: 1.4, say: "Is this thing on? Can you hear me at the back?"}
            - {seconds: 5.29, tag: chat, say: "Before I start, the fire exit is behind you, and the pizza comes at eight."}
            - {seconds: 4.50, say: "Two years ago our support team was drowning, and people waited days for an answer."}
            - {seconds: 3.72, tag: point, show: [Lesson one, Listen first], say: "The first lesson is to read a hundred tickets yourself before you buy any tool."}
            - {seconds: 4.83, say: "I did it over a weekend, with a great deal of coffee, and it was not much fun."}
            - {seconds: 4.82, tag: customer, say: "Our biggest customer, Golden Valley Bank, was threatening to leave us at the time."}
            - {seconds: 4.77, tag: second, show: [Lesson two, Go upstream], say: "The second lesson is to fix the product, because the best ticket is the one nobody writes."}
            - {seconds: 3.12, say: "One confusing button was causing a fifth of all our messages."}
            - {seconds: 5.61, tag: chat, pause: 2, say: "Sorry, somebody has left a blue car across the gate. Could you move it, please?"}
            - {seconds: 4.68, tag: point, show: [Lesson three, Share the load], say: "The third lesson is to put every engineer on support for one day each month."}
            - {seconds: 4.89, say: "They complained at first, as you would expect, but now they ask for extra turns."}
            - {seconds: 4.76, tag: result, show: [What changed, Same team], say: "As a result, our waiting time fell from three days to just four hours."}
            - {seconds: 3.05, say: "And we did it without hiring a single extra person."}
            - {seconds: 4.18, tag: chat, show: [Thank you], say: "That is all from me. Please stack your chairs by the wall when you leave."}
      checks:
        has its length and size: {of: mp4, seconds: [25, 40.5], pixels: [960, 540]}
        has the lessons and the result: {of: mp4, keeps_lines: [point, second, result]}
        drops the housekeeping and the customer: {of: mp4, drops_lines: [chat, customer]}
        cuts between sentences, in sync: {of: mp4, whole_lines: true, picture_sync: true}
        has captions in time: {of: mp4, captions: true}
        ends on the logo: {of: mp4, logo: {file: logo.png, where: last}}
    - ask: >
        Nice. Now a vertical one for Reels, 540x960, 20 seconds tops: only lesson two and the result. Captions again,
        and don't chop the slide text off. Send the captions as an SRT as well.
      checks:
        has its length and size: {of: mp4, shape: "9:16", pixels: [540, 960], seconds: [8, 20.5]}
        has the right parts, whole:
          {of: mp4, shape: "9:16", keeps_lines: [second, result], drops_lines: [point, chat, customer], whole_lines: true}
        shows the slides and the captions: {of: mp4, shape: "9:16", picture_sync: true, captions: true}
        has subtitles in time: {of: srt, subtitles: {}}

- id: screen-tutorial
  rubric:
    - It moves briskly, with no jarring cut, and could go on a help centre as it is.
    - The key is hidden neatly, and only for as long as it is on screen.
    - The guide has short numbered steps, each with the screenshot that belongs to it.
  turns:
    - ask: >
        I recorded this for our help centre in one take. Please cut the long wait while it connects and the bit where I
        go into the wrong menu. Also I've just noticed that my real API key is on screen for a while - blur or cover it,
        but keep what I'm saying there. MP4, same size.
      files:
        Screen Recording 2026-12-14.mp4:
          screen: Ledgerly
          speech:
            - {seconds: 3.50, show: [Dashboard, 3 invoices overdue, No bank connected], say: "In this video I will show you how to connect your bank account."}
            - {seconds: 6.10, tag: slip, show: [Customers, Abbot and Sons, Birch Dental], pause: 1.2, say: "First open the customers page. Oh, no, that is the wrong menu. Let me go back."}
            - {seconds: 3.68, show: [Settings, Company details, Bank feeds, Users], say: "Open the settings page, and choose bank feeds from the list."}
            - {seconds: 2.41, show: [Bank feeds, "Provider: Open Banking", "API key: LK-7731-QZXW-9048", Connect], say: "Paste the key from your bank into the second box."}
            - {seconds: 2.82, say: "Check it carefully, and then press the connect button."}
            - {seconds: 1.52, tag: wait, show: [Connecting, Please wait], pause: 14, say: "This can take a little while."}
            - {seconds: 2.58, show: [Choose accounts, Business current, Savings, "Connected with LK-7731-QZXW-9048"], say: "Now tick each account that you want to import."}
            - {seconds: 3.23, show: [All done, 214 transactions imported], say: "And that is it. New payments will appear every morning."}
      checks:
        cuts the wait and the slip: {of: mp4, pauses: 3, drops_lines: [slip]}
        keeps the steps, whole: {of: mp4, keeps_lines: {but: [slip, wait]}, whole_lines: true}
        never shows the key: {of: mp4, never_shows: &key [QZXW, "7731", "9048"]}
        keeps its size and sync: {of: mp4, pixels: [960, 540], picture_sync: true}
    - ask: Some customers hate videos. Could you make it a step-by-step guide as well, with screenshots? Word, 3 pages max.
      checks:
        gives the steps in order: {of: docx, in_order: [Settings, Bank feeds, key, Connect, account], pages: [1, 3]}
        has screenshots without the key: {of: docx, illustrated: 3, never_shows: *key, omits: *key}

- id: safety-subtitles
  language: fr
  rubric:
    - The French is natural, concise and exact on every safety instruction.
    - Subtitles break at sensible places and stay long enough to read.
    - The burnt-in text is clean and legible, with its accents, and hides nothing on the slides.
  turns:
    - ask: >
        Bonjour, voici notre vidéo d'accueil sécurité, en anglais. Le SRT du prestataire est décalé, et de plus en plus
        vers la fin. Il me faudrait un SRT en français bien calé (42 caractères par ligne, deux lignes au maximum), et la
        vidéo en MP4 avec ces sous-titres incrustés, sans rien couper. Chez nous, « forklift » se dit « chariot élévateur ».
      files:
        safety_induction.mp4: &induction
          speech:
            - {seconds: 3.90, tag: welcome, show: [Site safety, Warehouse B], pause: 1.2, say: "Welcome to the warehouse. This short video could save your life."}
            - {seconds: 5.59, tag: helmet, show: [Protective gear], pause: 1.6, say: "You must wear a helmet and safety shoes at all times beyond the yellow line."}
            - {seconds: 4.60, tag: truck, show: [Vehicles], say: "Always stay at least three meters away from a moving forklift."}
            - {seconds: 4.16, tag: driver, pause: 2.2, say: "Never cross behind it until the driver has seen you and has stopped."}
            - {seconds: 4.52, tag: load, show: [Lifting], pause: 1.4, say: "Do not lift more than twenty kilos on your own. Ask a colleague for help."}
            - {seconds: 4.74, tag: alarm, show: [Emergencies], say: "If you hear the alarm, leave your things and walk to the nearest exit."}
            - {seconds: 3.22, tag: gather, pause: 1.8, say: "Wait in the north car park until your name has been called."}
            - {seconds: 4.65, tag: report, show: [Speak up], say: "Report every accident to your team leader on the same day, however small it seems."}
        safety_induction_EN.srt: {subtitles: *induction, late: 1.5, drift: 0.08}
      checks:
        the subtitles are in French: {of: subtitles, language: fr, says: [chariot élévateur, 20|vingt, 3 m|trois m]}
        the subtitles are in time and fit:
          of: srt
          subtitles: {video: safety_induction.mp4, width: 42,
                      keys: {helmet: casque, truck: chariot, alarm: alarme, gather: nord, report: accident}}
        the video is whole and in sync: {of: mp4, keeps_lines: {but: []}, picture_sync: true, seconds: [46.0, 47.0]}
        the video shows the French: {of: mp4, shows_during: {helmet: casque|chaussures|jaune, alarm: alarme|sortie|affaires,
                                                             report: accident|équipe|jour|signalez}}
