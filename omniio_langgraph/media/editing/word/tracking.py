"""Word's tracked changes."""

from collections.abc import Callable
from datetime import UTC, datetime

from omniio_langgraph.media.editing.matching import Span, differences
from omniio_langgraph.media.editing.pen import Pen, must_stay
from omniio_langgraph.media.editing.xml import Element, child, every, local, new, tag

_STRUCK = {tag("w:t"): tag("w:delText"), tag("w:instrText"): tag("w:delInstrText")}
PHRASE_LETTERS = 16  # up to which a replacement is marked whole: a reviewer reads "30 days", not "30"


def signature(author: str, number: int) -> dict[str, str]:
    """The attributes of a revision or a comment."""
    return {"w:id": str(number), "w:author": author, "w:date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M}:00Z"}


class TrackingPen(Pen):
    """Rejecting its changes gives the file as it was. Other people's changes stay theirs."""

    writes_in_place = False

    def __init__(self, author: str, next_id: Callable[[], int]) -> None:
        self._author, self._next_id = author, next_id

    def narrowed(self, old: str, new: str) -> list[Span]:
        """Words that only say where the change is are not struck out."""
        spans = differences(old, new) if len(old) > PHRASE_LETTERS or old in new else None
        return [(0, len(old), new)] if spans is None else spans

    def add_runs(self, runs: list[Element], beside: Element, *, before: bool = False) -> None:
        if not runs:
            return
        if local(theirs := beside.getparent()) in ("ins", "moveTo"):  # insertions do not nest
            if later := [] if before else list(beside.itersiblings()):
                theirs.addnext(rest := theirs.makeelement(theirs.tag, theirs.attrib))
                rest.set(tag("w:id"), str(self._next_id()))
                rest.extend(later)
            beside = theirs
        super().add_runs([self._mark("w:ins", runs)], beside, before=before)

    def fill(self, paragraph: Element, runs: list[Element]) -> None:
        if runs:
            paragraph.append(self._mark("w:ins", runs))

    def drop_runs(self, runs: list[Element]) -> None:
        mark = None
        for run in runs:
            if mark is None or run.getprevious() is not mark:
                run.addprevious(mark := self._mark("w:del", []))
            mark.append(run)
            for node in run:
                node.tag = _STRUCK.get(node.tag, node.tag)

    def added(self, block: Element) -> None:
        for paragraph in block.iter(tag("w:p")):
            self.fill(paragraph, every(paragraph, "w:r"))
        self._mark_ends(block, "w:ins")

    def drop(self, block: Element) -> None:
        self.drop_runs(every(block, "descendant-or-self::w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"))
        if local(block) != "r" and not (local(block) == "p" and must_stay(block)):
            self._mark_ends(block, "w:del")

    def _mark_ends(self, block: Element, name: str) -> None:
        for row in every(block, f"descendant-or-self::w:tr[not(w:trPr/{name})]"):
            properties = child(row, "w:trPr", after="tblPrEx")
            properties.extend([self._mark(name, []), *every(properties, "w:trPrChange")])
        if local(block) == "tc":
            properties = child(block, "w:tcPr")
            kind = {"w:ins": "w:cellIns", "w:del": "w:cellDel"}[name]
            properties.extend([self._mark(kind, []), *every(properties, "w:tcPrChange")])
        paragraphs = list(block.iter(tag("w:p")))
        # The last mark of a cell or a body can be neither accepted nor rejected, so the one before it stands in.
        if local(block) == "p" and not every(block, "following-sibling::*[self::w:p or self::w:tbl or self::w:sdt]"):
            paragraphs = every(block, f"preceding-sibling::w:p[not(w:pPr/w:rPr/{name})][1]") or paragraphs
        for paragraph in (one for one in paragraphs if not every(one, f"w:pPr/w:rPr/{name}")):
            properties = child(paragraph, "w:pPr")
            earlier = " ".join({local(one) for one in properties} - {"sectPr", "pPrChange"})
            looks = child(properties, "w:rPr", after=earlier)
            looks.insert(len(every(looks, "w:ins")), self._mark(name, []))

    def _mark(self, name: str, runs: list[Element]) -> Element:
        mark = new(name, signature(self._author, self._next_id()))
        mark.extend(runs)
        return mark
