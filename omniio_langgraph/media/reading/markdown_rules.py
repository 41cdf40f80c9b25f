"""What CommonMark would misread: 2*3*4 as 234, the stars in an equation as emphasis, and a footnote as a link."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import reference

_LITERAL = re.compile(
    r"\$\$[^$]+\$\$|\$(?![\s\d])[^$\n]+(?<!\s)\$(?!\d)|(?<=[0-9])\*\*?(?=[0-9A-Za-z(])|(?<=[A-Za-z)])\*\*?(?=[0-9])"
    r"|\[\^(?P<note>[^\s\]]+)\]"
)


def as_html(text: str, options: dict[str, bool]) -> str:
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.inline.ruler.before("text", "literal", _literal)
    parser.block.ruler.at("reference", _reference)
    return str(parser.render(text))


def _literal(state: Any, silent: bool) -> bool:
    found = _LITERAL.match(state.src, state.pos, state.posMax)
    if not found or (found[0][0] == "*" and _is_in_emphasis(state.delimiters)):
        return False
    if not silent:
        space = " " * bool(state.src[: state.pos][-1:].strip())
        state.push("text", "", 0).content = f"{space}[{found['note']}]" if found["note"] else found[0]
    state.pos = found.end()
    return True


def _is_in_emphasis(delimiters: list[Any]) -> bool:
    return sum(one.open - one.close for one in delimiters if one.marker == ord("*")) > 0


def _reference(state: Any, start: int, end: int, silent: bool) -> bool:
    is_note = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return not is_note and reference(state, start, end, silent)
