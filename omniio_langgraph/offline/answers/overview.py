"""What a file holds, in brief: its measurements, what it shows, and its most telling sentences."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.prose import bullets, fact_text
from omniio_langgraph.media.tables import queries
from omniio_langgraph.offline.answers.citing import cited, name_of, plain
from omniio_langgraph.offline.answers.question import length_in
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.offline.writer.material import Line, Material, is_worth_saying, lines_of
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import clipped, listed, shared_out, word_count

USUAL_WORDS = 170  # for one file; several share twice this
FEWEST_WORDS = 45
USUAL_SENTENCES = 6
SENTENCE_WORDS = 45
LETTERING_WORDS = 40
FORM_LINES = 10  # of a receipt or a form, which has no sentences to choose from
MOST_TABLES = 3
MOST_COLUMNS = 12
MOST_CAPTIONS = 3
_SHOWN_FACTS = ("size", "watertight", "outline")


def overview(scope: Scope, material: Material) -> str:
    spec = material.spec
    sentences, words = length_in(material.request)
    sentences, words = spec.count or sentences, spec.max_words or words
    if sentences or words:
        lines = [line for at, one in enumerate(scope.sources) for line in _sentences(one, at)]
        if held := _held_to(lines, scope, material, sentences, words):
            return held
    room = max(FEWEST_WORDS, min(USUAL_WORDS, 2 * USUAL_WORDS // len(scope.sources)), (spec.min_words or 0) + 20)
    return "\n\n".join(part for one in scope.sources for part in _of_file(one, scope, material, room) if part)


def _held_to(lines: list[Line], scope: Scope, material: Material, count: int | None, words: int | None) -> str:
    """Nothing but the sentences, since a heading or a place would count against the limit."""
    if count:
        chosen = material.best(count, lines, longest=min(SENTENCE_WORDS, (words or 1000) // count or 1))
    else:
        chosen = material.within(words or USUAL_WORDS, lines) or material.best(1, lines)
    if words and sum(word_count(line.text) for line in chosen) > words:
        texts = [plain(clipped(line.text, max(words // len(chosen), 1))) for line in chosen]
    else:
        places = [("" if words else line.place, scope.sources[line.source]) for line in chosen]
        texts = [cited(plain(line.text), *place, scope.sources) for line, place in zip(chosen, places, strict=True)]
    if count and 0 < len(texts) < count:
        material.job.notice(f"The text has only {len(texts)} sentence(s) to choose from.")
    if material.spec.count and texts:
        return "\n\n".join(" ".join(run) for run in shared_out(texts, len(texts)))
    return bullets(texts) if re.search(r"(?i)bullet|point|takeaway|fact", material.request) else " ".join(texts)


def _sentences(source: Source, at: int) -> list[Line]:
    found = {line.text.casefold(): line for line in reversed(list(lines_of(source.notes, at))) if is_worth_saying(line)}
    lines = list(reversed(found.values()))
    whole = [line for line in lines if line.kind == "speech" or re.search(r"(?:\S+ ){4}.*[.!]\W*$|。", line.text)]
    return whole if len(whole) >= 3 and "slides" not in source.notes.facts else lines


def _of_file(source: Source, scope: Scope, material: Material, room: int) -> Iterator[str]:
    notes, several = source.notes, len(scope.sources) > 1
    title = notes.title if notes.title and not scope.part and not source.is_web else ""
    name = " · ".join(filter(None, [name_of(source) if several or source.is_web else "", plain(title)]))
    measured = "" if scope.part else plain(notes.summary)
    yield " ".join(filter(None, [name and f"**{name}**", measured and f"*{measured}*"]))
    facts = {key: notes.facts[key] for key in _SHOWN_FACTS if key in notes.facts and key not in notes.summary}
    yield bullets(plain(clipped(f"{key.capitalize()}: {fact_text(value)}", room)) for key, value in facts.items())
    if source.kind not in ("document", "text"):
        seen = [one for one in notes.passages if one.kind == "caption"] or [
            p for p in notes.passages if p.kind == "answer"
        ]
        for run in shared_out(seen, min(len(seen), MOST_CAPTIONS)) if seen else ():
            yield cited(plain(clipped(run[0].text, room)), run[0].place, source)
    if lettering := " / ".join(dict.fromkeys(one.text for one in notes.passages if one.kind == "lettering")):
        yield f"Its lettering reads: {plain(clipped(lettering, LETTERING_WORDS))}"
    yield _points(source, material, room)
    if source.kind in ("document", "text") and sum(word_count(one.text) for one in notes.passages) < room / 2:
        yield from (_table(table, source) for table in notes.tables[:MOST_TABLES])
        if len(notes.tables) > MOST_TABLES:
            yield f"There are {len(notes.tables) - MOST_TABLES} more tables."


def _points(source: Source, material: Material, room: int) -> str:
    lines = _sentences(source, 0)
    is_form = source.kind != "audio" and "slides" not in source.notes.facts and len(lines) > USUAL_SENTENCES
    if is_form and all(word_count(line.text) < 12 and line.kind != "speech" and line.text[-1] != "." for line in lines):
        lines = list(lines_of(source.notes, 0, ("text", "heading")))
        ranked = sorted(
            lines, key=lambda line: (not re.match(r"(?i)(?:grand )?total|amount", line.text), ": " not in line.text)
        )
        chosen = [line for line in lines if line in ranked[:FORM_LINES]]
    elif sum(word_count(line.text) for line in lines) <= room / 2:
        chosen = lines
    else:
        most = USUAL_SENTENCES * max(room, USUAL_WORDS) // USUAL_WORDS
        chosen = material.within(room, material.best(most, lines)) or material.best(1, lines)
    has_places = len({line.place for line in lines}) > 1 and not source.is_web
    texts = [plain(clipped(line.text, max(room, SENTENCE_WORDS))) for line in chosen]
    if has_places:
        texts = [cited(text, line.place, source) for text, line in zip(texts, chosen, strict=True)]
    return bullets(texts) if len(texts) > 1 else "".join(texts)


def _table(table: FoundTable, source: Source) -> str:
    names = [name for name in table.header if name]
    more = [f"{len(names) - MOST_COLUMNS} more"] if len(names) > MOST_COLUMNS else []
    opening = (
        f"{table.title or 'A table'} has {len(table.rows)} rows, with the columns "
        f"{listed(names[:MOST_COLUMNS] + more)}."
    )
    rows = queries.without_totals(table)
    figures, ranges = queries.figures_in(rows), []
    for column in queries.measures_in(rows)[:MOST_TABLES]:
        values, unit = [value for value in figures[column].values if value is not None], figures[column].unit
        low, high = (queries.figure_text(pick(values), unit) for pick in (min, max))
        ranges.append(f"{table.header[column]} runs from {low} to {high}.")
    return cited(plain(" ".join([opening, *ranges])), table.place, source)
