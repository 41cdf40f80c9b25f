"""A bundled font cut down to some letters, for a file that carries its own."""

import io
from functools import lru_cache
from pathlib import Path
from typing import Literal

from fontTools import subset
from fontTools.ttLib import TTFont

# Features that nothing turns on unasked, and whose glyphs would double a subset.
UNUSED_FEATURES = {"frac", "numr", "dnom"}
KEPT_NAMES = [0, 1, 2, 3, 4, 5, 6, 13, 14]  # what a system needs to install it, with the copyright and licence


@lru_cache(maxsize=32)
def font_subset(path: Path, letters: str, flavour: Literal["woff"] | None = None) -> bytes:
    options = subset.Options(hinting=False, name_IDs=KEPT_NAMES)
    options.layout_features = [*(set(options.layout_features) - UNUSED_FEATURES), "lnum", "tnum"]
    options.drop_tables += ["FFTM", "meta", "Silf", "Sill", "Silt", "Feat", "Glat", "Gloc", "TeX ", "PfEd"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=letters)
    with TTFont(path, recalcTimestamp=False, recalcBBoxes=False, lazy=True) as font:
        cutter.subset(font)
        if font["OS/2"].version < 4:
            font["OS/2"].fsSelection &= 0x7F  # some set flags of a later version, of which fontTools would warn
        font.flavor = flavour
        packed = io.BytesIO()
        font.save(packed)
    return packed.getvalue()
