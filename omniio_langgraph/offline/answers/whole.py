"""Requests for a whole thing: the transcript, the text, the comments, the headings or the tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.content.prose import bullets, table_markdown
from omniio_langgraph.media.office.markdown import escape
from omniio_langgraph.media.tables.queries import tables_named
from omniio_langgraph.offline.answers.citing import cited, fenced, name_of, plain
from omniio_langgraph.offline.answers.question import FILE_NOUNS, bare, wanted_in
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.providers.shared.transcript import transcript
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import terms, word_count

SHORT_TEXT_WORDS = 400  # past this, "what does it say?" is asking for the gist
_TRANSCRIPT = r"transcri\w+|subtitles|captions|speech[- ]to[- ]text|word for word|verbatim|lyrics|dictation"
_TEXT = r"ocr|read|text|words|wording|written|writing|lettering|(?:full|whole|entire) contents?|type|print|dump"
_SAYING = r"say|says|said|saying|spoken"
_LISTS = {
    "comment": (r"comments?|annotations?", "comments"),
    "notes": (r"(?:speaker|presenter)(?:['’]s)? notes|notes", "speaker notes"),
    "heading": (r"headings?|outline|sections|chapters|(?:slide )?titles|table of contents|structure", "headings"),
}
_IDLE = set(
    terms(
        """full whole entire complete exact extract pull copy write put timestamp time timed provide make produce create
        convert turn inside contain every everything left people person sign label make print display plain raw reviewer
        first second third last markdown row"""
    )
)


def whole_answer(scope: Scope) -> str:
    """Only when nothing narrows the request: "what is said about pricing?" is a question."""
    parts = [(source, text) for source in scope.sources if (text := _whole(scope, source))]
    several = len(scope.sources) > 1
    return "\n\n".join(f"**{name_of(source)}**\n\n{text}" if several else text for source, text in parts)


def table_of(table: FoundTable, source: Source, most: int | None = None) -> str:
    rows = [list(map(_cell, row)) for row in table.rows[:most]]
    cut = f"First {len(rows)} of {len(table.rows)} rows" if len(rows) < len(table.rows) else ""
    caption = cited(plain(". ".join(filter(None, [table.title, cut]))), table.place, source).strip()
    return "\n\n".join(filter(None, [caption, table_markdown(list(map(_cell, table.header)), rows)]))


def _cell(text: str) -> str:
    return re.sub(r"^\\(?=[-+#>=:])", "", plain(text)).replace("\\|", "|")


def _asks(question: str, words: str) -> bool:
    rest, found = re.subn(rf"(?i)\b(?:{words})\b", " ", bare(question))
    rest = re.sub(rf"(?i)\b(?:{'|'.join(FILE_NOUNS.values())}|{_TEXT}|speech|slide)s?\b", " ", rest)
    return bool(found) and set(wanted_in(rest)) <= _IDLE and not re.match(r"(?i)how|wh(?:o|en|ere|y)", question)


def _whole(scope: Scope, source: Source) -> str:
    question, notes = scope.question, source.notes
    for kind, (words, name) in _LISTS.items():
        found = [passage for passage in notes.passages if passage.kind == kind]
        if (
            source.kind in ("document", "text")
            and _asks(question, words)
            and (found or kind != "notes" or "slides" in notes.facts)
        ):
            lines = (
                cited(
                    plain(one.text), "" if one.place.startswith("section") and kind == "heading" else one.place, source
                )
                for one in found
            )
            return bullets(lines) or f"It has no {name}."
    if source.kind != "video" and _asks(question, r"tables?") and not re.match(r"(?i)what|summ|desc", question):
        return "\n\n".join(table_of(one, source) for one in tables_named(notes.tables, question)) or "It has no tables."
    is_recording = source.kind in ("audio", "video")
    if is_recording and (
        _asks(question, f"{_TRANSCRIPT}|{_SAYING}") or (source.kind == "audio" and _asks(question, _TEXT))
    ):
        return transcript(notes) or f"No speech was transcribed. {plain(notes.summary)}"
    kinds = ("lettering",) if source.kind in ("image", "video") else ("text", "heading", "code", "speech", "lettering")
    written = [passage for passage in notes.passages if passage.kind in kinds]
    is_short = (
        sum(word_count(one.text) for one in written) + sum(len(one.rows) for one in notes.tables) <= SHORT_TEXT_WORDS
    )
    is_part = bool(scope.part) and not is_recording and re.match(r"(?i)what|show", question) and not wanted_in(question)
    if _asks(question, rf"{_TRANSCRIPT}|{_TEXT}|screen") or (is_short and (_asks(question, _SAYING) or is_part)):
        tables = [] if source.kind in ("image", "video") else notes.tables
        text = "\n\n".join([*_text(written), *(table_of(table, source) for table in tables)])
        return text or transcript(notes) or ("" if is_part else "No text was found in it.")
    return ""


def _text(passages: Sequence[Passage]) -> Iterator[str]:
    if passages and all(passage.kind == "code" for passage in passages):
        yield fenced("\n\n".join(passage.text for passage in passages))
        return
    is_paged = len({passage.place for passage in passages}) > 1
    for place, run in groupby(passages, key=lambda passage: passage.place):
        if is_paged and re.match(r"page|slide|\d", place):
            yield f"*({plain(place)})*"
        for passage in run:
            text = fenced(passage.text) if passage.kind == "code" else escape(passage.text)
            yield f"**{text}**" if passage.kind == "heading" else text
