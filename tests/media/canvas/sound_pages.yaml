# Pages that a browser draws well, in ways that the engine does not follow.
a coloured table head:
  html: <table><thead><tr><th>Plan<th>Price</thead><tbody><tr><td>Small<td>Five</tbody></table>
  css: thead{background:var(--accent);color:var(--on-accent)}
a layer behind the words:
  html: <section><div><h2>Over a layer</h2><p>More words</p></div></section>
  css: section{position:relative;isolation:isolate;padding:3rem;color:#fff}section::before{content:"";position:absolute;inset:0;z-index:-1;background:#123}
a layer in a wrapper:
  html: <section><div class=w><div class=bg></div></div><h2>Over a far layer</h2></section>
  css: section{position:relative;padding:3rem;color:#fff}.bg{position:absolute;inset:0;background:#123}h2{position:relative}
a fixed bar over the hero:
  html: <header>Over the hero</header><section>Hero words</section>
  css: header{position:fixed;inset:0 0 auto;padding:1rem;color:#fff;z-index:9}section{height:70vh;padding:6rem 1rem;background:#123;color:#fff}
layers stacked in a grid:
  html: <section><div></div><h2>Stacked in a grid</h2></section>
  css: section{display:grid;color:#fff}section>*{grid-area:1/1}div{background:linear-gradient(135deg,#123,#402);height:12rem}h2{place-self:center}
inline plates:
  html: <p>Some <span>new thing</span> and <mark><b>marked</b></mark> <a href="#a">Go <b>now</b></a></p>
  css: p{padding:1rem}span{background:linear-gradient(90deg,#123,#402);color:#fff;padding:.2em}a{background:#123;color:#fff;padding:.5em}
a container query:
  html: <div class=c><div class=r><p>One column</p><p>Two column</p></div></div>
  css: .c{container-type:inline-size;padding:1rem}.r{display:grid;grid-template-columns:400px 400px}@container (max-width:800px){.r{grid-template-columns:1fr}}
a table that becomes cards:
  html: <table><thead><tr><th>Name of the plan<th>Monthly price<th>Seats included<th>Support offered</thead><tbody><tr><td data-label=Plan>Professional<td data-label=Price>Forty<td>Unlimited<td>Round-the-clock</tbody></table>
  css: '@media(max-width:600px){thead{display:none}tr,td,table,tbody{display:block}td::before{content:attr(data-label) ": "}}'
a table that wraps:
  html: <div style="padding:1rem"><table><tr><th>What you get<th>On the small plan<th>On the large plan<tr><td>Help by mail within one working day<td>Only on weekdays and never at night<td>At any hour of any day of the year</table></div>
  css: ''
upright words:
  html: <aside>Since nineteen hundred and four in the town</aside><p>Body</p>
  css: aside{writing-mode:vertical-rl;white-space:nowrap;position:absolute;right:0;width:2rem}
words shown on hover:
  html: <a href="#a"><b>Card</b><span>Shown on hover</span></a>
  css: a{display:block;padding:2rem}span{display:block;opacity:0}a:hover span{opacity:1}
a closed drawer:
  html: <nav>Menu words</nav><p>Body</p>
  css: nav{position:fixed;right:-200px;top:0;width:200px}
outlined type:
  html: <h1>Outlined</h1>
  css: h1{color:transparent;-webkit-text-stroke:2px var(--fg)}
a dial:
  html: <div>75%</div>
  css: div{width:8rem;height:8rem;display:grid;place-items:center;border-radius:50%;background:radial-gradient(closest-side,#fff 80%,transparent 81%),conic-gradient(#123 75%,#ddd 0)}
a badge on a corner:
  html: <article><div><span>Most popular</span></div><h3>Team</h3></article>
  css: article{position:relative;margin:3rem;padding:2rem;background:var(--surface)}span{position:absolute;top:-1em;left:50%;translate:-50%;background:var(--accent);color:var(--on-accent);padding:.3em 1em;white-space:nowrap}
centring by a transform:
  html: <section><h2>Centred with a transform on the page</h2></section>
  css: section{position:relative;height:20rem}h2{position:absolute;left:50%;top:50%;transform:translate(-50%,-50%);width:90%}
a full-bleed band:
  html: <main><section>Full bleed words that go on for a long while, and then go on some more.</section></main>
  css: main{max-width:40rem;margin:auto;padding:1rem}section{width:100vw;margin-left:calc(50% - 50vw);padding:2rem;background:#123;color:#fff}
an inset shadow:
  html: <div>Inset plate</div>
  css: 'div{margin:1rem;padding:1rem;box-shadow:inset 0 0 0 100px #123;color:#fff}'
a colour scheme:
  html: <div>Schemed words</div>
  css: div{padding:1rem;color-scheme:dark;background:light-dark(#fff,#111);color:#eee}
a reveal on scrolling:
  html: <div style="height:120vh"></div><p>Revealed on scroll</p>
  css: p{animation:r linear both;animation-timeline:view()}@keyframes r{from{opacity:0}}
a late entrance:
  html: <p>Enters late</p>
  css: p{margin:1rem;opacity:0;animation:r 1s .5s forwards}@keyframes r{to{opacity:1}}
a drawing behind the words:
  html: <section><svg viewBox="0 0 10 10" preserveAspectRatio="none"><rect class=k width="10" height="10"/></svg><h2>Over a drawing</h2></section>
  css: section{position:relative;padding:3rem;--k:#eef}svg{position:absolute;inset:0;width:100%;height:100%}.k{fill:var(--k)}h2{position:relative}
a long line of code:
  html: <pre><code>a_very_long_line_of_code_that_goes_on(and_on, and_on, and_on, and_on, and_on)</code></pre>
  css: pre{margin:1rem;background:#111;color:#eee;padding:1rem}
gradient type:
  html: <h1>Bright</h1>
  css: h1{margin:1rem;background:linear-gradient(#123,#402);background-clip:text;color:transparent}
a glow:
  html: <section><div></div><p>Over a glow</p></section>
  css: section{position:relative;padding:2rem}div{position:absolute;inset:0;background:var(--fg);filter:blur(200px)}p{position:relative}
a ticker:
  html: <div><p>Fresh every day · Fresh every day · Fresh every day · Fresh every day · Fresh every day · Fresh every day · Fresh every day · Fresh every day · </p></div>
  css: div{overflow:hidden;white-space:nowrap}p{animation:t 9s linear infinite}@keyframes t{to{translate:-50%}}
words for a screen reader:
  html: <a href="#a">Skip</a><p>Seen<span>Unseen</span></p>
  css: a{position:absolute;left:-9999px}span{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap;color:#fff}
a float:
  html: <div></div><p>Words beside a float</p>
  css: div{float:left;width:40%;height:5rem}
