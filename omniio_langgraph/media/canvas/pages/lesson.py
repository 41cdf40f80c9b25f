"""A lesson page: a document to read, with its recordings and a quiz that marks itself."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.charts.drawing import draw_chart, picture_remarks
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, data_uri, embed_logo
from omniio_langgraph.media.canvas.pages.models import MODEL_SCRIPTS, MODEL_STYLES, Exhibit, model_markup
from omniio_langgraph.media.canvas.pages.page import TEMPLATES, render_page
from omniio_langgraph.media.canvas.pages.parts import Room, faults_in_room, part_markup
from omniio_langgraph.media.canvas.pages.tags import tag_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Chart, Document
from omniio_langgraph.media.office.blocks import caption_in, items_in, parts_of, text_in
from omniio_langgraph.media.office.figures import arranged
from omniio_langgraph.media.office.grids import grid_of, right_option, table_of
from omniio_langgraph.media.office.rich_text import Span, Spans, text_of
from omniio_langgraph.text.language import guess_language, label

CHART_SIZE = (1400, 900)
CHART_MARGIN = 0.3
CHART_ZOOM = 1.35  # so that its labels can be read on a phone
LOOKS = ("tinted", "solid", "plain")
CONTENTS_FROM = 3  # headings; fewer need no list of contents
_TAGS = {"bold": "strong", "italic": "em", "underline": "u", "strike": "s", "sup": "sup", "sub": "sub", "code": "code"}


def lesson_page(
    document: Document,
    theme: Theme,
    brand: Brand,
    pictures: Sequence[Picture],
    recordings: Sequence[Recording],
    take: int = 1,
    models: Sequence[Exhibit] = (),
) -> str:
    blocks = arranged(document, len(pictures))
    headings = [(at, text_of(text_in(block))) for at, block in enumerate(blocks) if block.kind == "heading"]
    words = " ".join([document.title, *(text_of(text_in(block)) for block in blocks)])
    language, look = guess_language(words), LOOKS[(take - 1) % len(LOOKS)]
    logo = brand.logo_on({"tinted": theme.surface, "solid": theme.accent}.get(look, theme.background))

    def drawn(chart: Chart) -> str:
        return data_uri(draw_chart(chart, theme, CHART_SIZE, margin=CHART_MARGIN, zoom=CHART_ZOOM), "image/png")

    data = {
        "document": document,
        "blocks": blocks,
        "contents": headings if len(headings) >= CONTENTS_FROM else [],
        "pictures": pictures,
        "recordings": recordings,
        "viewers": [model_markup(one) for one in models],
        "look": look,
        "logo": logo and embed_logo(logo),
        "labels": {word: label(word, language) for word in ("answer", "correct", "not quite", "check", "score")},
        "text": lambda block: _marked_up(text_in(block), theme),
        "items": lambda block: [_marked_up(item, theme) for item in items_in(block)],
        "caption": lambda block: _marked_up(caption_in(block), theme),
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
        styles=[TEMPLATES / "parts.css", TEMPLATES / "lesson.css", *MODEL_STYLES * bool(models)],
        scripts=[TEMPLATES / "quiz.js"] * any(block.questions for block in blocks) + MODEL_SCRIPTS * bool(models),
    )


def chart_remarks(document: Document, theme: Theme) -> list[str]:
    """What the pictures of its typed charts leave out."""
    charts = [block.chart for block in document.blocks if block.chart]
    return [
        remark for chart in charts for remark in picture_remarks(chart, theme, CHART_SIZE, CHART_MARGIN, CHART_ZOOM)
    ]


def lesson_faults(document: Document, theme: Theme) -> list[str]:
    """Of the parts in its blocks' `html`."""
    return [fault for part in parts_of(document.blocks) for fault in faults_in_room(part, theme, Room())]


def _marked_up(spans: Spans, theme: Theme) -> Markup:
    return Markup("".join(_span(span, theme) for span in spans))


def _span(span: Span, theme: Theme) -> str:
    written: str = part_markup(span.part, theme, Room()) if span.part else escape(span.text)
    for mark in sorted(span.marks):
        written = tag_of(_TAGS[mark], {}, written)
    return tag_of("a", {"href": span.link}, written) if span.link else written
