"""Accepting or rejecting a Word file's tracked changes."""

from omniio_langgraph.media.editing.xml import Element, every, first, local, remove, tag

_ADDED, _STRUCK = ("ins", "moveTo", "cellIns"), ("del", "moveFrom", "cellDel")
_REVIVED = {tag("w:delText"): tag("w:t"), tag("w:delInstrText"): tag("w:instrText")}
# What a record of earlier properties leaves out, and so must outlive it.
_UNRECORDED = {"rPr", "sectPr", "headerReference", "footerReference", *_ADDED, *_STRUCK}
_CONTENT = "*[not(self::w:pPr)]"


def revisions_in(root: Element) -> list[Element]:
    return every(root, "descendant::w:*[@w:author or self::w:tblGridChange]")


def author_of(node: Element) -> str:
    return str(node.get(tag("w:author"), ""))


def settle(revisions: list[Element], *, accept: bool) -> None:
    """Others' revisions stay as they are, unless they are within what goes."""
    going, joined = _STRUCK if accept else _ADDED, []
    for mark in revisions:
        kind, parent = local(mark), mark.getparent()
        if parent is None:
            continue
        if kind.endswith("RangeStart"):
            remove(mark, *every(mark, f"//w:{kind.removesuffix('Start')}End[@w:id=$key]", key=mark.get(tag("w:id"))))
        elif kind.endswith("Change") and not accept and len(mark):
            kept = [one for one in parent if local(one) in _UNRECORDED]
            earlier = [one for one in mark[0] if local(one) not in _UNRECORDED]
            parent[:] = [*kept, *earlier] if local(parent) in ("rPr", "sectPr") else [*earlier, *kept]
        elif kind not in going:
            _unwrap(mark)
        elif local(parent) in ("trPr", "tcPr"):
            table = first(parent, "ancestor::w:tbl[1]")
            remove(parent.getparent())
            remove(*every(table, "w:tr[not(.//w:tc)]") if table is not None else ())
            remove(*every(table, "self::*[not(.//w:tr)]") if table is not None else ())
        else:
            joined += every(mark, "parent::w:rPr/parent::w:pPr/parent::w:p")
            remove(mark)
    ending = set(joined)
    for paragraph in joined:
        _join(paragraph, ending)


def _unwrap(mark: Element) -> None:
    if local(mark) in _STRUCK:
        for text in mark.iter(*_REVIVED):
            text.tag = _REVIVED[text.tag]
    for inner in list(mark) if local(mark) in (*_ADDED, *_STRUCK) else ():
        mark.addprevious(inner)
    remove(mark)


def _join(paragraph: Element, ending: set[Element]) -> None:
    """Its mark has gone, so it runs on into the next paragraph."""
    following = first(paragraph, "following-sibling::*[self::w:p or self::w:tbl or self::w:sdt][1]")
    has_words = bool(every(paragraph, ".//w:r"))
    if following is None or local(following) != "p":
        if not has_words and following is not None and every(paragraph, "preceding-sibling::*[1][not(self::w:tbl)]"):
            remove(paragraph)
        return
    is_plain = following not in ending and not every(following, ".//w:r | w:pPr/w:sectPr | w:pPr//@w:author")
    if has_words and is_plain:  # the words keep their own style
        remove(*every(following, "w:pPr"))
        following[:0] = every(paragraph, "w:pPr")
    at = len(every(following, "w:pPr"))
    following[at:at] = every(paragraph, _CONTENT)
    remove(paragraph)
