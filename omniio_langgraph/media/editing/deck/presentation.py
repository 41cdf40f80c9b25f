"""A deck: its addresses, and the edits that only it takes."""

import re
from collections.abc import Iterator
from pathlib import Path

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing.addressed import AddressedEditor
from omniio_langgraph.media.editing.deck import charts, frames, slides
from omniio_langgraph.media.editing.deck.chart_figures import format_figures, show_labels
from omniio_langgraph.media.editing.editor import Change, Options
from omniio_langgraph.media.editing.matching import quoted
from omniio_langgraph.media.editing.page_ranges import pages_in
from omniio_langgraph.media.editing.runs import text_of
from omniio_langgraph.media.editing.text_format import format_text
from omniio_langgraph.media.editing.xml import Element, every, first, fragment, local, remove

_SHAPES = "//*[self::p:sp or self::p:pic or self::p:graphicFrame or self::p:cxnSp][not(ancestor::mc:Fallback)]"
_PRINTED = "[not(*/p:nvPr/p:ph) or */p:nvPr/p:ph/@type='ftr']"  # a layout's other placeholders only prompt
_KINDS = {"a:tbl": "table", "c:chart": "chart", "a:blip": "picture", "a:p": "text"}


class DeckEditor(AddressedEditor):
    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__(data, options)
        package = self.package
        self._slides: dict[str, str] = {}  # their parts by address, those since deleted too
        self._diagrams: dict[Element, tuple[str, str]] = {}  # SmartArt's paragraphs, with their slide and first text
        self._template: tuple[Path, str] | None = None
        for part in slides.slides_of(package):
            self._name_slide(part)
        used = dict.fromkeys(one for part in self._slides.values() for one in package.related(part, "slideLayout"))
        masters = dict.fromkeys(one for part in used for one in package.related(part, "slideMaster"))
        self._layouts = [package.xml(part) for part in [*used, *masters]]
        for number, root in enumerate(self._layouts, 1):
            self._name_shapes(f"layout{number}", every(root, f"//p:sp{_PRINTED}[.//a:r]"))

    def find(self, address: str) -> Element:
        slide = self._slides.get(address.strip().lower().partition(".")[0])
        if slide and slide not in slides.slides_of(self.package):
            raise MediaError(f"The slide of {address} was removed by an earlier edit. Put this one before that.")
        return super().find(address)

    def paragraphs(self, within: Element = None) -> list[Element]:
        if within is None:
            own = [one for part in slides.slides_of(self.package) for one in self.paragraphs(self.package.xml(part))]
            return own + [one for root in self._layouts for one in every(root, f"//p:sp{_PRINTED}//a:p")]
        roots = [within, *map(self.package.xml, self._parts_in(within, "@r:dm | self::c:chart/@r:id"))]
        if (
            local(within) == "sld"
            and (notes := slides.notes_of(self.package, self.package.part_of(within))) is not None
        ):
            roots.append(notes)
        path = "descendant-or-self::a:p[not(ancestor::c:txPr or ancestor::mc:Fallback)]"
        return [one for root in roots for one in every(root, path)]

    def place_name(self, address: str) -> str:
        found = re.match(r"s(\d+)", address.strip().lower())
        return f"Slide {found[1]}" if found else "The layout"

    def outline(self) -> Iterator[tuple[str, str]]:
        package, size = self.package, frames.slide_size(self.package) * 2
        yield "layouts", ", ".join(slides.layouts_of(package))
        for address, node in self.places.items():
            if address in self._slides:
                layouts = package.related(self._slides[address], "slideLayout")
                yield address, f"slide ({', '.join(str(first(package.xml(one), 'p:cSld/@name')) for one in layouts)})"
            elif re.fullmatch(r"s\d+\.shape\d+", address):
                kind = next((word for name, word in _KINDS.items() if every(node, f".//{name}")), "drawing")
                role = first(node, "*/p:nvPr/p:ph")
                if kind == "text" and role is None and not every(node, ".//a:r"):
                    continue  # a decoration
                about = [kind if role is None or kind != "text" else role.get("type", "body")]
                if (frame := frames.frame_of(package, node)) and local(node.getparent()) != "grpSp":
                    edges = (*frame[:2], frame[0] + frame[2], frame[1] + frame[3])
                    about.append(str([round(edge / side, 2) for edge, side in zip(edges, size, strict=True)]))
                about += map(quoted, every(node, "*/p:cNvPr/@descr[. != '']"))
                about += (charts.described(package.xml(part)) for part in self._charts(node))
                yield address, " ".join(about)
            yield from self.text_lines([address])

    def apply(self, edit: ops.Edit) -> Change | None:
        match edit:
            case ops.Replace():
                scope = [self.find(edit.at)] if edit.at else map(self.package.xml, slides.slides_of(self.package))
                parts = [part for node in scope for part in self._charts(node)]
                return self.replace(edit, sum(charts.replace_labels(self.package, part, edit) for part in parts))
            case ops.SetText():
                slide, _, rest = edit.at.partition(".")
                if rest == "notes" and edit.at not in self.places:
                    self._name_notes(slide, self._slide(slide), make=True)
                return self.set_text(edit)
            case ops.Insert():
                return self.insert(edit)
            case ops.Delete():
                return self._delete(edit.at)
            case ops.Picture():
                return self._picture(edit)
            case ops.ChartData():
                return self._chart(edit)
            case ops.AddSlide():
                needs = {slides.TITLE: [edit.title] * bool(edit.title), slides.BODY: edit.body}
                part = slides.new_slide(self.package, edit.layout, [need for need, lines in needs.items() if lines])
                for need, lines in needs.items():
                    if lines:
                        self.set_lines(every(self.package.xml(part), f"//p:sp[{need}]//a:p"), lines)
                self._name_slide(part)
                return Change("", f"added slide {self._place(part, edit.to)}, {quoted(edit.title)}")
            case ops.PlaceSlide(op="move_slide"):
                return Change(
                    self.place_name(edit.at), f"moved to position {self._place(self._slide(edit.at), edit.to)}"
                )
            case ops.PlaceSlide():
                self._name_slide(part := slides.copy_of(self.package, self._slide(edit.at)))
                return Change(self.place_name(edit.at), f"copied to position {self._place(part, edit.to)}")
            case ops.Pages():
                present, order = slides.slides_of(self.package), list[str]()
                for at in pages_in(edit.keep, len(present), "slide"):
                    order.append(slides.copy_of(self.package, present[at]) if present[at] in order else present[at])
                slides.arrange(self.package, order)
                return Change("", f"kept slides {edit.keep} of {len(present)}") if order != present else None
            case ops.FormatText():
                return format_text(self, edit)
            case ops.UseTemplate():
                if edit.file not in self.options.decks:
                    hint = suggestion(edit.file, self.options.decks)
                    raise MediaError(f"No later input is a deck named {edit.file[:80]!r}. List the deck first. {hint}")
                self._template = self.options.decks[edit.file], edit.file
                return Change("", f"moved every slide onto the layouts, fonts and colours of {edit.file}")
        raise TypeError(edit)

    def saved(self) -> list[bytes]:
        """SmartArt is shown from a drawing that repeats its text."""
        changed = {key: text_of(one) for one, key in self._diagrams.items() if text_of(one) != key[1]}
        for slide in {slide for slide, _ in changed}:
            for part in self.package.related(slide, "diagramDrawing"):
                for paragraph in every(self.package.xml(part), "//a:p[a:r]"):
                    self.pen.rewrite(paragraph, changed.get((slide, text_of(paragraph)), text_of(paragraph)))
        if not self._template:
            return [self.package.saved()]
        from omniio_langgraph.media.editing.deck.rebrand import rebranded  # it brings the whole canvas with it

        result = rebranded(self.package.saved(), *self._template)
        self.remarks += result.remarks
        self.shortfalls += result.shortfalls
        return [result.data]

    def _name_slide(self, part: str) -> None:
        self._slides[address := f"s{len(self._slides) + 1}"] = part
        self.places[address] = root = self.package.xml(part)
        self._name_shapes(address, every(root, _SHAPES))
        self._name_notes(address, part)
        for data in self.package.related(part, "diagramData"):
            self._diagrams |= {one: (part, text_of(one)) for one in every(self.package.xml(data), "//a:p")}

    def _name_shapes(self, owner: str, shapes: list[Element]) -> None:
        for number, shape in enumerate(shapes, 1):
            table = first(shape, ".//a:tbl")
            self.name_paragraphs(
                address := f"{owner}.shape{number}", shape, self.paragraphs(shape) if table is None else []
            )
            if table is not None:
                self.name_table(address, table)

    def _name_notes(self, address: str, part: str, *, make: bool = False) -> None:
        if (shape := slides.notes_of(self.package, part, make=make)) is not None:
            self.name_paragraphs(f"{address}.notes", shape, self.paragraphs(shape))

    def _parts_in(self, node: Element, path: str) -> list[str]:
        links = [link for one in every(node, ".//a:graphicData/*") for link in every(one, path)]
        return list(filter(None, (self.package.target(self.package.part_of(node), link) for link in links)))

    def _charts(self, node: Element) -> list[str]:
        return self._parts_in(node, "self::c:chart/@r:id")

    def _slide(self, address: str) -> str:
        if local(root := self.find(address)) != "sld":
            raise MediaError(f"{address} is not a slide. Name one, such as s1.")
        return self.package.part_of(root)

    def _place(self, part: str, position: int) -> int:
        order = [one for one in slides.slides_of(self.package) if one != part]
        if position > len(order) + 1:
            raise MediaError(f"There is no position {position}. They run from 1 to {len(order) + 1}.")
        order.insert(position - 1 if position else len(order), part)
        slides.arrange(self.package, order)
        return order.index(part) + 1

    def _delete(self, address: str) -> Change | None:
        if self.column(address) is not None:
            return self.delete(address)
        if local(node := self.find(address)) == "sld":
            slides.arrange(self.package, [one for one in slides.slides_of(self.package) if one != self._slide(address)])
            return Change(self.place_name(address), "removed")
        root, ids = node.getroottree().getroot(), every(node, "*/p:cNvPr/@id")
        if local(root) == "notes" and local(node) == "sp":
            return self.set_text(ops.SetText(op="set", at=address, value=""))
        for key in ids:  # PowerPoint calls a file damaged if it animates a shape that is gone
            if timing := every(root, "p:timing[.//@spid=$key]", key=key):
                self.remarks.append(f"{self.place_name(address)} lost its animations, since they used a deleted shape.")
            remove(*timing, *every(root, "//a:stCxn[@id=$key] | //a:endCxn[@id=$key]", key=key))
        return self.delete(address)

    def _chart(self, edit: ops.ChartData) -> Change:
        if len(parts := self._charts(self.find(edit.at))) != 1:
            raise MediaError(f"{edit.at} holds {len(parts)} native charts. Name the shape of one.")
        chart, what = self.package.xml(parts[0]), "changed how the chart shows its figures"
        if edit.series:
            charts.set_data(self.package, parts[0], edit)
            names = ", ".join(one.name for one in edit.series)
            what = f"the chart now shows {quoted(names)} for {quoted(', '.join(edit.labels))}"
        if edit.data_labels is not None:
            show_labels(chart, shown=edit.data_labels)
        if edit.number_format and (left := format_figures(chart, edit.number_format)):
            what += f", but {left}"
        return Change(self.place_name(edit.at), what)

    def _picture(self, edit: ops.Picture) -> Change:
        node, image = self.find(edit.at), self.options.image(edit.file)
        if local(node) not in ("sld", "pic"):
            raise MediaError(f"A picture cannot go at {edit.at}. Name a slide, or a picture to replace.")
        own = frames.frame_of(self.package, node) if local(node) == "pic" and not edit.box else None
        frame = frames.fitted(image, own or frames.frame_from(self.package, edit.box or frames.MIDDLE))
        if local(node) == "pic":
            self.swap_image(node, image)
            frames.move(node, frame)
            first(node, "*/p:cNvPr").set("descr", edit.description)
            return Change(self.place_name(edit.at), f"a picture now shows {edit.file}")
        values = dict(zip(("left", "top", "width", "height"), frame, strict=True), id=slides.next_shape_id(node))
        link = self.add_image(self.package.part_of(node), image)
        slides.add_shape(node, fragment("slide_picture", link=link, description=edit.description, **values))
        return Change(self.place_name(edit.at), f"added {edit.file}")
