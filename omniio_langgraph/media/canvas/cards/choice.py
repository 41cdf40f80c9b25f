"""Which preset a poster gets, and in which colours.

The ratio and the length of the words have no say, so posters of one sort match, and keep their look when resized.
"""

import zlib
from collections.abc import Sequence

from omniio_langgraph.media.canvas.cards.look import Look
from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.colour import is_dark, mix
from omniio_langgraph.media.canvas.theme import Theme, on_ground, reversed_theme

_TOO_SMALL = 460  # CSS pixels. A photo that cannot be shown larger is framed, since it cannot run to the edges
_DEEP = ("split", "fade")
_MOTIFS = {
    "elegant": ("arches", "petals", "rings", "scallops"),
    "editorial": ("arches", "petals", "stripes", "peaks", "tiles"),
    "calm": ("waves", "petals", "arches", "scallops", "peaks"),
    "playful": ("confetti", "tiles", "scallops", "arches", "petals"),
    "bold": ("stripes", "rings", "tiles", "dots", "bars"),
    "technical": ("dots", "bars", "stripes", "tiles"),
    "professional": ("bars", "dots", "tiles", "stripes", "rings"),
}
_ANY_MOTIF = ("tiles", "arches", "stripes", "petals", "rings", "scallops", "bars")


def preset_for(kind: str, photos: Sequence[Photo], look: Look, *, is_priced: bool) -> str:
    """Each take has the next that suits."""
    if not photos:
        names = ["shapes", "split", "plaque", "keyline", "arch"]
    elif len(photos) > 1:
        names = ["split", "frame", "arch"]
    elif (photo := photos[0]).loose:
        clashes = look.keep_background and photo.ground and is_dark(photo.ground) != look.theme.dark
        names = ["stage", "split", "arch", "frame"][bool(clashes) :]
    elif photo.widest / min(photo.ratio, 1) < _TOO_SMALL or photo.widest / max(photo.ratio, 1) < _TOO_SMALL / 2:
        names = ["arch", "frame"]
    elif photo.sky and not is_priced:  # products stay alike, whatever is behind each
        names = ["fade", "frame", "split", "arch", "plaque"]
    else:
        names = ["split", "frame", "fade", "arch", "plaque"]
    if kind == "invitation" and look.theme.mood != "playful":
        names.sort(key=lambda name: name != ("arch" if photos else "keyline"))
    return names[(look.take - 1) % len(names)]


def motif_for(subject: str, look: Look) -> str:
    """The shapes that stand in for a picture. With no subject, the first of the mood's."""
    names = _MOTIFS.get(look.theme.mood, _ANY_MOTIF)
    return names[(zlib.crc32(subject.encode(errors="replace")) + look.take - 1) % len(names)]


def sky_of(photos: Sequence[Photo], look: Look) -> str | None:
    sky = photos[0].sky if len(photos) == 1 else None
    return None if sky and look.keep_background and is_dark(sky) != look.theme.dark else sky


def theme_for(preset: str, photos: Sequence[Photo], look: Look) -> Theme:
    if preset == "stage" and len(photos) == 1 and photos[0].ground:
        return on_ground(look.theme, photos[0].ground)
    if preset == "fade" and (sky := sky_of(photos, look)):
        return on_ground(look.theme, sky, exact=False)
    is_sunny = look.theme.mood == "playful" and look.take == 1
    if look.keep_background or preset not in _DEEP or is_sunny:
        return look.theme
    deep = reversed_theme(look.theme)
    # Over a photo, or beside a night scene, a strongly coloured shade looks like a stain.
    is_shaded = photos and not look.theme.brand and (preset == "fade" or photos[0].is_night)
    return on_ground(deep, mix(deep.background, "#0b0b0c", 0.6)) if is_shaded else deep
