"""Changing how words look, in Word and on slides."""

from collections.abc import Callable
from copy import deepcopy

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.addressed import AddressedEditor
from omniio_langgraph.media.editing.editor import Change
from omniio_langgraph.media.editing.matching import not_found, occurrences, quoted
from omniio_langgraph.media.editing.operations import FormatText
from omniio_langgraph.media.editing.runs import isolate, pieces_of, run_of, text_of
from omniio_langgraph.media.editing.xml import Element, child, every, local, new, remove, tag

# The children of properties, in the schema's order, as far as the last that is set here.
_WORD_RUN = """ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss
    imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u"""
_WORD_PARAGRAPH = """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd
    tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc"""
_BEFORE_FONT = "ln noFill solidFill gradFill blipFill pattFill effectLst highlight uLnTx uLn uFillTx uFill"
_SIDES = {"left": ("left", "l"), "center": ("center", "ctr"), "right": ("right", "r"), "justify": ("both", "just")}

Signer = Callable[[], dict[str, str]]


def format_text(editor: AddressedEditor, edit: FormatText, sign: Signer | None = None) -> Change:
    """`sign` gives the attributes of a tracked change, if it is to be one."""
    asked = {name: value for name, value in edit if name not in ("op", "at", "find") and value not in (None, "")}
    if not asked:
        raise MediaError("It changes nothing. Give bold, italic, underline, colour, size, font or align.")
    paragraphs, count = editor.paragraphs(editor.find(edit.at) if edit.at else None), 0
    for paragraph in paragraphs:
        is_word, spans = (
            paragraph.tag == tag("w:p"),
            list(occurrences(edit.find, text_of(paragraph))) if edit.find else [],
        )
        if edit.find and not spans:
            continue
        count += len(spans)
        whole = (run_of(node) for node, _, _ in pieces_of(paragraph))
        runs = [run for span in spans for run in isolate(paragraph, *span)] if edit.find else dict.fromkeys(whole)
        for run in (run for run in runs if local(run) == "r" and asked.keys() - {"align"}):
            if is_word:
                _word_run(_recorded(child(run, "w:rPr"), sign), edit)
            else:
                _slide_run(child(run, "a:rPr"), edit)
        if edit.align and is_word:
            _set(_recorded(child(paragraph, "w:pPr"), sign), "jc", _WORD_PARAGRAPH, val=_SIDES[edit.align][0])
        elif edit.align:
            child(paragraph, "a:pPr").set("algn", _SIDES[edit.align][1])
    if edit.find and not count:
        raise not_found(edit.find, editor.addressed_texts(paragraphs), edit.at)
    looks = ", ".join(
        ("" if value else "not ") + name if isinstance(value, bool) else f"{name} {value}{' pt' * (name == 'size')}"
        for name, value in asked.items()
    )
    what = f"{quoted(edit.find)} ({count} found)" if edit.find else "the text"
    return Change(editor.place_name(edit.at) if edit.at else "", f"set {what} to {looks}")


def _recorded(properties: Element, sign: Signer | None) -> Element:
    name = f"w:{local(properties)}Change"
    if sign and not every(properties, name):
        before = deepcopy(properties)
        remove(*every(before, "w:rPr | w:sectPr"))
        new(name, sign(), properties).append(before)
    return properties


def _set(properties: Element, name: str, order: str, **values: object) -> None:
    names = order.split()
    element = child(properties, f"w:{name}", after=" ".join(names[: names.index(name)]))
    element.attrib.clear()
    element.attrib.update({tag(f"w:{key}"): str(value) for key, value in values.items()})


def _word_run(properties: Element, edit: FormatText) -> None:
    for name, is_on in (("b", edit.bold), ("bCs", edit.bold), ("i", edit.italic), ("iCs", edit.italic)):
        if is_on is not None:
            _set(properties, name, _WORD_RUN, val=int(is_on))
    if edit.underline is not None:
        _set(properties, "u", _WORD_RUN, val="single" if edit.underline else "none")
    if edit.colour:
        themed = {"val": "auto", "themeColor": edit.colour} if edit.colour.startswith("accent") else {}
        _set(properties, "color", _WORD_RUN, **(themed or {"val": edit.colour.lstrip("#").upper()}))
    for name in ("sz", "szCs") if edit.size else ():
        _set(properties, name, _WORD_RUN, val=round((edit.size or 0) * 2))
    if edit.font:
        _set(properties, "rFonts", _WORD_RUN, ascii=edit.font, hAnsi=edit.font, cs=edit.font)


def _slide_run(properties: Element, edit: FormatText) -> None:
    for name, is_on in (("b", edit.bold), ("i", edit.italic)):
        if is_on is not None:
            properties.set(name, str(int(is_on)))
    if edit.underline is not None:
        properties.set("u", "sng" if edit.underline else "none")
    if edit.colour:
        remove(*every(properties, "a:solidFill | a:gradFill | a:noFill"))
        is_themed, fill = edit.colour.startswith("accent"), child(properties, "a:solidFill", after="ln")
        value = edit.colour if is_themed else edit.colour.lstrip("#").upper()
        new("a:schemeClr" if is_themed else "a:srgbClr", {"val": value}, fill)
    if edit.size:
        properties.set("sz", str(round(edit.size * 100)))
    if edit.font:
        child(properties, "a:latin", after=_BEFORE_FONT).set("typeface", edit.font)
