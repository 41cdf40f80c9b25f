"""Which slides a deck has: one thing on each, every picture placed, and as many as were asked for."""

import re
from collections.abc import Callable
from itertools import pairwise

from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.content.sizes import MOST_SLIDES, check_size
from omniio_langgraph.media.office.grids import narrowed, with_rows
from omniio_langgraph.media.office.slides.choosing import OF_ITEMS, items_in

MOST_LINES, MOST_ITEMS = 30, 12  # no slide holds more rows or bullets, or items, so there is no need to try
COVERS = {"title", "section"}


def outline(
    deck: Deck,
    pictures: int,
    spare: list[int],
    *,
    letters: int,
    on_cover: bool,
    count: int | None,
    fits: Callable[[Slide], bool],
) -> list[Slide]:
    """No words are lost. Where `count` leaves no room to continue a slide, that slide is left not fitting.

    `spare` are the pictures that no written slide shows. `letters` is the width of a slide, for dividing tables.
    `on_cover` is whether the title slide has a place for a picture.
    """
    slides = [part for slide in deck.slides for part in _parts(slide, pictures, letters, on_cover=on_cover)]
    if slides[0].layout == "title" and not slides[0].title and not slides[0].html:
        slides[0] = slides[0].model_copy(update={"title": deck.title})
    spare = _place_pictures(slides, spare, fits, on_cover=on_cover)

    def room() -> bool:
        return count is None or len(slides) < count

    at = 0
    while at < len(slides) and room():
        if len(halves := _halves(_in_sentences(slides[at]))) > 1 and (_is_long(slides[at]) or not fits(slides[at])):
            slides[at : at + 1] = halves
            check_size("slides or more", len(slides), MOST_SLIDES)
        else:
            at += 1
    while spare and room():
        slides.append(Slide(layout="picture", title=deck.title or slides[0].title, picture=spare.pop(0)))
    if count is not None:
        _lengthen(slides, deck.title, count)
        _shorten(slides, count, fits)
    check_size("slides", len(slides), MOST_SLIDES)
    return slides


def trimmed(slide: Slide, fits: Callable[[Slide], bool]) -> Slide:
    """The slide with whatever does not fit moved to the top of its speaker notes."""
    moved: list[str] = []
    slide = slide.model_copy(deep=True)
    rows = slide.table.rows if slide.table else []
    while not slide.html and (_is_long(slide) or not fits(slide)):
        if len(slide.items) > 1 and not slide.bullets:
            gone = max(1, len(slide.items) - MOST_ITEMS)
            moved[:0] = [f"{item.label}: {item.text}" for item in slide.items[-gone:]]
            del slide.items[-gone:]
        elif slide.bullets and (len(slide.bullets) > 1 or rows or len(slide.bullets[0]) < 80):
            gone = max(1, len(slide.bullets) - MOST_LINES)
            moved[:0] = slide.bullets[-gone:]
            del slide.bullets[-gone:]
        elif rows:
            gone = max(1, len(rows) - MOST_LINES)
            moved[:0] = [" | ".join(row) for row in rows[-gone:]]
            slide.table = slide.table and with_rows(slide.table, 0, len(rows) - gone)
            rows = slide.table.rows if slide.table else []
            if not rows:  # even one row was too tall
                moved[:0] = [" | ".join(slide.table.header)] if slide.table else []
                slide.layout, slide.table = "chart" if slide.chart else "section", None
        elif slide.bullets:
            moved = moved if slide.bullets[0].endswith("…") else [slide.bullets[0], *moved]
            slide.bullets[0] = _cut(slide.bullets[0])
        elif len(longer := max(slide.title, slide.subtitle, key=len)) > 40:
            moved = moved if longer.endswith("…") else [longer, *moved]
            setattr(slide, "title" if longer is slide.title else "subtitle", _cut(longer))
        else:
            break
    slide.notes = "\n".join(filter(None, [*moved, slide.notes]))
    return slide


def _is_long(slide: Slide) -> bool:
    return (
        len(slide.items) > MOST_ITEMS
        or max(len(slide.bullets), len(slide.table.rows if slide.table else ())) > MOST_LINES
    )


def _cut(text: str) -> str:
    return text[: len(text) * 4 // 5].rsplit(" ", 1)[0] + "…"


def _parts(slide: Slide, pictures: int, letters: int, *, on_cover: bool) -> list[Slide]:
    """A slide's layout follows from what it holds, and a slide that holds too many things becomes several."""
    if slide.html:
        return [Slide(layout=slide.layout, html=slide.html, notes=slide.notes, reveal=slide.reveal)]
    picture = slide.picture if slide.picture is not None and 0 <= slide.picture < pictures else None
    title, bullets = " ".join(slide.title.split()), [bullet.strip() for bullet in slide.bullets if bullet.strip()]
    if slide.preset:  # the user's own, which may show any mixture
        return [slide.model_copy(update={"picture": picture})]
    parts = []
    if slide.items or (bullets and slide.layout in OF_ITEMS):
        layout = slide.layout if slide.layout in OF_ITEMS else "comparison"
        parts, bullets = [Slide(layout=layout, items=slide.items or items_in(bullets))], bullets * bool(slide.items)
    parts += [Slide(layout="chart", chart=slide.chart)] if slide.chart else []
    if slide.table and (any(slide.table.header) or any(slide.table.rows)):
        parts += [Slide(layout="table", table=table) for table in narrowed(slide.table, letters)]
    if not parts and slide.layout in COVERS:
        subtitle = "\n".join(filter(None, [slide.subtitle, *bullets]))
        if picture is None or slide.layout == "title":
            words = {"title": title, "subtitle": subtitle, "bullets": list[str]()}
            return [slide.model_copy(update={**words, "picture": picture if on_cover else None})]
    if not parts and slide.layout == "quote" and title:
        parts.append(Slide(layout="quote"))
    if picture is not None:
        parts.append(Slide(layout="full-picture" if slide.layout == "full-picture" else "picture", picture=picture))
    parts = parts or [Slide(layout="bullets" if bullets else "section")]
    if [part.layout for part in parts] == ["chart", "table"] and not bullets:  # side by side, while they fit
        parts = [parts[0].model_copy(update={"table": parts[1].table})]
    if parts[0].items and bullets and parts[0].layout != "figures":
        parts, bullets = [*parts, Slide(bullets=bullets)], []
    first = {"subtitle": slide.subtitle, "bullets": bullets, "notes": slide.notes}
    shared = {"title": title, "footnote": slide.footnote, "emphasis": slide.emphasis, "reveal": slide.reveal}
    return [part.model_copy(update=shared | ({} if at else first)) for at, part in enumerate(parts)]


def _place_pictures(
    slides: list[Slide], spare: list[int], fits: Callable[[Slide], bool], *, on_cover: bool
) -> list[int]:
    """Puts pictures that no slide names on the title slide and beside bullets. Gives those left over."""
    spare = [index for index in spare if all(slide.picture != index for slide in slides)]
    for at, slide in enumerate(slides):
        has_place = slide.layout == "bullets" or (slide.layout == "title" and on_cover)
        if spare and slide.picture is None and has_place and not (slide.html or slide.preset):
            layout = "title" if slide.layout == "title" else "picture"
            if fits(pictured := slide.model_copy(update={"picture": spare[0], "layout": layout})):
                slides[at] = pictured
                spare.pop(0)
    return spare


def _in_sentences(slide: Slide) -> Slide:
    """A lone paragraph becomes a bullet for each sentence, so that it can be divided."""
    if len(slide.bullets) != 1 or slide.layout != "bullets":
        return slide
    return slide.model_copy(
        update={"bullets": re.split(r"(?<=\w\w[.!?])\s+(?=[^a-z\d])|(?<=[。！？])(?=.)", slide.bullets[0])}
    )


def _halves(slide: Slide) -> list[Slide]:
    rest = Slide(title=slide.title, footnote=slide.footnote, emphasis=slide.emphasis, reveal=slide.reveal)
    if slide.chart and slide.table and not slide.preset:
        return [
            slide.model_copy(update={"table": None}),
            rest.model_copy(update={"layout": "table", "table": slide.table}),
        ]
    if len(slide.items) > 2 and not slide.bullets:
        middle = (len(slide.items) + 1) // 2
        later = {"layout": slide.layout, "preset": slide.preset, "items": slide.items[middle:]}
        return [slide.model_copy(update={"items": slide.items[:middle]}), rest.model_copy(update=later)]
    if slide.bullets and slide.layout != "bullets":
        return [slide.model_copy(update={"bullets": []}), rest.model_copy(update={"bullets": slide.bullets})]
    if slide.table and len(slide.table.rows) > 1:
        middle = (len(slide.table.rows) + 1) // 2
        top, bottom = with_rows(slide.table, 0, middle), with_rows(slide.table, middle, len(slide.table.rows))
        return [slide.model_copy(update={"table": top}), rest.model_copy(update={"layout": "table", "table": bottom})]
    if len(slide.bullets) > 1:
        middle = (len(slide.bullets) + 1) // 2
        first, second = slide.bullets[:middle], slide.bullets[middle:]
        return [slide.model_copy(update={"bullets": first}), rest.model_copy(update={"bullets": second})]
    return [slide]


def _lengthen(slides: list[Slide], title: str, count: int) -> None:
    """Adds a title slide and divides the fullest slides. It invents nothing, so it may fall short."""
    if len(slides) < count and title and slides[0].layout != "title" and not slides[0].html:
        slides.insert(0, Slide(layout="title", title=title))
    while len(slides) < count:
        at = max(range(len(slides)), key=lambda at: len(slides[at].bullets) + (slides[at].layout != "bullets") / 2)
        if len(halves := _halves(slides[at])) == 1:
            return
        slides[at : at + 1] = halves


def _shorten(slides: list[Slide], count: int, fits: Callable[[Slide], bool]) -> None:
    """Joins neighbours, the lightest first. The second one's title becomes a bullet."""
    while len(slides) > count:
        joined = {at: both for at, pair in enumerate(pairwise(slides)) if (both := _joined(*pair))}
        if not joined:
            return

        def cost(at: int, joined: dict[int, Slide] = joined) -> tuple[bool, bool, int]:
            return slides[at].layout == "title", not fits(joined[at]), sum(map(len, joined[at].bullets))

        at = min(joined, key=cost)
        slides[at : at + 2] = [joined[at]]


def _joined(first: Slide, second: Slide) -> Slide | None:
    shown = [slide for slide in (first, second) if slide.chart or slide.table or slide.picture is not None]
    if len(shown) > 1 or any(one.html or one.items or one.preset or one.layout == "quote" for one in (first, second)):
        return None
    heading = [] if second.title == first.title else [second.title]
    bullets = [line for line in [*first.bullets, *heading, second.subtitle, *second.bullets] if line]
    notes = "\n".join(filter(None, [first.notes, second.notes]))
    base = shown[0] if shown else Slide()
    layout = "picture" if base.layout in COVERS else base.layout
    words: dict[str, object] = {"title": first.title, "subtitle": first.subtitle, "bullets": bullets, "notes": notes}
    words["emphasis"] = [*first.emphasis, *second.emphasis]
    words["reveal"] = first.reveal or second.reveal
    words["footnote"] = " ".join(dict.fromkeys(filter(None, [first.footnote, second.footnote])))
    return base.model_copy(update={"layout": layout, **words})
