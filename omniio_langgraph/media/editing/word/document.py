"""A Word file: its addresses, and the edits that only it takes."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing.addressed import AddressedEditor
from omniio_langgraph.media.editing.editor import Change, Options
from omniio_langgraph.media.editing.matching import not_found, occurrences, quoted
from omniio_langgraph.media.editing.operations import (
    Comment,
    Delete,
    Edit,
    FormatText,
    Insert,
    Picture,
    Replace,
    SetText,
    Settle,
)
from omniio_langgraph.media.editing.runs import isolate, text_of
from omniio_langgraph.media.editing.text_format import format_text
from omniio_langgraph.media.editing.word.comments import add_comment, all_comments, comments_on, remove_comments
from omniio_langgraph.media.editing.word.revisions import author_of, revisions_in, settle
from omniio_langgraph.media.editing.word.tracking import TrackingPen, signature
from omniio_langgraph.media.editing.xml import (
    Element,
    child,
    every,
    first,
    fragment,
    local,
    new,
    remove,
    serialised,
    tag,
)

EMU_A_TWIP, EMU_A_PIXEL = 635, 9525
_STORIES = ("header", "footer", "footnotes", "endnotes")
_LIVE = "[not(ancestor::mc:Fallback)]"  # a text box is stored twice, and its second copy is for old programs
_WORDS = {"p": "paragraph", "t": "table", "r": "row", "c": "cell", "pic": "picture", "box": "text box"}


class WordEditor(AddressedEditor):
    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__(data, options)
        package = self.package
        self._stories = {"": package.xml(package.main)}
        for kind in _STORIES:
            for number, part in enumerate(package.related(package.main, kind), 1):
                self._stories[kind if kind.endswith("notes") else f"{kind}{number}"] = package.xml(part)
        ids = (one for root in self._stories.values() for one in every(root, "//@w:id | //wp:docPr/@id"))
        self._ids = count(1 + max((int(one) for one in ids if one.isdecimal() and len(one) < 10), default=0))
        if options.track_changes:
            self.pen = TrackingPen(options.author, self._ids.__next__)
        self._boxes: dict[Element, bytes] = {}  # as they were opened
        self._name_places()

    def paragraphs(self, within: Element = None) -> list[Element]:
        roots = self._stories.values() if within is None else [within]
        return [one for root in roots for one in every(root, f"descendant-or-self::w:p{_LIVE}")]

    def place_name(self, address: str) -> str:
        steps = re.findall(r"([a-z]+)(\d*)", address.lower())
        words = _WORDS if ".r" in address.lower() else _WORDS | {"c": "column"}
        return ", ".join(f"{words.get(kind, kind)} {number}".strip() for kind, number in steps).capitalize()

    def outline(self) -> Iterator[tuple[str, str]]:
        order = {node: at for at, node in enumerate(one for root in self._stories.values() for one in root.iter())}
        for address in sorted(self.places, key=lambda address: order[self.places[address]]):
            node = self.places[address]
            if address.startswith("pic"):
                yield address, f"picture {json.dumps(first(node, './/wp:docPr/@descr') or '', ensure_ascii=False)}"
            for shown, text in self.text_lines([address]):
                about = every(node, "w:pPr/w:pStyle/@w:val") + ["list item"] * len(every(node, "w:pPr/w:numPr"))
                about += (f"comment: {quoted(one)}" for one in comments_on(self.package, node))
                yield shown, f"{text} ({'; '.join(about)})" if about else text

    def apply(self, edit: Edit) -> Change | None:
        match edit:
            case Replace():
                return self.replace(edit)
            case SetText(at="header" | "footer"):
                changes = [self.set_text(edit.model_copy(update={"at": one})) for one in self._margins(edit.at)]
                return next(filter(None, changes), None)
            case SetText():
                return self.set_text(edit)
            case Insert():
                return self.insert(edit)
            case Delete():
                return self.delete(edit.at)
            case Picture():
                return self._picture(edit)
            case Comment():
                return self._comment(edit)
            case FormatText():
                return format_text(self, edit, self._signature if self.options.track_changes else None)
            case Settle():
                return self._settle(edit)
        raise TypeError(edit)

    def saved(self) -> list[bytes]:
        for box, before in self._boxes.items():
            twin = first(box, "ancestor::mc:Choice[1]/../mc:Fallback[count(.//w:txbxContent) > 0]")
            if twin is not None and _content(box) != before:
                at = every(box, "ancestor::mc:Choice[1]//w:txbxContent").index(box)
                for old in every(twin, ".//w:txbxContent")[at : at + 1]:
                    old[:] = map(deepcopy, box)
                    for mark in every(old, ".//w:ins | .//w:del"):
                        mark.set(tag("w:id"), str(next(self._ids)))
        return [self.package.saved()]

    def _name_places(self) -> None:
        tables, boxes, pictures = count(1), count(1), count(1)
        for name, root in self._stories.items():
            own = every(root, "//w:p[not(ancestor::w:tc or ancestor::w:txbxContent or ../@w:type)]")
            if name:
                self.places[name] = root
            self.places |= {f"{name}.p{number}".lstrip("."): one for number, one in enumerate(own, 1)}
            for table in every(root, f"//w:tbl{_LIVE}"):
                self.places[address := f"t{next(tables)}"] = table
                self.name_table(address, table)
            for box in every(root, f"//w:txbxContent{_LIVE}"):
                self.name_paragraphs(f"box{next(boxes)}", box, every(box, "w:p | w:sdt/w:sdtContent/w:p"))
                self._boxes[box] = _content(box)
            for run in every(root, f"//w:r[w:drawing/*/a:graphic/*/pic:pic][not(ancestor::w:del)]{_LIVE}"):
                self.places[f"pic{next(pictures)}"] = run

    def _margins(self, kind: str) -> list[str]:
        """The addresses of the usual header or footer of every section. One is made if there is none."""
        package, body = self.package, first(self._stories[""], "w:body")
        if not (links := every(body, f".//w:sectPr/w:{kind}Reference[@w:type='default']/@r:id")):
            root = fragment("word_part", name="hdr" if kind == "header" else "ftr")
            part = package.add(f"word/{kind}{{}}.xml", root, f"wordprocessingml.{kind}")
            links = [package.link(package.main, part, kind)]
            section = first(body, ".//w:sectPr")
            section = new("w:sectPr", parent=body) if section is None else section
            section.insert(0, new(f"w:{kind}Reference", {"w:type": "default", "r:id": links[0]}))
            self._stories[kind] = root
            self.name_paragraphs(kind, root, [paragraph := new("w:p", parent=root)])
            new("w:pStyle", {"w:val": kind.title()}, child(paragraph, "w:pPr"))
        roots = [package.xml(package.target(package.main, link)) for link in links]
        return [name for name, root in self._stories.items() if root in roots]

    def _picture(self, edit: Picture) -> Change:
        node, image = self.find(edit.at), self.options.image(edit.file)
        if local(node) == "r":
            if self.options.track_changes:
                self.pen.add_runs([copy := deepcopy(node)], node)
                self.pen.drop_runs([node])
                first(copy, ".//wp:docPr").set("id", str(next(self._ids)))
                node = self.places[edit.at.strip().lower()] = copy
            self.swap_image(node, image)
            width, height = image.within(*(int(first(node, f".//wp:extent/@{side}")) for side in ("cx", "cy")))
            for size in every(node, ".//wp:extent | .//a:xfrm/a:ext"):
                size.attrib.update({"cx": str(width), "cy": str(height)})
            first(node, ".//wp:docPr").set("descr", edit.description)
            return Change(self.place_name(edit.at), f"now shows {edit.file}")
        if local(node) in ("tc", "hdr", "ftr", "txbxContent"):
            node = self.paragraphs(node)[-1]
        if local(node) not in ("p", "tbl"):
            raise MediaError(f"A picture cannot go at {edit.at}. Name a paragraph to follow, or a picture to replace.")
        room = self._text_width(node)
        width, height = image.within(min(room, image.width * EMU_A_PIXEL), room)
        link, paragraph = self.add_image(self.package.part_of(node), image), new("w:p")
        values = {"id": next(self._ids), "link": link, "width": width, "height": height}
        paragraph.append(fragment("word_picture", description=edit.description, **values))
        self.put_beside(node, paragraph)
        return Change(self.place_name(edit.at), f"added {edit.file} after it")

    def _text_width(self, node: Element) -> int:
        """In EMU, of the cell or the page that it is on."""
        root = self._stories[""]
        page, left, right = (
            int(found) if (found := first(root, f"w:body/w:sectPr/{path}") or "").isdecimal() else usual
            for path, usual in (("w:pgSz/@w:w", 11906), ("w:pgMar/@w:left", 1440), ("w:pgMar/@w:right", 1440))
        )
        cell = first(node, "ancestor::w:tc[1]/w:tcPr/w:tcW[@w:type='dxa']/@w:w") or ""
        return max(int(cell) - 216 if cell.isdecimal() else page - left - right, 360) * EMU_A_TWIP

    def _signature(self) -> dict[str, str]:
        return signature(self.options.author, next(self._ids))

    def _settle(self, edit: Settle) -> Change | None:
        package, stories, are_comments = self.package, list(self._stories.values()), edit.op == "remove_comments"
        roots = [self.find(edit.at)] if edit.at else stories
        if are_comments:
            here = {key for root in roots for key in every(root, ".//w:commentReference/@w:id")}
            found = [one for one in all_comments(package) if not edit.at or one.get(tag("w:id")) in here]
        else:
            styles = [] if edit.at else map(package.xml, package.related(package.main, "styles", "numbering"))
            found = [one for root in (*roots, *styles) for one in revisions_in(root)]
        chosen = [one for one in found if edit.author.casefold() in ("", author_of(one).casefold())]
        noun, authors = "comment" if are_comments else "tracked change", sorted(set(map(author_of, found)) - {""})
        if found and not chosen:
            raise MediaError(f"No {noun} is by {edit.author[:60]!r}. {suggestion(edit.author, authors)}")
        if are_comments:
            remove_comments(package, stories, chosen)
        else:
            settle(chosen, accept=edit.op == "accept")
            anchored = {key for root in stories for key in every(root, "//w:commentReference/@w:id")}
            remove_comments(package, stories, [c for c in all_comments(package) if c.get(tag("w:id")) not in anchored])
            for part in package.related(package.main, "settings") if not (edit.at or edit.author) else ():
                remove(*every(package.xml(part), "w:trackRevisions"))
        verb, names = "removed" if are_comments else f"{edit.op}ed", sorted(set(map(author_of, chosen)) - {""})
        what = f"{verb} {len(chosen)} {noun}{'s' * (len(chosen) > 1)} by {', '.join(names)}"
        return Change(self.place_name(edit.at), what) if chosen else None

    def _comment(self, edit: Comment) -> Change:
        if not (edit.at or edit.find):
            raise MediaError("The comment has no place. Give `at`, `find` or both.")
        paragraphs = self.paragraphs(self.find(edit.at) if edit.at else self._stories[""])
        if edit.find:
            found = ((one, span) for one in paragraphs for span in occurrences(edit.find, text_of(one)))
            if not (hit := next(found, None)):
                raise not_found(edit.find, self.addressed_texts(paragraphs), edit.at)
            runs = isolate(hit[0], *hit[1])
        else:
            runs = every(self.find(edit.at), "descendant-or-self::w:r[not(ancestor::w:del or ancestor::mc:Fallback)]")
            runs = runs or [new("w:r", parent=one) for one in paragraphs[:1]]
        if not runs or every(runs[0], "ancestor::w:hdr | ancestor::w:ftr | ancestor::w:txbxContent"):
            raise MediaError("Word takes no comment in a header, a footer or a text box. Put it on the main text.")
        add_comment(self.package, runs, edit.value, self.options.author)
        about = f" on {quoted(edit.find)}" if edit.find else ""
        return Change(self.place_name(edit.at), f"added the comment {quoted(edit.value)}{about}")


def _content(box: Element) -> bytes:
    return serialised(deepcopy(box))
