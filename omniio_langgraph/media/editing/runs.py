"""A paragraph's text across its runs, in Word, in drawings and in Excel's rich strings.

Note marks, pictures and field codes have no width here, so they stay where they are when the text round them changes.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby

from omniio_langgraph.media.editing.xml import Element, every, local, new, remove, shell, tag

_WRAPPERS = {"r", "ins", "moveTo", "hyperlink", "sdt", "sdtContent", "smartTag", "fldSimple", "customXml", "dir", "bdo"}
_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_UNSEEN = {"lang", "altLang", "dirty", "err", "noProof", "smtClean"}  # properties that do not change the look

Piece = tuple[Element, int, int]  # a text or a mark, with its start and end


def text_of(paragraph: Element) -> str:
    """As it reads with its tracked changes accepted."""
    return "".join(text for _, text in _texts(paragraph))


def pieces_of(paragraph: Element) -> list[Piece]:
    found, at = [], 0
    for node, text in _texts(paragraph):
        found.append((node, at, at := at + len(text)))
    return found


def stretches_of(paragraph: Element) -> list[tuple[int, int]]:
    """Where each stretch of one look, or one link, starts and ends."""
    groups = (list(group) for _, group in groupby(pieces_of(paragraph), key=lambda piece: _look(run_of(piece[0]))))
    return [(group[0][1], group[-1][2]) for group in groups]


def run_of(node: Element) -> Element:
    return node.getparent() if local(node.getparent()) == "r" else node


def overwrite(paragraph: Element, start: int, end: int, text: str, lead: Element) -> None:
    """Change the text within the runs that there are. `lead` is the `t` that takes the new words."""
    for node, left, right in pieces_of(paragraph):
        if node is not lead and not max(left, start) < min(right, end):
            continue
        old = node.text or ""
        if kept := old[: max(start - left, 0)] + (text if node is lead else "") + old[max(end - left, 0) :]:
            _write(node, kept)
        elif len(paragraph) == 1 and node.tag == tag("x:t") and run_of(node) is node:
            node.text = ""
        else:
            run = run_of(node)
            remove(node, *([run] if all(one is node or local(one) == "rPr" for one in run) else []))


def isolate(paragraph: Element, start: int, end: int) -> list[Element]:
    """The runs that hold just this stretch, after splitting those that held more."""
    for offset in (start, end):
        for node, left, right in pieces_of(paragraph):
            if left < offset < right:
                node.addnext(rest := node.makeelement(node.tag))
                _write(rest, node.text[offset - left :])
                _write(node, node.text[: offset - left])
                _split_before(rest)
    nodes = [node for node, left, right in pieces_of(paragraph) if start <= left and right <= end]
    for node in (node for node in nodes if run_of(node) is not node):
        _split_before(node)
        if node.getnext() is not None:
            _split_before(node.getnext())
    return [run_of(node) for node in nodes]


def new_runs(paragraph: Element, text: str, model: Element) -> list[Element]:
    """Runs with the look of the run `model`, or else that which the empty paragraph would give them."""
    is_word = paragraph.tag == tag("w:p")
    prefix, runs = "w" if is_word else "a", []
    looks = (model if model is not None else paragraph).find(tag(f"{prefix}:rPr"))
    if model is None:
        looks = paragraph.find(f"{tag('w:pPr')}/{tag('w:rPr')}" if is_word else tag("a:endParaRPr"))
    for part in filter(None, re.split(r"([\n\t])" if is_word else r"(\n)", text.replace("\r\n", "\n"))):
        runs.append(run := new("a:br" if part == "\n" and not is_word else f"{prefix}:r"))
        if looks is not None:
            run.append(copy := deepcopy(looks))
            copy.tag = tag(f"{prefix}:rPr")
            remove(*(one for one in copy if local(one) in ("ins", "del", "moveFrom", "moveTo", "rPrChange")))
        if is_word and part in ("\n", "\t"):
            new("w:br" if part == "\n" else "w:tab", parent=run)
        elif part != "\n":
            _write(new(f"{prefix}:t", parent=run), part)
    return runs


def main_run(paragraph: Element) -> Element:
    """The ordinary one with most of its text, if it has any."""
    longest = max(pieces_of(paragraph), key=lambda one: (not is_set_apart(one[0]), one[2] - one[1]), default=None)
    return run_of(longest[0]) if longest else None


def is_set_apart(node: Element) -> bool:
    """Whether a text is raised, lowered or a link, so that other words must not take its look."""
    looks = "w:rPr/w:vertAlign[@w:val!='baseline'] | a:rPr[@baseline!='0' or a:hlinkClick] | ancestor::w:hyperlink"
    return bool(every(run_of(node), f"{looks} | x:rPr/x:vertAlign[@val!='baseline']"))


def ordinary_text(paragraph: Element) -> str:
    """With a space for each part that is set apart."""
    return "".join(" " if is_set_apart(node) else text for node, text in _texts(paragraph))


def _texts(parent: Element) -> Iterator[tuple[Element, str]]:
    for node in parent:
        if (name := local(node)) in _WRAPPERS:
            yield from _texts(node)
        elif name == "t" and node.text:
            yield node, node.text
        elif name in _MARKS and node.get(tag("w:type")) not in ("page", "column"):
            yield node, _MARKS[name]


def _write(node: Element, text: str) -> None:
    node.text = text
    if node.tag != tag("a:t") and text != text.strip():
        node.set(tag("xml:space"), "preserve")


def _split_before(node: Element) -> None:
    run = node.getparent()
    if any(local(one) != "rPr" for one in node.itersiblings(preceding=True)):
        run.addnext(rest := shell(run, "rPr"))
        rest.extend([node, *node.itersiblings()])


def _look(run: Element) -> object:
    nodes = [node for one in run if local(one) == "rPr" for node in one.iter() if local(node) not in _UNSEEN]
    seen = [(local(node), sorted(pair for pair in node.items() if pair[0] not in _UNSEEN)) for node in nodes]
    return [one for one in seen if one != ("rPr", [])], next(run.iterancestors(tag("w:hyperlink")), None)
