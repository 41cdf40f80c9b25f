"""A PDF: its pages are kept, ordered, turned and printed over. Only a redaction sets their contents again."""

import io
from collections.abc import Iterator

from pypdf import PageObject, PdfReader, PdfWriter

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing import pdf_operations as pdf_ops
from omniio_langgraph.media.editing.editor import Change, Editor, Options
from omniio_langgraph.media.editing.matching import quoted, times
from omniio_langgraph.media.editing.page_ranges import pages_in
from omniio_langgraph.media.editing.pdf import forms, marks
from omniio_langgraph.media.editing.pdf.booklet import add_booklet
from omniio_langgraph.media.editing.pdf.highlights import highlight
from omniio_langgraph.media.editing.pdf.objects import reread, written
from omniio_langgraph.media.editing.pdf.outline import outline
from omniio_langgraph.media.editing.pdf.protection import check_allowed, protected_like
from omniio_langgraph.media.editing.pdf.redaction import Redaction

MOST_FILES = 200  # from a split
_OF_THE_WHOLE = ("/Lang", "/ViewerPreferences", "/PageLayout", "/PageMode", "/OCProperties", "/OutputIntents")


class PdfEditor(Editor):
    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__(options)
        self._original = self._opened(data)
        self._files = [PdfWriter(clone_from=self._original)]

    def outline(self) -> Iterator[tuple[str, str]]:
        return outline(self._files[0])

    def apply(self, edit: ops.Edit) -> Change | None:
        check_allowed(self._original, edit)
        match edit:
            case pdf_ops.Merge():
                return self._merge()
            case ops.Pages():
                total = len(self._files[0].pages)
                self._files = [_part(reread(pdf), pages_in(edit.keep, len(pdf.pages))) for pdf in self._files]
                return Change("", f"kept pages {edit.keep} of {total}")
            case pdf_ops.Split():
                lists = [
                    (pdf, part)
                    for pdf in map(reread, self._files)
                    for part in edit.parts or range(1, len(pdf.pages) + 1)
                ]
                if len(lists) > MOST_FILES:
                    raise MediaError(f"That makes {len(lists)} files, and the limit is {MOST_FILES}. Give `parts`.")
                self._files = [_part(pdf, pages_in(str(part), len(pdf.pages))) for pdf, part in lists]
                return Change("", f"split it into {len(lists)} files")
            case pdf_ops.Rotate():
                for page in (page for _, pages in self._pages(edit.pages) for page in pages):
                    page.rotation = (page.rotation + edit.degrees) % 360
                return Change("", f"turned {_which(edit.pages)} by {edit.degrees}°")
            case pdf_ops.Booklet():
                if blanks := -len(self._files[0].pages) % 4:
                    self.remarks.append(f"The booklet ends with {blanks} blank page(s), since a sheet holds four.")
                self._files = [_booklet(reread(pdf), edit) for pdf in self._files]
                return Change("", "made a booklet, to print on both sides and flip on the short edge")
            case pdf_ops.Number():
                for pdf, pages in self._pages(edit.pages):
                    text = edit.text.replace("{total}", str(edit.start + len(pages) - 1))
                    texts = [text.replace("{n}", f"{edit.start + at:0{edit.digits}}") for at in range(len(pages))]
                    marks.stamp(pdf, pages, texts, edit.position)
                return Change("", f"numbered {_which(edit.pages)}")
            case pdf_ops.Stamp():
                if bool(edit.text.strip()) == bool(edit.file):
                    raise MediaError("Give either `text` or `file`.")
                image = self.options.image(edit.file) if edit.file else None
                for pdf, pages in self._pages(edit.pages):
                    texts = [edit.text] * len(pages)
                    marks.stamp(
                        pdf, pages, texts, edit.position, image, box=edit.box, size=edit.size, colour=edit.colour
                    )
                return Change("", f"stamped {_which(edit.pages)} with {edit.file or quoted(edit.text)}")
            case pdf_ops.Fill():
                for pdf in self._files:
                    for entry in edit.fields:
                        if not forms.fill(pdf, entry.name, entry.value):
                            self.shortfalls.append(
                                f"The value of {quoted(entry.name)} fits only in type of under {forms.LEGIBLE} points. "
                                "Shorten it."
                            )
                return Change("", f"filled in {', '.join(quoted(entry.name) for entry in edit.fields)}")
            case pdf_ops.Redact():
                redaction = Redaction(edit, self.options.progress)
                self._files = list(map(redaction.of, self._files))
                self.remarks += redaction.remarks()
                self.shortfalls += redaction.shortfalls()
                return Change("", redaction.summary())
            case pdf_ops.Highlight():
                count = sum(highlight(pdf, edit, self.options) for pdf in self._files)
                done = "commented on" if edit.op == "comment" else "highlighted"
                return Change("", f"{done} {quoted(edit.find)} ({times(count)})")
        raise TypeError(edit)

    def saved(self) -> list[bytes]:
        if self._original.is_encrypted:
            return [protected_like(self._original, pdf) for pdf in self._files]
        return list(map(written, self._files))

    def _opened(self, data: bytes) -> PdfReader:
        pdf = PdfReader(io.BytesIO(data))
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise MediaError("The PDF needs a password. Attach a copy with none.")
        if any(field.get("/FT") == "/Sig" and field.get("/V") for field in (pdf.get_fields() or {}).values()):
            self.remarks.append("The PDF was digitally signed. The signature does not hold for the edited copy.")
        return pdf

    def _pages(self, listed: str) -> Iterator[tuple[PdfWriter, list[PageObject]]]:
        """For each file."""
        for pdf in self._files:
            yield pdf, [pdf.pages[at] for at in dict.fromkeys(pages_in(listed or "1-", len(pdf.pages)))]

    def _merge(self) -> Change:
        if not self.options.pdfs:
            raise MediaError("There is only one PDF. Name the others in `inputs`, in order.")
        for pdf in self._files:
            for number, path in enumerate(self.options.pdfs, 2):
                other = self._opened(path.read_bytes())
                if other.is_encrypted:
                    raise MediaError(f"PDF {number} is protected, and merging would strip that. Attach a plain copy.")
                if set(other.get_fields() or ()) & set(forms.fields_of(pdf)):  # fields of one name share one value
                    other.add_form_topname(f"file{number}")
                    self.remarks.append(
                        f"The form fields of PDF {number} now start with “file{number}.”, to keep their values."
                    )
                pdf.append(other)
                _attach(pdf, other)
        return Change("", f"merged {len(self.options.pdfs) + 1} PDFs into {len(self._files[0].pages)} pages")


def _part(source: PdfReader, pages: list[int]) -> PdfWriter:
    """Built afresh, so that nothing of the other pages stays in the file."""
    (pdf := PdfWriter()).append(source, pages=pages)
    return _with_the_whole(pdf, source)


def _booklet(source: PdfReader, edit: pdf_ops.Booklet) -> PdfWriter:
    add_booklet(pdf := _with_the_whole(PdfWriter(), source), source, edit)
    return pdf


def _with_the_whole(pdf: PdfWriter, source: PdfReader) -> PdfWriter:
    """With what belongs to the source as a file, and to no page."""
    pdf.pdf_header, pdf.metadata = source.pdf_header, source.metadata
    for key, value in source.root_object.items():
        if key in _OF_THE_WHOLE:
            pdf.root_object[key] = value.clone(pdf)
    _attach(pdf, source)
    return pdf


def _attach(pdf: PdfWriter, source: PdfReader) -> None:
    for attachment in source.attachment_list:
        pdf.add_attachment(attachment.name, attachment.content)


def _which(pages: str) -> str:
    return f"page{'s' * (not pages.strip().isdecimal())} {pages}" if pages else "every page"
