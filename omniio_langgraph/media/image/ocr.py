"""Reading the lettering in a picture, with rapidocr from the `local` extra."""

import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from omniio_langgraph.errors import MediaError, install_hint
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.image.pictures import flatten
from omniio_langgraph.media.local_models.loading import installed, once, threads
from omniio_langgraph.media.reading.layout import Column, Piece, columns_of, whole

CAVEAT = "Lettering was read by OCR, which can slip, and which reads only Latin, Chinese and Japanese script."
LONGEST_SIDE = 2000  # the engine shrinks anything larger
SURE = 0.9  # print scores above this; what the engine finds in fur and foliage scores below
LIKELY = 0.7  # enough for several letters together, or for anything beside sure text
DISPLAY_TYPE = 160  # pixels; taller letters are taken for shapes, so a poster or a sign is read again, smaller
_SHORTEST = 736  # the engine enlarges a picture whose shorter side is less

_running = threading.Lock()  # a page takes most of a gigabyte, and every core


class _Found(NamedTuple):
    text: str
    score: float
    corners: NDArray[np.float64]  # clockwise from the top left
    letters: tuple[NDArray[np.float64], ...] = ()  # the corners of each that is no space


def can_read_lettering() -> bool:
    return installed("rapidocr", "onnxruntime")


def read_lettering(image: Image.Image) -> list[Passage]:
    """One passage for each line, in reading order, with its box."""
    return lettering_of(image)[0]


def lettering_of(image: Image.Image) -> tuple[list[Passage], list[Column]]:
    """The passages, and the same lines laid out straight, from which paragraphs and tables can be rebuilt."""
    if not can_read_lettering():
        raise MediaError(f"Reading lettering needs the local extra: {install_hint('local')}")
    found, turns = _read_any_way_up(_on_contrast(image))
    size = np.array(image.size[:: -1 if turns % 2 else 1])
    pieces = dict(zip(_straightened(found), found, strict=True))
    columns = columns_of(list(pieces))
    passages = []
    for line in (line for column in columns for line in column):
        corners = np.concatenate([pieces[piece].corners for piece in line]) / size
        for _ in range(turns):
            corners = np.column_stack([1 - corners[:, 1], corners[:, 0]])
        box = np.concatenate([corners.min(axis=0), corners.max(axis=0)]).clip(0, 1).round(3).tolist()
        passages.append(Passage(text=whole(line).text, kind="lettering", box=box))
    return passages, columns


def lines_in(image: Image.Image) -> list[tuple[str, list[float]]]:
    """Each run of an upright picture's lettering, from the top, with its left, top, right and bottom in pixels."""
    found = (item for item in _read(_on_contrast(image)) if item.score > LIKELY)
    return [(item.text, [*item.corners.min(axis=0).tolist(), *item.corners.max(axis=0).tolist()]) for item in found]


def letters_of(image: Image.Image) -> Iterator[tuple[str, tuple[float, float, float, float] | None]]:
    """Each character in reading order, with its box as shares of the picture. White space has none."""
    found, turns = _read_any_way_up(flatten(image))
    size = np.array(image.size[:: -1 if turns % 2 else 1])
    pieces = dict(zip(_straightened(found), found, strict=True))
    for line in (line for column in columns_of(list(pieces)) for line in column):
        for item in (pieces[piece] for piece in line):
            places = iter(item.letters)
            for letter in item.text:
                if letter.isspace():
                    yield " ", None
                    continue
                corners = next(places, item.corners) / size  # the whole line's, if the engine placed none
                for _ in range(turns):
                    corners = np.column_stack([1 - corners[:, 1], corners[:, 0]])
                left, top, right, bottom = np.concatenate([corners.min(axis=0), corners.max(axis=0)]).tolist()
                yield letter, (left, top, right, bottom)
            yield " " if item is not pieces[line[-1]] else "\n", None


@once
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.use_cls": False,  # it turns good lines upside down
            "Global.text_score": 0.0,
            "Global.return_word_box": True,
            "Global.return_single_char_box": True,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": threads(),
        }
    )


def _on_contrast(image: Image.Image) -> Image.Image:
    """White lettering on a transparent ground would vanish on white."""
    if image.mode == "RGBA":
        grey, alpha = np.asarray(image.convert("LA")).reshape(-1, 2).T
        if alpha.any() and grey[alpha > 0].mean() > 190:
            return flatten(image, "#000000")
    return flatten(image)


def _as_print(image: Image.Image) -> Image.Image:
    """Dark on light, and a little soft: coloured, hatched or dotted letters then look as the engine expects."""
    grey = ImageOps.autocontrast(image.convert("L"))
    inked = ImageOps.invert(grey) if np.median(np.asarray(grey)) < 128 else grey
    return inked.filter(ImageFilter.GaussianBlur(1)).convert("RGB")


def _read_any_way_up(image: Image.Image) -> tuple[list[_Found], int]:
    """What is believed, and the quarter turns anticlockwise that it took. Scans are often fed in sideways."""
    found = _read(image)
    if (tallest := _tallest(found) * min(1, LONGEST_SIDE / max(image.size))) > DISPLAY_TYPE:
        again = _read(image, min(LONGEST_SIDE, max(image.size)) * DISPLAY_TYPE / 2 / tallest)
        found = max(
            found, again, key=lambda items: sum(len(item.text.replace(" ", "")) * item.score**8 for item in items)
        )
    tries = {0: _believed(found)}
    if not tries[0] and any(item.score > LIKELY and len(item.text) > 1 for item in found):
        tries[0] = _believed(_read(_as_print(image)))
    long = [np.ptp(item.corners, axis=0) for item in found if np.ptp(item.corners, axis=0).std() > 20]
    if 2 * sum(height > 2 * width for width, height in long) > len(long):
        tries = {turns: _believed(_read(image.rotate(90 * turns, expand=True))) for turns in (1, 3)} | tries
    elif long and np.median([item.score for item in found]) < SURE:
        tries[2] = _believed(_read(image.rotate(180)))
    weight = {turns: sum(len(item.text) * item.score**8 for item in items) for turns, items in tries.items()}
    best = max(tries, key=lambda turns: weight[turns] * (1.15 if turns % 2 else 1))
    return tries[best], best


def _tallest(found: list[_Found]) -> float:
    return max((float(np.ptp(item.corners, axis=0).min()) for item in found), default=0)


def _read(image: Image.Image, longest: float = LONGEST_SIDE) -> list[_Found]:
    """A long screenshot or till roll is read in overlapping strips, since shrinking it would lose the words."""
    step = max(LONGEST_SIDE * 4 // 5, image.width * 3 // 2) if image.height > 2.5 * image.width else image.height
    overlap, found = step // 10, []
    for top in range(0, image.height, step):
        start = max(0, top - overlap)
        strip = image.crop((0, start, image.width, min(image.height, top + step + overlap)))
        scale = min(1, longest / max(strip.size))
        if min(strip.size) * scale < 8:
            continue
        strip = strip.resize((round(strip.width * scale), round(strip.height * scale)), Image.Resampling.LANCZOS)
        # The engine enlarges the short side, which would make a thin picture enormous.
        canvas = Image.new(
            "RGB",
            [max(side, max(strip.size) // 2, _SHORTEST * (longest < LONGEST_SIDE)) for side in strip.size],
            strip.getpixel((0, 0)),
        )
        canvas.paste(strip)
        with _running:
            result = _engine()(canvas)
        for at, text in enumerate(getattr(result, "txts", None) or ()):
            corners = np.asarray(result.boxes[at], dtype=float) / scale + (0, start)
            if text.strip() and top <= corners[:, 1].mean() < top + step:
                letters = tuple(
                    np.asarray(one, dtype=float) / scale + (0, start) for one in _letter_corners(result, at)
                )
                found.append(_Found(text.strip(), float(result.scores[at]), corners, letters))
    return found


def _letter_corners(result: Any, at: int) -> list[Any]:
    """None unless the engine placed every letter of that line."""
    placed = result.word_results[at] if len(result.word_results) == len(result.txts) else ()
    letters = [one for one in placed if one[0].strip()] if isinstance(placed, tuple | list) else []
    return [one[2] for one in letters] if "".join(one[0] for one in letters) == "".join(result.txts[at].split()) else []


def _believed(found: list[_Found]) -> list[_Found]:
    def letters(item: _Found) -> int:
        return sum(1 + (char >= "\u3000") for char in item.text if char.isalnum())

    is_text = any(
        (item.score > SURE and letters(item) > 1) or (item.score > 0.8 and letters(item) > 4) for item in found
    )
    return [item for item in found if (is_text and item.score > LIKELY) or (item.score > 0.99 and letters(item))]


def _straightened(found: list[_Found]) -> list[Piece]:
    """Takes out the tilt of a photographed page, so that the two ends of a line lie level."""
    if not found:
        return []
    along = [item.corners[1] - item.corners[0] for item in found]
    longer = sorted(along, key=lambda edge: -edge[0])[: (len(along) + 1) // 2]
    tilt = np.median([np.arctan2(down, across) for across, down in longer])
    turn = np.array([[np.cos(tilt), -np.sin(tilt)], [np.sin(tilt), np.cos(tilt)]])
    pieces = []
    for item in found:
        xs, ys = np.sort(item.corners @ turn, axis=0).T
        top, bottom = ys[:2].mean(), ys[2:].mean()
        inset = 0.12 * (bottom - top)  # the engine pads its boxes
        pieces.append(Piece(item.text, xs[0] + inset, top + inset, xs[3] - inset, bottom - inset + 0.01))
    return pieces
