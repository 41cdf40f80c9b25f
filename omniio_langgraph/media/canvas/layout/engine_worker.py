"""The process in which blitz runs. It is started as a script, and imports nothing of ours."""

import pickle
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import blitz_py

MOST_PLAYING = 3  # pages kept between calls, since reading one that holds a photograph takes as long as ten frames
_playing: dict[Any, tuple[Any, float]] = {}


def boxes(html: str, width: int, height: int, scale: float = 1) -> Any:
    return blitz_py.Template(html, width=width, height=height, scale=scale).boxes()


def frames(
    html: str, width: int, height: int, scale: float, times: list[float], changes: list[Any], share: float
) -> Any:
    key, drawn = (html, width, height, scale), []
    page, reached = _playing.pop(key, (None, 0))
    if page is None or reached > times[0]:  # an animation that has ended cannot be wound back
        page = blitz_py.Template(html, width=width, height=height, scale=scale, background=None)
    for number, time in enumerate(times):
        for shape, attributes in changes[number].items() if changes else ():
            for name, value in attributes.items():
                page.set_attribute(shape, name, value)
        frame = page.render_rgba(time=time)
        drawn.append(_corner(share, *frame) if share < 1 else frame)
    if changes:
        _playing[key] = page, times[-1]
        if len(_playing) > MOST_PLAYING:
            del _playing[next(iter(_playing))]
    return *drawn[0][:2], [pixels for *_, pixels in drawn]


def _corner(share: float, width: int, height: int, pixels: bytes) -> tuple[int, int, bytes]:
    across, down = max(int(width * share), 1), max(int(height * share), 1)
    return across, down, b"".join(pixels[4 * width * row : 4 * (width * row + across)] for row in range(down))


def widths(texts: Sequence[tuple[str, str, int, bool, float]]) -> list[float]:
    """`measure_text` knows no italics, so those are laid out."""
    slanted = "".join(
        f'<div id="t{number}" style="position:absolute;white-space:pre;font:italic {weight} 100px {family};'
        f'letter-spacing:{spacing}em">{escape(text)}</div>'
        for number, (text, family, weight, italic, spacing) in enumerate(texts)
        if italic
    )
    laid = boxes(slanted, 1000, 1000) if slanted else {}
    return [
        laid[f"t{number}"][2]
        if italic
        else blitz_py.measure_text(
            text, font_family=family, font_size=100, font_weight=weight, letter_spacing=spacing * 100
        )[0]
        for number, (text, family, weight, italic, spacing) in enumerate(texts)
    ]


def main() -> None:
    registered, requests, replies = set[str](), sys.stdin.buffer, sys.stdout.buffer
    while True:  # until the pipe is closed, which ends the process
        name, fonts, arguments = pickle.load(requests)
        try:
            if new := sorted(set(fonts) - registered):
                blitz_py.register_fonts([Path(font).read_bytes() for font in new])
                registered.update(new)
            reply = True, globals()[name](*arguments)
        except BaseException as error:  # a Rust panic is no Exception
            reply = False, str(error)[:200]
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()


if __name__ == "__main__":
    main()
