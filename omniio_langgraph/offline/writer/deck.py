"""A deck of exactly as many slides as were asked for, as far as the material goes."""

import math

from omniio_langgraph.media.content import Chart, Deck
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.summaries import excerpt, key_figures, name_of, passage_before, usual_charts
from omniio_langgraph.offline.writer import lists
from omniio_langgraph.offline.writer.chart import asked_chart
from omniio_langgraph.offline.writer.copy import WHEN_AND_WHERE
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import heading_for, parted, stretched
from omniio_langgraph.text.sentences import as_sentence, clipped, standing_alone, word_count

MOST_BULLETS = 4
BULLET_WORDS = 32
SLIDE_WORDS = 80
USUAL_MOST_SLIDES = 9  # after the title, when no count is given
TABLE_ROWS = 8  # what stays legible from the back of a room
TABLE_COLUMNS = 6
FIRST, LAST = (-math.inf, 0), (math.inf, 0)


def write_deck(material: Material) -> Deck:
    spec, brief = material.spec, material.brief
    title = material.title or material.file_title or heading_for(material.lines[:20], material, []) or "Overview"
    subtitle = brief.subhead or " · ".join(one.value for one in brief.details if one.label in WHEN_AND_WHERE)
    own = lists.own_facts(material, spec.count and spec.count - 1)
    lines = [*(line for line in own if line.text.rpartition(": ")[2] not in subtitle), *material.found_lines]
    asked = asked_chart(material, material.tables)
    tabled = [(asked[0], _chart_slide(asked[1]))] if asked else []
    tabled += [(one, slide) for one in material.tables for slide in _table_slides(material, one, charted=not asked)]
    exhibits = [slide for _, slide in tabled]
    pictures = [Slide(layout="picture", picture=at, title=title) for at in range(len(spec.pictures))]
    if not (lines or exhibits or pictures or (brief.title_is_given and spec.count in (None, 1))):
        raise material.too_little("a deck")
    sections = len({(line.source, line.section) for line in lines})
    usual = min(max(sections, -(-len(lines) // MOST_BULLETS)), USUAL_MOST_SLIDES) + len(pictures) + len(exhibits[:4])
    room = spec.count - 1 if spec.count else usual
    if room == 0 and asked:
        material.job.shortfall("One slide has no room for a chart. Ask for more, or name a model (--model).")
    if room == 0 and lines:
        return Deck(title=title, slides=[_bullets(material, lines, title)])
    # Words get two slides in three; tables and pictures get the rest, and whatever the words cannot fill.
    share = max(room // 3, room - -(-len(lines) // 2), min(room, 1) if asked else 0)
    extras = [*exhibits, *pictures][:share] if spec.count else [*exhibits[:4], *pictures]
    runs = parted(stretched(lines, room - len(extras)), room - len(extras)) if room > len(extras) else []
    taken = [title]
    worded = [_bullets(material, run, heading_for(run, material, taken)) for run in runs]
    for slide, picture in zip(worded, (one for one in pictures if one not in extras), strict=False):
        slide.layout, slide.picture = "picture", picture.picture
    starts = [_position(material, run[0]) for run in runs]
    starts += [next((_position(material, table) for table, one in tabled if one is slide), LAST) for slide in extras]
    body = sorted(zip(starts, [*worded, *extras], strict=True), key=lambda pair: pair[0])
    slides = [Slide(layout="title", title=title, subtitle=subtitle), *(slide for _, slide in body)]
    if spec.count and len(slides) < spec.count and len(worded) > 1:
        slides.insert(1, Slide(title="Contents", bullets=[slide.title for slide in slides[1:]]))
    is_ordered = any(thing.meaning.skill.assembles and thing.meaning.type != "audio" for thing in material.things)
    if is_ordered and len(worded) == 1 and not (spec.count or spec.sources):
        material.job.shortfall("All the words fit on one slide. Say how many slides, or name a model (--model).")
    if not spec.sources and len({slide.title for slide in worded}) < len(worded):
        material.job.shortfall(
            "The slides' headings could not be told from the request. Attach an outline, or name a model (--model)."
        )
    if spec.count and len(slides) < spec.count:
        material.fall_short(len(slides), spec.count, "slides")
    return Deck(title=title, slides=slides)


def _position(material: Material, part: Line | FoundTable) -> tuple[float, int]:
    """The source, and the passage at which a line's page or section begins, or a table's ends."""
    for number, source in enumerate(material.spec.sources):
        if isinstance(part, Line) and part.source == number:
            return number, next((at for at, one in enumerate(source.notes.passages) if one.place == part.place), 0)
        if isinstance(part, FoundTable) and part in source.notes.tables:
            return number, passage_before(source.notes, part)
    return FIRST


def _bullets(material: Material, run: list[Line], title: str) -> Slide:
    """The user's own lines all stay. A long sentence is left to the speaker, or cut short if there is no other."""
    is_wordy = sum(word_count(line.text) for line in material.best(MOST_BULLETS, run, longest=20)) > SLIDE_WORDS
    chosen = material.best(max(MOST_BULLETS - is_wordy, sum(line.source < 0 for line in run)), run, longest=20)
    own = [material.phrase(line) for line in chosen if line.source < 0]
    found = [standing_alone(material.phrase(line)) for line in chosen if line.source >= 0]
    short = [text for text in found if word_count(text) <= BULLET_WORDS]
    bullets = own + (short if len(own + short) > 1 else [clipped(text, BULLET_WORDS) for text in found])
    spoken = " ".join(as_sentence(line.text) for line in material.best(2 * MOST_BULLETS, run))
    places = ", ".join(dict.fromkeys(line.place for line in chosen if line.place))
    return Slide(title=title, bullets=bullets, notes=f"{spoken} ({places})" if places else spoken)


def _table_slides(material: Material, table: FoundTable, *, charted: bool) -> list[Slide]:
    title = name_of(table) or material.file_title or clipped(", ".join(filter(None, table.header)), 6)
    rows = Slide(layout="table", title=title, table=excerpt(table, TABLE_ROWS, TABLE_COLUMNS))
    usual = usual_charts(table) if charted else []
    material.notices(doubt for _, doubts in usual for doubt in doubts)
    charts = [_chart_slide(chart) for chart, _ in usual]
    if material.found_lines or not (figures := key_figures(table)):
        return [rows, *charts]
    return [*charts[:1], Slide(title="Key figures", bullets=figures), rows, *charts[1:]]


def _chart_slide(chart: Chart) -> Slide:
    return Slide(layout="chart", title=chart.title, chart=chart.model_copy(update={"title": ""}))
