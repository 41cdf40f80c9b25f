"""Content for documents and decks, and LibreOffice's rendering of them."""

import random
import subprocess
from itertools import combinations

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

SENTENCE = (
    "the garden beds were replanted in spring and yields rose steadily while water use fell across every plot "
    "because mulch kept the soil cool through a long dry summer of unusual temperatures"
)
CHART = {
    "title": "Harvest by season",
    "labels": ["Spring", "Summer", "Autumn", "Winter"],
    "series": [
        {"name": "Last year", "values": [120, 340, 280, 60]},
        {"name": "This year", "values": [150, 410, 330, 90]},
    ],
    "y_label": "kg",
}
TABLE = {
    "header": ["Crop", "How it did", "Yield (kg)", "Change"],
    "rows": [
        ["Tomatoes", "Best year so far", "310", "+24%"],
        ["Beans", "Slow start, then steady", "185", "+8%"],
        ["Squash", "Mildew in August", "1,140", "-3%"],
    ],
    "caption": "Yield by crop",
}
QUESTIONS = [
    {"question": "What kept the soil cool?", "options": ["Shade cloth", "Mulch", "Gravel"], "answer": "Mulch"},
    {"question": "Which crop had mildew?", "options": ["Squash", "Beans"], "answer": "A"},
    {"question": "Why water at dawn?", "answer": "Less evaporates."},
]
# Each piece means something to one of XML, HTML, Jinja, typst, Markdown or a spreadsheet.
MARKUP = '=1+1 <b>x</b> & {{ 7*7 }} #read("a") $y$ *z* ]]>'
JAPANESE = {
    "title": "東京の天気",
    "blocks": [{"text": "春は桜が咲きます。Привет"}, {"kind": "table", "table": {"rows": [["季節", "気温"]]}}],
}


def prose(words, seed=0):
    return " ".join(random.Random(seed).choices(SENTENCE.split(), k=words)).capitalize() + "."


def report(sections=3, words=90):
    blocks = []
    for number in range(sections):
        blocks += [{"kind": "heading", "text": f"Part {number + 1} of the year"}, {"text": prose(words, number)}]
        blocks.append({"kind": "bullets", "items": [prose(9, number + n) for n in range(3)]})
    return {"title": "The garden year", "subtitle": "What we grew, and what we learnt", "blocks": blocks}


def every_block():
    document = report(1)
    document["blocks"] += [
        {"kind": "heading", "text": "Results"},
        {"kind": "table", "table": TABLE},
        {"kind": "chart", "chart": CHART, "text": "Every season improved."},
        {"kind": "quote", "text": "Feed the soil, and the soil feeds the plants."},
        {"kind": "heading", "text": "Next year"},
        {"kind": "subheading", "text": "Preparing a bed", "aside": "March to April"},
        {"kind": "numbered", "items": ["Clear the weeds", "Spread compost", "Lay mulch"]},
        {"kind": "subheading", "text": "Sowing"},
        {"kind": "numbered", "items": ["Draw a drill", "Sow thinly"]},
        {"kind": "heading", "text": "Check yourself"},
        {"kind": "quiz", "questions": QUESTIONS},
    ]
    return document


def all_saying(text):
    """A document with this text in every place that holds words, and how many such places there are."""
    blocks = [{"kind": kind, "text": text} for kind in ("heading", "subheading", "paragraph", "quote")]
    blocks += [{"kind": kind, "items": [text]} for kind in ("bullets", "numbered")]
    blocks.append({"kind": "table", "table": {"header": [text], "rows": [[text]], "caption": text}})
    blocks.append({"kind": "quiz", "questions": [{"question": text, "options": [text]}]})
    return {"title": text, "subtitle": text, "blocks": blocks}, 13


def every_slide():
    return {
        "title": "The garden year",
        "slides": [
            {"layout": "title", "title": "The garden year", "subtitle": "What we grew, and what we learnt"},
            {"layout": "section", "title": "Results", "subtitle": "Four seasons in numbers"},
            {
                "title": "Mulch made the difference",
                "bullets": ["Cooler soil", "Less watering", "Fewer weeds"],
                "notes": "Pause here.",
            },
            {"title": "What the volunteers told us", "bullets": [prose(14, n) for n in range(5)]},
            {"layout": "table", "title": "Tomatoes led the way", "table": TABLE},
            {"layout": "chart", "title": "Every season improved", "chart": CHART},
        ],
    }


def photo(path, size=(1200, 800), at=(0.5, 0.5)):
    """A red ball on a mottled ground."""
    ground = Image.merge("RGB", [Image.effect_noise(size, 30).point(lambda v, k=k: v + k) for k in (10, 40, 50)])
    picture = ground.filter(ImageFilter.BoxBlur(1))
    ImageDraw.Draw(picture).circle((size[0] * at[0], size[1] * at[1]), min(size) / 7, "#d01818")
    picture.save(path)
    return path


def through_libreoffice(files, folder):
    """Each file as a PDF, converted in one go with a profile of its own."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return [folder / f"{file.stem}.pdf" for file in files]


def pdf_pages(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def glyph_shapes(path, letters):
    """How each of these letters is drawn on the first page. Boxes and blanks all look alike."""
    with pypdfium2.PdfDocument(path) as pdf:
        text, picture = pdf[0].get_textpage(), pdf[0].render(scale=4).to_pil().convert("L")
        shapes = []
        for letter in letters:
            left, bottom, right, top = text.get_charbox(text.search(letter).get_next()[0])
            glyph = picture.crop((left * 4, picture.height - top * 4, right * 4, picture.height - bottom * 4))
            shapes.append(np.asarray(glyph.resize((8, 8)), float))
        return shapes


def assert_drawn_apart(path, letters):
    shapes = glyph_shapes(path, letters)
    assert all(np.abs(one - other).mean() > 20 for one, other in combinations(shapes, 2))
