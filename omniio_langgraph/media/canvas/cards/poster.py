"""A poster, cover or invitation, from its words and any pictures."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.cards.arrangement import Arrangement
from omniio_langgraph.media.canvas.cards.fitting import BESIDE_PRICE, SIZES, Wording
from omniio_langgraph.media.canvas.cards.grounds import art_ground, inked_for, photo_ground
from omniio_langgraph.media.canvas.cards.layouts import arrangements
from omniio_langgraph.media.canvas.cards.page import LEGIBLE, Page, Rect, Rendered, render, strings_in, without_boxes
from omniio_langgraph.media.canvas.cards.photos import Photo, embed
from omniio_langgraph.media.canvas.colour import is_dark, mix
from omniio_langgraph.media.canvas.fonts import family_for, missing_glyphs
from omniio_langgraph.media.canvas.theme import Theme, on_ground, reversed_theme
from omniio_langgraph.media.canvas.typeset import Format
from omniio_langgraph.media.canvas.wrapping import Face
from omniio_langgraph.media.content import Copy
from omniio_langgraph.media.image.finishing import Bounds, LayoutFacts
from omniio_langgraph.media.image.pictures import picture_bytes

MOST_PHOTOS = 6  # any more, and each is a postage stamp
_DEEP_LAYOUTS = ("fade", "split", "sun")
_EMPHASIS = {"poster": 1.0, "cover": 1.2, "invitation": 0.85}


@dataclass(frozen=True)
class Brief:
    """What decides a poster's look, besides its words and pictures."""

    page: Page
    theme: Theme
    kind: str = "poster"
    take: int = 1
    keep_background: bool = False  # the user chose light, dark or a background colour, so no layout may change it
    art: Image.Image | None = None
    procedural: bool = True  # the art is one of our own patterns


def shown_on_poster(copy: Copy) -> Copy:
    """The part of the copy that a poster shows. The paragraph is left to a page, unless there is nothing else."""
    subhead = copy.subhead or ("" if copy.points or copy.details else copy.body)
    return copy.model_copy(update={"subhead": subhead, "body": "", "art": ""})


def draw_poster(copy: Copy, photos: Sequence[Photo], brief: Brief, format: Format = "png") -> Rendered:
    asked, page, photos = shown_on_poster(copy).model_dump(), brief.page, photos[:MOST_PHOTOS]
    copy = Copy.model_validate(without_boxes(asked))
    copy.points = [point for point in copy.points if point]
    words = [text for text in strings_in(copy.model_dump()) if text]
    if not words and not photos:
        raise MediaError("The poster has no words that a bundled font can draw, and no picture. Give it a headline.")
    text = " ".join(words)
    heading, body = (family_for(text, font) for font in (brief.theme.heading_font, brief.theme.body_font))
    wording = Wording(copy, Face(heading, bold=True), Face(body), _EMPHASIS[brief.kind] * (1 if photos else 1.4))
    photos = photos if brief.keep_background else [photo.on_paper(brief.theme) for photo in photos]
    form = _choose(wording, photos, brief)
    theme = _colours(form, photos, brief)
    if form.behind:
        ground, photos_shown = photo_ground(photos[0], form, form.behind, page, theme), []
    else:
        art = None if form.name == "stage" and photos[0].ground else brief.art
        ground, photos_shown = art_ground(art, page, theme, procedural=brief.procedural), list(photos)
    boxes = [form.words, *([form.footer] if form.footer else [])]
    theme, least = inked_for(ground, [] if form.name == "plaque" else boxes, page, theme)
    records, files = embed(photos_shown, page, brief.theme if form.name == "split" else theme)
    data = {"copy": wording.shown, "form": asdict(form), "sizes": SIZES, "pitch": wording.pitch, "photos": records}
    data |= {"beside_price": BESIDE_PRICE, "seed": brief.take + sum(map(ord, copy.headline))}
    pages, (measured,) = render(
        "poster.typ", page, theme, text, data, {**files, "ground": picture_bytes(ground)}, format
    )
    whole = form.behind or (photos[0].placed(form.windows[0], page) if len(photos) == 1 else None)
    facts = LayoutFacts(
        layout=form.name,
        words=words,
        legible=measured["fits"] and measured["smallest"] >= LEGIBLE,
        contrast=round(least, 2),
        missing=missing_glyphs(" ".join(strings_in(asked))),
        text_boxes=[_shares(box, page) for box in boxes],
        subject=_shares(photos[0].subject_in(whole), page) if whole else None,
    )
    return Rendered(pages, [facts])


def _choose(wording: Wording, photos: Sequence[Photo], brief: Brief) -> Arrangement:
    formal = brief.kind == "invitation" and brief.theme.mood != "playful"
    forms = arrangements(brief.page, wording, photos, "elegant" if formal else brief.theme.mood)
    if brief.keep_background and photos and photos[0].ground and is_dark(photos[0].ground) != brief.theme.dark:
        forms = [form for form in forms if form.name != "stage"]
    if formal and photos:
        forms.sort(key=lambda form: form.name != "arch")
    return forms[(brief.take - 1) % len(forms)]


def _colours(form: Arrangement, photos: Sequence[Photo], brief: Brief) -> Theme:
    if form.name == "stage" and photos[0].ground:
        return on_ground(brief.theme, photos[0].ground)
    if form.ground and not (brief.keep_background and is_dark(form.ground) != brief.theme.dark):
        return on_ground(brief.theme, form.ground, exact=False)
    if brief.keep_background or form.name not in _DEEP_LAYOUTS:
        return brief.theme
    deep = reversed_theme(brief.theme)
    # Over a photo, or beside a night scene, a strongly coloured shade looks like a stain.
    shaded = form.behind or (photos and photos[0].is_night)
    return on_ground(deep, mix(deep.background, "#0b0b0c", 0.6)) if shaded else deep


def _shares(box: Rect, page: Page) -> Bounds:
    edges = (box.x, box.y, box.x + box.width, box.y + box.height)
    left, top, right, bottom = (round(edge / page.rect[2 + n % 2], 4) for n, edge in enumerate(edges))
    return left, top, right, bottom
