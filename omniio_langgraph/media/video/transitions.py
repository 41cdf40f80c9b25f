"""From one shot to the next. Each takes two frames that it may change, and the share of the way."""

from collections.abc import Callable

import cv2

from omniio_langgraph.media.video.planes import Planes, solid

Transition = Callable[[Planes, Planes, float], Planes]


def ease_in_out(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return 4 * progress**3 if progress < 0.5 else 1 - 4 * (1 - progress) ** 3


def fade(old: Planes, new: Planes, share: float) -> Planes:
    share = share * share * (3 - 2 * share)
    return Planes(*(cv2.addWeighted(a, 1 - share, b, share, 0) for a, b in zip(old, new, strict=True)))


def slide(old: Planes, new: Planes, share: float) -> Planes:
    """The new shot covers the old, which gives way at a third of its speed."""
    covered = round(ease_in_out(share) * old.size[0] / 2)
    for a, b, step in zip(old, new, (2, 1, 1), strict=True):
        edge, drift = a.shape[1] - covered * step, covered // 3 * step
        a[:, :edge] = a[:, drift : drift + edge]
        a[:, edge:] = b[:, : covered * step]
    return old


def wipe(colour: str) -> Transition:
    """A band of colour rises through the frame, with the new shot behind it."""
    band = solid(colour, (2, 2))

    def wiped(old: Planes, new: Planes, share: float) -> Planes:
        lead, trail = (round((1 - ease_in_out(1.18 * share - lag)) * old.size[1] / 2) for lag in (0, 0.18))
        for a, b, ink, step in zip(old, new, band, (2, 1, 1), strict=True):
            a[lead * step : trail * step] = ink[0, 0]
            a[trail * step :] = b[trail * step :]
        return old

    return wiped
