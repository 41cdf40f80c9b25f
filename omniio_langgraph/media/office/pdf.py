"""A document as a tagged PDF, set by typst in the bundled fonts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.fonts import fallback_families, family_for
from omniio_langgraph.media.canvas.typeset import typeset_with_facts
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import answer_of, grid_of
from omniio_langgraph.media.office.paging import PAPERS, Setting, fitted, laid_out
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language, label

TEMPLATE = Path(__file__).parent / "templates" / "document.typ"
CHART_PIXELS = 3.2  # to a point: 230 dpi
CHART_ZOOM = 1.2  # brings its labels near the size of a table's text
BESIDE = 0.42  # a picture no wider than this share of the page goes beside the text that it follows
BESIDE_LETTERS = 900  # unless that text is so long that it would leave a hole under the picture


def pdf_document(
    document: Document,
    figures: Sequence[Figure],
    setting: Setting,
    pages: int | None,
    progress: Callable[[str], None],
) -> tuple[bytes, int]:
    """The file, and how many pages it has."""
    blocks, badge = laid_out(document, figures, setting)
    words = words_of(document)
    language = guess_language(words)
    answers = label("answers", language)
    files = {f"picture-{at}": figure.packed()[0] for at, figure in enumerate(figures)}
    theme, fallbacks = setting.theme, fallback_families(words + answers)

    @cache
    def chart(at: int, size: tuple[int, int]) -> bytes:
        return draw_chart(blocks[at].chart, theme, size, margin=0.3, zoom=CHART_ZOOM)  # type: ignore[arg-type]

    @cache
    def set_in(trial: Setting) -> tuple[bytes, float]:
        progress("Setting the pages")
        width, height = (round(side * CHART_PIXELS) for side in setting.chart_size)
        charts = {f"chart-{at}": chart(at, (width, height)) for at, block in enumerate(blocks) if block.chart}
        data = {
            "title": document.title,
            "subtitle": document.subtitle,
            "language": language,
            "answers": answers,
            "theme": asdict(theme),
            "heading_fonts": [family_for(words, theme.heading_font), *fallbacks],
            "body_fonts": [family_for(words, theme.body_font), *fallbacks],
            "paper": PAPERS[trial.paper],
            "title_size": trial.title_size(document.title),
            "badge": None if badge is None else _picture(figures, badge, 110, 78),
            "blocks": _paired([_block(at, block, figures, trial) for at, block in enumerate(blocks)], trial),
            **{name: getattr(trial, name) for name in ("kind", "opener", "cover", "size", "leading", "margin")},
        }
        (pdf,), (length,) = typeset_with_facts(TEMPLATE, data, files=files | charts, format="pdf")
        return pdf, length

    pdf, length = set_in(fitted(setting, lambda trial: set_in(trial)[1], pages))
    return pdf, math.ceil(length)


def _block(at: int, block: Block, figures: Sequence[Figure], setting: Setting) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": block.kind, "text": block.text, "aside": block.aside, "items": block.items}
    if block.table:
        data |= asdict(grid_of(block.table))
    if block.picture is not None:
        data |= _picture(figures, block.picture, setting.frame[0], setting.picture_height)
    if block.chart:
        width = setting.frame[0] * (1 + min(setting.looseness, 0) / 4)
        data |= {"kind": "picture", "file": f"chart-{at}", "width": width, "alt": block.chart.title or block.text}
    data["questions"] = [{**question.model_dump(), "answer": answer_of(question)} for question in block.questions]
    return data


def _picture(figures: Sequence[Figure], index: int, width: float, height: float) -> dict[str, Any]:
    return {"file": f"picture-{index}", "width": figures[index].within(width, height)[0], "alt": figures[index].alt}


def _paired(blocks: list[dict[str, Any]], setting: Setting) -> list[dict[str, Any]]:
    """Gives each narrow picture, as `beside`, the paragraphs and lists just before it, or else those just after."""
    paired: list[dict[str, Any]] = []
    ahead = blocks[::-1]
    while ahead:
        block, beside = ahead.pop(), []
        if block["kind"] == "picture" and block["width"] <= BESIDE * setting.frame[0]:
            beside = _running_text(paired)[::-1] or _running_text(ahead)
        paired.append({**block, "beside": beside})
    return paired


def _running_text(stack: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes from the end of `stack` as much as may stand beside a picture."""
    taken: list[dict[str, Any]] = []
    while stack and stack[-1]["kind"] in {"paragraph", "bullets", "numbered", "quote"}:
        if sum(len(one["text"]) + sum(map(len, one["items"])) for one in [*taken, stack[-1]]) > BESIDE_LETTERS:
            break
        taken.append(stack.pop())
    return taken
