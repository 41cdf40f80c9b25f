"""Which presets suit a typed slide, and what each is given to fill in."""

import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from PIL import Image

from omniio_langgraph.media.canvas.layout.checks import MOST_ENLARGEMENT
from omniio_langgraph.media.content.deck import Point, Slide
from omniio_langgraph.media.image.subject import crop_around, subject_box
from omniio_langgraph.media.office.figures import FLAT_COLOURS
from omniio_langgraph.media.office.grids import grid_of
from omniio_langgraph.media.office.slides.master import Master
from omniio_langgraph.media.office.wording import lead_and_rest
from omniio_langgraph.text.language import guess_language, is_right_to_left

OF_ITEMS = ("figures", "timeline", "process", "comparison", "agenda")
SPARSE = 260  # letters; a slide with fewer sets its title beside them, so as not to look empty
CARD_LETTERS = range(24, 130)  # fewer would rattle in a card, and more would be a wall of short lines
ENLARGEMENT = 2.4  # CSS pixels to one of a picture's; beyond it a picture looks blurred
_AMOUNT = r"[-+−~]?[$€£¥₹]?\d(?:[\d,.' ]*\d)?(?:\s?(?:[%×$€£¥₹]|[kKMBx]\b|bn\b|million\b|billion\b))?"
_FIGURE_FIRST = re.compile(rf"(?P<label>{_AMOUNT})[:,]?\s+(?P<text>[^\W\d].*)")
_FIGURE_LAST = re.compile(rf"(?P<text>[^\d:]+):\s+(?P<label>{_AMOUNT})(?:(?:[,;]\s|\s(?=\())(?P<more>.+))?")
_SOURCE = re.compile(
    r"(?i)(?:(?:data )?sources?|quellen?|fuentes?|font[ei]s?|bron|källa|źródło|источник|出典|来源|출처)\s?[:：]"
)


def preset_for(slide: Slide, picture: Image.Image | None, master: Master) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each is a preset, the role of its layout if that is not implied, and its data. The handsomest comes first."""
    slide = _with_footnote(slide)
    width, height = master.ground("content").drawing.size
    data = {
        "slide": slide,
        "points": [[_stressed(part, slide.emphasis) for part in lead_and_rest(one)] for one in slide.bullets],
        "items": slide.items or items_in(slide.bullets),
        "grid": grid_of(slide.table) if slide.table else None,
        "chart": slide.chart and _chart_json(slide),
        "picture": picture and _about(picture, f"picture-{slide.picture}"),
        "tall": height >= width,
        "rtl": is_right_to_left(guess_language(slide.title)),
        "columns": 1,
        "picture_place": None,
    }
    if slide.layout in ("title", "section"):
        role = "section" if slide.layout == "section" else "cover-with-picture" if picture else "cover"
        place = master.ground(role).picture
        yield slide.layout, role, data | {"picture_place": place and place.box}
    elif slide.layout == "full-picture" and picture:
        is_sharp = max(width / picture.width, height / picture.height) <= MOST_ENLARGEMENT
        yield slide.layout if is_sharp else "picture", "", data
    elif slide.layout != "bullets":
        yield slide.layout, "", data
    else:
        few = bool(slide.title) and not slide.reveal and 2 <= len(slide.bullets) <= 4
        if few and (figures := _figures_in(slide.bullets)):
            yield "figures", "", data | {"items": figures, "points": []}
        elif few and all(len(text) in CARD_LETTERS and lead_and_rest(text)[1] for text in slide.bullets):
            yield "points", "", data
        if slide.title and "beside" in master.layouts and sum(map(len, [slide.subtitle, *slide.bullets])) < SPARSE:
            yield "bullets", "beside", data
        yield "bullets", "", data
        if len(slide.bullets) > 4 and width > height:
            yield "bullets", "", data | {"columns": 2}


def _stressed(text: str, phrases: list[str]) -> Markup:
    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(re.escape, longest_first))})", text) if longest_first else [text]
    return Markup("").join(Markup("<b>{}</b>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _with_footnote(slide: Slide) -> Slide:
    """A line that names the source belongs at the foot, in whichever field it was written."""
    if slide.layout in ("title", "section", "quote"):
        return slide
    lines = [slide.subtitle, *slide.bullets]
    sources = [line for line in lines if _SOURCE.match(line) and (line is slide.subtitle or len(slide.bullets) > 1)]
    subtitle, bullets = (
        "" if slide.subtitle in sources else slide.subtitle,
        [one for one in lines[1:] if one not in sources],
    )
    footnote = " ".join(filter(None, [*sources, slide.footnote]))
    return slide.model_copy(update={"subtitle": subtitle, "bullets": bullets, "footnote": footnote})


def items_in(bullets: list[str]) -> list[Point]:
    return _figures_in(bullets) or [Point(label=label, text=text) for label, text in map(lead_and_rest, bullets)]


def _figures_in(bullets: list[str]) -> list[Point]:
    """If every one is a figure and what it counts. A year or a time of day is no figure."""
    points = []
    for bullet in bullets:
        found = _FIGURE_FIRST.fullmatch(bullet) or _FIGURE_LAST.fullmatch(bullet)
        if not found or re.fullmatch(r"(?:19|20)\d\d", found["label"]) or len(bullet) >= CARD_LETTERS.stop:
            return []
        points.append(
            Point(label=found["label"], text="\n".join(filter(None, [found["text"], found.groupdict().get("more")])))
        )
    return points if any(not point.label.isdecimal() or len(point.label) > 2 for point in points) else []


def _chart_json(slide: Slide) -> str:
    assert slide.chart
    return slide.chart.model_copy(
        update={"title": "" if slide.chart.title == slide.title else slide.chart.title}
    ).model_dump_json()


def _about(picture: Image.Image, name: str) -> dict[str, Any]:
    def fills(width: float, height: float) -> bool:
        """Whether it is a photo that could be cropped to this box, and keep its subject and its sharpness."""
        if picture.mode == "RGBA" or picture.getcolors(FLAT_COLOURS) is not None:
            return False
        subject = subject_box(picture)
        left, top, right, bottom = crop_around(picture.size, subject, width / height)
        across = (right - left) / picture.width / (subject[2] - subject[0])
        down = (bottom - top) / picture.height / (subject[3] - subject[1])
        return min(across, down) >= 0.9 and (right - left) * ENLARGEMENT >= width

    largest = {"width": round(picture.width * ENLARGEMENT), "height": round(picture.height * ENLARGEMENT)}
    return {"name": name, "fills": fills, **largest}
