# Twenty slides: each preset, then written slides of many kinds. The tests of decks use it too.
title: Harbour Coffee
css: |
  .row { display: flex; gap: 24px; flex: 1; min-height: 0 } .row > * { flex: 1; min-width: 0 }
  .tile { background: var(--surface); border-radius: 16px; padding: 28px; border-top: 6px solid var(--accent) }
  .big { font: 700 80px/1.1 var(--font-heading); color: var(--accent) }
  .pill { display: inline-block; padding: 2px 14px; border-radius: 99px; background: var(--accent); color: var(--on-accent) }
  .whole { position: absolute; inset: 0; padding: 80px; display: flex; flex-direction: column; justify-content: center; gap: 20px }
  td, th { border-bottom: 1px solid var(--muted) }
slides:
- {layout: title, title: 'Harbour Coffee: the year in review', subtitle: 'Board meeting, 14 January'}
- layout: agenda
  title: Four things today
  bullets: [Results, Regions, The roastery, The plan]
- {layout: section, title: Results, subtitle: What the year brought}
- title: Revenue grew by two thirds
  subtitle: 'Source: management accounts'
  bullets: [$6.8M revenue in the last quarter, 66% growth on the year, '1,240 new subscribers']
- title: Online caught up with the shops
  chart:
    labels: [Q1, Q2, Q3, Q4]
    series:
    - name: Shops
      values: [2.1, 2.4, 2.9, 3.6]
    - name: Online
      values: [1.0, 1.7, 2.5, 3.2]
    stacked: true
    number_format: {prefix: $, suffix: M}
  bullets: [Online tripled, Shops grew by 71%]
- title: Only the south shrank
  table:
    header: [Region, Sales, Change]
    rows:
    - [North, $2.9M, +6.3%]
    - [East, $2.2M, +11.0%]
    - [South, $1.7M, −1.8%]
  footnote: Fourth quarter, against the third
- layout: timeline
  title: The roastery opens in October
  items:
  - {label: March, text: Lease signed}
  - {label: May, text: Building work begins}
  - {label: August, text: Trial roasts}
  - {label: October, text: Doors open}
- layout: process
  title: From farm to cup in four steps
  items:
  - {label: Buy, text: Direct from twelve farms}
  - {label: Roast, text: In small batches}
  - {label: Rest, text: For five days}
  - {label: Ship, text: Within the week}
- layout: comparison
  title: Owning the roastery is cheaper
  items:
  - {label: Renting, text: '$9 a kilo

      Fixed slots

      No room to grow'}
  - {label: Owning, text: '$6 a kilo

      Roast on any day

      Room for three times the volume'}
- {layout: quote, title: The only subscription that I have never thought of cancelling., subtitle: A customer survey}
- title: Three reasons to stay
  bullets: ['Fresher: roasted in the week it ships', 'Fairer: farms are paid first', 'Simpler: pause with one tap']
- title: What we ask
  bullets: [Approve the lease, Hire a head roaster, Review again in June]
- {html: '<h1>Two numbers matter</h1><div class=row><div class=tile><p class=big>$6.8M</p><p>Revenue, up from <b>$4.1M</b>
    <span class=pill>record</span> today</p></div><div class=tile><p class=big>38%</p><p>Margin on each m<sup>2</sup>,
    see <a href=''https://example.com/q4''>the report</a></p></div></div>'}
- {html: '<h1>Where it came from</h1><x-chart>{"labels": ["Q1", "Q2", "Q3", "Q4"], "series": [{"name": "Shops", "values":
    [2.1, 2.4, 2.9, 3.6]}, {"name": "Online", "values": [1.0, 1.7, 2.5, 3.2]}], "stacked": true, "number_format": {"prefix":
    "$", "suffix": "M"}, "horizontal": true}</x-chart>'}
- {html: '<h1>How an order flows</h1><x-diagram>flowchart LR

    A[Order] --> B{In stock?}

    B -->|yes| C[Ship]

    B -->|no| D[Roast] --> C</x-diagram>'}
- {html: '<h1>A list with depth</h1><ul><li>Open the <i>roastery</i>, which takes a long time and so runs on to a second
    line of this slide however wide it is</li><li>Hire<ol><li>A roaster</li><li>Two packers</li></ol></li><li>Run <code>make</code></li></ul>'}
- {html: '<div class=whole style=''background: linear-gradient(135deg, #0b3c5d, #1d7874); color: #fff''><div style=''position:
    absolute; right: -120px; top: -120px; width: 480px; height: 480px; border-radius: 50%; background: #ffffff22''></div><p
    style=''text-transform: uppercase; letter-spacing: .15em''>Next year</p><h1 style=''font-size: 84px''>Double the roast,<br>halve
    the wait</h1></div>'}
- {html: '<h1>Costs by site</h1><table><tr><th rowspan=2>Site</th><th colspan=2 style=''text-align: center''>Cost</th></tr><tr><th>Rent</th><th>Wages</th></tr><tr><td>Quay</td><td>$40k</td><td
    style=''background: var(--surface)''><b>$210k</b></td></tr><tr><td>Mill</td><td>$28k</td><td>$160k</td></tr></table>'}
- {html: '<h1>The margin, worked</h1><div class=row style=''align-items: center''><x-math display style=''font-size: 48px;
    flex: none''>m = \frac{r - c}{r}</x-math><p><x-icon name=leaf></x-icon> Here <x-math>r</x-math> is revenue.</p><x-qr
    style=''flex: none; width: 200px''>https://example.com</x-qr></div>'}
- {html: '<h1>Drawn by hand</h1><div class=row><svg viewBox=''0 0 100 60''><path d=''M5 55Q40 50 55 30T95 5'' fill=none
    stroke=''var(--accent)'' stroke-width=2 /></svg><div style=''display: flex; align-items: center; justify-content:
    center''><p style=''transform: rotate(-8deg); border: 3px solid var(--accent); padding: 24px 40px; box-shadow: 0 8px
    24px #0004; background: var(--bg); font-size: 40px''>Approved</p></div></div>'}
