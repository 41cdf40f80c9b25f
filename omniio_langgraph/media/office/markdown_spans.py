"""Spans of text and parts as Markdown."""

import base64
import re
from collections.abc import Sequence
from itertools import groupby

from omniio_langgraph.media.canvas.parts.drawing import Part, alt_text
from omniio_langgraph.media.canvas.parts.mermaid import plain_source
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.office.markdown_text import escape, escaped, fenced, joined_lines, ticks_for
from omniio_langgraph.media.office.page_parts import picture_of
from omniio_langgraph.media.office.rich_text import Span

_TAGS = {"strike": "s", "italic": "em", "bold": "strong", "underline": "u", "sup": "sup", "sub": "sub"}
_SIGNS = {"strike": "~~", "italic": "*", "bold": "**"}
ICON_PIXELS, QR_MODULE_PIXELS = 18, 5


def marked_line(spans: Sequence[Span], line_break: str) -> str:
    written = ""
    for link, group in groupby(enumerate(spans), key=lambda pair: pair[1].link):
        words = "".join(_marked(spans, at) for at, _ in group)
        written = re.sub("!$", r"\\!", written) + f"[{words}](<{link}>)" if link else written + words
    return joined_lines(written, line_break)


def part_alone(part: Part) -> str:
    """GitHub and most editors draw a formula and a Mermaid diagram from their source."""
    if part.tag == "x-math":
        return f"$$\n{_latex(part)}\n$$"
    return fenced(plain_source(part.source), "mermaid") if part.tag == "x-diagram" else _picture(part)


def _is_set_off(spans: Sequence[Span], at: int) -> bool:
    """Markdown's asterisks count only beside a space or punctuation. Anywhere else a tag is needed."""
    edges = [(spans[at].text[:1], one, one.text[-1:]) for one in spans[max(at - 1, 0) : at]]
    edges += [(spans[at].text[-1:], one, one.text[:1]) for one in spans[at + 1 : at + 2]]
    return all(
        own.isspace() or theirs.isspace() or (theirs in tuple(".,:;!?()") and not other.marks)
        for own, other, theirs in edges
    )


def _marked(spans: Sequence[Span], at: int) -> str:
    span = spans[at]
    if span.part:
        return f"${_latex(span.part)}$" if span.part.tag == "x-math" else _picture(span.part)
    if not (words := span.text.strip()):
        return span.text
    if "code" in span.marks:
        ticks = ticks_for(words, 1)
        body = f"{ticks} {words} {ticks}" if len(ticks) > 1 else f"`{words}`"
    else:
        # Beside other spans, these could open a tag or a formula.
        body = re.sub(r"<$|(?<!\\)\$", r"\\\g<0>", escaped(words)) if len(spans) > 1 else escaped(words)
    for mark in (mark for mark in _TAGS if mark in span.marks):
        sign = _SIGNS.get(mark) if _is_set_off(spans, at) else None
        body = f"{sign}{body}{sign}" if sign else f"<{_TAGS[mark]}>{body}</{_TAGS[mark]}>"
    return span.text.replace(words, body, 1)


def _latex(part: Part) -> str:
    """Spaces mean nothing in a formula, and keep a reader that knows no formulae from seeing a tag or a link."""
    return re.sub(r"<(?=\S)|\](?=[(\[])", r"\g<0> ", " ".join(part.source.split()))


def _picture(part: Part) -> str:
    picture = picture_of(part, make_theme())
    side = picture.width * QR_MODULE_PIXELS if part.tag == "x-qr" else ICON_PIXELS
    data = base64.b64encode(picture.draw((side, side), "png", 1)).decode()
    return f"![{escape(alt_text(part), ' ')}](data:image/png;base64,{data})"
