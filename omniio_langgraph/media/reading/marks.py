"""Raised, lowered, struck-out and hidden text in plain words. Flattened, 10 with a raised 5 would read as 105."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from omniio_langgraph.media.reading.symbols import SIGNS

Mark = Literal["", "raised", "lowered", "struck", "hidden", "equation"]
OMITTED = {"struck": "Struck out", "hidden": "Hidden"}  # from the text
LONGEST_SCRIPT = 24  # characters; a longer run is a phrase in small print

_SIGNS: dict[Mark, str] = {"raised": "\ufdd0", "lowered": "\ufdd1", "struck": "\ufdd2"}  # Unicode's noncharacters
_SIGNS |= {"hidden": "\ufdd4", "equation": "\ufdd5"}
_END = "\ufdd3"
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ème|o|a|º|ª")
_NOTE = re.compile(r"(?:\d{1,3}|[a-z]|[ivx]{2,4})\)?(?:[,–-] ?(?:\d{1,3}|[a-z]))*")
# What takes a power: a small bare number, a symbol, a unit, a function, a bracketed sum or a factor.
_BASE = re.compile(
    r"(?:(?<![\d.,$£€¥₹])(?<![$£€¥₹] )\d{1,2}|(?<![^\W\d])(?![A-Z]{2})(?:[^\W\d]{1,2}|sin|cos|tan|log|mol|sec)"
    r"|\([^()]*[-+−/][^()]*\)|[×*·÷] ?\d[\d.,]*)\Z"
)


class Run(NamedTuple):
    text: str
    mark: Mark = ""


def written(runs: Iterable[Run], omitted: list[Run]) -> str:
    """The text as it stands. What is struck out or hidden is left out, and added to `omitted`."""
    groups = [
        Run("".join(run.text for run in group), mark)
        for mark, group in groupby((run for run in runs if run.text), key=lambda run: run.mark)
    ]
    text, cut = "", False
    for at, (words, mark) in enumerate(groups):
        core = words.strip()
        if mark in OMITTED and core:
            omitted.append(Run(" ".join(core.split()), mark))
            text += " " if words != core and text[-1:].strip() else ""
        elif mark == "equation":  # 2 beside 1/2 must not become 21/2
            following = groups[at + 1].text if at + 1 < len(groups) else ""
            text += " " * (text[-1:] + words[0]).isdecimal() * bool(text) + words + " " * following[:1].isdecimal()
        elif mark and 0 < len(core) <= LONGEST_SCRIPT:
            after = words[len(words.rstrip()) :] + (groups[at + 1].text if at + 1 < len(groups) else "")
            text += words[: len(words) - len(words.lstrip())]
            text += (_raised if mark == "raised" else _lowered)(core, text[-40:], after) + words[len(words.rstrip()) :]
        else:
            text += words.lstrip(" ") if cut and text.endswith(" ") else words
        cut = mark in OMITTED
    return text.translate(SIGNS)


def marked(text: str, mark: Mark) -> str:
    """For a reader that passes strings along. `settled` takes the signs out again."""
    return f"{_SIGNS[mark]}{text}{_END}" if mark and text and _END not in text else text


def settled(text: str, omitted: list[Run]) -> str:
    """`written`, for text in which parts were `marked`."""
    if _END not in text:
        return text if text.isascii() else text.translate(SIGNS)
    marks, runs = {sign: mark for mark, sign in _SIGNS.items()}, list[Run]()
    for part in re.split(f"(?=[{''.join(marks)}])|{_END}", text):
        runs.append(Run(part[1:], marks[part[0]]) if part[:1] in marks else Run(part))
    return written(runs, omitted)


def mark_of_style(css: str) -> Mark:
    """As these CSS declarations set it."""
    if re.search(r"display\s*:\s*none", css):
        return "hidden"
    if re.search(r"text-decoration[\w-]*\s*:[^;]*line-through", css):
        return "struck"
    place = re.search(r"vertical-align\s*:\s*(super|sub)\b", css)
    shift = (
        re.search(r"(?<![\w-])top\s*:\s*(-?)0?\.[2-6]\d*em", css) if re.search(r"font-size\s*:\s*0?\.", css) else None
    )
    if place is None:
        return "" if shift is None else "raised" if shift[1] else "lowered"
    return "raised" if place[1] == "super" else "lowered"


def _raised(script: str, before: str, after: str) -> str:
    if before[-1:].isdigit() and _ENDING.fullmatch(script) and not re.search(r"[$£€¥₹.,]\d+\Z", before):
        day = re.search(r"(?<!\d)\d{1,2}\Z", before)
        if len(script) > 1 or (day and script != "a"):
            return script  # 21st
    if script in ("TM", "SM", "lle", "me") or not (any(map(str.isalnum, script)) or script in "+-−"):
        return script
    if script[0] in "[(" and script[-1] in "])" and not re.search(r"[-+−]", script):
        return f" [{script[1:-1]}]" if before[-1:].strip() else f"[{script[1:-1]}]"
    if re.search(r"[$£€¥₹] ?[\d,]*\d\Z", before) and re.fullmatch(r"\d9|00|[2-9][05]", script):
        return f".{script}"  # a shop's price, with its cents raised
    if after[:1] in ("/", "⁄") and script.isdigit():
        return f" {script}" if before[-1:].isdigit() else script  # a fraction set by hand
    if _NOTE.fullmatch(script) and not _BASE.search(before):
        return f"{' ' * bool(before[-1:].strip(' ('))}[{script.rstrip(')')}]{' ' * after[:1].isalnum()}"
    simple = re.fullmatch(r"[-+−]?(?:\d+(?:\.\d+)?|\w)?[-+−]?", script) and not after[:1].isalnum()
    return f"^{script}" if simple else f"^({script})"


def _lowered(script: str, before: str, after: str) -> str:
    if before[-1:] in ("/", "⁄") or not any(map(str.isalnum, script)):
        return script
    if script.isdecimal():
        return script.translate(_LOWERED)
    return f"_{script}" if script.isalnum() and not after[:1].isalnum() else f"_({script})"
