"""Requests for a whole thing: the transcript, the text, the comments, the headings or the tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.content.prose import bullets, table_markdown
from omniio_langgraph.media.office.markdown_text import escape
from omniio_langgraph.offline.answers.citing import Answer, cited, fenced, name_of, plain
from omniio_langgraph.offline.answers.question import ANY_FILE, SPOKEN_WORDS, bare, has, wanted_in, without
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.providers.shared.transcript import transcript
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import terms, word_count

SHORT_TEXT_WORDS = 400  # past this, "what does it say?" is asking for the gist
_TEXT = r"transcri\w+|word for word|ocr|read|text|words|wording|written|writing|lettering|type (?:\w+ )?(?:up|out)"
_LISTS = {
    "comment": ("comments", r"comments?|annotations?"),
    "notes": ("speaker notes", r"(?:speaker|presenter)(?:['’]s)? notes"),
    "heading": ("headings", r"headings?|outline|sections|chapters|titles|table of contents"),
}
_IDLE = set(
    terms(
        """full whole entire complete exact extract pull copy write put timestamp provide make produce create convert
        turn contain every everything people person sign label print spoken speech slide screen"""
    )
)


def whole_answer(scope: Scope) -> Answer | None:
    """Only when nothing narrows the request: "what is said about pricing?" is a question."""
    texts, missing = [], []
    for source in scope.sources:
        thing, text = _whole(scope, source)
        if thing and not text:
            missing.append(f"{source.notes.source or 'The text'} gave no {thing}.")
            text = f"I found no {thing} in {scope.part or 'it'}. {plain(source.notes.summary)}".strip()
        if thing:
            texts.append(f"**{name_of(source)}**\n\n{text}" if len(scope.sources) > 1 else text)
    return Answer("\n\n".join(texts), " ".join([*missing, "Check the file."]) if missing else "") if texts else None


def _asks(question: str, words: str) -> bool:
    rest = without(rf"{words}|(?:{ANY_FILE}|{_TEXT})s?", bare(question))
    return has(words, bare(question)) and wanted_in(rest) <= _IDLE and not has("how|who|when|where", question)


def _whole(scope: Scope, source: Source) -> tuple[str, str]:
    """The name of the whole thing that is asked for, if one is, and what the source has of it."""
    question, notes = scope.question, source.notes
    for kind, (name, words) in _LISTS.items():
        if source.kind in ("document", "text") and _asks(question, words):
            return name, bullets(cited(plain(p.text), p.place, source) for p in notes.passages if p.kind == kind)
    if _asks(question, r"tables?"):
        return "tables", "\n\n".join(_table(table, source) for table in notes.tables)
    is_on_screen = source.kind == "video" and has("screen|read|ocr|written|lettering", question)
    if source.kind in ("audio", "video") and not is_on_screen and _asks(question, f"{SPOKEN_WORDS}|spoken|{_TEXT}"):
        return "speech", transcript(notes)
    is_picture = source.kind in ("image", "video")
    kinds = ("lettering",) if is_picture else ("text", "heading", "code", "lettering")
    written, tables = [one for one in notes.passages if one.kind in kinds], [] if is_picture else notes.tables
    is_short = sum(word_count(one.text) for one in written) + sum(len(one.rows) for one in tables) <= SHORT_TEXT_WORDS
    if _asks(question, _TEXT) or (is_short and _asks(question, SPOKEN_WORDS)):
        return "text", "\n\n".join([*_text(written), *(_table(table, source) for table in tables)])
    return "", ""


def _table(table: FoundTable, source: Source) -> str:
    header, *rows = ([plain(text).replace("\\|", "|") for text in row] for row in [table.header, *table.rows])
    return f"{cited(plain(table.title), table.place, source)}\n\n{table_markdown(header, rows)}".strip()


def _text(passages: Sequence[Passage]) -> Iterator[str]:
    is_paged = len({passage.place for passage in passages}) > 1
    for place, run in groupby(passages, key=lambda passage: passage.place):
        if is_paged and re.match(r"page|slide|\d", place):
            yield f"*({plain(place)})*"
        for passage in run:
            text = fenced(passage.text) if passage.kind == "code" else escape(passage.text)
            yield f"**{text}**" if passage.kind == "heading" else text
