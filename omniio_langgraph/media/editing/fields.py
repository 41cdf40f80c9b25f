"""Word's fields. Word writes a field's result afresh, so other words must stay out of it and a dropped one go whole."""

import re
from typing import NamedTuple

from omniio_langgraph.media.editing.runs import pieces_of, run_of
from omniio_langgraph.media.editing.xml import Element, every, new, remove, tag

_PARTS = "(w:r | w:*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r[not(ancestor::w:del)])/*"
_AUTOMATIC = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|DATE|TIME)\b", re.IGNORECASE)


class Field(NamedTuple):
    start: int  # of its result, in the paragraph's text
    end: int
    code: list[Element]  # from the character that opens it to the one that closes it, or its one `fldSimple`

    @property
    def is_automatic(self) -> bool:
        """Whether a result that is typed over comes back as soon as the file is opened."""
        return bool(_AUTOMATIC.match("".join(one.get(tag("w:instr")) or one.text or "" for one in self.code)))

    @property
    def last(self) -> Element:
        return run_of(self.code[-1])


def fields_in(paragraph: Element) -> list[Field]:
    """Those that show text, and open and close within it."""
    if not every(paragraph, ".//w:fldChar | .//w:fldSimple"):
        return []
    spans = {node: (start, end) for node, start, end in pieces_of(paragraph)}
    found, opened, at = list[Field](), list[Field](), 0
    for node in every(paragraph, _PARTS):
        at, kind = spans.get(node, (at, at))[1], node.get(tag("w:fldCharType"))
        if kind == "begin":
            opened.append(Field(at, at, []))
        for field in opened if kind or node.tag == tag("w:instrText") else ():
            field.code.append(node)
        if kind == "end" and opened:
            found.append(opened.pop()._replace(end=at))
    for simple in every(paragraph, ".//w:fldSimple"):
        if inside := [spans[node] for node in simple.iter() if node in spans]:
            found.append(Field(inside[0][0], inside[-1][1], [simple]))
    return [field for field in found if field.start < field.end]


def spell_out(field: Field) -> Field:
    """A simple field as runs, which alone can be marked as deleted."""
    if (simple := field.code[0]).tag != tag("w:fldSimple"):
        return field
    begin, separate, end = (new("w:fldChar", {"w:fldCharType": kind}) for kind in ("begin", "separate", "end"))
    words = new("w:instrText", {"xml:space": "preserve"})
    words.text = simple.get(tag("w:instr"))
    for node in (code := [begin, words, separate, end]):
        for result in list(simple) if node is end else ():
            simple.addprevious(result)
        simple.addprevious(run := new("w:r"))
        run.append(node)
    remove(simple)
    return field._replace(code=code)
