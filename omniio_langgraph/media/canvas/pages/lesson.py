"""A lesson page: a document to read, with its recordings and a quiz that marks itself."""

from collections.abc import Sequence

from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, data_uri
from omniio_langgraph.media.canvas.pages.page import TEMPLATES, render_page
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Chart, Document
from omniio_langgraph.media.office.figures import arranged
from omniio_langgraph.media.office.grids import grid_of, right_option, table_of
from omniio_langgraph.text.language import guess_language, label

CHART_SIZE = (1400, 900)
CHART_ZOOM = 1.35  # so that its labels can be read on a phone
LOOKS = ("tinted", "solid", "plain")
CONTENTS_FROM = 3  # headings; fewer need no list of contents


def lesson_page(
    document: Document, theme: Theme, pictures: Sequence[Picture], recordings: Sequence[Recording], take: int = 1
) -> str:
    blocks = arranged(document, len(pictures))
    headings = [(at, block.text) for at, block in enumerate(blocks) if block.kind == "heading"]
    words = " ".join([document.title, *(block.text for block in blocks)])

    def drawn(chart: Chart) -> str:
        return data_uri(draw_chart(chart, theme, CHART_SIZE, margin=0.3, zoom=CHART_ZOOM), "image/png")

    data = {
        "document": document,
        "blocks": blocks,
        "contents": headings if len(headings) >= CONTENTS_FROM else [],
        "pictures": pictures,
        "recordings": recordings,
        "look": LOOKS[(take - 1) % len(LOOKS)],
        "answer_label": label("answer", guess_language(words)),
        "drawn": drawn,
        "grid_of": grid_of,
        "table_of": table_of,
        "right_option": right_option,
    }
    return render_page(
        TEMPLATES / "lesson.html",
        data,
        theme,
        title=document.title or (headings[0][1] if headings else words.strip()[:60]),
        description=document.subtitle,
        styles=[TEMPLATES / "lesson.css"],
        scripts=[TEMPLATES / "quiz.js"] if any(block.questions for block in blocks) else [],
    )
