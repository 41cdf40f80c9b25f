"""A deck of exactly as many slides as were asked for, as far as the material goes."""

import math

from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.offline.writer import lists
from omniio_langgraph.offline.writer.exhibits import ASKS_FOR_CHART, charts_of, key_figures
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
    lines = [*lists.own_facts(material, spec.count and spec.count - 1), *material.found_lines]
    tabled = [(table, slide) for table in material.tables for slide in _table_slides(material, table)]
    exhibits = [slide for _, slide in tabled]
    pictures = [Slide(layout="picture", picture=at, title=title) for at in range(len(spec.pictures))]
    if not (lines or exhibits or pictures or (brief.title_is_given and spec.count in (None, 1))):
        raise material.too_little("a deck")
    sections = len({(line.source, line.section) for line in lines})
    usual = min(max(sections, -(-len(lines) // MOST_BULLETS)), USUAL_MOST_SLIDES) + len(pictures) + len(exhibits[:4])
    room = spec.count - 1 if spec.count else usual
    if room == 0 and lines:
        return Deck(title=title, slides=[_bullets(material, lines, title)])
    # Words get two slides in three; tables and pictures get the rest, and whatever the words cannot fill.
    extras = [*exhibits, *pictures]
    extras = extras[: max(room // 3, room - -(-len(lines) // 2))] if spec.count else [*exhibits[:4], *pictures]
    runs = parted(stretched(lines, room - len(extras)), room - len(extras)) if room > len(extras) else []
    taken = [title]
    worded = [_bullets(material, run, heading_for(run, material, taken)) for run in runs]
    for slide, picture in zip(worded, (one for one in pictures if one not in extras), strict=False):
        slide.layout, slide.picture = "picture", picture.picture
    subtitle = brief.subhead or " · ".join(
        detail.value for detail in brief.details if detail.label in ("Date", "Place")
    )
    starts = [_position(material, run[0]) for run in runs]
    starts += [next((_position(material, table) for table, one in tabled if one is slide), LAST) for slide in extras]
    body = sorted(zip(starts, [*worded, *extras], strict=True), key=lambda pair: pair[0])
    slides = [Slide(layout="title", title=title, subtitle=subtitle), *(slide for _, slide in body)]
    if spec.count and len(slides) < spec.count and len(worded) > 1:
        slides.insert(1, Slide(title="Overview", bullets=[slide.title for slide in slides[1:]]))
    if spec.count and len(slides) < spec.count:
        material.fall_short(len(slides), spec.count, "slides")
    return Deck(title=title, slides=slides)


def _position(material: Material, part: Line | FoundTable) -> tuple[float, int]:
    """The source, and the passage at which a line's page or section begins, or a table's ends."""
    for number, source in enumerate(material.spec.sources):
        places = [passage.place for passage in source.notes.passages]
        if isinstance(part, Line) and part.source == number:
            return number, places.index(part.place) if part.place in places else 0
        if isinstance(part, FoundTable) and part in source.notes.tables:
            return number, max((at for at, place in enumerate(places) if part.is_in(place)), default=len(places))
    return FIRST


def _bullets(material: Material, run: list[Line], title: str) -> Slide:
    """The user's own lines all stay. A long sentence is left to the speaker, or cut short if there is no other."""
    chosen = material.best(max(MOST_BULLETS, sum(line.source < 0 for line in run)), run, longest=20)
    if sum(word_count(line.text) for line in chosen) > SLIDE_WORDS and chosen[0].source >= 0:
        chosen = material.best(MOST_BULLETS - 1, run, longest=20)
    own = [material.phrase(line) for line in chosen if line.source < 0]
    found = [standing_alone(material.phrase(line)) for line in chosen if line.source >= 0]
    short = [text for text in found if word_count(text) <= BULLET_WORDS]
    bullets = own + (short if len(own + short) > 1 else [clipped(text, BULLET_WORDS) for text in found])
    spoken = " ".join(as_sentence(line.text) for line in material.best(2 * MOST_BULLETS, run))
    places = ", ".join(dict.fromkeys(line.place for line in chosen if line.place))
    return Slide(title=title, bullets=bullets, notes=f"{spoken} ({places})" if places else spoken)


def _table_slides(material: Material, table: FoundTable) -> list[Slide]:
    header, rows = table.header[:TABLE_COLUMNS], [row[:TABLE_COLUMNS] for row in table.rows[:TABLE_ROWS]]
    cuts = [(len(rows), len(table.rows), "rows"), (len(header), len(table.header), "columns")]
    caption = "; ".join(f"First {shown} of {total} {what}" for shown, total, what in cuts if shown < total)
    name = table.title.rstrip(":") or (table.place.removeprefix("sheet ") if table.place.startswith("sheet ") else "")
    title = name or material.file_title or clipped(", ".join(filter(None, header)), 6)
    slides = [Slide(layout="table", title=title, table=Table(header=header, rows=rows, caption=caption))]
    charts = [
        Slide(layout="chart", title=chart.title, chart=chart.model_copy(update={"title": ""}))
        for chart in charts_of(material, table)
    ]
    if material.found_lines or not (figures := key_figures(table)):
        return [*charts, *slides] if ASKS_FOR_CHART.search(material.request) else [*slides, *charts]
    return [*charts[:1], Slide(title="Key figures", bullets=figures), *slides, *charts[1:]]
