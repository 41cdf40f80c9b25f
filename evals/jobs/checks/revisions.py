"""Checks on a revised Word file."""

from pathlib import Path
from typing import Any

from docx import Document

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.opening import WORD, paragraph_text
from evals.jobs.checks.phrases import holds


def tracked(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """Rejecting every change gives `from` again. No more than `struck` words are deleted, so no clause is retyped."""
    body = _body(file)
    require(next(body.iter(WORD + "ins", WORD + "del"), None) is not None, "no tracked changes")
    rejected, original = _rejected(body), _rejected(_body(context.inputs / wanted["from"]))
    same = next((place for place, sign in enumerate(original) if rejected[place : place + 1] != sign), len(original))
    require(rejected == original, f"an untracked change at {original[max(same - 20, 0) : same + 20]!r}")
    struck = sum(
        len("".join(part.text or "" for part in paragraph.iter(WORD + "delText")).split())
        for paragraph in body.iter(WORD + "p")
    )
    require(struck <= wanted.get("struck", struck), f"{struck} words struck out")


def clean(file: Path, wanted: bool, context: Context) -> None:
    """No tracked change or comment is left in a Word file. A PDF has neither."""
    marks = [WORD + name for name in ("ins", "del", "moveFrom", "moveTo", "commentReference")]
    require(file.suffix.lower() == ".pdf" or not list(_body(file).iter(*marks)), "holds markup")


def comments(file: Path, wanted: list[str], context: Context) -> None:
    """A margin comment stands on a paragraph that holds each phrase, before or after its changes."""
    marks = [WORD + name for name in ("commentRangeStart", "commentReference")]
    marked = [paragraph for paragraph in _body(file).iter(WORD + "p") if list(paragraph.iter(*marks))]
    require(any(comment.text.strip() for comment in Document(str(file)).comments), "no comments")
    text = "\n".join(f"{paragraph_text(one)}\n{paragraph_text(one, ('ins', 'moveTo'))}" for one in marked)
    require_none([phrase for phrase in wanted if not holds(text, phrase)], "no comment on")


def keeps_structure(file: Path, wanted: str, context: Context) -> None:
    """The header and tables are there, and each paragraph whose words are the same has the same style and bold."""
    now, before = Document(str(file)), Document(str(context.inputs / wanted))
    headers = [[line.text for line in one.sections[0].header.paragraphs] for one in (now, before)]
    require(set(headers[1]) <= set(headers[0]), "the header has changed")
    require(len(now.tables) >= len(before.tables), "a table is lost")
    looks = _looks(now)
    require_none([text for text, look in _looks(before).items() if looks.get(text, look) != look], "restyled")


def _body(file: Path) -> Any:
    return Document(str(file)).element.body


def _rejected(body: Any) -> str:
    return "".join("".join(paragraph_text(one, ("ins", "moveTo")) for one in body.iter(WORD + "p")).split())


def _looks(document: Any) -> dict[str, tuple[str, str]]:
    untouched = [one for one in document.paragraphs if one.text and one.text == paragraph_text(one._p)]
    return {one.text: (one.style.name, "".join(run.text for run in one.runs if run.bold)) for one in untouched}
