"""A finding in Markdown: the file's words, escaped, and where they stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from omniio_langgraph.media.office.markdown_text import escape
from omniio_langgraph.providers.shared.write_spec import Source


@dataclass(frozen=True)
class Answer:
    text: str
    doubt: str = ""  # why the text does not answer the question, and what to do; the turn is then `partial`


def plain(text: str) -> str:
    return escape(text, " ")


def cited(text: str, place: str, source: Source, among: Sequence[Source] = ()) -> str:
    """`text` is Markdown already. The file is named when it is one of several, and a web page always."""
    where = [name_of(source) if source.is_web or len(among) > 1 else "", plain(place)]
    return f"{text} *({', '.join(filter(None, where))})*" if any(where) else text


def name_of(source: Source) -> str:
    notes = source.notes
    if source.is_web:
        return f"[{plain(notes.title or notes.source)}]({quote(notes.source, safe=':/?#@!$&+,;=%~')})"
    return plain(notes.source)


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"
