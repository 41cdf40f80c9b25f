"""Where given words stand on each frame of a clip.

OCR is too slow for every frame, so it reads each screen once. What it found is then looked for on every frame by its
shape, which follows words that scroll, fade or are being typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFont

from omniio_langgraph.media.image import ocr
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Pixels

READ_EVERY = 1.0  # seconds, while the picture keeps changing
CHANGED, FAINT = 32, 5  # grey levels: a change that is no compression noise, and the least that can be seen
WIDE = 0.04  # of the frame's width. A pointer or one typed letter is narrower
ALIKE, SAME = 0.8, 0.9  # the share of letters that OCR must get right, and the correlation of one shape seen twice
EXACT_UP_TO = 7  # letters; one slip in a shorter word makes another word
_CONFUSED = str.maketrans("01l58", "oiisb")
_FONT = ImageFont.load_default(40)


@dataclass
class _Shape:
    """The words as they were once drawn."""

    pixels: Pixels
    corners: set[tuple[int, int]] = field(default_factory=set)  # at which OCR read them

    def places_in(self, grey: Pixels) -> Iterator[Rect]:
        """Anywhere whole, or half past the top or the foot of the frame; in part, where it is known to stand."""
        height, width = self.pixels.shape
        half, found = height // 2, list(_matches(grey, self.pixels))
        found += [(x, y - half) for x, y in _matches(grey[:height], self.pixels[half:])]
        found += [(x, len(grey) - height + y) for x, y in _matches(grey[-height:], self.pixels[:half])]
        found += [corner for corner in sorted(self.corners) if self._is_partly_at(grey, *corner)]
        return (Rect(x, y, width, height) for x, y in found)

    def _is_partly_at(self, grey: Pixels, x: int, y: int) -> bool:
        height, width = self.pixels.shape
        there, step = grey[y : y + height, x : x + width], min(3 * height // 2, width)
        parts = (np.s_[:, at : at + step] for at in range(0, width - step + 1, max(step // 2, 1)))
        return any(
            any(_matches(there[part], self.pixels[part])) for part in parts if np.ptp(self.pixels[part]) > CHANGED
        )


def sightings(
    path: Path, times: Sequence[float], phrases: Sequence[str], progress: Callable[[float], None]
) -> dict[float, list[list[Rect]]]:
    """For each frame that is on screen at one of these times, by its own time: the places of each phrase."""
    shapes: list[list[_Shape]] = [[] for _ in phrases]
    for time, grey in _screens(_greys(path, times)):
        progress(time)
        soft = _soft(grey)
        for own, places in zip(shapes, places_of(phrases, Image.fromarray(grey).convert("RGB")), strict=True):
            for x, y, width, height in (map(int, place) for place in places):
                if np.ptp(pixels := soft[y : y + height, x : x + width]) > FAINT:
                    own.append(_Shape(pixels.copy(), {(x, y)}))
                    own[:] = _merged(own)
    found, before, seen = {}, None, list[list[Rect]]()
    for time, grey in _greys(path, times) if any(shapes) else ():
        if before is None or cv2.norm(grey, before, cv2.NORM_INF) > FAINT:
            progress(time)
            before, soft = grey, _soft(grey)
            seen = [_joined([place for shape in own for place in shape.places_in(soft)]) for own in shapes]
        found[time] = seen
    return found


def places_of(phrases: Sequence[str], picture: Image.Image) -> list[list[Rect]]:
    """Of each phrase, by OCR. One that runs over several lines has a place on each. `*` is any run of letters."""
    lines, grey = ocr.lines_in(picture), np.asarray(picture.convert("L"))
    text = " ".join(line for line, _ in lines)
    places: list[list[Rect]] = [[] for _ in phrases]
    for own, phrase in zip(places, phrases, strict=True):
        for first, last in _stretches(phrase, text):
            for line, box in lines:
                if first < len(line) and last > 0:
                    own.append(_part(grey, line, box, max(first, 0), min(last, len(line))))
                first, last = first - len(line) - 1, last - len(line) - 1
    return places


def _stretches(phrase: str, text: str) -> Iterator[tuple[int, int]]:
    if "*" in phrase:
        pattern = r"\S*".join(map(re.escape, phrase.split("*")))
        yield from (match.span() for match in re.finditer(rf"(?i)(?<!\w){pattern}", text) if match[0])
        return
    kept = [at for at, letter in enumerate(text) if letter.isalnum()]
    letters = "".join(text[at].lower()[0] for at in kept).translate(_CONFUSED)
    wanted = "".join(letter.lower()[0] for letter in phrase if letter.isalnum()).translate(_CONFUSED)
    least, size, at = 1 if len(wanted) <= EXACT_UP_TO else ALIKE, len(wanted), 0
    matcher = SequenceMatcher(None, b=wanted, autojunk=False)

    def likeness(start: int) -> float:
        matcher.set_seq1(letters[start : start + size])
        return matcher.ratio() if matcher.quick_ratio() >= least else 0

    while at < len(letters):
        if likeness(at) >= least:
            at = max(range(at, at + size // 2 + 1), key=likeness)
            first, last = kept[at], kept[min(at + size, len(kept)) - 1] + 1
            is_inside = any(
                edge.isascii() and edge.isalpha() for edge in (text[first - 1 : first], text[last : last + 1])
            )
            if size > EXACT_UP_TO or not is_inside:  # "Ann" is not in "Annual"
                yield first, last
            at += size - 1
        at += 1


def _part(grey: Pixels, line: str, box: Sequence[float], first: int, last: int) -> Rect:
    """OCR places only the whole line, so the ends of a part are estimated, then moved into the gaps between words."""
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    strip, height = grey[top:bottom, left:right].astype(int), bottom - top
    ink = np.flatnonzero(np.ptp(strip[height // 6 : height - height // 6], axis=0) > np.ptp(strip) / 3)
    if not len(ink):
        return Rect(left, top, right - left, height)
    gaps = [(ink[at] + ink[at + 1] + 1) / 2 for at in np.flatnonzero(np.diff(ink) > height / 5)]

    def edge(index: int, outwards: int) -> float:
        guess = ink[0] + (ink[-1] - ink[0]) * _FONT.getlength(line[:index]) / _FONT.getlength(line)
        is_spaced = line[index - 1 if outwards < 0 else index] == " "
        near = [gap for gap in gaps if is_spaced and -height / 2 < (gap - guess) * outwards < height]
        return float(left + min(near, key=lambda gap: abs(gap - guess), default=guess + outwards * 0.6 * height))

    start = max(edge(first, -1), left) if first else left
    end = min(edge(last, 1), right) if last < len(line) else right
    return Rect(start, top, max(end - start, 2), height)


def _greys(path: Path, times: Sequence[float]) -> Iterator[tuple[float, Pixels]]:
    with closing(Clip(path)) as clip:
        last = None
        for frame in map(clip.at, sorted(times)):
            if clip.time_of(frame) != last:
                yield (last := clip.time_of(frame)), clip.planes(frame).y.copy()


def _screens(frames: Iterator[tuple[float, Pixels]]) -> Iterator[tuple[float, Pixels]]:
    """The last frame of each screen, however brief, and one a second of a picture that keeps changing."""
    read, before, moving = None, next(frames, None), 0
    while before:
        frame = next(frames, None)
        moving = moving + 1 if frame is None or _differ(before[1], frame[1]) else 0
        is_due = frame is None or moving in (1, 2) or (read and before[0] >= read[0] + READ_EVERY)
        if read is None or (is_due and _differ(before[1], read[1])):
            yield (read := before)
        before = frame


def _differ(one: Pixels, other: Pixels) -> bool:
    changed = (cv2.absdiff(one, other) > CHANGED).astype(np.uint8)
    if not changed.any():
        return False
    reach = one.shape[1] // 100 + 1
    runs = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((1, reach), np.uint8))
    return bool(cv2.connectedComponentsWithStats(runs)[2][1:, cv2.CC_STAT_WIDTH].max() > WIDE * one.shape[1])


def _soft(grey: Pixels) -> Pixels:
    """So that a shift of part of a pixel changes little."""
    return cv2.GaussianBlur(grey, (0, 0), 0.9)


def _matches(grey: Pixels, shape: Pixels) -> Iterator[tuple[int, int]]:
    """Light on dark counts too, as when the words are selected."""
    if np.ptp(shape) <= FAINT or any(np.less(grey.shape, shape.shape)):
        return
    scores = np.abs(cv2.matchTemplate(grey, shape, cv2.TM_CCOEFF_NORMED))
    peaks = (scores > SAME) & (scores == cv2.dilate(scores, np.ones((5, 5), np.uint8)))
    for y, x in np.argwhere(peaks).tolist():
        if np.ptp(grey[y : y + len(shape), x : x + shape.shape[1]]) > FAINT:  # a flat ground correlates with anything
            yield x, y


def _merged(shapes: list[_Shape]) -> list[_Shape]:
    """The last is dropped if it is one of the others again."""
    *others, new = shapes
    for old in others:
        if old.pixels.shape == new.pixels.shape and any(_matches(old.pixels, new.pixels)):
            old.corners |= new.corners
            return others
    return shapes


def _joined(places: Sequence[Rect]) -> list[Rect]:
    """Those on the same words become one."""
    joined: list[Rect] = []
    for place in places:
        same = [one for one in joined if one.meets(place) and abs(one.top - place.top) < place.height / 2] + [place]
        left, top = min(one.left for one in same), min(one.top for one in same)
        whole = Rect(left, top, max(one.right for one in same) - left, max(one.bottom for one in same) - top)
        joined = [*(one for one in joined if one not in same), whole]
    return joined
