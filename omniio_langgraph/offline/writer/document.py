"""A document: the request's own text, then the files' whole text, a summary of it, or a recording's minutes."""

import re
from collections.abc import Iterator
from itertools import groupby

from omniio_langgraph.media.content import Document, Notes
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.tables.summaries import excerpt, key_figures, passage_before, usual_charts
from omniio_langgraph.offline.writer.chart import asked_chart
from omniio_langgraph.offline.writer.cover_letter import write_cover_letter
from omniio_langgraph.offline.writer.cv import write_cv
from omniio_langgraph.offline.writer.lists import NEEDS_QUESTIONS, questions_of
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import heading_for, parted
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.sentences import as_sentence, listed, standing_alone, terms, word_count

WORDS_A_PAGE = 360  # with headings and some air
PICTURE_WORDS = 110  # the room that a picture takes
ROW_WORDS = 16  # and a table's row
SUMMARY_WORDS = (180, 450)  # a quarter of the source, within these bounds
SUMMARY_ROWS = 12
FEWEST_POINTS, MOST_POINTS = 3, 7  # under one heading of a summary
_SUMMARISING = re.compile(r"(?i)\b(?:summar\w+|overview|digest|gist|tl;?dr|recap|(?:key|main) \w+s|brief(?:ing)?)\b")
GREETING_LINES = 15  # addresses and a date come first
_GREETING = re.compile(r"(?i)(?:dear|to whom|hi|hello|sehr geehrter?|lieber?|cher|chère|estimad[oa])\b")
_MINUTES = {
    "Decisions": re.compile(r"(?i)\b(?:decided|agreed?|approved|resolved|decision|go(?:ing)? with|settled on)\b"),
    "Actions": re.compile(r"(?i)\b(?:will|needs? to|ha(?:ve|s) to|follow up|deadline|due|by \w+day)\b|['’]ll\b"),
}


def write_document(material: Material) -> Document:
    spec, brief = material.spec, material.brief
    if spec.kind == "cv" and (cv := write_cv(material)):
        return cv
    opening = [*material.own_lines, *material.found_lines[:GREETING_LINES]]
    # A text is a letter already if it is quoted or greets someone. A CV is what a letter is written from.
    if spec.kind == "letter" and not (brief.quoted or any(_GREETING.match(line.text) for line in opening)):
        if letter := write_cover_letter(material):
            return letter
        if not brief.statements or not all(thing.body for thing in material.things):  # facts for it are not its text
            raise material.too_little("a letter")
    questions = questions_of(material) if spec.kind == "lesson" else []
    blocks = list(_own_blocks(material, " ".join(f"{one.question} answer {one.answer}" for one in questions)))
    found = sum(word_count(line.text) for line in material.found_lines)
    room = _room(material, found, used=sum(word_count(" ".join([one.text, *one.items])) for one in blocks))
    blocks += _overview(material, found)
    blocks += _found_blocks(material, found, room) if spec.kind != "letter" or not brief.statements else []
    if questions:
        blocks += [Block(kind="heading", text="Check yourself"), Block(kind="quiz", questions=questions)]
    elif spec.kind == "lesson":
        is_asked = spec.items or re.search(r"(?i)\bquiz", material.order)
        (material.job.shortfall if is_asked else material.job.notice)(f"The lesson has no quiz. {NEEDS_QUESTIONS}")
    if spec.kind not in ("letter", "cv"):
        at = 1 if blocks and blocks[0].kind == "paragraph" else 0
        blocks[at:at] = [Block(kind="picture", picture=number) for number in range(len(spec.pictures))]
    if not blocks:
        raise material.too_little(f"a {spec.kind or 'document'}")
    if web := [f"{one.notes.title} {one.notes.source}".strip() for one in spec.sources if one.is_web]:
        blocks += [Block(kind="heading", text="Sources"), Block(kind="bullets", items=web)]
    named = re.search(r"(?i)\b(?:minutes|summary|transcript|report|handout|agenda|memo|notes?)\b", material.order)
    title = material.title or material.file_title or (named[0].capitalize() if named else "Notes" if found else "")
    is_summary = _SUMMARISING.search(material.request) and found and "summary" not in title.lower()
    title = title if spec.kind != "letter" or brief.title_is_given else ""
    return Document(title=title, subtitle=brief.subhead or ("Summary" if is_summary else ""), blocks=blocks)


def _room(material: Material, found: int, used: int) -> int | None:
    """How many of the files' words it can hold. None is all of them."""
    spec = material.spec
    limits = [spec.pages * WORDS_A_PAGE - PICTURE_WORDS * len(spec.pictures)] if spec.pages else []
    limits += [spec.max_words - word_count(material.title) - 10] if spec.max_words else []
    is_brief = _SUMMARISING.search(material.request) or spec.kind in ("handout", "lesson") or material.is_for_children
    if is_brief and not spec.pages:
        limits.append(max(SUMMARY_WORDS[0], min(found // 4, SUMMARY_WORDS[1]), (spec.min_words or 0) + 20))
    return max(min(limits) - used, 20) if limits else None


def _overview(material: Material, words: int) -> Iterator[Block]:
    """A report of nothing but a table opens with what the table comes to."""
    is_report = material.tables and not words and re.search(r"(?i)\b(?:report|summar|overview|analy)", material.request)
    asked = asked_chart(material, material.tables)
    if is_report and (figures := key_figures(material.tables[0])):
        yield from (Block(kind="heading", text="Key figures"), Block(kind="bullets", items=figures))
    for chart, doubts in [(asked[1], [])] if asked else usual_charts(material.tables[0])[:1] if is_report else []:
        material.notices(doubts)
        yield Block(kind="chart", chart=chart)


def _own_blocks(material: Material, quiz: str) -> Iterator[Block]:
    """The request's own words, less those that the quiz holds."""
    brief, asked = material.brief, set(terms(quiz))
    for _, lines in groupby(material.own_lines, lambda line: line.paragraph):
        texts = [line.text for line in lines if not (asked and asked.issuperset(terms(line.text)))]
        if texts and texts[0] in brief.statements + brief.quoted:
            yield Block(text=" ".join(texts))
        elif texts:
            yield Block(kind="numbered" if texts == brief.steps else "bullets", items=texts)


def _found_blocks(material: Material, words: int, room: int | None) -> Iterator[Block]:
    sources, lines = material.spec.sources, material.found_lines
    rows = sum(len(table.rows) + 1 for table in material.tables)
    if room is None or words + rows * ROW_WORDS <= room:
        telling = [(n, s) for n, s in enumerate(sources) if s.notes.tables or any(line.source == n for line in lines)]
        for number, source in telling:
            mine = [line for line in lines if line.source == number]
            if len(telling) > 1 and (name := source.notes.title or source.notes.source):
                yield Block(kind="heading", text=name)
            is_spoken = mine and mine[0].kind == "speech"
            yield from _minutes(material, mine) if is_spoken else _whole(source.notes, material.title)
        return
    table_room = min(rows * ROW_WORDS, room // 3 if words > room / 2 else room - words)
    is_bounded = material.spec.pages or material.spec.max_words
    kept = material.within(room - table_room if is_bounded else room, lines)
    if len(kept) < len(lines):
        material.job.notice("The text is a selection of the source's sentences. Rewriting needs a model (--model).")
    yield from _minutes(material, kept) if kept[:1] and kept[0].kind == "speech" else _summary(material, kept)
    for table in material.tables:
        is_main = not words or table is material.tables[0]
        fitting = SUMMARY_ROWS if is_main and not is_bounded else table_room // ROW_WORDS - 1
        if fitting >= min(len(table.rows), 3):
            yield Block(kind="table", table=excerpt(table, fitting, title=table.title))
            table_room -= ROW_WORDS * (min(len(table.rows), fitting) + 1)
        else:
            material.job.notice(f"There was no room for the table of {listed(filter(None, table.header[:3]))}.")


def _whole(notes: Notes, title: str) -> Iterator[Block]:
    """Everything in its order; each table follows the text of its page or section."""
    said, blocks = {passage.text for passage in notes.passages}, []
    for at, passage in enumerate(notes.passages):
        if passage.kind == "text" and without_bullet(passage.text) != passage.text:
            items = [without_bullet(row) for row in passage.text.splitlines()]
            blocks.append((at, Block(kind="numbered" if passage.text.strip()[0].isdigit() else "bullets", items=items)))
        elif passage.kind in ("text", "heading", "code", "lettering") and passage.text not in (title, notes.title):
            blocks.append((at, Block(kind="heading" if passage.kind == "heading" else "paragraph", text=passage.text)))
    for table in notes.tables:
        shown = excerpt(table, title="" if table.title in said else table.title)
        blocks.append((passage_before(notes, table), Block(kind="table", table=shown)))
    return (block for _, block in sorted(blocks, key=lambda pair: pair[0]))


def _summary(material: Material, lines: list[Line]) -> Iterator[Block]:
    """An opening sentence, then points: under the source's own headings, where it has several."""
    if len(lines) > FEWEST_POINTS:
        opening, *lines = lines
        yield Block(text=as_sentence(standing_alone(opening.text)))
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
    cues = _MINUTES if re.search(r"(?i)\b(?:minutes|meeting|call|stand-?up|action)", material.request) else {}
    groups: dict[str, list[str]] = {name: [] for name in ["Key points", *cues]}
    for line in lines:
        name = next((name for name, cue in cues.items() if cue.search(line.text)), "Key points")
        groups[name].append(f"{as_sentence(line.text)} ({line.place})".removesuffix(" ()"))
    for name in filter(groups.get, groups):
        yield from (Block(kind="heading", text=name), Block(kind="bullets", items=groups[name]))
