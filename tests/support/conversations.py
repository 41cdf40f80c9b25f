"""Files for conversations, and reading back what was made of them."""

import re

import docx
import pptx
from PIL import Image, ImageDraw, ImageFont

from omniio_langgraph.media.image.finishing import layout_facts

REVIEW = """Harbour Bikes: third-quarter review

Revenue was $412,000, up from $350,000 in the second quarter. \
Repairs brought in $148,000, sales $201,000 and hire $63,000.
We opened the Dock Street workshop in August and hired two mechanics. The wait for a repair fell from 9 days to 4.

Risks: our only supplier of e-bike batteries is late with a third of its orders. \
The lease on the main shop ends in March.

Next quarter we will sign a second battery supplier, and start a winter service plan at $15 a month.
"""


def lettering(path):
    return " ".join(layout_facts(path).words)


def slides_of(path):
    return [
        " ".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)
        for slide in pptx.Presentation(path).slides
    ]


def word_text(path):
    document = docx.Document(path)
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])


def banner(path, words="RIVERSIDE FARMERS MARKET", size=(1500, 500)):
    picture = Image.new("RGB", size, "#14532d")
    middle = size[0] // 2, size[1] // 2
    ImageDraw.Draw(picture).text(middle, words, "#fef9c3", ImageFont.load_default(size[1] // 5), "mm")
    picture.save(path)
    return path


def links_in(text):
    return re.findall(r"\]\(asset:(\w+)\)", text)
