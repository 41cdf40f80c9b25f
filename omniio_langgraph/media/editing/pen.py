"""Changing text, paragraphs and rows outright. Word's tracked changes are another pen."""

import re
from itertools import groupby

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.fields import Field, fields_in, spell_out
from omniio_langgraph.media.editing.matching import Span, differences, occurrences
from omniio_langgraph.media.editing.runs import (
    Piece,
    is_set_apart,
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
        else:
            for start, end, words in reversed(_between_kept(paragraph, "".join(value))):
                if (spans := differences(text[start:end], words)) is None:
                    self.splice(paragraph, start, end, words, main_run(paragraph))
                for left, right, part in reversed(spans or []):
                    self.splice(paragraph, start + left, start + right, part)

    def splice(self, paragraph: Element, start: int, end: int, text: str, model: Element = None) -> None:
        """The new text looks like the run `model`, else like the first ordinary letter that it replaces or follows."""
        if text_of(paragraph)[start:end] == text:
            return
        pieces, fields = pieces_of(paragraph), fields_in(paragraph)
        gone = [
            spell_out(field)
            for field in fields
            if start <= field.start < field.end <= end and (field.is_automatic or field[:2] != (start, end))
        ]
        lead = _lead(pieces, fields, start, end, model)
        if lead is not None:
            # Word would put a bound control's stored value back, or take the new words for its prompt.
            remove(*every(lead, "ancestor::w:sdt/w:sdtPr/*[local-name()='dataBinding' or self::w:showingPlcHdr]"))
        passed = [field.last for field in (gone if end > start else fields) if field.end == end]
        opened = [run_of(field.code[0]) for field in fields if field.start == end == 0]
        is_plain = not {"\n", "\t"}.intersection(text) or local(paragraph) != "p"
        look = None if lead is None else run_of(lead)
        if start == end == len(text_of(paragraph)) > 0 and is_set_apart(lead) and not text.isalnum():
            look = main_run(paragraph)  # words after a closing power or note mark
        elif (
            self.writes_in_place
            and is_plain
            and not (gone or passed or opened)
            and lead is not None
            and local(lead) == "t"
        ):
            overwrite(paragraph, start, end, text, lead)
            return
        runs = new_runs(paragraph, text, look)
        old = isolate(paragraph, start, end)
        earlier = old or isolate(paragraph, max((left for _, left, _ in pieces if left < start), default=0), start)
        if passed:
            self.add_runs(runs, passed[-1])
        elif earlier:
            home = None if lead is None else run_of(lead).getparent()
            self.add_runs(runs, ([run for run in earlier if run.getparent() is home] or earlier)[-1])
        elif pieces:
            self.add_runs(runs, [*opened, run_of(pieces[0][0])][0], before=True)
        else:
            self.fill(paragraph, runs)
        dropped = {*old, *(run_of(node) for field in gone for node in field.code)}
        self.drop_runs([node for node in paragraph.iter() if node in dropped])

    def add_runs(self, runs: list[Element], beside: Element, *, before: bool = False) -> None:
        for run in runs if before else reversed(runs):
            (beside.addprevious if before else beside.addnext)(run)

    def fill(self, paragraph: Element, runs: list[Element]) -> None:
        """Put runs at the end of a paragraph."""
        paragraph.extend([*runs, *paragraph.findall(tag("a:endParaRPr"))])

    def drop_runs(self, runs: list[Element]) -> None:
        remove(*runs)

    def added(self, block: Element) -> None:
        """Called with each paragraph, row or cell that is new, once it is in its place."""

    def drop(self, block: Element) -> None:
        """Remove a paragraph, cell, row or table. A cell, shape or section keeps the paragraph that it must have."""
        if local(block) == "p" and must_stay(block):
            remove(*(one for one in block if local(one) not in ("pPr", "endParaRPr")))
        else:
            remove(block)


def _is_fixed(piece: Piece, fields: list[Field]) -> bool:
    return is_set_apart(piece[0]) or any(field.start <= piece[1] < field.end for field in fields)


def _lead(pieces: list[Piece], fields: list[Field], start: int, end: int, model: Element) -> Element:
    """The text whose run takes the new words."""
    reach = 1 if end == start else 0  # an insertion may join the text on either side
    near = [one for one in pieces if one[1] < end + reach and start - reach < one[2]]
    ranked = sorted(near, key=lambda one: (_is_fixed(one, fields), run_of(one[0]) is not model))
    return ranked[0][0] if ranked else None


def _between_kept(paragraph: Element, new: str) -> list[Span]:
    """The old and new text round each page number, note mark, power or link that the new text repeats."""
    old, fields = text_of(paragraph), fields_in(paragraph)
    spans, at, new_at = list[Span](), 0, 0
    for is_fixed, group in groupby(pieces_of(paragraph), key=lambda piece: _is_fixed(piece, fields)):
        pieces = list(group)
        start, end = pieces[0][1], pieces[-1][2]
        start -= len(re.split(r"[^0-9A-Za-z]", old[:start])[-1])  # with the word that it is attached to
        kept = re.compile(rf"(?<![0-9A-Za-z]){re.escape(old[start:end])}(?!\d)")
        if is_fixed and start >= at and old[start:end].strip():
            found = list(kept.finditer(new, new_at))
            if found:  # of several, the one that it was among them before
                match = found[min(len(kept.findall(old, at, start)), len(found) - 1)]
                spans.append((at, start, new[new_at : match.start()]))
                at, new_at = end, match.end()
    return [*spans, (at, len(old), new[new_at:])]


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
