"""Reading an element's animations from its CSS: what they change, and when."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import tinycss2

from omniio_langgraph.media.canvas.layout.engine import computed_length
from omniio_langgraph.media.canvas.layout.nodes import Animation, share_in
from omniio_langgraph.media.canvas.layout.sanitise import declarations_in
from omniio_langgraph.media.canvas.layout.values import terms_of

HOLDING, WAITING = ("forwards", "both"), ("backwards", "both")
_TIME = re.compile(r"([-+]?\d*\.?\d+)(m?s)\b")
_LATE = 10_000  # milliseconds added to a sum, since the engine gives no negative length
_KINDS = {
    "timing-function": re.compile(r"ease.*|linear.*|step.*|cubic-bezier.*"),
    "iteration-count": re.compile(r"infinite|\d*\.?\d+"),
    "direction": re.compile("normal|reverse|alternate|alternate-reverse"),
    "fill-mode": re.compile("forwards|backwards|both"),
    "unused": re.compile("none|running|paused"),
}
_CURVES = {
    "ease": (0.25, 0.1, 0.25, 1),
    "ease-in": (0.42, 0, 1, 1),
    "ease-out": (0, 0, 0.58, 1),
    "ease-in-out": (0.42, 0, 0.58, 1),
}


def animations_in(css: Mapping[str, str], rules: Mapping[str, Any], filled: Callable[[str], str]) -> list[Animation]:
    """`rules` are the @keyframes by name, and `filled` sets the variables in a value."""
    stated: dict[str, list[str]] = {}
    for name, value in css.items():
        if name == "animation":
            each = [_parted(one) for one in terms_of(value, ",")]
            stated = {part: [one.get(part, "") for one in each] for part in ("name", "duration", "delay", *_KINDS)}
        elif name.startswith("animation-"):
            stated[name.removeprefix("animation-")] = terms_of(value, ",")
    found = []
    for number, name in enumerate(stated.get("name", ())):
        own = {part: values[number % len(values)] for part, values in stated.items() if values}
        count = max(share_in(own.get("iteration-count", "").replace("infinite", "inf")), 0)
        seconds, delay = (_seconds(own.get(part, "")) for part in ("duration", "delay"))
        frames = sorted(_frames(rules[name], filled), key=lambda frame: frame[0]) if name in rules else []
        easing, direction = own.get("timing-function") or "ease", own.get("direction", "")
        # What is hidden until its animation shows it at once is being timed, so there the author's fill mode stands.
        is_timed = css.get("opacity") == "0" and any(at == 0 and one.get("opacity", "0") != "0" for at, one in frames)
        fill = (own.get("fill-mode") or "none") if is_timed else "both"
        found.append(Animation(frames, max(seconds, 0), delay, count if seconds > 0 else 1, easing, direction, fill))
    return found


def ending_of(animations: Sequence[Animation]) -> dict[str, str]:
    """The last keyframe of each that comes to an end."""
    ended = [
        (one, round(progress_of(one, one.end))) for one in animations if math.isfinite(one.end) and one.fill in HOLDING
    ]
    frames = [frame for one, last in ended for at, frame in one.frames if at == last]
    return {name: value for frame in frames for name, value in frame.items()}


def fills_of(animations: Sequence[Animation]) -> list[str]:
    """Each one's fill mode. None holds its first keyframe through its delay where that would undo an earlier one."""
    names = [{name for _, frame in one.frames for name in frame} for one in animations]
    undoes = [any(own & earlier for earlier in names[:number]) for number, own in enumerate(names)]
    return [
        "forwards" if one.fill == "both" and would else one.fill for one, would in zip(animations, undoes, strict=True)
    ]


def progress_of(animation: Animation, time: float) -> float:
    """The share of the way through its keyframes, before easing."""
    is_over = time >= animation.end or not animation.seconds
    rounds = animation.count * (time >= animation.delay) if is_over else (time - animation.delay) / animation.seconds
    done = max(math.ceil(rounds) - 1 if is_over else math.floor(rounds), 0)
    is_backwards = ("reverse" in animation.direction) != ("alternate" in animation.direction and done % 2 == 1)
    return abs(is_backwards - max(rounds - done, 0))


def eased(share: float, easing: str) -> float:
    numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", easing)]
    if easing.startswith("step"):
        steps = max(numbers[0], 1) if numbers else 1
        return min((math.floor(share * steps) + ("start" in easing)) / steps, 1)
    curve = numbers if easing.startswith("cubic-bezier") and len(numbers) == 4 else _CURVES.get(easing)
    if not curve or not 0 < share < 1:
        return share

    def along(at: float, first: float, second: float) -> float:
        return 3 * (1 - at) * at * ((1 - at) * first + at * second) + at**3

    low, high = 0.0, 1.0
    for _ in range(14):
        middle = (low + high) / 2
        low, high = (middle, high) if along(middle, curve[0], curve[2]) < share else (low, middle)
    return along(low, curve[1], curve[3])


def _parted(shorthand: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for term in terms_of(shorthand):
        is_time = _TIME.fullmatch(term) or term.startswith(("calc(", "min(", "max("))
        kind = next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(term)), "name")
        parts[("delay" if "duration" in parts else "duration") if is_time else kind] = term
    return parts


def _seconds(value: str) -> float:
    def milliseconds(time: re.Match[str]) -> float:
        return float(time[1]) * (1 if time[2] == "ms" else 1000)

    if "(" not in value:
        return milliseconds(time) / 1000 if (time := _TIME.fullmatch(value)) else 0
    length = _TIME.sub(lambda time: f"{milliseconds(time)}px", value.replace('"', ""))
    return round(computed_length(f"{_LATE}px + {length}", 16, 0, (4, 4)) - _LATE) / 1000


def _frames(rule: Any, filled: Callable[[str], str]) -> Iterator[tuple[float, dict[str, str]]]:
    for frame in tinycss2.parse_rule_list(rule.content, True, True):
        values = {name: filled(value) for name, value, _ in declarations_in(frame.content)}
        for term in terms_of(tinycss2.serialize(frame.prelude), ","):
            yield {"from": 0.0, "to": 1.0}.get(term.lower(), share_in(term)), values
