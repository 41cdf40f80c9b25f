"""A document as a tagged PDF, set by typst in the bundled fonts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from omniio_langgraph.media.canvas import parts
from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.fonts import drawable, fallback_families, family_for
from omniio_langgraph.media.canvas.parts.drawing import Part, alt_text, chart_of
from omniio_langgraph.media.canvas.parts.latex import parse
from omniio_langgraph.media.canvas.typeset import typeset_with_facts
from omniio_langgraph.media.content import Chart, Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.blocks import (
    FAR_HALF,
    WORDED,
    caption_in,
    figures_in,
    items_in,
    leads_into,
    parts_of,
    runs_in,
    spans_in,
    text_in,
)
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import answer_key, grid_of
from omniio_langgraph.media.office.page_parts import CHART_ZOOM, PIXELS, picture_of, size_of
from omniio_langgraph.media.office.paging import RULED_LINE, Setting, fitted_with_key, has_lines_beside, laid_out
from omniio_langgraph.media.office.rich_text import Span, Spans, text_of
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language, is_right_to_left, label, runs_right_to_left, stacks_marks

TEMPLATE = Path(__file__).parent / "templates" / "document.typ"
FORMULA_TREE = Path(parts.__file__).with_name("formula_tree.typ")
CODE_FONT = "Fira Mono"
BESIDE = 0.42  # a picture no wider than this share of the page goes beside the text that it follows
BESIDE_LETTERS = 900  # unless that text is so long that it would leave a hole under the picture
_SETTINGS = (
    "kind",
    "opener",
    "cover",
    "size",
    "leading",
    "margin",
    "top",
    "header_top",
    "trim",
    "key_apart",
    "is_light",
)


def pdf_document(
    document: Document,
    figures: Sequence[Figure],
    setting: Setting,
    pages: int | None,
    progress: Callable[[str], None],
) -> tuple[bytes, float, Setting]:
    """The file, its length in pages, and how it was set."""
    blocks, badge = laid_out(document, figures, setting)
    words, key = words_of(document), answer_key(blocks)
    language = guess_language(words)
    theme, drawn = setting.theme, parts_of(blocks)
    fallbacks = fallback_families(words + label("answers", language) + "".join(part.source for part in drawn))
    pages_data = _Pages(figures, setting, language, drawn)
    files = {**pages_data.files(blocks), FORMULA_TREE.name: FORMULA_TREE.read_bytes()}

    @cache
    def set_in(trial: Setting) -> tuple[bytes, float, int]:
        progress("Setting the pages")
        data = {
            "title": document.title,
            "subtitle": document.subtitle,
            "language": language,
            "rtl": is_right_to_left(language),
            "stacked": stacks_marks(language),
            "answers": label("answers", language),
            "key": key,
            "theme": asdict(theme),
            "heading_fonts": [family_for(words, theme.heading_font), *fallbacks],
            "body_fonts": [family_for(words, theme.body_font), *fallbacks],
            "fallbacks": fallbacks,
            "code_font": CODE_FONT if any("code" in span.marks for span in spans_in(blocks)) else fallbacks[0],
            "paper": trial.page,
            "header": document.header,
            "footer": document.footer,
            "ruled_line": RULED_LINE,
            "far_half": FAR_HALF,
            "title_size": trial.title_size(document.title),
            "badge": None if badge is None else pages_data.picture(badge, 110, 78),
            "logo": trial.logo and {"file": "logo", "width": trial.logo_size[0], "alt": trial.logo.alt},
            "blocks": _paired(pages_data.blocks(blocks, trial), trial),
            **{name: getattr(trial, name) for name in _SETTINGS},
        }
        (pdf,), ((length, count),) = typeset_with_facts(TEMPLATE, data, files=files, format="pdf")
        return pdf, length, count

    pdf, length, count = set_in(chosen := fitted_with_key(setting, lambda trial: set_in(trial)[1], pages, bool(key)))
    return pdf, length if math.ceil(length) == count else count, chosen


class _Pages:
    """The blocks as the template reads them, and the files that they name."""

    def __init__(self, figures: Sequence[Figure], setting: Setting, language: str, drawn: list[Part]) -> None:
        self._figures, self._setting, self._language, self._drawn = figures, setting, language, drawn

    def files(self, blocks: Sequence[Block]) -> dict[str, bytes]:
        files = {f"picture-{at}": figure.svg.encode() or figure.packed()[0] for at, figure in enumerate(self._figures)}
        files |= {
            f"chart-{at}": self._chart(block.chart.model_copy(update={"title": ""}))
            for at, block in enumerate(blocks)
            if block.chart
        }
        for at, part in enumerate(self._drawn):
            if chart := chart_of(part):
                files[f"part-{at}"] = self._chart(chart)
            elif part.tag != "x-math":
                files[f"part-{at}"] = picture_of(part, self._setting.theme).svg.encode()
        return files | ({"logo": self._setting.logo.packed()[0]} if self._setting.logo else {})

    def blocks(self, blocks: Sequence[Block], trial: Setting) -> list[dict[str, Any]]:
        written, asked = [], 0
        for at, (block, following) in enumerate(zip_longest(blocks, blocks[1:])):
            spans, caption = list(spans_in([block])), caption_in(block)
            words = text_of(spans) or words_of(block)
            data: dict[str, Any] = {
                "kind": block.kind,
                "text": self._runs(text_in(block), trial),
                "items": [self._runs(item, trial) for item in items_in(block)],
                "note": text_of(caption),
                "aside": block.aside,
                "letters": len(words) + BESIDE_LETTERS * sum(span.stands_alone for span in spans),
                "rtl": runs_right_to_left(words, self._language),
                "questions": [question.model_dump() for question in block.questions],
                "first": asked + 1,
                "keep": leads_into(block, following),
                "figures": figures_in(block) if block.kind == "figures" else [],
                "title": block.chart.title if block.chart else "",
                **block.model_dump(include={"start", "lines", "space", "answer_line"}),
                "side": block.align if block.kind in WORDED else "start",
            }
            if block.table:
                data |= asdict(grid_of(block.table))
            if block.picture is not None:
                data |= self.picture(block.picture, trial.frame[0], trial.picture_height)
                data["width"] = trial.picture_size(self._figures[block.picture], block.width)[0]
                data["kind"] = "worked" if has_lines_beside(block, following, data["width"], trial) else "picture"
            if block.chart:
                alt = block.chart.title or text_of(spans)
                data |= {"kind": "picture", "file": f"chart-{at}", "width": _chart_width(trial), "alt": alt}
            written.append(data)
            asked += len(block.questions)
        return written

    def picture(self, index: int, width: float, height: float) -> dict[str, Any]:
        figure = self._figures[index]
        return {"file": f"picture-{index}", "width": figure.within(width, height)[0], "alt": figure.alt}

    def _chart(self, chart: Chart) -> bytes:
        width, height = (round(side * PIXELS) for side in self._setting.chart_size)
        return draw_chart(chart, self._setting.theme, (width, height), margin=0.3, zoom=CHART_ZOOM)

    def _runs(self, spans: Spans, trial: Setting) -> list[list[dict[str, Any]]]:
        return [[self._span(span, trial) for span in run] for run in runs_in(spans) if run]

    def _span(self, span: Span, trial: Setting) -> dict[str, Any]:
        data = {"text": drawable(span.text), "marks": sorted(span.marks), "link": span.link, "alone": span.stands_alone}
        if not (part := span.part):
            return data
        data["alt"] = alt_text(part)
        if part.tag == "x-math":
            return data | {"tree": asdict(parse(part.source))}
        data["file"] = f"part-{self._drawn.index(part)}"
        if chart_of(part):
            return data | {"width": _chart_width(trial)}
        fonts = picture_of(part, trial.theme).words  # named in the data, so that typst is given them
        return data | {"width": size_of(part, trial)[0], "fonts": fonts}


def _chart_width(setting: Setting) -> float:
    return setting.frame[0] * (1 + min(setting.picture_looseness, 0) / 4)


def _paired(blocks: list[dict[str, Any]], setting: Setting) -> list[dict[str, Any]]:
    """Gives each narrow picture, as `beside`, the paragraphs and lists just before it, or else those just after."""
    paired: list[dict[str, Any]] = []
    ahead = blocks[::-1]
    while ahead:
        block, beside = ahead.pop(), []
        if block["kind"] == "worked":
            block = ahead.pop() | {"picture": block}
        elif block["kind"] == "picture" and not block["keep"] and block["width"] <= BESIDE * setting.frame[0]:
            beside = _running_text(paired)[::-1] or _running_text(ahead)
        paired.append({**block, "beside": beside})
    return paired


def _running_text(stack: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes from the end of `stack` as much as may stand beside a picture."""
    taken: list[dict[str, Any]] = []
    while stack and stack[-1]["kind"] in {"paragraph", "bullets", "numbered", "quote"}:
        if stack[-1]["side"] != "start" or sum(one["letters"] for one in [*taken, stack[-1]]) > BESIDE_LETTERS:
            break
        taken.append(stack.pop())
    return taken
