"""A deck with every preset, written slides of many kinds, and a company's template."""

import copy
import json

import pptx
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Emu, Pt

from tests.support.templates import logo

SALES = {
    "labels": ["Q1", "Q2", "Q3", "Q4"],
    "series": [{"name": "Shops", "values": [2.1, 2.4, 2.9, 3.6]}, {"name": "Online", "values": [1.0, 1.7, 2.5, 3.2]}],
    "stacked": True,
    "number_format": {"prefix": "$", "suffix": "M"},
}


def items(*pairs):
    return [{"label": label, "text": text} for label, text in pairs]


TYPED = [
    {"layout": "title", "title": "Harbour Coffee: the year in review", "subtitle": "Board meeting, 14 January"},
    {"layout": "agenda", "title": "Four things today", "bullets": ["Results", "Regions", "The roastery", "The plan"]},
    {"layout": "section", "title": "Results", "subtitle": "What the year brought"},
    {
        "title": "Revenue grew by two thirds",
        "subtitle": "Source: management accounts",
        "bullets": ["$6.8M revenue in the last quarter", "66% growth on the year", "1,240 new subscribers"],
    },
    {"title": "Online caught up with the shops", "chart": SALES, "bullets": ["Online tripled", "Shops grew by 71%"]},
    {
        "title": "Only the south shrank",
        "table": {
            "header": ["Region", "Sales", "Change"],
            "rows": [["North", "$2.9M", "+6.3%"], ["East", "$2.2M", "+11.0%"], ["South", "$1.7M", "−1.8%"]],
        },
        "footnote": "Fourth quarter, against the third",
    },
    {
        "layout": "timeline",
        "title": "The roastery opens in October",
        "items": items(("March", "Lease signed"), ("May", "Building work begins"), ("August", "Trial roasts"), ("October", "Doors open")),
    },
    {
        "layout": "process",
        "title": "From farm to cup in four steps",
        "items": items(("Buy", "Direct from twelve farms"), ("Roast", "In small batches"), ("Rest", "For five days"), ("Ship", "Within the week")),
    },
    {
        "layout": "comparison",
        "title": "Owning the roastery is cheaper",
        "items": items(("Renting", "$9 a kilo\nFixed slots\nNo room to grow"), ("Owning", "$6 a kilo\nRoast on any day\nRoom for three times the volume")),
    },
    {"layout": "quote", "title": "The only subscription that I have never thought of cancelling.", "subtitle": "A customer survey"},
    {"title": "Three reasons to stay", "bullets": ["Fresher: roasted in the week it ships", "Fairer: farms are paid first", "Simpler: pause with one tap"]},
    {"title": "What we ask", "bullets": ["Approve the lease", "Hire a head roaster", "Review again in June"]},
]  # fmt: skip
CSS = """
.row { display: flex; gap: 24px; flex: 1; min-height: 0 } .row > * { flex: 1; min-width: 0 }
.tile { background: var(--surface); border-radius: 16px; padding: 28px; border-top: 6px solid var(--accent) }
.big { font: 700 80px/1.1 var(--font-heading); color: var(--accent) }
.pill { display: inline-block; padding: 2px 14px; border-radius: 99px; background: var(--accent); color: var(--on-accent) }
.whole { position: absolute; inset: 0; padding: 80px; display: flex; flex-direction: column; justify-content: center; gap: 20px }
td, th { border-bottom: 1px solid var(--muted) }
"""
WRITTEN = [
    "<h1>Two numbers matter</h1><div class=row><div class=tile><p class=big>$6.8M</p><p>Revenue, up from <b>$4.1M</b>"
    " <span class=pill>record</span> today</p></div><div class=tile><p class=big>38%</p><p>Margin on each m<sup>2</sup>,"
    " see <a href='https://example.com/q4'>the report</a></p></div></div>",
    f"<h1>Where it came from</h1><x-chart>{json.dumps(SALES | {'horizontal': True})}</x-chart>",
    "<h1>How an order flows</h1><x-diagram>flowchart LR\nA[Order] --> B{In stock?}\nB -->|yes| C[Ship]\nB -->|no| D[Roast] --> C</x-diagram>",
    "<h1>A list with depth</h1><ul><li>Open the <i>roastery</i>, which takes a long time and so runs on to a second line "
    "of this slide however wide it is</li><li>Hire<ol><li>A roaster</li><li>Two packers</li></ol></li><li>Run <code>make"
    "</code></li></ul>",
    "<div class=whole style='background: linear-gradient(135deg, #0b3c5d, #1d7874); color: #fff'><div style='position: "
    "absolute; right: -120px; top: -120px; width: 480px; height: 480px; border-radius: 50%; background: #ffffff22'></div>"
    "<p style='text-transform: uppercase; letter-spacing: .15em'>Next year</p><h1 style='font-size: 84px'>Double the "
    "roast,<br>halve the wait</h1></div>",
    "<h1>Costs by site</h1><table><tr><th rowspan=2>Site</th><th colspan=2 style='text-align: center'>Cost</th></tr><tr><th>"
    "Rent</th><th>Wages</th></tr><tr><td>Quay</td><td>$40k</td><td style='background: var(--surface)'><b>$210k</b></td></tr>"
    "<tr><td>Mill</td><td>$28k</td><td>$160k</td></tr></table>",
    "<h1>The margin, worked</h1><div class=row style='align-items: center'><x-math display style='font-size: 48px; flex: "
    "none'>m = \\frac{r - c}{r}</x-math><p><x-icon name=leaf></x-icon> Here <x-math>r</x-math> is revenue.</p><x-qr style="
    "'flex: none; width: 200px'>https://example.com</x-qr></div>",
    "<h1>Drawn by hand</h1><div class=row><svg viewBox='0 0 100 60'><path d='M5 55Q40 50 55 30T95 5' fill=none stroke="
    "'var(--accent)' stroke-width=2 /></svg><div style='display: flex; align-items: center; justify-content: center'><p style="
    "'transform: rotate(-8deg); border: 3px solid var(--accent); padding: 24px 40px; box-shadow: 0 8px 24px #0004; "
    "background: var(--bg); font-size: 40px'>Approved</p></div></div>",
]  # fmt: skip
VARIED = {"title": "Harbour Coffee", "css": CSS, "slides": [*TYPED, *({"html": html} for html in WRITTEN)]}


def deck_template(path, *, size=(13.333, 7.5)):
    """Navy and orange, with a band, a logo, a dark cover, layouts named in German and one sample slide."""
    file = pptx.Presentation()
    across, down = size[0] / 10, size[1] / 7.5
    file.slide_width, file.slide_height = (Emu(round(inches * 914_400)) for inches in size)
    master = file.slide_master
    for shape in (shape for page in (master, *file.slide_layouts) for shape in page.placeholders):
        if shape.element.spPr.xfrm is not None:
            box = (shape.left * across, shape.top * down, shape.width * across, shape.height * down)
            shape.left, shape.top, shape.width, shape.height = map(round, box)
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    for old, new in {"4F81BD": "0B3C5D", "C0504D": "FF6B35", "9BBB59": "328CC1", "1F497D": "0B3C5D", '"Calibri"': '"Arial"'}.items():  # fmt: skip
        theme._blob = theme.blob.replace(old.encode(), new.encode())
    title, body = master.element.xpath("p:txStyles/*[position() < 3]/a:lvl1pPr")
    title.set("algn", "l")
    title[-1].attrib.update({"sz": "2800", "b": "1"})
    title[-1][0][0].set("val", "tx2")
    body[-1].set("sz", "2000")
    sample = file.slides.add_slide(file.slide_layouts[1])
    sample.shapes.title.text = "Sample: replace this"
    for box, colour in [
        ((0, 0, file.slide_width, Pt(10)), "0B3C5D"),
        ((0, 0, file.slide_width // 8, Pt(10)), "FF6B35"),
    ]:
        band = sample.shapes.add_shape(1, *box)
        band.fill.solid()
        band.fill.fore_color.rgb = RGBColor.from_string(colour)
        band.line.fill.background()
        band.shadow.inherit = False
        master.shapes._spTree.append(copy.deepcopy(band.element))
    (data := logo()).seek(0)
    link, wide = master.part.get_or_add_image_part(data)[1], Pt(73)
    master.shapes._spTree.add_pic(70, "Logo", "Logo", link, master.placeholders[0].left + Pt(7), file.slide_height - Pt(38), wide, Pt(22))  # fmt: skip
    cover = file.slide_layouts[0]
    cover.element.set("showMasterSp", "0")
    cover.background.fill.solid()
    cover.background.fill.fore_color.rgb = RGBColor.from_string("0B3C5D")
    mapping = dict(master.element.xpath("p:clrMap")[0].attrib) | {"bg1": "dk2", "tx1": "lt1", "tx2": "lt1"}
    override = cover.element.xpath("p:clrMapOvr/*")[0]
    override.tag = override.tag.replace("masterClrMapping", "overrideClrMapping")
    override.attrib.update(mapping)
    cover.element.xpath(".//p:sp[.//p:ph/@type='subTitle']//a:lvl1pPr")[0].set("algn", "l")
    for layout, name in zip(file.slide_layouts, ["Titelfolie", "Inhalt", "Abschnitt", "Zwei Spalten", "Vergleich", "Nur Titel"], strict=False):  # fmt: skip
        layout.name = name
        del layout.element.attrib["type"]
    file.save(path)
    return path
