"""Changing text, paragraphs and rows outright. Word's tracked changes are another pen."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.matching import Span, differences, occurrences
from omniio_langgraph.media.editing.runs import (
    isolate,
    main_run,
    new_runs,
    overwrite,
    pieces_of,
    run_of,
    stretches_of,
    text_of,
)
from omniio_langgraph.media.editing.xml import Element, every, local, remove, shell, tag


class Pen:
    writes_in_place = True

    def replace(self, paragraph: Element, wanted: str, replacement: str) -> int:
        """How many occurrences there were."""
        found = occurrences(wanted, text := text_of(paragraph))
        for start, end in reversed(found):
            for left, right, words in reversed(self.narrowed(text[start:end], replacement)):
                self.splice(paragraph, start + left, start + right, words)
        return len(found)

    def narrowed(self, old: str, new: str) -> list[Span]:
        """What a replacement touches. The words that it repeats keep their own look."""
        spans = differences(old, new)
        is_inside = spans is not None and not any(end == 0 for _, end, _ in spans)
        return spans if spans is not None and is_inside else [(0, len(old), new)]

    def rewrite(self, paragraph: Element, value: str | list[str]) -> None:
        """A list has the text for each stretch of one look."""
        text = text_of(paragraph)
        if isinstance(value, list) and len(value) != 1:
            if len(stretches := stretches_of(paragraph)) != len(value):
                raise MediaError(
                    f"The paragraph has {len(stretches)} differently formatted part(s), and {len(value)} were given. "
                    "Give as many, or one string."
                )
            for (start, end), words in reversed(list(zip(stretches, value, strict=True))):
                for left, right, part in reversed(self.narrowed(text[start:end], words)):
                    self.splice(paragraph, start + left, start + right, part)
        elif (spans := differences(text, whole := "".join(value))) is None:
            self.splice(paragraph, 0, len(text), whole, main_run(paragraph))
        else:
            for span in reversed(spans):
                self.splice(paragraph, *span)

    def splice(self, paragraph: Element, start: int, end: int, text: str, model: Element = None) -> None:
        """The new text looks like the run `model`, else like the first letter that it replaces or follows."""
        if text_of(paragraph)[start:end] == text:
            return
        pieces = pieces_of(paragraph)
        reach = start + 1 if end > start else start
        lead = next((node for node, _, right in pieces if right >= reach and model in (None, run_of(node))), None)
        if lead is not None:
            # Word would put a bound control's stored value back, or take the new words for its prompt.
            remove(*every(lead, "ancestor::w:sdt/w:sdtPr/*[local-name()='dataBinding' or self::w:showingPlcHdr]"))
        is_plain = not {"\n", "\t"}.intersection(text) or local(paragraph) != "p"
        if self.writes_in_place and is_plain and lead is not None and local(lead) == "t":
            overwrite(paragraph, start, end, text, lead)
            return
        runs = new_runs(paragraph, text, None if lead is None else run_of(lead))
        old = isolate(paragraph, start, end)
        earlier = old or isolate(paragraph, max((left for _, left, _ in pieces if left < start), default=0), start)
        if earlier:
            self.add_runs(runs, earlier[-1])
        elif pieces:
            self.add_runs(runs, run_of(pieces[0][0]), before=True)
        else:
            self.fill(paragraph, runs)
        self.drop_runs(old)

    def add_runs(self, runs: list[Element], beside: Element, *, before: bool = False) -> None:
        for run in runs if before else reversed(runs):
            (beside.addprevious if before else beside.addnext)(run)

    def fill(self, paragraph: Element, runs: list[Element]) -> None:
        """Put runs at the end of a paragraph."""
        paragraph.extend([*runs, *paragraph.findall(tag("a:endParaRPr"))])

    def drop_runs(self, runs: list[Element]) -> None:
        remove(*runs)

    def added(self, block: Element) -> None:
        """Called with each paragraph or row that is new, once it is in its place."""

    def drop(self, block: Element) -> None:
        """Remove a paragraph, row or table. A cell, shape or section keeps the one paragraph that it must have."""
        if local(block) == "p" and must_stay(block):
            remove(*(one for one in block if local(one) not in ("pPr", "endParaRPr")))
        else:
            remove(block)


def paragraph_like(model: Element, text: str) -> Element:
    paragraph = shell(model, "pPr", "endParaRPr")
    remove(*every(paragraph, "w:pPr/w:sectPr | w:pPr/w:pPrChange | w:pPr/w:rPr/w:ins | w:pPr/w:rPr/w:del"))
    Pen().fill(paragraph, new_runs(paragraph, text, main_run(model)))
    return paragraph


def must_stay(paragraph: Element) -> bool:
    """Whether it ends a section, or is the last thing in its holder and follows no other paragraph."""
    blocks = [one for one in paragraph.getparent() if local(one) in ("p", "tbl", "sdt")]
    is_needed = blocks[-1] is paragraph and (len(blocks) == 1 or local(blocks[-2]) == "tbl")
    return is_needed or bool(every(paragraph, "w:pPr/w:sectPr"))
