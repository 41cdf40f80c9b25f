"""A paragraph's words, as the pieces between which a line may break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from omniio_langgraph.media.canvas.fonts import drawable, fallback_families, family_for
from omniio_langgraph.media.canvas.layout.nodes import Node

_IDEOGRAPH = "\u2e80-\u2fff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_OPENS, _CLOSES = "（「『《【“", "、。，．！？：；）」』》】”…ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
# Chinese, Japanese and Korean break between any two characters, but punctuation clings to its neighbour.
_PIECE = re.compile(rf"\n| +|[{_OPENS}]*(?:[{_IDEOGRAPH}]|[^ \n{_IDEOGRAPH}{_OPENS}{_CLOSES}]+)[{_CLOSES}]*|.")
_JOINT = re.compile(r"(?<=\w[-–—])(?=[^\W\d])|(?<=\w—)|(?<=\w/)(?=[^\W\d])")
_LONG_JOINT = re.compile(r"(?<=[-/@_?&=])|(?=\.)")
_CLINGING = re.compile("[^\\s/–—\u0e00-\u1fff\u2e80-\U0010ffff-][^\\s—\u0e00-\u1fff\u2e80-\U0010ffff]")
LONG_WORD = 32  # characters. Only an address is longer, and it may break where its parts meet
_LEFTWARDS = re.compile("[\u0590-\u08ff\ufb1d-\ufdff]")
# Scripts with no spaces between words, in which the engine finds no place to break a line.
_THAI, _UNSPACED = re.compile("[\u0e00-\u0e7f]"), re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
# Before a Lao vowel that leads its syllable, or a Burmese or Khmer consonant that is not stacked or final.
_SYLLABLE = re.compile(
    "(?=[\u0ec0-\u0ec4])|(?<![\u1039\u17d2])(?=[\u1000-\u1021](?![\u1037\u1039\u103a])|[\u1780-\u17a2][\u17b6-\u17c5\u17d2])"
)
UNBROKEN = 48  # characters. A longer run with no joint is no word, and breaks wherever it must
_drawable = lru_cache(1024)(drawable)


@dataclass(frozen=True)
class Run:
    """Text in one style. With no text, `node` is a line break, or something with a box of its own within the line."""

    node: Node
    text: str

    @property
    def pieces(self) -> list[str]:
        """Words that may not wrap are one, since the engine would break them at the marks between several."""
        if self.node.text_style.white_space in ("nowrap", "pre"):
            return re.findall(r"\n| +|[^ \n](?:[^\n]*[^ \n])?", self.text)
        return list(pieces_in(self.text))

    def clings_to(self, other: "Run") -> bool:
        """Whether no line may break between it and the next, as between a bold word and its full stop."""
        return bool(_CLINGING.fullmatch(self.text[-1:] + other.text[:1]))


def runs_of(paragraph: Node) -> list[Run]:
    """With spaces collapsed and the case changed, as they are drawn."""
    runs, at_start = [], True
    for node, raw in _contents(paragraph):
        if raw is None:
            runs.append(Run(node, ""))
            at_start = node.tag == "br"
        elif text := shown_text(raw, node, at_start=at_start):
            runs.append(Run(node, text))
            at_start = text.endswith((" ", "\n"))
    return runs


def shown_text(raw: str, node: Node, *, at_start: bool = False) -> str:
    style, text = node.text_style, _drawable(raw).replace("\t", "    ")
    if style.white_space not in ("pre", "pre-wrap", "break-spaces"):
        text = re.sub(r" *\n *" if style.white_space == "pre-line" else r"(?!)", "\n", re.sub(" +", " ", text))
        text = text if style.white_space == "pre-line" else re.sub(r"[ \r\n\f]+", " ", text)
        text = text.lstrip(" ") if at_start else text
    if style.case == "capitalize":
        return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text)
    return text.upper() if style.case == "uppercase" else text.lower() if style.case == "lowercase" else text


def pieces_in(text: str) -> Iterator[str]:
    """Words and spaces, which add up to the text."""
    for piece in _PIECE.findall(text):
        if _UNSPACED.search(piece):
            parts = _thai().parse(piece) if _THAI.search(piece) else _SYLLABLE.split(piece)
        else:
            parts = (_LONG_JOINT if len(piece) > LONG_WORD else _JOINT).split(piece)
        for part in filter(None, parts):
            yield from part if len(part) > UNBROKEN and part.isascii() and part.strip() else [part]


def needs_a_joint(piece: str) -> bool:
    """Whether the engine must be told that a line may break before this piece, when no space does."""
    return piece.isascii() or bool(_UNSPACED.search(piece))


@cache
def _thai() -> Any:
    import budoux

    return budoux.load_default_thai_parser()


def is_traceable(paragraph: Node) -> bool:
    """Whether its words can be found one by one: they run left to right."""
    return not paragraph.text_style.rtl and not _LEFTWARDS.search(paragraph.words)


def families_of(node: Node, words: str) -> list[str]:
    return _families(node.text_style.family, words)


@lru_cache(1024)
def _families(family: str, words: str) -> list[str]:
    return list(dict.fromkeys([family_for(words, family), *fallback_families(words)]))


def _contents(node: Node) -> Iterator[tuple[Node, str | None]]:
    for child in node.children:
        if isinstance(child, str):
            yield node, child
        elif child.is_inline and child.tag != "br":
            yield from _contents(child)
        else:
            yield child, None
