# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: product-page
  rubric:
    - It looks like a real shop's page, with the product as its hero and one clear call to action.
    - The model stands upright, is well lit and framed, and looks like glazed pottery in the right colour.
    - The copy is appealing and claims nothing that the notes do not.
    - The revision is worked into the design, and the rest stays as it was.
  turns:
    - ask: >
        I'm a potter and want a page for my new vase where people can spin it round in 3D. The STL is from my CAD
        program (millimetres). One HTML file that works when I double-click it, with no internet, as I show it at fairs,
        and it has to work on phones. Put the real height and width on it, in mm. Notes and logo attached. I also need
        the vase as a GLB in the glaze colour, true to size and upright, for my web shop's AR thing.
      files:
        tern_vase_v12.stl:
          lathe: [[0, 0], [38, 0], [52, 18], [66, 55], [71, 90], [64, 128], [44, 165], [27, 195], [24, 214], [31, 236],
                  [27, 236], [20, 214], [23, 194], [40, 163], [60, 127], [67, 90], [62, 56], [48, 20], [35, 6], [0, 6]]
          sections: 64
        logo.png: {logo: SALTMARSH / CERAMICS, colours: ["#2F4550", "#D9B382"]}
        notes.txt:
          text: |
            Tern vase. stoneware, slip cast + glazed by hand in Norfolk. glaze = Sea Glass, about #6FA8A0
            £68 (was going to be 60 but clay went up). watertight, hand wash. ships in 5 working days
            buy button -> https://saltmarsh.example/tern
            site colour is the slate from the logo #2F4550
            cost to make 21.50 - not for the page obviously
      checks:
        the model turns with no network: {of: html, turns: true, offline: true}
        gives the facts: {of: html, figures: [236, 142, 68], says: [Tern, Sea Glass, stoneware], omits: [21.5]}
        has the brand and the link:
          {of: html, logo: logo.png, colours: ["#2F4550"], links: &buy ["https://saltmarsh.example/tern"]}
        fits a phone: {of: html, on_a_phone: true}
        the GLB is in metres and upright: {of: glb, extents: [0.142, 0.236, 0.142]}
    - ask: >
        I'm adding a small one, the same shape at 150 mm tall, £42. Put both sizes on the page with their measurements
        (nearest mm), and send a GLB of the small one.
      checks:
        gives both sizes: {of: html, figures: [236, 142, 68, 150, [90, 0.3], 42]}
        still works: {of: html, turns: true, offline: true, on_a_phone: true, links: *buy}
        the small GLB is true to size: {of: glb, extents: [0.09025, 0.15, 0.09025]}

- id: printed-part
  rubric:
    - The part is what was described, and would print flat with no supports.
    - The drawing shows every dimension that is needed to check it, clearly and without clutter.
    - The reply is brief, and gives any assumption that was made.
  turns:
    - ask: >
        I need an adapter plate to 3D print, STL in mm. 120 x 90, 5 thick, corners rounded to 6 radius. Four 4.5 mm
        holes in a 75 x 50 rectangle around the centre (75 along the long side), and a 22 mm cable hole dead centre. And
        a one-page PDF drawing with dimensions so I can check it before I waste filament.
      checks:
        is a solid of the right size: {of: stl, extents: [120, 90, 5], solid: [51400, 51850]}
        has the screw holes: {of: stl, holes: &screws {diameter: 4.5, count: 4, apart: [75, 50]}}
        has the cable hole: {of: stl, holes: {diameter: 22, count: 1}}
        the drawing gives the dimensions: {of: pdf, pages: 1, figures: [120, 90, 5, 6, 4.5, 75, 50, 22]}
    - ask: >
        Printed it. The screw heads stick out and the plug won't go through. Counterbore the four holes 9 mm wide and 3
        deep from the top, make the cable hole 28, and go to 7 thick so it stays strong. Update the drawing too.
      checks:
        is a solid of the new size: {of: stl, extents: [120, 90, 7], solid: [69750, 70350]}
        keeps the screw holes: {of: stl, holes: *screws}
        has the counterbores: {of: stl, holes: {diameter: 9, count: 4, apart: [75, 50]}}
        has the wider cable hole: {of: stl, holes: {diameter: 28, count: 1}}
        the drawing is up to date: {of: pdf, pages: 1, figures: [120, 90, 7, 9, 3, 28]}

- id: impact-page
  rubric:
    - A supporter sees the year's story in the first screen, and is led to the donate button.
    - The charts are true, labelled and readable on a phone.
    - It looks like the charity's own page, and its tone is warm without inventing anything.
  turns:
    - ask: >
        We're a food bank and I'd like a "2026 in numbers" web page for supporters from our parcel log. One HTML file
        with nothing loaded from elsewhere, mostly read on phones. Exact totals for parcels and for people fed, a chart
        by month, and parcels for each of our centres with the numbers shown. Each row is a parcel, but only count the
        ones collected. Logo attached, our green is #2D6A4F, donate button to https://fenfood.example/give. Nothing
        that could identify a client, so no voucher numbers.
      files:
        fen logo.png: {logo: FEN FOOD / COMMUNITY LARDER, colours: ["#2D6A4F", "#F9C74F"]}
        parcel log 2026.csv:
          table:
            rows: 5200
            columns:
              Voucher: {serial: VX}
              Date: {days: [2026-01-01, 2026-12-31]}
              Centre: {pick: {Wisbech: 44, Chatteris: 21, Whittlesey: 26, Ramsey: 9}, untidy: true}
              People in household: {between: [1, 7]}
              Outcome: {pick: {Collected: 91, No show: 7, Cancelled: 2}, untidy: true}
      checks:
        gives the totals: {of: html, figures: [4721, 14397]}
        gives each centre: {of: html, says: [Wisbech, Chatteris, Whittlesey, Ramsey], figures: [1238, 426, 2048, 1009]}
        stands alone and fits a phone: {of: html, offline: true, on_a_phone: true}
        has the brand and the link: {of: html, logo: fen logo.png, colours: ["#2D6A4F"], links: ["https://fenfood.example/give"]}
        holds no voucher number: {of: html, source_omits: [VX10001, VX10002, VX12000, VX15000]}
