"""The layouts in which one photo runs on under the words, which keep clear of its subject."""

from collections.abc import Sequence
from dataclasses import replace

from omniio_langgraph.media.canvas.cards.arrangement import Arrangement, appeal_of
from omniio_langgraph.media.canvas.cards.page import Page, Rect
from omniio_langgraph.media.canvas.cards.photos import Photo

_FADE = 9.0  # the shortest run over which a photo can darken without showing an edge
_OVERLAP = 12.0  # with less of the photo behind it, a panel seems to have slipped
_CLEARANCE = 4.0  # between the subject and the words' part of the page


def fade(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """The photo darkens under the words. A calm edge, such as sky or a wall, is continued in its own colour instead."""
    if len(photos) > 1 or (photo := photos[0]).loose:
        return None
    calm = photo.calm_edges[trial.facing]
    if (behind := _covering(_run_on(trial, 0 if calm else _FADE), trial, page, photo)) is None:
        return None
    reach = min(behind.width / max(page.rect.width, page.rect.height * photo.ratio), 1)
    appeal = appeal_of([trial.zone]) + 0.1 + 0.15 * reach + 0.2 * bool(calm) - _softness(behind, page, photo)
    return replace(trial, name="fade", behind=behind, ground=calm, appeal=appeal)


def plaque(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """The words are on a paper panel that lies over the photo, or over its edge."""
    if len(photos) > 1 or (photo := photos[0]).loose or trial.side not in ("top", "right"):
        return None
    whole = _covering(page.rect, trial, page, photo)
    if (behind := whole or _covering(_run_on(trial, _OVERLAP), trial, page, photo)) is None:
        return None
    appeal = appeal_of([trial.zone]) + 0.15 * bool(whole) - _softness(behind, page, photo)
    return replace(trial, name="plaque", behind=behind, appeal=appeal, centred=trial.side == "top")


def _run_on(trial: Arrangement, length: float) -> Rect:
    return trial.zone.inset(*(-length * (edge == trial.facing) for edge in range(4)))


def _covering(needed: Rect, trial: Arrangement, page: Page, photo: Photo) -> Rect | None:
    """Where the photo lies if it covers `needed` and has all its subject in the picture's zone, if it can."""
    clear = trial.zone.inset(*(_CLEARANCE * (edge == trial.facing) for edge in range(4)))
    across, down = photo.span
    cover = max(page.rect.width, page.rect.height * photo.ratio)
    width = min(cover * 1.1, clear.width / across * 0.96, clear.height * photo.ratio / down * 0.96, photo.widest(page))
    height = width / photo.ratio
    if width < needed.width or height < needed.height:
        return None
    middle, wanted = photo.subject_in(Rect(0, 0, width, height)).centred(0, 0), clear.centred(0, 0)
    x = min(needed.x, max(wanted.x - middle.x, needed.x + needed.width - width))
    y = min(needed.y, max(wanted.y - middle.y, needed.y + needed.height - height))
    subject = photo.subject_in(behind := Rect(x, y, width, height))
    inside = all(clear[n] - 0.01 <= subject[n] <= clear[n] + clear[n + 2] - subject[n + 2] + 0.01 for n in (0, 1))
    return behind if inside else None


def _softness(behind: Rect, page: Page, photo: Photo) -> float:
    return max(0, behind.width * page.unit / photo.image.width - 2.5) * 0.15
