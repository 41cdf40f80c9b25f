"""A block's `html` as spans of text and parts. Whatever a document cannot hold is refused by name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias
from urllib.parse import quote

from lxml.html import HtmlElement

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.parts.drawing import PARTS, Part
from omniio_langgraph.media.content.markup import parse_fragment
from omniio_langgraph.media.office.wording import printable

LONGEST, DEEPEST = 200_000, 20  # characters, and elements within elements
_MARKS = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "cite": "italic", "u": "underline",
    "ins": "underline", "s": "strike", "del": "strike", "sup": "sup", "sub": "sub", "code": "code", "kbd": "code",
}  # fmt: skip
_ATTRIBUTES = {"a": {"href"}, "x-math": {"display"}, "x-icon": {"name"}}
_ALLOWED = f"b, i, u, s, sup, sub, code, a, br, {', '.join(PARTS)}, and li in a list"
_ADDRESS = re.compile(r"(?i)https?://[^\s/]\S*|mailto:\S+|tel:[\d +().-]+")


@dataclass(frozen=True)
class Span:
    """Some text with one look, in which a newline breaks the line, or else a part."""

    text: str = ""
    marks: frozenset[str] = frozenset()
    link: str = ""
    part: Part | None = None

    @property
    def stands_alone(self) -> bool:
        """On a line of its own. Only an icon and a formula without `display` run with the text."""
        return bool(self.part and self.part.tag != "x-icon" and (self.part.tag != "x-math" or self.part.display))


Spans: TypeAlias = tuple[Span, ...]


@lru_cache(maxsize=1024)
def spans_of(markup: str) -> Spans:
    return _tidied(list(_children(_parsed(markup), Span(), 0)))


@lru_cache(maxsize=256)
def items_of(markup: str) -> tuple[Spans, ...]:
    """A list's items: each `<li>`, or else each line."""
    body = _parsed(markup)
    if body.find(".//li") is None:
        lines = groupby(spans_of(markup), key=lambda span: span.text == "\n")
        return tuple(tuple(line) for is_break, line in lines if not is_break)
    if len(body) == 1 and body[0].tag in ("ul", "ol") and not f"{body.text or ''}{body[0].tail or ''}".strip():
        _check_attributes(body := body[0])
    if (body.text or "").strip() or any(item.tag != "li" or (item.tail or "").strip() for item in body):
        raise MediaError("The list has something outside its <li> elements. Give that a paragraph block of its own.")
    for item in body:
        _check_attributes(item)
    return tuple(filter(None, (_tidied(list(_children(item, Span(), 0))) for item in body)))


def divided(spans: Spans) -> list[Spans]:
    """Each part that stands alone, and the runs of text between them."""
    runs: list[Spans] = []
    for is_alone, group in groupby(spans, key=lambda span: span.stands_alone):
        run = list(group)
        runs += [(span,) for span in run] if is_alone else [_tidied(run)]
    return [run for run in runs if run]


def text_of(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def _parsed(markup: str) -> HtmlElement:
    if len(markup) > LONGEST:
        raise MediaError(f"It is over {LONGEST:,} characters long. Divide it among several blocks.")
    if whole := re.search(r"(?i)</?(html|head|body)\b", markup):  # the parser would drop what lies outside it
        raise _refusal(whole[1].lower())
    return parse_fragment(printable(markup))


def _children(element: HtmlElement, look: Span, depth: int) -> Iterator[Span]:
    if depth > DEEPEST:
        raise MediaError(f"It nests more than {DEEPEST} elements. Close each one.")
    yield from _text(element.text, look)
    for child in element:
        yield from _element(child, look, depth)
        yield from _text(child.tail, look)


def _text(text: str | None, look: Span) -> Iterator[Span]:
    if text:
        yield replace(look, text=re.sub(r"[ \t\n]+", " ", printable(text)))


def _element(element: HtmlElement, look: Span, depth: int) -> Iterator[Span]:
    tag = str(element.tag)
    if tag not in {*_MARKS, *PARTS, "a", "br", "span"}:
        raise _refusal(tag)
    _check_attributes(element)
    if tag == "br":
        yield Span("\n")
    elif tag in PARTS:
        yield replace(look, part=_part(element))
    elif tag == "a":
        yield from _children(element, replace(look, link=_address(element.get("href", "").strip())), depth + 1)
    else:
        marks = look.marks | {_MARKS[tag]} if tag in _MARKS else look.marks
        yield from _children(element, replace(look, marks=marks), depth + 1)


def _refusal(tag: str) -> MediaError:
    return MediaError(
        f"<{tag[:30]}> cannot stand in a document's block, which takes only {_ALLOWED}. "
        "Give each paragraph, heading, list, table and picture a block of its kind, and write < as &lt;."
    )


def _check_attributes(element: HtmlElement) -> None:
    if others := sorted(set(element.attrib) - _ATTRIBUTES.get(element.tag, set())):
        raise MediaError(f"<{element.tag}> takes no `{others[0][:30]}` in a document, whose styles set the look.")


def _part(element: HtmlElement) -> Part:
    tag, text = element.tag, printable(element.text or "")
    if len(element) or (element.get("name") and text.strip()):
        advice = 'Write <x-icon name="leaf"></x-icon>' if tag == "x-icon" else "Close it, and write < as &lt; inside it"
        raise MediaError(f"<{tag}> holds {f'<{element[0].tag}>' if len(element) else 'text'}. {advice}.")
    return Part(tag, (element.get("name") or text).strip(), element.get("display") not in (None, "inline", "false"))


def _address(href: str) -> str:
    if not _ADDRESS.fullmatch(href):
        raise MediaError(f"The link {href[:60]!r} is not allowed. Give a whole http, https, mailto or tel address.")
    return quote(href.replace(" ", ""), safe="%/:?#@!$&'*+,;=[]~()")


def _tidied(spans: list[Span]) -> Spans:
    """As a browser would: no doubled space, none at either end of a line, and no empty line at either end."""
    kept: list[Span] = []
    for span in [*spans, Span("\n")]:
        if not kept or kept[-1].text.endswith((" ", "\n")):
            span = replace(span, text=span.text.lstrip(" " if kept else " \n"))
        if span.text == "\n" and kept:
            last = replace(kept[-1], text=kept.pop().text.rstrip(" "))
            kept += [last] if last.text or last.part else []
        if kept and _is_alike(kept[-1], span):
            span = replace(span, text=kept.pop().text + span.text)
        kept += [span] if span.text or span.part else []
    while kept and kept[-1].text == "\n":
        kept.pop()
    return tuple(kept)


def _is_alike(first: Span, second: Span) -> bool:
    is_text = not (first.part or second.part or "\n" in (first.text, second.text))
    return is_text and (first.marks, first.link) == (second.marks, second.link)
