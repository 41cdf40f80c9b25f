"""The layouts of a poster. Each is tried at many proportions, and scored by how well words and picture both fare."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from omniio_langgraph.media.cards.fitting import SIZES, Setting, Wording
from omniio_langgraph.media.cards.page import Page, Rect
from omniio_langgraph.media.cards.photos import Photo, mosaic

_SHARES = [share / 100 for share in range(26, 80, 2)]  # of the page, given to the picture
_RUNNER_UP = 0.75  # a layout that scores this far below the best is not worth another take
_FADE = 9.0  # the shortest run over which a photo can darken without showing an edge
_MOTIFS = {
    "elegant": ("keyline", "sun", "waves", "tiles"),
    "calm": ("waves", "sun", "keyline", "tiles"),
    "playful": ("tiles", "waves", "sun", "keyline"),
    "bold": ("tiles", "sun", "waves", "keyline"),
}


@dataclass(frozen=True)
class Arrangement:
    name: str
    side: str  # of the page, on which the picture lies
    zone: Rect  # the picture's part of the page
    words: Rect
    setting: Setting
    appeal: float = 0  # of the picture's treatment
    windows: list[Rect] = field(default_factory=list)
    footer: Rect | None = None  # where the details go, when the picture parts them from the headline
    behind: Rect | None = None  # a photo that runs on under the words
    shape: str = "square"
    centred: bool = False

    @property
    def score(self) -> float:
        return self.setting.merit + self.appeal


Layout = Callable[[Arrangement, Page, Sequence[Photo]], Arrangement | None]


def arrangements(page: Page, wording: Wording, photos: Sequence[Photo], mood: str) -> list[Arrangement]:
    """The best form of each layout that suits, best first. There are always at least two."""
    trials = list(_divisions(page, wording, _SHARES if photos else _SHARES[:12]))
    if not photos:
        return [_motif(name, trials, page, wording) for name in _MOTIFS.get(mood, ("sun", "tiles", "waves", "keyline"))]
    found = []
    for layout in (_stage, _fade, _split, _frame, _arch):
        if forms := [form for trial in trials if (form := layout(trial, page, photos))]:
            found.append(max(forms, key=lambda form: form.score))
    found.sort(key=lambda form: -form.score)
    return found[:2] + [form for form in found[2:] if form.score > found[0].score - _RUNNER_UP]


def _divisions(page: Page, wording: Wording, shares: Sequence[float]) -> Iterator[Arrangement]:
    whole, margin = page.rect, page.margin
    for share in shares:
        across, down = whole.width * share, whole.height * share
        cuts = {}
        if whole.ratio < 1.3:
            cuts["top"] = whole.inset(0, 0, 0, whole.height - down), whole.inset(0, down, 0, 0)
            cuts["bottom"] = whole.inset(0, whole.height - down, 0, 0), whole.inset(0, 0, 0, down)
        if whole.ratio > 1.1:
            cuts["right"] = whole.inset(whole.width - across, 0, 0, 0), whole.inset(0, 0, across, 0)
            cuts["left"] = whole.inset(0, 0, whole.width - across, 0), whole.inset(across, 0, 0, 0)
        for side, (zone, rest) in cuts.items():
            words = rest.inset(
                margin, margin * (0.85 if side == "top" else 1), margin, margin * (0.85 if side == "bottom" else 1)
            )
            yield Arrangement("", side, zone, words, wording.fit(words.width, words.height))


def _shown(windows: Sequence[Rect]) -> float:
    return 2.0 * (sum(window.width * window.height for window in windows) / 10_000) ** 0.7


def _filling(zone: Rect, page: Page, photos: Sequence[Photo]) -> tuple[list[Rect], float]:
    """Windows for the pictures, and their appeal: larger is better, and so is less cropping."""
    if len(photos) > 1:
        windows, strain = mosaic(photos, zone)
        return windows, _shown(windows) - (strain - 1)
    photo = photos[0]
    window = photo.window_in(zone, page)
    if photo.loose:
        return [window], _shown([photo.subject_in(photo.placed(window, page))]) * 1.15 + _shown([window]) * 0.3
    return [window], _shown([window]) - 0.3 * (max(window.ratio / photo.ratio, photo.ratio / window.ratio) - 1)


def _inner(trial: Arrangement, page: Page) -> Rect:
    """The picture's zone, with a margin on every side but the one that faces the words."""
    facing = {"right": 0, "bottom": 1, "left": 2, "top": 3}[trial.side]
    return trial.zone.inset(*(page.margin * (edge != facing) for edge in range(4)))


def _split(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """The picture runs off the page, beside a panel of deep colour."""
    windows, appeal = _filling(trial.zone, page, photos)
    short = len(photos) == 1 and windows[0].width * windows[0].height < trial.zone.width * trial.zone.height - 1e-6
    if trial.side not in ("top", "right") or short:
        return None
    return replace(trial, name="split", windows=windows, appeal=appeal + 0.05)


def _frame(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """A magazine page: headline, picture and details, inside the margins."""
    if trial.side not in ("bottom", "left"):
        return None
    zone, setting = _inner(trial, page), trial.setting
    if trial.side == "bottom":
        head = Rect(*trial.words[:3], setting.head + 0.5)
        below = (setting.foot + SIZES["gap"]) * bool(setting.foot)
        zone = page.rect.inset(page.margin, head.y + head.height + SIZES["gap"], page.margin, page.margin + below)
        footer = Rect(head.x, zone.y + zone.height + SIZES["gap"], head.width, setting.foot + 0.5)
        if zone.height < trial.zone.height - page.margin * 2:
            return None
        trial = replace(trial, words=head, footer=footer if setting.foot else None)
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
            windows, appeal, shape = [arch], _shown([arch]) + 0.1, "arch"
    return replace(trial, name="arch", windows=windows, appeal=appeal + 0.1, shape=shape, centred=trial.side == "top")


def _stage(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """A cut-out or studio shot stands on the page itself, with no frame."""
    if len(photos) > 1 or not photos[0].loose or trial.side not in ("bottom", "right"):
        return None
    windows, appeal = _filling(trial.zone, page, photos)
    return replace(
        trial, name="stage", windows=windows, appeal=appeal + 0.2, shape="bare", centred=trial.side == "bottom"
    )


def _fade(trial: Arrangement, page: Page, photos: Sequence[Photo]) -> Arrangement | None:
    """The photo fills the page, and darkens under words that keep clear of its subject."""
    photo, whole = photos[0], page.rect
    if len(photos) > 1 or photo.loose:
        return None
    gap = [4.0 * (trial.side == side) for side in ("right", "bottom", "left", "top")]
    clear, (across, down) = trial.zone.inset(*gap), photo.span
    cover = max(whole.width, whole.height * photo.ratio)
    width = min(cover * 1.1, clear.width / across * 0.94, clear.height * photo.ratio / down * 0.96, photo.widest(page))
    behind = photo.placed(clear, page)._replace(width=width, height=width / photo.ratio)
    middle = photo.subject_in(behind._replace(x=0, y=0)).centred(0, 0)
    needed = trial.zone.inset(*(-_FADE * bool(edge) for edge in gap))
    if behind.width < needed.width or behind.height < needed.height:
        return None
    x = min(needed.x, max(clear.centred(0, 0).x - middle.x, needed.x + needed.width - behind.width))
    y = min(needed.y, max(clear.centred(0, 0).y - middle.y, needed.y + needed.height - behind.height))
    subject = photo.subject_in(behind := behind._replace(x=x, y=y))
    if any(not clear[n] - 0.01 <= subject[n] <= clear[n] + clear[n + 2] - subject[n + 2] + 0.01 for n in (0, 1)):
        return None
    softness = max(0, width * page.unit / photo.image.width - 2) * 0.15
    return replace(
        trial, name="fade", behind=behind, appeal=_shown([trial.zone]) + 0.15 * min(width / cover, 1) - softness
    )


def _motif(name: str, trials: Sequence[Arrangement], page: Page, wording: Wording) -> Arrangement:
    """With no picture, bold shapes take its place, or the words stand alone inside a fine border."""
    if name == "keyline":
        words = page.rect.inset(*(page.margin * times for times in (1.7, 2.6, 1.7, 2.6)))
        return Arrangement(name, "top", page.rect, words, wording.fit(words.width, words.height), centred=True)
    sides = ("top" if name == "sun" else "bottom", "right")
    forms = [replace(trial, name=name, appeal=_shown([trial.zone]) * 0.6) for trial in trials if trial.side in sides]
    best = max(forms, key=lambda form: form.score)
    return replace(best, centred=name == "waves" and best.side == "bottom")
