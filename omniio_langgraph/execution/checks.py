"""Comparing what a file measures with what was asked for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

RATIO_TOLERANCE = 0.01  # sizes are rounded to even pixels
SECONDS_TOLERANCE = 0.12  # audio codecs pad by a frame or two
_SAME_FORMAT = {"jpeg": "jpg", "mpo": "jpg", "tif": "tiff", "aif": "aiff", "opus": "ogg", "markdown": "md"}


def misses(params: Mapping[str, Any], outputs: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    """Each parameter that the outputs' measurements do not meet, and how."""
    count = params.get("count")
    paged = len(outputs) == 1 and outputs[0].get("pages") == count  # a set of cards as one PDF
    if count and len(outputs) != count and not paged:
        yield "count", f"there are {len(outputs)} files, not {count}"
    for measured in outputs:
        yield from _file_misses(params, measured)


def _file_misses(params: Mapping[str, Any], measured: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    width, height, seconds = measured.get("width"), measured.get("height"), measured.get("seconds")
    if (ratio := params.get("aspect_ratio")) and width and height:
        across, down = map(float, ratio.split(":"))
        wanted = height * across / down
        if abs(width - wanted) > max(RATIO_TOLERANCE * wanted, 1, across / down):
            yield "aspect_ratio", f"it is {width}x{height}, not {ratio}"
    if (length := params.get("duration_seconds")) and seconds and abs(seconds - length) > SECONDS_TOLERANCE:
        yield "duration_seconds", f"it lasts {seconds:.2f} s, not {length:g} s"
    asked, found = str(params.get("format") or ""), str(measured.get("format") or "")
    if asked and found and _SAME_FORMAT.get(asked, asked) != _SAME_FORMAT.get(found, found):
        yield "format", f"it is {found.upper()}, not {asked.upper()}"
    for name in ("pages", "slides"):
        if params.get(name) and measured.get("pages") not in (None, params[name]):
            yield name, f"it has {measured['pages']} {name}, not {params[name]}"
