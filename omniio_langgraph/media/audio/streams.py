"""Edits on sound that arrives in blocks, so that an hour needs no more memory than a minute."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, zip_longest
from pathlib import Path

import av.filter
import numpy as np

from omniio_langgraph.media.audio.io import BLOCK_SECONDS, RATE, Samples, frame_of, in_blocks, samples_of
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS, duck, fit, gain, gated_loudness, join, limit, step_powers

SILENCE_UNDER_PEAK = -35  # decibels; the soft end of a word is louder

Blocks = Iterable[Samples]


def level_of(blocks: Blocks, rate: int) -> tuple[int, float]:
    """The number of samples, and their loudness."""
    measured = [(len(block), step_powers(block, rate)) for block in in_blocks(blocks, BLOCK_SECONDS * rate)]
    return sum(size for size, _ in measured), gated_loudness(np.concatenate([[], *(powers for _, powers in measured)]))


def gain_for(lufs: float, play: Callable[[], Blocks], rate: int) -> float | None:
    """The decibels that bring a sound to this loudness once it is limited. None for silence."""
    if (level := level_of(play(), rate)[1]) <= SILENCE_LUFS:
        return None
    # The limiter takes back some of a large gain, so the gain is corrected by what it took.
    decibels = lufs - level
    for _ in range(3):
        decibels += (short := lufs - level_of(limited(louder(play(), decibels), rate), rate)[1])
        if abs(short) < 0.2:
            break
    return decibels


def kept_in(path: Path, blocks: Blocks, rate: int, channels: int) -> Callable[[], Iterator[Samples]]:
    """Writes a sound that is slow to make to a scratch file, from which it can be played again and again."""
    with path.open("wb") as file:
        file.writelines(block.astype(np.float32).tobytes() for block in blocks)

    def play() -> Iterator[Samples]:
        with path.open("rb") as file:
            while len(block := np.fromfile(file, np.float32, BLOCK_SECONDS * rate * channels)):
                yield block.reshape(-1, channels)

    return play


def louder(blocks: Blocks, decibels: float) -> Iterator[Samples]:
    return (gain(block, decibels) for block in blocks)


def sounding(blocks: Blocks, rate: int) -> tuple[float, float] | None:
    """The seconds at which sound begins and ends, or None if there is none. Room noise counts as silence."""
    step = rate // 50
    pieces = (block[: len(block) // step * step] for block in in_blocks(blocks, 500 * step))
    powers = np.concatenate([[], *(np.square(piece).reshape(-1, step * piece.shape[1]).mean(1) for piece in pieces)])
    loud = np.flatnonzero(powers > max(powers.max(initial=0) * 10 ** (SILENCE_UNDER_PEAK / 10), 1e-7))
    return (int(loud[0]) * step / rate, (int(loud[-1]) + 1) * step / rate) if len(loud) else None


def retimed(blocks: Blocks, speed: float, rate: int = RATE) -> Iterator[Samples]:
    """Faster or slower at the same pitch, and exactly 1 / speed as long."""
    rest = iter(blocks)
    if (first := next(rest, None)) is None:
        return
    if speed == 1:
        yield from chain([first], rest)
        return
    if not 0.5 <= speed <= 2:  # the filter halves or doubles at most
        step = 2 if speed > 2 else 0.5
        yield from retimed(retimed(chain([first], rest), step, rate), speed / step, rate)
        return
    graph = av.filter.Graph()
    layout = "mono" if first.shape[1] == 1 else "stereo"
    graph.link_nodes(
        graph.add_abuffer(format="flt", sample_rate=rate, layout=layout, time_base=Fraction(1, rate)),
        graph.add("atempo", str(speed)),
        graph.add("abuffersink"),
    ).configure()
    taken = given = 0
    for block in chain([first], rest, [None]):
        taken += 0 if block is None else len(block)
        # Silence pushes out the last moments, which the filter would otherwise keep.
        graph.push(frame_of(np.zeros((rate, first.shape[1]), np.float32) if block is None else block, rate))
        try:
            while isinstance(frame := graph.pull(), av.AudioFrame):
                piece = samples_of(frame)[: None if block is not None else max(round(taken / speed) - given, 0)]
                given += len(piece)
                yield from [piece] if len(piece) else []
        except av.BlockingIOError:
            continue


def exactly(blocks: Blocks, size: int, channels: int) -> Iterator[Samples]:
    """Cut, or followed by silence."""
    for block in blocks:
        yield block[:size]
        if (size := size - len(block)) <= 0:
            return
    yield from (np.zeros((min(RATE, size - at), channels), np.float32) for at in range(0, size, RATE))


def faded(blocks: Blocks, size: int, rate: int, fade_in: float, fade_out: float) -> Iterator[Samples]:
    at = 0
    for block in blocks:
        places = np.arange(at, at := at + len(block))
        rising = places / (fade_in * rate) if fade_in else 1
        falling = (size - 1 - places) / (fade_out * rate) if fade_out else np.ones(len(block))
        yield block * np.sin(np.clip(np.minimum(rising, falling), 0, 1).astype(np.float32)[:, None] * np.pi / 2) ** 2


def limited(blocks: Blocks, rate: int) -> Iterator[Samples]:
    return _with_neighbours(blocks, rate, lambda sound: limit(sound, rate))


def joined(parts: Sequence[Blocks], rate: int, crossfade: float) -> Iterator[Samples]:
    kept, held = 2 * round(crossfade * rate), None  # mixing.join overlaps half of a part at most
    for part in parts:
        for index, block in enumerate(in_blocks(part, max(kept, rate))):
            sound = block if held is None else join([held, block], rate, 0 if index else crossfade)
            cut = max(len(sound) - kept, 0)
            yield sound[:cut]
            held = sound[cut:]
    if held is not None:
        yield held


def summed(parts: Sequence[Blocks], rate: int) -> Iterator[Samples]:
    for together in zip_longest(*(in_blocks(part, rate) for part in parts)):
        playing = [block for block in together if block is not None]
        yield np.sum([fit(block, max(map(len, playing))) for block in playing], axis=0)


def ducked(bed: Blocks, voice: Blocks, rate: int, decibels: float) -> Iterator[Samples]:
    """A bed, turned down by so much while a voice of the same length speaks."""

    def mixed(both: Samples) -> Samples:
        spoken, played = (np.ascontiguousarray(half) for half in np.hsplit(both, 2))
        return duck(played, spoken, rate, -abs(decibels))

    return _with_neighbours(map(np.hstack, zip(in_blocks(voice, rate), in_blocks(bed, rate), strict=True)), rate, mixed)


def _with_neighbours(blocks: Blocks, rate: int, edit: Callable[[Samples], Samples]) -> Iterator[Samples]:
    """An edit that looks a little before and after gets a second of each, so that blocks meet smoothly."""
    before, current = None, None
    for after in chain(in_blocks(blocks, BLOCK_SECONDS * rate), [None]):
        if current is not None:
            lead = current[:0] if before is None else before[-rate:]
            edited = edit(np.concatenate([lead, current, current[:0] if after is None else after[:rate]]))
            yield edited[len(lead) : len(lead) + len(current)]
        before, current = current, after
