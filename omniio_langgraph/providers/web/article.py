"""A page's main text and tables, without its menus, banners and footers."""

import re

import trafilatura

from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.reading.markup import read_html
from omniio_langgraph.media.reading.reading import Reading

THIN_LETTERS = 250  # with less text than this, a page that has scripts is probably waiting for them
_WAITING = re.compile(r"""id=["']?(?:root|app|__next|__nuxt)["']?\s*>\s*</div>|<app-root[^>]*>\s*</app-root>""")
_PROGRAM = re.compile(r"<script(?![^>]*json)", re.IGNORECASE)


def notes_on_page(html: str, url: str) -> Notes:
    reading = Reading(Notes(source=url))
    if main := trafilatura.extract(
        html, url=url, output_format="html", include_formatting=True, include_comments=False
    ):
        read_html(main, reading)
    about = trafilatura.extract_metadata(html, url, extensive=False)  # an extensive search guesses dates
    notes = reading.notes
    notes.title = _title(html, about.title or notes.title)
    notes.facts = {name: value for name, value in {"author": about.author, "published": about.date}.items() if value}
    notes.summary = f"A web page of {sum(len(passage.text.split()) for passage in notes.passages):,} words."
    return notes


def _title(html: str, found: str) -> str:
    """The extractor may take any heading. It is trusted where the page's own title, with the site's name, has it."""
    tree = trafilatura.load_html(html)
    own = " ".join((tree.findtext(".//head/title") or "").split()) if tree is not None else ""
    stated = tree is not None and tree.xpath("//meta[@property='og:title']")
    return found if found and (stated or not own or found.casefold() in own.casefold()) else own


def needs_scripts(html: str, notes: Notes) -> bool:
    thin = not notes.tables and sum(len(passage.text) for passage in notes.passages) < THIN_LETTERS
    return bool(_PROGRAM.search(html) and (thin or _WAITING.search(html)))
