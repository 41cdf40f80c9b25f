"""Sounds that go on: weather, places and things that keep time. Each fills the seconds given, and loops."""

# mypy: disable-error-code="no-any-return"

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.synth.signals import (
    TAU,
    Signal,
    add,
    air,
    band,
    drift,
    gate,
    harmonics,
    hiss,
    pan,
    phase,
    reverb,
    ring,
    times,
)


def rain(seconds: float, rng: Generator) -> Samples:
    gust, t = drift(rng, seconds / 3), times(0.03)
    sheet = air(rng, seconds, lambda x, f: (band(f, 4000, 1.4) + 0.2 * band(f, 300, 1.2)) * (0.75 + 0.25 * gust(x)))
    return _strewn(sheet / sheet.std(), rng, 110, lambda: 3 * _tap(rng, t, rng.uniform(1200, 7000), 0.002))


def wind(seconds: float, rng: Generator) -> Samples:
    gust, flutter = drift(rng, seconds / 1.8), drift(rng, seconds * 3)

    def colour(x: Signal, f: Signal) -> Signal:
        force = 0.85 * gust(x) + 0.15 * flutter(x)
        howl = band(f, 320 + 420 * force, 0.06) + 0.4 * band(f, 560 + 800 * force, 0.05)
        return (0.35 + force) * (0.6 * band(f, 200 + 400 * force, 1.2) + 1.6 * howl * force)

    return air(rng, seconds, colour)


def waves(seconds: float, rng: Generator) -> Samples:
    count = max(round(seconds / 7), 1)
    height = drift(rng, count * 2)

    def colour(x: Signal, f: Signal) -> Signal:
        age = x * count % 1
        swell = np.interp(age, [0, 0.2, 0.33, 0.5, 1], [0, 0.25, 1, 0.5, 0]) * (0.7 + 0.3 * height(x))
        foam = np.interp(age, [0, 0.3, 0.5, 1], [0, 0, 0.45, 0])
        return (0.22 + swell) * band(f, 300 + 700 * swell, 1.5) + foam * band(f, 4500, 1)

    return air(rng, seconds, colour)


def fire(seconds: float, rng: Generator) -> Samples:
    flicker, t = drift(rng, seconds * 6), times(0.04)
    roar = air(rng, seconds, lambda x, f: (0.55 + 0.45 * flicker(x)) * (band(f, 130, 1.2) + 0.1 * band(f, 4000, 1.2)))
    return _strewn(
        roar / roar.std(), rng, 22, lambda: 5 * _tap(rng, t, rng.uniform(900, 5000), rng.uniform(1, 4) / 1e3)
    )


def stream(seconds: float, rng: Generator) -> Samples:
    rush = air(rng, seconds, lambda x, f: band(f, 1800 + 0 * x, 1.3))
    return _strewn(rush / rush.std(), rng, 140, lambda: 6 * bubble(400 * 6 ** rng.random()))


def bubbles(seconds: float, rng: Generator) -> Samples:
    depth = air(rng, seconds, lambda x, f: band(f, 140 + 0 * x, 0.8))
    return _strewn(depth / depth.std(), rng, 14, lambda: 16 * bubble(220 * 5 ** rng.random()))


def birds(seconds: float, rng: Generator) -> Samples:
    def call() -> Signal:
        pitch, pace, sweep = rng.uniform(2400, 4600), rng.uniform(6, 15), rng.uniform(-0.35, 0.35)
        t = times(rng.integers(2, 8) / pace)
        part = t * pace % 1
        tone = np.sin(phase(pitch * (1 + sweep * (part - 0.4) + 0.025 * np.sin(TAU * 55 * t) - 0.1 * t)))
        return 30 * tone * np.sin(np.pi * np.minimum(part / 0.7, 1)) ** 2 * gate(t, 0.1, 0.05)

    breeze = drift(rng, seconds / 3)
    leaves = air(rng, seconds, lambda x, f: (0.6 + 0.4 * breeze(x)) * band(f, 900, 1.8))
    return reverb(_strewn(leaves / leaves.std() * 0.5, rng, 2.2, call), 1.2, 0.3, wrap=True)


def crickets(seconds: float, rng: Generator) -> Samples:
    night, t = air(rng, seconds, lambda x, f: band(f, 400 + 0 * x, 1.5)), times(0.12)
    night *= 0.025 / night.std()
    for level in (1, 0.6, 0.35, 0.2):
        chirp = level * np.sin(TAU * rng.uniform(3900, 4900) * t) * np.sin(np.pi * t / 0.03) ** 4
        chirping = _beats(seconds, rng.uniform(0.3, 0.55), [pan(chirp, rng.uniform(-0.9, 0.9))])
        night += np.roll(chirping, rng.integers(RATE), axis=0)
    return night


def applause(seconds: float, rng: Generator) -> Samples:
    t = times(0.06)
    hands = _strewn(_silence(seconds), rng, 130, lambda: _tap(rng, t, rng.uniform(800, 2600), 0.008))
    return reverb(hands, 1.3, 0.7, wrap=True)


def white_noise(seconds: float, rng: Generator) -> Samples:
    return air(rng, seconds, lambda x, f: np.sqrt(f / 1000) + 0 * x)


def pink_noise(seconds: float, rng: Generator) -> Samples:
    return air(rng, seconds, lambda x, f: np.ones_like(x * f))


def rumble(seconds: float, rng: Generator) -> Samples:
    return air(rng, seconds, lambda x, f: 1 / np.sqrt(1 + f / 60) + 0 * x)


def engine(seconds: float, rng: Generator) -> Samples:
    angle = _cycles(np.full(len(times(seconds)), rng.uniform(38, 52)))
    throb = harmonics(angle, [rng.uniform(0.4, 1) / n for n in range(1, 24)])
    exhaust = air(rng, seconds, lambda x, f: band(f, 450 + 0 * x, 1.3))
    return pan(throb) + exhaust / exhaust.std() * pan(0.4 + 0.3 * np.sin(angle))


def siren(seconds: float, rng: Generator) -> Samples:
    t = times(seconds)
    wail = rng.uniform(900, 1050) - 350 * np.cos(TAU * t * max(round(seconds / 2.5), 1) / seconds)
    return reverb(pan(harmonics(_cycles(wail), [1, 0.15, 0.3, 0.05, 0.1])), 1.2, 0.25, wrap=True)


def alarm(seconds: float, rng: Generator) -> Samples:
    t = times(0.5)
    beeps = harmonics(TAU * rng.uniform(950, 1400) * t, [1, 0, 0.3]) * np.clip(6 * np.sin(TAU * 8 * t), 0, 1)
    return _beats(seconds, 0.9, [pan(beeps)])


def ringtone(seconds: float, rng: Generator) -> Samples:
    t, pitch = times(1.3), rng.uniform(950, 1250)
    bell = ring(t, [(pitch * ratio, 1 / ratio, 9) for ratio in (1, 1.26, 2.4, 3.1)]) * np.exp(-(t % 0.05) * 30)
    return reverb(_beats(seconds, 2.6, [pan(bell * gate(t, 0.002, 0.25))]), 0.6, 0.3, wrap=True)


def heartbeat(seconds: float, rng: Generator) -> Samples:
    t, beat, pitch = times(0.3), _silence(0.6), rng.uniform(44, 54)
    for at, higher, level in ((0, 1, 1), (0.29, 1.25, 0.7)):
        thump = np.sin(phase(pitch * higher * (1 + np.exp(-t * 35)))) * np.exp(-t / 0.05) + 0.12 * _tap(
            rng, t, 150, 0.03
        )
        add(beat, pan(level * thump * gate(t, 0.006, 0.1)), round(at * RATE))
    return _beats(seconds, 0.86, [beat])


def footsteps(seconds: float, rng: Generator) -> Samples:
    t = times(0.35)

    def step(side: float) -> Samples:
        heel = _tap(rng, t, rng.uniform(110, 150), 0.025) + 0.5 * _tap(rng, t, rng.uniform(900, 1400), 0.008)
        sole = np.roll(_tap(rng, t, rng.uniform(1500, 2500), 0.03), round(rng.uniform(0.07, 0.1) * RATE))
        return pan((heel + 0.14 * sole) * gate(t, 0.001, 0.05) * rng.uniform(0.75, 1), side)

    return reverb(_beats(seconds, 0.56, [step(side) for side in (-0.15, 0.15) * 5]), 0.5, 0.25, wrap=True)


def clock(seconds: float, rng: Generator) -> Samples:
    t, pitch = times(0.12), rng.uniform(1700, 2200)
    ticks = [
        ring(t, [(f, 1, 0.008), (f * 0.37, 0.6, 0.015)]) + 0.4 * _tap(rng, t, 4000, 0.002) for f in (pitch, pitch * 0.8)
    ]
    return reverb(_beats(seconds, 0.5, [pan(tick) for tick in ticks]), 0.4, 0.2, wrap=True)


def typing(seconds: float, rng: Generator) -> Samples:
    t = times(0.12)

    def key() -> Signal:
        down = _tap(rng, t, rng.uniform(2000, 3500), 0.004) + 0.6 * _tap(rng, t, rng.uniform(300, 500), 0.01)
        return down + 0.4 * np.roll(down, RATE // 15)

    return _strewn(_silence(seconds), rng, 8, key)


def bubble(pitch: float) -> Signal:
    """A bubble rings at a pitch set by its size, which rises as it nears the surface."""
    decay = 14 / pitch
    t = times(decay * 6)
    return np.sin(phase(pitch * (1 + 0.15 * t / decay))) * np.exp(-t / decay) * gate(t, 0.001, decay)


def _tap(rng: Generator, t: Signal, centre: float, decay: float) -> Signal:
    return hiss(rng, len(t), centre, 0.7) * np.exp(-t / decay)


def _silence(seconds: float) -> Samples:
    return pan(0 * times(seconds))


def _cycles(frequency: Signal) -> Signal:
    """The angle of a tone, retuned by a hair so that it makes a whole number of cycles."""
    turns = frequency.sum(dtype=np.float64) / RATE
    return phase(frequency * max(round(turns), 1) / turns)


def _strewn(track: Samples, rng: Generator, per_second: float, event: Callable[[], Signal]) -> Samples:
    """Small events at random times and places, a few near and most far."""
    count = max(round(len(track) / RATE * per_second), 1)
    variants = [pan(event(), rng.uniform(-0.8, 0.8)) for _ in range(min(count, 150))]
    for index in range(count):
        at = round((index + rng.uniform(0, 2)) / count * len(track))
        add(track, variants[rng.integers(len(variants))] * (0.2 + 0.8 * rng.random() ** 3), at, wrap=True)
    return track


def _beats(seconds: float, period: float, sounds: list[Samples]) -> Samples:
    track, count = _silence(seconds), max(round(seconds / period), 1)
    for index in range(count):
        add(track, sounds[index % len(sounds)], round((index + 0.05) / count * len(track)), wrap=True)
    return track
