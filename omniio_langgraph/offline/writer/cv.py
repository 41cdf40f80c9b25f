"""A CV, from the lines of an earlier one: a name, a line of contacts, sections, and jobs with their dates."""

import re

from omniio_langgraph.media.content import Document, Notes
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.sentences import word_count

HEADING_WORDS = 4
ENTRY_WORDS = 14  # a longer line that ends in a year is a sentence
_SECTION = re.compile(
    r"(?i)(?:\w+ )?(?:profile|summary|objective|experience|employment|history|education|skills|projects|languages"
    r"|awards|publications|certifications|qualifications|interests|volunteering|references):?"
)
_YEAR = r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? |\d\d/)?(?:19|20)\d\d"
_DATED = re.compile(rf"(?i)(.+?)[\s,|(–—-]+({_YEAR}(?: ?(?:[-–—]|to) ?(?:{_YEAR}|present|now|date))?)\)?")


def write_cv(material: Material) -> Document | None:
    """None when no file holds any text."""
    files = [source.notes for source in material.spec.sources if source.kind != "image" and rows_of(source.notes)]
    if not files:
        return None
    material.job.notice("The CV keeps your own wording. Tailoring it to a job needs a model (--model).")
    cv = cv_of(next(filter(is_a_cv, files), files[0]))
    own = [Block(text=" ".join(material.brief.statements))] if material.brief.statements else []
    return cv.model_copy(update={"title": material.spec.headline or cv.title, "blocks": [*own, *cv.blocks]})


def rows_of(notes: Notes) -> list[tuple[str, bool]]:
    """Each line of its text, and whether it is a heading."""
    passages = [one for one in notes.passages if one.kind in ("text", "heading", "lettering")]
    return [(row.strip(), one.kind == "heading") for one in passages for row in one.text.splitlines() if row.strip()]


def is_a_cv(notes: Notes) -> bool:
    """An advert may have such sections too, but it speaks to "you"."""
    rows = [row for row, _ in rows_of(notes)]
    has_sections = sum(bool(_SECTION.fullmatch(row)) for row in rows) > 1
    return has_sections and not any(re.search(r"(?i)\b(?:you|your|we are|we're)\b", row) for row in rows)


def cv_of(notes: Notes) -> Document:
    rows = rows_of(notes)
    is_named = word_count(rows[0][0]) <= HEADING_WORDS and not _SECTION.fullmatch(rows[0][0])
    name, contacts = rows.pop(0)[0] if is_named else notes.title, []
    while rows and any(PATTERNS[kind].search(rows[0][0]) for kind in ("email", "phone", "link", "address")):
        contacts.append(rows.pop(0)[0].replace(" | ", " · "))
    blocks: list[Block] = []
    for row, is_heading in rows:
        block = _block(row, is_heading=is_heading)
        if blocks and block.kind == blocks[-1].kind == "bullets":
            blocks[-1].items += block.items
        else:
            blocks.append(block)
    blocks += [Block(kind="bullets", items=[", ".join(filter(None, row)) for row in one.rows]) for one in notes.tables]
    return Document(title=name, subtitle=" · ".join(contacts), blocks=blocks)


def _block(row: str, *, is_heading: bool) -> Block:
    if (item := without_bullet(row)) != row:
        return Block(kind="bullets", items=[item])
    if word_count(row) <= ENTRY_WORDS and (dated := _DATED.fullmatch(row)):
        return Block(kind="subheading", text=dated[1], aside=dated[2])
    if is_heading or _SECTION.fullmatch(row):
        return Block(kind="heading", text=row.rstrip(":").capitalize() if row.isupper() else row.rstrip(":"))
    return Block(text=row)
