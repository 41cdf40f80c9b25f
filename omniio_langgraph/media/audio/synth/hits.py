"""Sounds that happen once. Each is shaped to the seconds given, so a longer one is slower or rings on."""

# mypy: disable-error-code="no-any-return"

import numpy as np
from numpy.random import Generator

from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.synth.beds import bubble
from omniio_langgraph.media.audio.synth.instruments import bells, brass, chip, drum
from omniio_langgraph.media.audio.synth.signals import (
    TAU,
    Signal,
    add,
    air,
    band,
    drift,
    gate,
    harmonics,
    hertz,
    hiss,
    pan,
    phase,
    reverb,
    ring,
    times,
)


def whoosh(seconds: float, rng: Generator) -> Samples:
    peak, top = rng.uniform(0.42, 0.58), rng.uniform(1800, 3200)

    def colour(x: Signal, f: Signal) -> Signal:
        near = np.interp(x, [0, peak, 1], [0, 1, 0]) ** 1.3
        centre = 220 * (top / 220) ** near
        return near**1.4 * (band(f, centre, 0.8) + 0.8 * band(f, centre * 1.3, 0.1) + 0.25 * band(f, 130, 0.8))

    across = np.tanh((times(seconds) / seconds - peak) * 5) * rng.choice([-0.7, 0.7])
    return air(rng, seconds, colour) * pan(np.ones_like(across), across)


def riser(seconds: float, rng: Generator) -> Samples:
    x = times(seconds) / seconds
    climb = rng.uniform(90, 130) * 2 ** (3 * x**1.5)
    tones = sum(harmonics(phase(climb * ratio), [1, 0.5, 0.3, 0.2, 0.1]) for ratio in (1, 1.007, 1.5))
    rush = air(rng, seconds, lambda x, f: (0.03 + x**2) * band(f, 300 * 22**x, 0.9))
    pulse = (0.03 + x**2) * (0.75 + 0.25 * np.sin(phase(4 + 16 * x**2)))
    return rush / rush.std() * 0.5 + pan(tones * pulse * 0.6)


def impact(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    drop = np.sin(phase(rng.uniform(38, 50) + 110 * np.exp(-t * 22))) * np.exp(-t * 5 / seconds)
    crack = hiss(rng, len(t), 1200, 1.5) * np.exp(-t / 0.03) + hiss(rng, len(t), 220, 1.2) * np.exp(-t * 9 / seconds)
    return pan(np.tanh(1.6 * drop)) + reverb(pan(0.45 * crack), min(seconds, 3), 0.6)


def explosion(seconds: float, rng: Generator) -> Samples:
    debris = drift(rng, seconds * 25)
    blast = air(
        rng, seconds, lambda x, f: np.exp(-4.5 * x) * (0.6 + 0.4 * debris(x)) * band(f, 90 + 900 * np.exp(-7 * x), 1.9)
    )
    return np.tanh(blast / blast.std() * 0.35 + 0.6 * impact(seconds, rng))


def thunder(seconds: float, rng: Generator) -> Samples:
    roll, tear = drift(rng, seconds * 3), drift(rng, seconds * 30)

    def colour(x: Signal, f: Signal) -> Signal:
        crack = np.exp(-x * seconds * 3) * tear(x) ** 2 * band(f, 1200, 1.6)
        return crack + (1 - x) ** 1.6 * (0.3 + 0.7 * roll(x)) * (0.7 + 0.3 * tear(x)) * band(f, 150 - 90 * x, 1.3)

    return air(rng, seconds, colour)


def splash(seconds: float, rng: Generator) -> Samples:
    spray = air(rng, seconds, lambda x, f: np.exp(-6 * x) * band(f, 900 + 3500 * x**0.4, 1.4))
    spray *= 0.12 / spray.std()
    for share in rng.random(50) ** 1.5 * 0.8:
        drop = bubble(300 * 8 ** rng.random()) * 0.4 * (1 - share) ** 2
        add(spray, pan(drop, rng.uniform(-0.7, 0.7)), round(share * len(spray)))
    return spray


def shatter(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    glass = pan(hiss(rng, len(t), 4500, 1) * np.exp(-t / 0.05))
    for share in rng.random(60) ** 2 * 0.7:
        shard = ring(times(0.3), [(rng.uniform(2500, 11000), 0.4 * (1 - share) ** 2, 0.025) for _ in range(3)])
        add(glass, pan(shard, rng.uniform(-0.8, 0.8)), round(share * len(t)))
    return reverb(glass, 0.7, 0.3)


def chime(seconds: float, rng: Generator) -> Samples:
    return _struck(seconds, rng.uniform(880, 1320), [(1, 1), (1.003, 0.4), (2.76, 0.35), (5.4, 0.15), (8.93, 0.05)])


def bell(seconds: float, rng: Generator) -> Samples:
    partials = [(0.5, 0.5), (1, 0.8), (1.004, 0.3), (1.19, 0.6), (1.5, 0.25), (2, 1), (2.5, 0.3), (3, 0.4), (4.1, 0.2)]
    return _struck(seconds, rng.uniform(280, 400), partials)


def gong(seconds: float, rng: Generator) -> Samples:
    return _struck(seconds, rng.uniform(80, 110), [(n**1.15 * rng.uniform(0.94, 1.06), n**-0.8) for n in range(1, 28)])


def clang(seconds: float, rng: Generator) -> Samples:
    return _struck(seconds, rng.uniform(450, 700), [(n**1.3 * rng.uniform(0.9, 1.1), n**-0.3) for n in range(1, 11)])


def doorbell(seconds: float, rng: Generator) -> Samples:
    return _tune(seconds, [bells(hertz(pitch), 1) for pitch in np.array([76, 72]) + rng.uniform(-2, 3)], 0.55)


def notification(seconds: float, rng: Generator) -> Samples:
    steps = np.array([0, rng.choice([4, 5, 7])])
    return _tune(seconds, [bells(hertz(pitch), 1) for pitch in steps + rng.uniform(78, 84)], 0.12)


def success(seconds: float, rng: Generator) -> Samples:
    return _tune(seconds, [bells(hertz(pitch), 1) for pitch in np.array([0, 4, 7, 12]) + rng.uniform(70, 77)], 0.1)


def fanfare(seconds: float, rng: Generator) -> Samples:
    key = rng.uniform(58, 64)
    calls = [brass(hertz(key + step), 0.1) for step in (0, 0, 4, 7)]
    held = np.sum([brass(hertz(key + step), seconds * 0.45) for step in (0, 4, 7, 12)], axis=0) / 2
    return _tune(seconds, [*calls, held], 0.16)


def sparkle(seconds: float, rng: Generator) -> Samples:
    scale, count = [84 + 12 * octave + step for octave in range(2) for step in (0, 2, 4, 7, 9)], round(seconds * 9) + 3
    return _tune(seconds, [bells(hertz(int(rng.choice(scale))), 1) * (1 - n / count) for n in range(count)], 0.07)


def error(seconds: float, rng: Generator) -> Samples:
    pitches = np.array([55, 49]) + rng.uniform(-2, 3)
    return _tune(seconds, [chip(hertz(pitch), seconds * 0.33) for pitch in pitches], seconds * 0.4)


def coin(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    pitch = rng.uniform(900, 1100) * np.where(t < min(0.08, seconds / 4), 1, 1.5)
    return pan(harmonics(phase(pitch), [1, 0, 0.33, 0, 0.2, 0, 0.14]) * np.exp(-t * 5 / seconds))


def power_up(seconds: float, rng: Generator) -> Samples:
    step = (times(seconds) / seconds * 16).astype(int)
    pitch = rng.uniform(240, 320) * 2 ** ((np.array([0, 4, 7, 12])[step % 4] + step // 4 * 5) / 12)
    return pan(harmonics(phase(pitch), [1, 0, 0.33, 0, 0.2]))


def power_down(seconds: float, rng: Generator) -> Samples:
    return power_up(seconds, rng)[::-1]


def jump(seconds: float, rng: Generator) -> Samples:
    x = times(seconds) / seconds
    return pan(harmonics(phase(rng.uniform(170, 240) * 4**x), [1, 0.5, 0.33, 0, 0.2]) * (1 - x))


def boing(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    spring = rng.uniform(140, 200) * (1 + 0.7 * t / seconds + 0.3 * np.sin(TAU * 14 * t) * np.exp(-t * 3 / seconds))
    return pan(harmonics(phase(spring), [1, 0.6, 0.4, 0.2]) * np.exp(-t * 4 / seconds))


def laser(seconds: float, rng: Generator) -> Samples:
    x = times(seconds) / seconds
    dive = 140 + rng.uniform(2200, 3400) * np.exp(-6 * x)
    beam = np.sin(phase(dive) + 1.2 * np.sin(phase(dive * 0.501))) * np.exp(-4 * x)
    return reverb(pan(beam), 0.5, 0.25)


def beep(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    return pan(np.sin(phase(np.full(len(t), rng.uniform(800, 1200)))) * gate(t, 0.005, 0.02))


def click(seconds: float, rng: Generator) -> Samples:
    t, pitch = times(seconds), rng.uniform(1800, 2800)
    return pan(ring(t, [(pitch, 1, 0.004), (pitch / 3, 0.6, 0.008)]) + hiss(rng, len(t), 4000, 1) * np.exp(-t / 0.002))


def pop(seconds: float, rng: Generator) -> Samples:
    return _tune(seconds, [bubble(rng.uniform(380, 620))], 0)


def shutter(seconds: float, rng: Generator) -> Samples:
    t = times(0.1)
    blades = [hiss(rng, len(t), centre, 1) * np.exp(-t / 0.012) for centre in (3200, 1900)]
    return _tune(seconds, blades, 0.09)


def knock(seconds: float, rng: Generator) -> Samples:
    t, pitch = times(0.25), rng.uniform(140, 190)
    wood = [(pitch, 1, 0.03), (pitch * 2.3, 0.7, 0.018), (pitch * 4.7, 0.4, 0.01)]
    raps = [ring(t, wood) * level + hiss(rng, len(t), 1200, 1) * np.exp(-t / 0.004) * 0.4 for level in (1, 0.85, 0.95)]
    return _tune(seconds, raps, 0.22)


def drum_roll(seconds: float, rng: Generator) -> Samples:
    count, snare = max(round(seconds * 0.65 / 0.045), 2), drum("snare")
    strokes = [snare * (0.25 + 0.5 * n / count) * rng.uniform(0.7, 1) for n in range(count)]
    return _tune(seconds, [*strokes, drum("crash") * 5], 0.045)


def glitch(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    piece = (t / 0.04).astype(int)
    pitch, level = 80 * 40 ** rng.random(piece[-1] + 1), rng.choice([0.05, 0.5, 1], piece[-1] + 1)
    return pan(np.sign(np.sin(phase(pitch[piece]))) * level[piece], rng.uniform(-0.7, 0.7, len(pitch))[piece])


def _struck(seconds: float, pitch: float, partials: list[tuple[float, float]]) -> Samples:
    rung = ring(times(seconds), [(pitch * ratio, level, seconds / 4 / ratio**0.5) for ratio, level in partials])
    return reverb(pan(rung), 1.5, 0.25)


def _tune(seconds: float, notes: list[Signal], gap: float) -> Samples:
    track, gap = pan(0 * times(seconds)), min(gap, seconds * 0.7 / len(notes))
    for index, note in enumerate(notes):
        add(track, pan(note, 0.2 * (-1) ** index), round(index * gap * RATE))
    return reverb(track, min(max(seconds, 0.2), 1.2), 0.2)
