"""A landing page: which layout suits the photo and the mood, and what goes where."""

import random
import re
import unicodedata
from collections.abc import Sequence, Sized
from urllib.parse import urlsplit

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, embed_logo
from omniio_langgraph.media.canvas.pages.models import MODEL_SCRIPTS, MODEL_STYLES, Exhibit, model_markup
from omniio_langgraph.media.canvas.pages.page import TEMPLATES, render_page
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Copy
from omniio_langgraph.media.office.wording import lead_and_rest

LAYOUTS = ("split", "editorial", "block", "cinema")
FIRST_CHOICE = {
    "elegant": "editorial",
    "editorial": "editorial",
    "bold": "block",
    "playful": "block",
    "technical": "cinema",
}
FRAME_RATIOS = {"block": (0.7, 1.15), "cinema": (0.85, 1.3)}  # the shapes that these frames take on a desktop
SMALLEST_HERO = 420  # pixels along the longer side; a smaller photo is set on an ornament, not blown up
SMALLEST_BLEED = 600  # for a photo that runs to the edges of the screen
HERO_DETAILS = 4  # more than this get their own section
SHORT_STORY = 320  # letters; a longer body is set as running text
BESIDE_CLOSE_UP = 5  # points; more need the page's whole width
BRIEF_POINT = 56  # letters; points no longer than this are set as headings


def landing_page(
    copy: Copy,
    theme: Theme,
    *,
    photos: Sequence[Picture] = (),
    posters: Sequence[Picture] = (),
    recordings: Sequence[Recording] = (),
    models: Sequence[Exhibit] = (),
    brand: Brand,
    take: int = 1,
) -> str:
    """The first photo leads the page, or else the first model, and the others form a gallery."""
    viewers = [model_markup(one, {"auto-rotate": ""}) for one in models]
    leading = viewers.pop(0) if viewers and not photos else None
    photo = photos[0] if photos else None
    layouts = _layouts(theme, photo)
    lap, choice = divmod(take - 1, len(layouts))
    layout = layouts[choice]
    points = [lead_and_rest(point) for point in copy.points if point.strip()]
    paragraphs = [line for line in copy.body.splitlines() if line.strip()]
    facts_in_hero = 0 < len(copy.details) <= HERO_DETAILS and sum(len(d.value) for d in copy.details) < 120
    sections = [points, paragraphs, posters or recordings or viewers, photos[1:], copy.details and not facts_in_hero]
    link = address_of(copy.link)
    # The photo dissolves on its emptier side.
    leans_left = layout == "cinema" and photo is not None and photo.subject[0] + photo.subject[2] < 0.85
    long = len(copy.body) > SHORT_STORY
    # A picture that is already a close-up, or that has others to follow it, is not shown twice.
    close_up = photo.close_up if photo and len(photos) == 1 and 0 < len(points) <= BESIDE_CLOSE_UP else ""
    film = next((one for one in recordings if one.ratio), None)
    logo = brand.logo_on(theme.accent if layout == "block" else theme.background)
    data = {
        "logo": logo and embed_logo(logo),
        "copy": copy,
        "layout": layout,
        "visual": "photo" if photo and _fills_a_frame(photo) else "inset" if photo or leading else "drawn",
        "model": leading,
        "viewers": viewers,
        "flipped": leans_left != bool(lap % 2),
        "headline": _headline_ems(copy.headline),
        "photo": photo,
        "narrow": _narrow_ratio(photo) if photo else 1,
        "gallery": photos[1:],
        "posters": posters,
        "recordings": recordings,
        "points": points,
        "brief": all(len(lead) <= BRIEF_POINT for lead, _ in points),
        "columns": _columns,
        "paragraphs": paragraphs,
        "long": long,
        "close_up": close_up,
        "film": film,
        "facts_in_hero": facts_in_hero,
        "link": link,
        "alone": not any(sections),
        "closing": bool(copy.action or link or facts_in_hero) and sum(map(bool, sections)) >= 2,
        "tiles": _tiles(f"{copy.headline} {take}"),
    }
    return render_page(
        TEMPLATES / "landing.html",
        data,
        theme,
        title=copy.headline,
        description=copy.subhead,
        styles=[TEMPLATES / "landing.css", *MODEL_STYLES * bool(models)],
        scripts=[TEMPLATES / "watch.js"] * bool(film) + MODEL_SCRIPTS * bool(models),
    )


def address_of(link: str) -> str:
    """Where a button may lead: a web, mail or phone address. Anything else gives no link."""
    link = link.strip()
    if re.fullmatch(r"(mailto:)?[\w.+-]+@[\w-]+(\.[\w-]+)+", link):
        return "mailto:" + link.removeprefix("mailto:")
    if re.fullmatch(r"(tel:)?\+?[\d(][\d ().-]{5,}\d", link):
        return "tel:" + re.sub(r"[^\d+]", "", link)
    if re.fullmatch(r"([\w-]+\.)+[^\W\d_]{2,}([/?#]\S*)?", link):
        return f"https://{link}"
    try:
        parts = urlsplit(link)
    except ValueError:
        return ""
    return link if parts.scheme in {"http", "https"} and parts.hostname and " " not in link else ""


def _layouts(theme: Theme, photo: Picture | None) -> list[str]:
    wanted = FIRST_CHOICE.get(theme.mood, "split")
    first = "cinema" if theme.dark and wanted != "block" else wanted
    ordered = sorted(LAYOUTS, key=lambda layout: (layout != first, layout != wanted))
    return [layout for layout in ordered if photo is None or _keeps_subject(layout, photo)]


def _fills_a_frame(photo: Picture) -> bool:
    return max(photo.width, photo.height) >= SMALLEST_HERO and not photo.cut_out


def _keeps_subject(layout: str, photo: Picture) -> bool:
    """Whether the photo can be cropped to this layout's frame without losing any of its subject."""
    if layout not in FRAME_RATIOS or not _fills_a_frame(photo):
        return True
    narrowest, widest = FRAME_RATIOS[layout]
    left, top, right, bottom = photo.subject
    fits = (right - left) * photo.ratio <= narrowest * 1.15 and (bottom - top) / photo.ratio <= 1.15 / widest
    return fits and max(photo.width, photo.height) >= SMALLEST_BLEED


def _narrow_ratio(photo: Picture) -> float:
    """On a phone or in half a page, a wide photo is cropped towards a square, as far as its subject allows."""
    return round(min(photo.ratio, max(1.1, (photo.subject[2] - photo.subject[0]) * photo.ratio * 1.1)), 3)


def _columns(items: Sized) -> int:
    """So that the last row is never one stray item."""
    return {2: 2, 4: 4, 7: 4, 8: 4, 10: 4}.get(len(items), 3)


def _headline_ems(headline: str) -> dict[str, float]:
    """Generous widths, in ems, of the whole headline and of its widest unbreakable piece."""

    def ems(text: str) -> float:
        wide = (unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@" for letter in text)
        return round(sum(1.0 if big else 0.72 if c.isupper() else 0.58 for c, big in zip(text, wide, strict=True)), 1)

    # Han and kana break anywhere, but a short phrase reads better whole.
    pieces = [min(ems(word), 6) if re.search("[\u3040-\u9fff]", word) else ems(word) for word in headline.split()]
    return {"widest": max([1, *pieces]), "length": max(1, ems(headline))}


def _tiles(seed: str) -> list[dict[str, int]]:
    chance = random.Random(seed)
    grounds = [0, 2, 3, 1, 0, 2, 2, 3, 1]  # no two neighbours share a tone
    figures = {0: (2, 3), 1: (3, 0), 2: (0, 3), 3: (1, 2)}
    shapes = chance.sample([0, 0, 1, 1, 2, 2, 3, 3, 4], 9)
    return [
        {"ground": ground, "figure": chance.choice(figures[ground]), "shape": shape, "turn": chance.randrange(4) * 90}
        for ground, shape in zip(grounds, shapes, strict=True)
    ]
