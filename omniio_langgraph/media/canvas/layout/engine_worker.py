"""The process in which blitz runs. It is started as a script, and imports nothing of ours."""

import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import blitz_py


def boxes(html: str, width: int, height: int) -> Any:
    return blitz_py.Template(html, width=width, height=height).boxes()


def frames(html: str, width: int, height: int, scale: float, times: list[float]) -> Any:
    return blitz_py.render_frames(html, width=width, height=height, scale=scale, times=times, background=None)


def widths(texts: Sequence[tuple[str, str, float, int, float]]) -> list[float]:
    return [
        blitz_py.measure_text(text, font_family=family, font_size=size, font_weight=weight, letter_spacing=spacing)[0]
        for text, family, size, weight, spacing in texts
    ]


def main() -> None:
    registered, requests, replies = set[str](), sys.stdin.buffer, sys.stdout.buffer
    while requests.peek(1):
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
