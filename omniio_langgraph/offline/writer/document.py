"""A document: the request's own text, then the files' whole text, a summary of it, or a recording's minutes."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from omniio_langgraph.media.content import Document, Notes
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.offline.writer.cover_letter import write_cover_letter
from omniio_langgraph.offline.writer.cv import write_cv
from omniio_langgraph.offline.writer.exhibits import ASKS_FOR_CHART, charts_of, key_figures
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.quiz import NEEDS_QUESTIONS, typed_questions
from omniio_langgraph.offline.writer.topics import heading_for, parted
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.sentences import as_sentence, standing_alone, word_count

WORDS_A_PAGE = 360  # with headings and some air
PICTURE_WORDS = 110  # the room that a picture takes
ROW_WORDS = 16  # and a table's row
SUMMARY_WORDS = (180, 450)  # a quarter of the source, within these bounds
SUMMARY_ROWS = 12
KEY_POINTS = 5
FEWEST_POINTS, MOST_POINTS = 3, 7  # under one heading of a summary
SUMMARISING = re.compile(
    r"(?i)\b(?:summar\w+|overview|digest|abstract|gist|tl;?dr|recap|(?:key|main) (?:points|\w+s)|brief(?:ing)?)\b"
)
GREETING_LINES = 15  # addresses and a date come first
_GREETING = re.compile(r"(?i)(?:dear|to whom|hi|hello|sehr geehrter?|lieber?|cher|chère|estimad[oa])\b")
_MINUTES = {
    "Decisions": re.compile(r"(?i)\b(?:decided|agreed?|approved|resolved|decision|go(?:ing)? with|settled on)\b"),
    "Actions": re.compile(
        r"(?i)\b(?:will|needs? to|ha(?:ve|s) to|action item|follow up|deadline|due|by \w+day)\b|['’]ll\b"
    ),
}


def write_document(material: Material) -> Document:
    spec, brief = material.spec, material.brief
    if spec.kind == "cv" and (cv := write_cv(material)):
        return cv
    if spec.kind == "letter" and not _is_written(material):
        if letter := write_cover_letter(material):
            return letter
        if not brief.statements:
            raise material.too_little("a letter")
    blocks = list(_own_blocks(material))
    found = sum(word_count(line.text) for line in material.found_lines)
    room = spec.pages * WORDS_A_PAGE - PICTURE_WORDS * len(spec.pictures) if spec.pages else None
    if spec.max_words:
        room = min(room or spec.max_words, spec.max_words - word_count(material.title) - 10)
    is_brief = SUMMARISING.search(material.request) or spec.kind in ("handout", "lesson") or material.is_for_children
    if is_brief and not spec.pages:
        usual = max(SUMMARY_WORDS[0], min(found // 4, SUMMARY_WORDS[1]), (spec.min_words or 0) + 20)
        room = min(room or usual, usual)
    if room is not None:
        room = max(room - sum(word_count(" ".join([block.text, *block.items])) for block in blocks), 20)
    blocks += _overview(material, found)
    blocks += _found_blocks(material, found, room) if spec.kind != "letter" or not brief.statements else []
    if spec.kind == "lesson" and (questions := typed_questions(material.job.prompt)[: spec.items]):
        blocks += [Block(kind="heading", text="Check yourself"), Block(kind="quiz", questions=questions)]
    elif spec.kind == "lesson":
        is_asked = spec.items or re.search(r"(?i)\bquiz", material.request)
        (material.job.shortfall if is_asked else material.job.notice)(f"The lesson has no quiz. {NEEDS_QUESTIONS}")
    if spec.kind not in ("letter", "cv"):
        at = min(1, len(blocks)) if blocks[:1] and blocks[0].kind == "paragraph" else 0
        blocks[at:at] = [Block(kind="picture", picture=number) for number in range(len(spec.pictures))]
    if not blocks and not brief.title_is_given:
        raise material.too_little(f"a {spec.kind or 'document'}")
    if not blocks:
        material.job.notice("Only a title was given. Add the text in quotes, attach a file, or name a model (--model).")
    if web := [source.notes for source in spec.sources if source.is_web]:
        blocks += [
            Block(kind="heading", text="Sources"),
            Block(kind="bullets", items=[f"{n.title} {n.source}".strip() for n in web]),
        ]
    title = material.title or material.file_title or _plain_title(material)
    is_summary = SUMMARISING.search(material.request) and found and "summary" not in title.lower()
    subtitle = brief.subhead or ("Summary" if is_summary else "")
    return Document(
        title=title if spec.kind != "letter" or brief.title_is_given else "", subtitle=subtitle, blocks=blocks
    )


def _is_written(material: Material) -> bool:
    """A text is a letter already if it is quoted or greets someone. A CV is what a letter is written from."""
    lines = [*material.own_lines, *material.found_lines[:GREETING_LINES]]
    return bool(material.brief.quoted) or any(_GREETING.match(line.text) for line in lines)


def _overview(material: Material, words: int) -> Iterator[Block]:
    """A report of nothing but a table opens with what the table comes to."""
    is_report = not words and re.search(r"(?i)\b(?:report|summar|overview|analy)", material.request)
    for table in material.tables[:1] if is_report or ASKS_FOR_CHART.search(material.request) else []:
        if is_report and (figures := key_figures(table)):
            yield from (Block(kind="heading", text="Key figures"), Block(kind="bullets", items=figures))
        yield from (Block(kind="chart", chart=chart) for chart in charts_of(material, table)[:1])


def _plain_title(material: Material) -> str:
    if named := re.search(r"(?i)\b(minutes|summary|transcript|report|handout|notes?)\b", material.request):
        return named[1].capitalize()
    return "Notes" if material.found_lines else ""


def _own_blocks(material: Material) -> Iterator[Block]:
    brief = material.brief
    yield from (Block(text=" ".join(paragraph)) for paragraph in brief.paragraphs)
    said = " ".join(brief.statements + brief.items).casefold()
    if points := brief.items or ([] if brief.statements else brief.points):
        yield Block(kind="bullets", items=points)
    if details := [f"{one.label}: {one.value}" for one in brief.details if one.value.casefold() not in said]:
        yield Block(kind="bullets", items=details)
    if brief.steps:
        yield Block(kind="numbered", items=brief.steps)


def _found_blocks(material: Material, words: int, room: int | None) -> Iterator[Block]:
    sources, lines = material.spec.sources, material.found_lines
    rows = sum(len(table.rows) + 1 for table in material.tables)
    if room is None or words + rows * ROW_WORDS <= room:
        telling = [(n, s) for n, s in enumerate(sources) if s.notes.tables or any(line.source == n for line in lines)]
        for number, source in telling:
            mine = [line for line in lines if line.source == number]
            if len(telling) > 1 and (name := source.notes.title or source.notes.source):
                yield Block(kind="heading", text=name)
            yield from (
                _minutes(material, mine)
                if mine[:1] and mine[0].kind == "speech"
                else _whole(source.notes, material.title)
            )
        return
    table_room = min(rows * ROW_WORDS, room // 3 if words > room / 2 else room - words)
    is_bounded = material.spec.pages or material.spec.max_words
    kept = material.within(room - table_room if is_bounded else room, lines)
    if len(kept) < len(lines):
        material.job.notice(
            "The text is a selection of the source's own sentences. Rewriting them needs a model (--model)."
        )
    yield from _minutes(material, kept) if kept[:1] and kept[0].kind == "speech" else _summary(material, kept)
    for table in material.tables:
        is_main = not words or table is material.tables[0]
        fitting = SUMMARY_ROWS if is_main and not is_bounded else table_room // ROW_WORDS - 1
        if fitting >= min(len(table.rows), 3):
            yield _table(table, fitting)
            table_room -= ROW_WORDS * (min(len(table.rows), fitting) + 1)
        else:
            name = table.title.rstrip(":") or ", ".join(filter(None, table.header[:3]))
            material.job.notice(f"There was no room for the table “{name}”.")


def _whole(notes: Notes, title: str) -> Iterator[Block]:
    """Everything in its order; each table follows the text of its page or section."""
    waiting = list(notes.tables)
    shown = [
        p
        for p in notes.passages
        if p.kind in ("text", "heading", "code", "lettering") and p.text not in (title, notes.title)
    ]
    for place, run in groupby(shown, key=lambda passage: passage.place):
        passages = list(run)
        for passage in passages:
            item = without_bullet(passage.text)
            if passage.kind == "heading":
                yield Block(kind="heading", text=passage.text)
            elif item != passage.text and passage.kind == "text":
                kind = "numbered" if passage.text.lstrip()[0].isdigit() else "bullets"
                yield Block.model_validate(
                    {"kind": kind, "items": [without_bullet(row) for row in passage.text.splitlines()]}
                )
            else:
                yield Block(text=passage.text)
        said = {passage.text for passage in passages}
        for table in (table for table in waiting if table.is_in(place)):
            yield _table(table.model_copy(update={"title": ""}) if table.title in said else table)
        waiting = [table for table in waiting if not table.is_in(place)]
    yield from map(_table, waiting)


def _table(table: FoundTable, most: int | None = None) -> Block:
    rows = table.rows[:most]
    cut = f"First {len(rows)} of {len(table.rows)} rows" if len(rows) < len(table.rows) else ""
    caption = ". ".join(filter(None, [table.title, cut]))
    return Block(kind="table", table=Table(header=table.header, rows=rows, caption=caption))


def _summary(material: Material, lines: list[Line]) -> Iterator[Block]:
    """An opening sentence, then points: under the source's own headings, where it has several."""
    if len(lines) > FEWEST_POINTS:
        unheaded = sum(1 for _ in takewhile(lambda line: line.section in ("", material.title), lines))
        opening = unheaded if 0 < unheaded < len(lines) else 1
        yield Block(text=" ".join(as_sentence(standing_alone(line.text)) for line in lines[:opening]))
        lines = lines[opening:]
    sections = len({(line.source, line.section) for line in lines})
    taken, is_long = [material.title], len(lines) > MOST_POINTS
    runs = parted(lines, max(min(sections, len(lines) // 2), len(lines) // MOST_POINTS + is_long))
    for run in runs:
        said = [as_sentence(standing_alone(line.text)) for line in run]
        if len(runs) > 1 or len(run) >= FEWEST_POINTS:
            yield Block(kind="heading", text=heading_for(run, material, taken) if len(runs) > 1 else "Key points")
        yield Block(kind="bullets", items=said) if len(run) > 1 else Block(text=said[0])


def _minutes(material: Material, lines: list[Line]) -> Iterator[Block]:
    """A recording, sorted for a reader. Each line appears once, with its time."""
    if len(lines) <= 3:
        yield Block(kind="quote", text=" ".join(as_sentence(line.text) for line in lines))
        return
    is_meeting = re.search(r"(?i)\b(?:minutes|meeting|call|stand-?up|action)", material.request)
    groups: dict[str, list[Line]] = {"Key points": [], **{name: [] for name in _MINUTES}, "Details": []}
    for line in lines:
        groups[
            next((name for name, cue in _MINUTES.items() if is_meeting and cue.search(line.text)), "Details")
        ].append(line)
    others = groups["Details"]
    groups["Key points"] = others if len(others) <= 2 * KEY_POINTS else material.best(KEY_POINTS, others)
    details = [line for line in groups.pop("Details") if line not in groups["Key points"]]
    for name, group in groups.items():
        if group:
            yield Block(kind="heading", text=name)
            yield Block(
                kind="bullets", items=[f"{as_sentence(line.text)} ({line.place})".removesuffix(" ()") for line in group]
            )
    if details:
        yield Block(kind="heading", text="In more detail")
        for run in parted(details, max(1, len(details) // 5)):
            yield Block(text=f"{' '.join(as_sentence(line.text) for line in run)} ({run[0].place})".removesuffix(" ()"))
