"""The layouts of a poster. Each is tried at many proportions, and scored by how well words and picture both fare."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from omniio_langgraph.media.canvas.cards.arrangement import Arrangement, appeal_of
from omniio_langgraph.media.canvas.cards.fitting import SIZES, Wording
from omniio_langgraph.media.canvas.cards.overlays import fade, plaque
from omniio_langgraph.media.canvas.cards.page import Page, Rect
from omniio_langgraph.media.canvas.cards.photos import Photo, mosaic

_SHARES = [share / 100 for share in range(26, 80, 2)]  # of the page, given to the picture
_RUNNER_UP = 0.75  # a layout that scores this far below the best is not worth another take
_SHAPES = ("sun", "tiles", "waves")
_MOTIFS = {
    "elegant": ("keyline", "sun", "waves", "tiles"),
    "calm": ("waves", "sun", "keyline", "tiles"),
    "playful": ("tiles", "waves", "sun", "keyline"),
    "bold": ("tiles", "sun", "waves", "keyline"),
}


def arrangements(page: Page, wording: Wording, photos: Sequence[Photo], mood: str) -> list[Arrangement]:
    """The best form of each layout that suits, best first. There are always at least two."""
    # A bottle or a standing figure leaves room for words at its side, even on an upright page.
    slender = len(photos) == 1 and photos[0].loose and photos[0].ratio * photos[0].span[0] / photos[0].span[1] < 0.5
    trials = list(_divisions(page, wording, _SHARES if photos else _SHARES[:12], 0.7 if slender else 1.1))
    if not photos:
        turn = sum(map(ord, wording.copy.headline)) % len(_SHAPES)  # so that plain posters are not all alike
        names = _MOTIFS.get(mood, (*_SHAPES[turn:], *_SHAPES[:turn], "keyline"))
        return [_motif(name, trials, page, wording) for name in names]
    found = []
    for layout in (_stage, fade, plaque, _split, _frame, _arch):
        if forms := [form for trial in trials if (form := layout(trial, page, photos))]:
            found.append(max(forms, key=lambda form: form.score))
    found.sort(key=lambda form: -form.score)
    return found[:2] + [form for form in found[2:] if form.score > found[0].score - _RUNNER_UP]


def _divisions(page: Page, wording: Wording, shares: Sequence[float], abreast: float) -> Iterator[Arrangement]:
    """Words and picture go side by side on a page whose ratio is above `abreast`."""
    whole, margin = page.rect, page.margin
    for share in shares:
        across, down = whole.width * share, whole.height * share
        cuts = {}
        if whole.ratio < 1.3:
            cuts["top"] = whole.inset(0, 0, 0, whole.height - down), whole.inset(0, down, 0, 0)
            cuts["bottom"] = whole.inset(0, whole.height - down, 0, 0), whole.inset(0, 0, 0, down)
        if whole.ratio > abreast:
            cuts["right"] = whole.inset(whole.width - across, 0, 0, 0), whole.inset(0, 0, across, 0)
            cuts["left"] = whole.inset(0, 0, whole.width - across, 0), whole.inset(across, 0, 0, 0)
        for side, (zone, rest) in cuts.items():
            words = rest.inset(
                margin, margin * (0.85 if side == "top" else 1), margin, margin * (0.85 if side == "bottom" else 1)
            )
            yield Arrangement("", side, zone, words, wording.fit(words.width, words.height))


def _filling(zone: Rect, page: Page, photos: Sequence[Photo]) -> tuple[list[Rect], float]:
    """Windows for the pictures, and their appeal: larger is better, and so is less cropping."""
    if len(photos) > 1:
        windows, strain = mosaic(photos, zone)
        return windows, appeal_of(windows) - (strain - 1)
    photo = photos[0]
    window = photo.window_in(zone, page)
    if photo.loose:
        return [window], appeal_of([photo.subject_in(photo.placed(window, page))]) * 1.15 + appeal_of([window]) * 0.3
    return [window], appeal_of([window]) - 0.3 * (max(window.ratio / photo.ratio, photo.ratio / window.ratio) - 1)


def _inner(trial: Arrangement, page: Page) -> Rect:
    """The picture's zone, with a margin on every side but the one that faces the words."""
    return trial.zone.inset(*(page.margin * (edge != trial.facing) for edge in range(4)))


def _split(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """The picture runs off the page, beside a panel of deep colour."""
    windows, appeal = _filling(trial.zone, page, photos)
    short = len(photos) == 1 and windows[0].width * windows[0].height < trial.zone.width * trial.zone.height - 1e-6
    if trial.side not in ("top", "right") or short:
        return None
    return replace(trial, name="split", windows=windows, appeal=appeal + 0.05)


def _parted(trial: Arrangement, page: Page) -> Arrangement | None:
    """With the headline over the picture and the details under it, if that leaves the picture its share."""
    setting, gap = trial.setting, SIZES["gap"]
    head = Rect(*trial.words[:3], setting.head + 0.5)
    below = (setting.foot + gap) * bool(setting.foot)
    zone = page.rect.inset(page.margin, head.y + head.height + gap, page.margin, page.margin + below)
    footer = Rect(head.x, zone.y + zone.height + gap, head.width, setting.foot + 0.5)
    if zone.height < trial.zone.height - page.margin * 2:
        return None
    return replace(trial, zone=zone, words=head, footer=footer if setting.foot else None)


def _frame(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """A magazine page: headline, picture and details, inside the margins."""
    if trial.side not in ("bottom", "left"):
        return None
    if (parted := _parted(trial, page) if trial.side == "bottom" else replace(trial, zone=_inner(trial, page))) is None:
        return None
    trial, zone = parted, parted.zone
    windows, appeal = _filling(zone, page, photos)
    matted = len(photos) == 1 and (windows[0].width < zone.width - 0.1 or windows[0].height < zone.height - 0.1)
    if matted:
        windows, appeal = _filling(zone.inset(3, 3, 3, 3), page, photos)
        appeal -= 0.2
    return replace(
        trial, name="frame", zone=zone, windows=windows, appeal=appeal + 0.15, shape="mat" if matted else "soft"
    )


def _arch(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """A centred picture, under an arch if its corners can be spared."""
    if trial.side not in ("top", "right"):
        return None
    zone, photo = _inner(trial, page), photos[0]
    windows, appeal = _filling(zone, page, photos)
    shape = "soft"
    if len(photos) == 1 and not photo.loose:
        arch = photo.window_in(zone.centred(min(zone.width, zone.height * 1.15), zone.height), page)
        subject, radius = photo.subject_in(photo.placed(arch, page)), arch.width / 2
        shoulders = [complex(subject.x + subject.width * x, subject.y + subject.height * 0.1) for x in (0.1, 0.9)]
        middle = complex(arch.x + radius, arch.y + radius)
        if arch.ratio < 1.2 and all(at.imag > middle.imag or abs(at - middle) < radius for at in shoulders):
            windows, appeal, shape = [arch], appeal_of([arch]) + 0.1, "arch"
    return replace(trial, name="arch", windows=windows, appeal=appeal + 0.1, shape=shape, centred=trial.side == "top")


def _stage(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """A cut-out or studio shot stands on the page itself, with no frame."""
    if len(photos) > 1 or not photos[0].loose or trial.side not in ("bottom", "right"):
        return None
    if (parted := _parted(trial, page) if trial.side == "bottom" else trial) is None:
        return None
    windows, appeal = _filling(parted.zone, page, photos)
    return replace(parted, name="stage", windows=windows, appeal=appeal + 0.3, shape="bare")


def _motif(name: str, trials: Sequence[Arrangement], page: Page, wording: Wording) -> Arrangement:
    """With no picture, bold shapes take its place, or the words stand alone inside a fine border."""
    if name == "keyline":
        words = page.rect.inset(*(page.margin * times for times in (1.7, 2.6, 1.7, 2.6)))
        return Arrangement(name, "top", page.rect, words, wording.fit(words.width, words.height), centred=True)
    sides = ("top" if name == "sun" else "bottom", "right")
    forms = [replace(trial, name=name, appeal=appeal_of([trial.zone]) * 0.6) for trial in trials if trial.side in sides]
    best = max(forms, key=lambda form: form.score)
    return replace(best, centred=name == "waves" and best.side == "bottom")
