"""Taking redacted words out of everything in a PDF that is not printed on its pages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, ByteStringObject, NameObject, StreamObject, TextStringObject

from omniio_langgraph.media.editing.pdf import forms
from omniio_langgraph.media.editing.pdf.letters import Box, overlap
from omniio_langgraph.media.editing.pdf.objects import as_pdf, place_of, reread
from omniio_langgraph.media.editing.pdf.search import Search

STAND_IN = "[redacted]"
# Each can hold a copy of a page or of its words, in a form that cannot be searched.
_DROPPED = (
    "/Metadata", "/PieceInfo", "/Thumb", "/StructTreeRoot", "/MarkInfo", "/XFA", "/EmbeddedFiles", "/AF", "/Collection",
    "/JavaScript", "/Alternates", "/RV",
)  # fmt: skip
_NOT_WORDS = ("/CreationDate", "/ModDate", "/M", "/DA", "/CIDSystemInfo", "/ColorSpace", "/FontDescriptor")
_ELSEWHERE = ("/P", "/Parent", "/Dest", "/D", "/Popup", "/IRT", "/Resources", "/Kids")  # lead away from an annotation
_ENCLOSING = ("/FileAttachment", "/Sound", "/Movie", "/Screen", "/RichMedia", "/3D")


class Scrubber:
    def __init__(self, search: Search) -> None:
        self._search = search
        self.counts = Counter[str]()  # by term
        self.removed = Counter[str]()  # by what it was

    def scrubbed(self, pdf: PdfWriter, boxes: Mapping[int, list[Box]]) -> PdfWriter:
        """A new file, into which only what is still in use has been copied."""
        self.removed["attached file"] += len(list(pdf.attachment_list))
        for index, page in enumerate(pdf.pages):
            self._annotations(pdf, page, boxes.get(index, []))
        for holder in list(_within([pdf.root_object, pdf._info])):
            if isinstance(holder, dict):
                for key in _DROPPED:
                    holder.pop(key, None)
                _keep_used_resources(holder)
        for holder in _within([pdf.root_object, pdf._info], _NOT_WORDS):
            for key, text in list(_strings(holder)):
                if self._holds(text):
                    holder[key] = TextStringObject(self._search.without(text, STAND_IN))
                    self.removed["mention in bookmarks or properties"] += 1
        return PdfWriter(clone_from=reread(pdf))

    def _annotations(self, pdf: PdfWriter, page: Any, boxes: list[Box]) -> None:
        gone = []
        for note in (one.get_object() for one in page.annotations or ()):
            if not isinstance(note, dict) or note.get("/Subtype") == "/Popup":
                continue
            place = place_of(page, note)
            is_covered = any(max(overlap(box, place), overlap(place, box)) > 0.3 for box in boxes)
            if note.get("/Subtype") == "/Widget":
                value = forms.value_of(note)
                if self._holds(value) or is_covered or self._holds(_drawn_words(page, note)):
                    forms.overwrite(pdf, note, "" if is_covered else self._search.without(value, STAND_IN))
                    self.removed["form value"] += 1
            elif is_covered or note.get("/Subtype") in _ENCLOSING or self._holds(_words_in(page, note)):
                gone.append(note)
                self.removed["link" if note.get("/Subtype") == "/Link" else "comment"] += 1
        if gone:
            gone += [note["/Popup"] for note in gone if "/Popup" in note]
            ids = set(map(id, gone))
            page[NameObject("/Annots")] = ArrayObject(
                one for one in page.annotations if id(one.get_object()) not in ids
            )
            for note in gone:
                note.clear()  # a reply may still point to it

    def _holds(self, text: str) -> bool:
        hits = self._search.hits(text) if text.strip() else []
        self.counts.update(hit.term for hit in hits)
        return bool(hits)


def _words_in(page: Any, note: Any) -> str:
    texts = [text for holder in _within([note], (*_ELSEWHERE, *_NOT_WORDS)) for _, text in _strings(holder)]
    rich = (
        note["/RC"].get_data().decode(errors="ignore")
        if isinstance(note.get("/RC", note).get_object(), StreamObject)
        else ""
    )
    return " ; ".join([*texts, rich, _drawn_words(page, note)])


def _drawn_words(page: Any, note: Any) -> str:
    looks = _within([note["/AP"]], ("/Resources",)) if "/AP" in note else ()
    return " ".join(
        page.extract_xform_text(one) for one in looks if isinstance(one, StreamObject) and "/Resources" in one
    )


def _strings(holder: Any) -> Iterator[tuple[Any, str]]:
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if key not in _NOT_WORDS and isinstance(value := value.get_object(), TextStringObject | ByteStringObject):
            yield key, value if isinstance(value, str) else value.decode(errors="ignore")


def _within(roots: list[Any], skipped: tuple[str, ...] = ()) -> Iterator[Any]:
    """Every dictionary and array that can be reached, once."""
    waiting, seen = [one for one in roots if one is not None], dict[int, Any]()
    while waiting:
        if isinstance(one := waiting.pop().get_object(), dict | list) and id(one) not in seen:
            seen[id(one)] = one
            yield one
            waiting += [value for key, value in one.items() if key not in skipped] if isinstance(one, dict) else one


def _keep_used_resources(holder: Any) -> None:
    """Pages often share one list of pictures, by which a redacted page's scan would stay in the file."""
    key = "/DR" if "/DR" in holder else "/Resources"
    if key not in holder or not isinstance(resources := holder[key], dict):
        return
    kinds = {kind: resources[kind] for kind in ("/XObject", "/Pattern") if kind in resources}
    if not (kinds := {kind: named for kind, named in kinds.items() if isinstance(named, dict) and named}):
        return
    own = [holder] if isinstance(holder, StreamObject) else [holder.get("/Contents"), holder.get("/CharProcs")]
    waiting, used = [one for one in _within(own, tuple(_ELSEWHERE)) if isinstance(one, StreamObject)], set[str]()
    while waiting:
        names = {_name(found) for found in re.findall(rb"/[^\s/<>\[\](){}%]+", waiting.pop().get_data())} - used
        used |= names
        shown = (kinds["/XObject"][name] for name in names if name in kinds.get("/XObject", ()))
        waiting += (one for one in shown if one.get("/Subtype") == "/Form" and "/Resources" not in one)
    kept = {kind: {name: one for name, one in named.items() if name in used} for kind, named in kinds.items()}
    holder[NameObject(key)] = as_pdf({**dict(resources.items()), **kept})


def _name(spelled: bytes) -> str:
    plain = re.sub(rb"#([0-9a-fA-F]{2})", lambda code: bytes.fromhex(code[1].decode()), spelled)
    return plain.decode(errors="replace")
