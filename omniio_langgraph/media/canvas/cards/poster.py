"""A poster, cover or invitation: what its preset is told of its words and pictures."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.cards.choice import motif_for, preset_for, sky_of, theme_for
from omniio_langgraph.media.canvas.cards.gallery import Gallery
from omniio_langgraph.media.canvas.cards.lettering import Lettering, lettering
from omniio_langgraph.media.canvas.cards.look import Look
from omniio_langgraph.media.canvas.cards.output import Drawn
from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.cards.tones import toned
from omniio_langgraph.media.canvas.fonts import drawable
from omniio_langgraph.media.canvas.wrapping import Face
from omniio_langgraph.media.content import Copy
from omniio_langgraph.media.content.base import strings_in

MOST_PHOTOS = 6  # any more, and each is a postage stamp
_EMPHASIS = {"poster": 1.0, "cover": 1.2, "invitation": 0.85}
_TEXT = {"poster": 3.25, "cover": 3.9, "invitation": 2.75}  # units, beside a photo
_LARGEST = 14  # units. OCR, by which screen readers and search read a picture, takes larger letters for shapes
_SMALLEST = 14  # pixels
_CROWDED = 0.78  # words that must shrink more than this are measured again
_BLEEDING = ("split", "fade", "shapes", "plaque")  # their picture runs to the page's edges
_INSET = {"plaque": 0.4, "keyline": 0.8}  # further margins round the words
_AMOUNT = re.compile(r"[A-Z]{0,3} ?[$£€¥₹₩] ?[\d.,]{1,9}|[\d.,]{1,9} ?(?:[$£€¥₹₩元円]|[A-Z]{3})")


@dataclass(frozen=True)
class Art:
    image: Image.Image
    procedural: bool  # one of our own patterns


def draw_poster(
    copy: Copy, photos: Sequence[Photo], look: Look, kind: str, preset: str = "", art: Art | None = None
) -> Drawn:
    words = _shown(copy)
    if not photos and not drawable("".join(strings_in(words))).strip():
        raise MediaError("The poster has no words that a bundled font can draw, and no picture. Give it a headline.")
    photos = [photo if look.keep_background else photo.on_paper(look.theme) for photo in photos[:MOST_PHOTOS]]
    preset = preset or preset_for(kind, photos, look, is_priced=bool(words["price"]))
    data = {
        "copy": words,
        "kind": kind,
        "sky": bool(sky_of(photos, look)),
        "motif": motif_for("" if words["price"] else copy.headline, look),  # products share one, to make a series
    }
    look, gallery = replace(look, theme=theme_for(preset, photos, look)), Gallery(photos, look.detail)
    if art and not (preset == "stage" and photos and photos[0].ground):
        gallery.extras["background"] = toned(art.image, look.pixels, look.theme, procedural=art.procedural)
    data["background"] = bool(gallery.extras)
    data |= _divided(preset, gallery, look, data)
    sheet = look.preset(preset, gallery, zlib.crc32(ascii(copy.headline).encode()) + look.take, data)
    return Drawn(preset, sheet, look.finish, gallery.cores[0] if len(gallery.cores) == 1 else None)


def _shown(copy: Copy) -> dict[str, Any]:
    """The paragraph is left to a page, unless there is nothing else. A lone sum of money is the price."""
    amounts = [detail for detail in copy.details if _AMOUNT.fullmatch(detail.value)]
    price = amounts[0] if len(amounts) == 1 and amounts[0].label.casefold() in ("", "price") else None
    return {
        **{name: getattr(copy, name).strip() for name in ("headline", "eyebrow", "action", "link")},
        "subhead": (copy.subhead or ("" if copy.points or copy.details else copy.body)).strip(),
        "points": [point for point in copy.points if point.strip()],
        "details": [detail.model_dump() for detail in copy.details if detail is not price],
        "price": price.value if price else "",
    }


def _divided(preset: str, gallery: Gallery, look: Look, data: dict[str, Any]) -> dict[str, Any]:
    """The picture gets what the words leave, which one trial layout measures."""
    (width, height), photos, unit = look.size, gallery.photos, look.unit
    photo, edges = photos[0] if len(photos) == 1 else None, 2 * look.margin * (1 + _INSET.get(preset, 0))
    # A bottle or a standing figure leaves room for words at its side, even on an upright page.
    is_slender = bool(preset == "stage" and photo and photo.loose and _subject_ratio(photo) < 0.5)
    beside = width / height > (0.7 if is_slender else 1.15) and (preset != "keyline" or bool(photos))
    zone = _zone_beside(photo, look, data, is_slender) if beside else 0
    across, down = width - zone - edges, height - edges + look.margin * 0.3 * (preset in ("split", "fade"))
    text = unit * (_TEXT[data["kind"]] if photos and not is_slender else max(_TEXT[data["kind"]], 3.6))
    headline = _headline(data, look, bool(photos), across, down * (0.7 if beside else 0.33 if photos else 0.5))
    sizes = {"beside": beside, "zone": zone, "across": across, "text": text, "headline": headline}
    rest = look.height_of_words(preset, gallery, data | sizes | {"motif": ""}) - headline.height
    if not beside and (preset != "keyline" or photos):
        tallest = photo.window_in(width, height)[1] + look.margin * (preset not in _BLEEDING) if photo else height
        room = down - rest - min(height * (0.56 if photos else 0.27), tallest)
        # A headline on fewer lines leaves the picture more, and is often nearly as large.
        shorter = _headline(data, look, bool(photos), across, max(room, headline.height * 0.45))
        headline = shorter if shorter.size > headline.size * 0.68 else headline
        spare, most = (down - (rest + headline.height) * share for share in (1, 0.82))
        zone = _zone_above(photo if preset in _BLEEDING else None, look, spare, most, bool(photos))
        zone = min(zone, max(tallest, height * 0.4))
    room = max(down - zone * (not beside), 1)
    if (squeeze := room / max(rest + headline.height, 1)) < _CROWDED:  # smaller words also take fewer lines
        sizes["text"] = text = max(text * squeeze**0.6, _SMALLEST)
        sizes["headline"] = headline = _headline(data, look, bool(photos), across, headline.height * squeeze**0.6)
        squeeze = room / max(look.height_of_words(preset, gallery, data | sizes | {"motif": ""}), 1)
    if squeeze < 1:  # fitting then seldom has to search, and the headline gives way before the small print is lost
        sizes["text"] = max(text * squeeze, _SMALLEST)
        share = squeeze if text * squeeze > _SMALLEST else squeeze / 2
        headline = _headline(data, look, bool(photos), across, headline.height * share * 0.98)
    return sizes | {"zone": round(zone), "headline": headline}


def _headline(data: dict[str, Any], look: Look, is_pictured: bool, width: float, height: float) -> Lettering:
    """A short one is set larger than a long one, and one that stands alone larger than one in company."""
    copy, font = data["copy"], look.theme.heading_font
    company = len(copy["points"]) + len(copy["details"]) + bool(copy["subhead"]) + bool(copy["eyebrow"])
    alone = min(17, 31 / max(Face(font, bold=True).width(copy["headline"]), 1) ** 0.44)
    ideal = _EMPHASIS[data["kind"]] * (1 if is_pictured else 1.4) * alone * max(0.8, 1 - 0.035 * company)
    return lettering(font, True, copy["headline"], width, height, min(ideal, _LARGEST) * look.unit)


def _zone_beside(photo: Photo | None, look: Look, data: dict[str, Any], is_slender: bool) -> float:
    width, height = look.size
    is_wordy = len("".join(strings_in(data["copy"]))) > 110 or data["kind"] == "cover"
    if photo is None or (is_slender and width < height * 1.15):
        return width * (0.42 if is_wordy or photo else 0.46)
    wanted = min(max(height * _subject_ratio(photo), width * 0.52), photo.window_in(width, height)[0])
    return min(max(wanted, width * 0.25), width * (0.56 if is_wordy else 0.62))


def _zone_above(photo: Photo | None, look: Look, spare: float, most: float, is_pictured: bool) -> float:
    """`most` is what there would be if the words gave way a little, as they do to keep a subject whole."""
    width, height = look.size
    zone = (
        max(spare, min(height * 0.54, most)) if is_pictured else min(max(spare, min(height * 0.27, most)), height * 0.5)
    )
    if photo and not photo.loose and photo.widest >= width * 0.96:
        whole = width / photo.ratio * (photo.subject[3] - photo.subject[1])
        zone = max(zone, min(whole, most))
    return min(max(zone, height * (0.26 if is_pictured else 0.16)), height * 0.74)


def _subject_ratio(photo: Photo) -> float:
    left, top, right, bottom = photo.subject
    return photo.ratio * (right - left) / (bottom - top)
