"""Instruments, each from a frequency and the seconds for which the note is held to a signal."""

# mypy: disable-error-code="no-any-return"

from collections.abc import Callable

import numpy as np

from omniio_langgraph.media.audio.synth.signals import HIGHEST, TAU, Signal, gate, harmonics, hiss, phase, ring, times


def piano(f: float, held: float) -> Signal:
    t, life = times(held + 0.35), 1.6 * (262 / f) ** 0.55
    partials = []
    for n in range(1, 13):
        # Stiff strings stretch the partials, and a hammer an eighth of the way along hardly stirs the eighth.
        pitch = f * n * (1 + 0.0003 * n * n) ** 0.5
        level = abs(np.sin(np.pi * n / 8.3)) / n**1.5 * np.exp(-pitch / 4500)
        partials += [(pitch, level, life / (2 + n * 0.7)), (pitch * 1.0007, level * 0.55, life * 1.5 / n**0.6)]
    return ring(t, partials) * gate(t, 0.003, 0.35)


def electric_piano(f: float, held: float) -> Signal:
    t = times(held + 0.2)
    angle = TAU * f * t
    body = np.sin(angle + (0.35 + 1.1 * np.exp(-t * 4)) * np.sin(angle)) * np.exp(-t / 1.5)
    return _shaped(body * (1 + 0.12 * np.sin(TAU * 4.5 * t)) + ring(t, [(f * 7, 0.06, 0.05)]), t, 0.003, 0.2)


def guitar(f: float, held: float) -> Signal:
    t = times(held + 0.25)
    partials = ((f * n, np.sin(np.pi * n * 0.18) / n**1.35, 1 / (0.9 + f * n / 500)) for n in range(1, 17))
    return _shaped(ring(t, partials), t, 0.002, 0.25)


def harp(f: float, held: float) -> Signal:
    t = times(1.6)
    partials = ((f * n, np.sin(np.pi * n * 0.3) / n**1.8, 1 / (1 + f * n / 600)) for n in range(1, 9))
    return _shaped(ring(t, partials), t, 0.004, 0.9)


def marimba(f: float, held: float) -> Signal:
    t = times(0.9)
    return _shaped(
        ring(t, [(f, 1, 0.25 * (440 / f) ** 0.5), (f * 4, 0.35, 0.05), (f * 10, 0.08, 0.015)]), t, 0.002, 0.3
    )


def bells(f: float, held: float) -> Signal:
    t = times(2.0)
    partials = [(f, 1, 0.6), (f * 1.002, 0.3, 0.8), (f * 2, 0.25, 0.35), (f * 4.02, 0.14, 0.16), (f * 6.27, 0.07, 0.05)]
    return _shaped(ring(t, partials), t, 0.002, 1.0)


def pluck(f: float, held: float) -> Signal:
    t = times(held + 0.18)
    return _shaped(ring(t, ((f * n, 1 / n, 0.45 / n**0.85) for n in range(1, 20))), t, 0.003, 0.18)


def pad(f: float, held: float) -> Signal:
    t = times(held + 0.8)
    return _shaped(_section(f, t, 1100), t, min(0.5, held / 3), 1.0)


def strings(f: float, held: float) -> Signal:
    t = times(held + 0.35)
    return _shaped(_section(f, t, 2800), t, min(0.22, held / 4), 0.45)


def brass(f: float, held: float) -> Signal:
    t = times(held + 0.15)
    opening = np.clip(t / 0.09, 0, 1) * (0.6 + 0.4 * np.exp(-t * 2))
    return _shaped(_section(f, t, 600) * (1 - opening) + _section(f, t, 2200) * opening, t, 0.03, 0.18)


def flute(f: float, held: float) -> Signal:
    t = times(held + 0.1)
    breath = hiss(np.random.default_rng(1), len(t), f * 2, 0.7) * (0.012 + 0.06 * np.exp(-t * 18))
    return _shaped(harmonics(_vibrato(f, t), [1, 0.28, 0.12, 0.04, 0.015]) + breath, t, 0.05, 0.15)


def organ(f: float, held: float) -> Signal:
    t = times(held + 0.06)
    tone = harmonics(TAU * f * t, [1, 0.7, 0.45, 0.3, 0, 0.12, 0, 0.08])
    return _shaped(tone * (1 + 0.1 * np.sin(TAU * 6 * t)), t, 0.01, 0.06)


def chip(f: float, held: float) -> Signal:
    t = times(held + 0.02)
    pulse = [np.sin(np.pi * n / 4) / n for n in range(1, int(HIGHEST / 2 / f) + 2)]
    return _shaped(harmonics(_vibrato(f, t), pulse) * (0.6 + 0.4 * np.exp(-t * 8)), t, 0.002, 0.03)


def bass(f: float, held: float) -> Signal:
    t = times(held + 0.06)
    # The upper partials are what a phone's speaker plays of it.
    return _shaped(ring(t, ((f * n, 1 / n**1.3, 1.8 / n) for n in range(1, 9))), t, 0.006, 0.08)


def driven_guitar(f: float, held: float) -> Signal:
    t = times(held + 0.05)
    levels = [np.exp(-f * n / 3000) / n ** (0.6 if n % 2 else 1) for n in range(1, int(6000 / f) + 2)]
    tone = harmonics(TAU * f * t, levels) + harmonics(TAU * f * 1.003 * t + 1, levels)
    return _shaped(tone * (0.55 + 0.45 * np.exp(-t * 7)), t, 0.003, 0.06)


def drum(name: str) -> Signal:
    seconds = {"crash": 2.2, "boom": 1.2, "kick": 0.35, "tom": 0.5, "open": 0.35, "ride": 0.6}.get(name, 0.25)
    t, rng = times(seconds), np.random.default_rng(2)

    def noise(centre: float, octaves: float, decay: float) -> Signal:
        return hiss(rng, len(t), centre, octaves) * np.exp(-t / decay)

    def skin(low: float, high: float, decay: float) -> Signal:
        return np.sin(phase(low + (high - low) * np.exp(-t / 0.025))) * np.exp(-t / decay)

    kit: dict[str, Callable[[], Signal]] = {
        "kick": lambda: skin(50, 150, 0.1) + 0.08 * noise(2500, 1, 0.004),
        "boom": lambda: skin(52, 95, 0.3) + 0.2 * noise(220, 1, 0.08),
        "tom": lambda: 0.6 * skin(105, 170, 0.13) + 0.07 * noise(900, 1.2, 0.03),
        "snare": lambda: 0.35 * skin(185, 260, 0.04) + 0.24 * noise(3000, 1.1, 0.055),
        "clap": lambda: 0.26 * noise(1500, 0.8, 0.05) * np.where(t < 0.03, np.exp(-(t % 0.01) * 250), 1),
        "rim": lambda: ring(t, [(470, 0.3, 0.014), (1650, 0.22, 0.009)]) + 0.08 * noise(2500, 0.8, 0.008),
        "hat": lambda: 0.09 * noise(9000, 0.4, 0.016),
        "open": lambda: 0.06 * noise(8500, 0.45, 0.08),
        "shaker": lambda: 0.09 * noise(6500, 0.45, 0.022) * np.clip(t / 0.012, 0, 1),
        "ride": lambda: 0.035 * noise(7500, 0.5, 0.16) + ring(t, [(3370, 0.015, 0.2), (5110, 0.015, 0.15)]),
        "crash": lambda: 0.075 * noise(5500, 0.8, 0.55),
    }
    return _shaped(kit[name](), t, 0.0007, seconds / 3)


def _shaped(sound: Signal, t: Signal, attack: float, release: float) -> Signal:
    return (sound * gate(t, attack, release)).astype(np.float32, copy=False)


def _vibrato(f: float, t: Signal) -> Signal:
    return phase(f * (1 + 0.005 * np.clip(t * 2.5 - 0.4, 0, 1) * np.sin(TAU * 5.2 * t)))


def _section(f: float, t: Signal, brightness: float) -> Signal:
    """Three players, each a little out of tune and step with the others."""
    levels = [1 / n / (1 + (f * n / brightness) ** 2.5) for n in range(1, min(int(HIGHEST / 2 / f) + 2, 48))]
    players = ((-0.0035, 4.7, 0.5), (0, 5.3, 1), (0.004, 5.9, 0.5))
    angles = [(TAU * f * (1 + off) * t + f * 0.0015 / pace * np.sin(TAU * pace * t) + pace, level)
              for off, pace, level in players]  # fmt: skip
    return np.sum([harmonics(angle, levels) * level for angle, level in angles], axis=0)


INSTRUMENTS: dict[str, Callable[[float, float], Signal]] = {
    play.__name__.replace("_", " "): play
    for play in (piano, electric_piano, guitar, driven_guitar, harp, marimba, bells, pluck, pad, strings, brass, flute,
                 organ, chip, bass)
}  # fmt: skip
