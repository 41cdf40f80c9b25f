"""What a file holds, in brief: its measurements, what it shows, and its most telling sentences."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.prose import bullets, fact_text
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.aggregates import aggregated
from omniio_langgraph.offline.answers.citing import Answer, cited, name_of, plain
from omniio_langgraph.offline.answers.question import has, length_in
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.offline.writer.material import Line, Material, is_worth_saying, lines_of
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import clipped, listed, shared_out, word_count

USUAL_WORDS = 170  # for one file; several share twice this
FEWEST_WORDS = 45
USUAL_SENTENCES = 6
SENTENCE_WORDS = 45
LETTERING_WORDS = 40
MOST_TABLES = 3
MOST_CAPTIONS = 3
_SHOWN_FACTS = ("size", "watertight", "outline")


def overview(scope: Scope, material: Material) -> Answer:
    spec = material.spec
    sentences, words = length_in(material.request)
    sentences, words = spec.count or sentences, spec.max_words or words
    lines = [line for one in scope.sources for line in _sentences(one)] if sentences or words else []
    room = max(FEWEST_WORDS, min(USUAL_WORDS, 2 * USUAL_WORDS // len(scope.sources)), (spec.min_words or 0) + 20)
    parts = (part for one in scope.sources for part in _of_file(one, scope, material, room) if part)
    text = _held_to(lines, material, sentences, words) if lines else "\n\n".join(parts)
    unread = listed(one.notes.source or "it" for one in scope.sources if _is_unread(one) or not text)
    return Answer(text or "I found no sentences.", unread and f"Nothing that {unread} says or shows could be read.")


def _is_unread(source: Source) -> bool:
    """Whether only its measurements are known. For a mesh or for music, those are a fair description."""
    notes, kinds = source.notes, {passage.kind for passage in source.notes.passages}
    if str(notes.facts.get("kind")).startswith("speech"):
        return "speech" not in kinds
    is_pictured = source.kind in ("image", "video")
    return kinds <= {"lettering"} if is_pictured else source.kind not in ("audio", "3d") and not (kinds or notes.tables)


def _held_to(lines: list[Line], material: Material, count: int | None, words: int | None) -> str:
    """Nothing but the sentences, since a heading or a place would count against the limit."""
    if count:
        chosen = material.best(count, lines, longest=min(SENTENCE_WORDS, (words or 1000) // count or 1))
    else:
        chosen = material.within(words or USUAL_WORDS, lines) or material.best(1, lines)
    is_over = words and sum(word_count(line.text) for line in chosen) > words
    texts = [plain(clipped(line.text, (words or 0) // len(chosen) or 1) if is_over else line.text) for line in chosen]
    if count and len(texts) < count:
        material.job.shortfall(f"The text has only {len(texts)} sentence(s) to choose from.")
    if material.spec.count:
        return "\n\n".join(texts)
    return bullets(texts) if has("(?:bullet|point|takeaway|fact)s?", material.request) else " ".join(texts)


def _sentences(source: Source) -> list[Line]:
    found = {line.text.casefold(): line for line in reversed(list(lines_of(source.notes, 0))) if is_worth_saying(line)}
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
    captions = [one for one in notes.passages if one.kind == "caption" and source.kind not in ("document", "text")]
    seen = captions or [one for one in notes.passages if one.kind == "answer"]
    for run in shared_out(seen, min(len(seen), MOST_CAPTIONS)) if seen else ():
        yield cited(plain(clipped(run[0].text, room)), run[0].place, source)
    if lettering := " / ".join(dict.fromkeys(one.text for one in notes.passages if one.kind == "lettering")):
        yield f"Its lettering reads: {plain(clipped(lettering, LETTERING_WORDS))}"
    yield _points(source, material, room)
    if source.kind in ("document", "text") and sum(word_count(one.text) for one in notes.passages) < room / 2:
        yield from (_table(table, source) for table in notes.tables[:MOST_TABLES])


def _points(source: Source, material: Material, room: int) -> str:
    chosen = lines = _sentences(source)
    if sum(word_count(line.text) for line in lines) > room / 2:
        most = USUAL_SENTENCES * max(room, USUAL_WORDS) // USUAL_WORDS
        chosen = material.within(room, material.best(most, lines)) or material.best(1, lines)
    has_places = len({line.place for line in lines}) > 1 and not source.is_web
    texts = [cited(plain(clipped(line.text, room)), line.place if has_places else "", source) for line in chosen]
    return bullets(texts) if len(texts) > 1 else "".join(texts)


def _table(table: FoundTable, source: Source) -> str:
    columns = clipped(listed(filter(None, table.header)), SENTENCE_WORDS)
    opening = f"{table.title or 'A table'} has {len(table.rows)} rows, with the columns {columns}."
    rows = queries.without_totals(table)
    figures, ranges = queries.figures_in(rows), []
    for column in queries.measures_in(rows)[:MOST_TABLES]:
        ends = aggregated(["minimum", "maximum"], figures[column].values)
        low, high = (queries.figure_text(end, figures[column].unit) for end in ends)
        ranges.append(f"{table.header[column]} runs from {low} to {high}.")
    return cited(plain(" ".join([opening, *ranges])), table.place, source)
