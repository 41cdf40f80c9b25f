"""Numbers in English words, and the words that stand round one."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from unicode_rbnf import FormatPurpose, RbnfEngine

from omniio_langgraph.text.sentences import STOP_WORDS

ENGLISH: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("english.yaml").read_text("utf-8"))
LONGEST = 15  # digits. Nobody says a longer number as one

START, END = r"(?<![\w.])(?<!\d,)", r"(?!\w|[.,]\d)"  # of a figure that is not part of a name or a longer figure
NUMBER = r"(?:\d{1,3}(?:,\d{2,3}){0,5},\d{3}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
DASH = r"(?:[-‑–—]| [-–] )"


def any_of(texts: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(texts, key=len, reverse=True)))})"


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(ENGLISH[name].split())


def cardinal(written: str | int) -> str:
    whole, point, part = str(written).replace(",", "").partition(".")
    if len(whole) > LONGEST or (len(whole) > 1 and int(whole[0]) == 0):
        said = digits(whole)
    else:
        said = _spelt(int(whole), FormatPurpose.CARDINAL) if whole else ""
    return f"{said} point {digits(part)}".strip() if point else said


def ordinal(value: str | int) -> str:
    return _spelt(int(str(value).replace(",", "")), FormatPurpose.ORDINAL)


def year(value: str | int) -> str:
    return _spelt(int(value), FormatPurpose.YEAR).replace("oh-", "oh ")


def digits(written: str) -> str:
    return " ".join(_spelt(int(digit), FormatPurpose.CARDINAL) for digit in written if digit.isdecimal())


def pair(written: str) -> str:
    """Two digits that follow others, as minutes do."""
    return cardinal(int(written)) if int(written) > 9 else f"oh {cardinal(int(written))}" if int(written) else "hundred"


def noun(entry: str, is_one: bool) -> str:
    one, _, many = entry.partition("/")
    return one if is_one else many or f"{one}s"


def before(match: re.Match[str], back: int = 1) -> str:
    """The word or mark that stands so far before, in lower case. Empty at the start."""
    found = re.findall(r"[\w'’]+|[^\w\s]", match.string[max(match.start() - 60, 0) : match.start()])
    return found[-back].lower() if len(found) >= back else ""


def after(match: re.Match[str]) -> list[str]:
    """The next two words, or as many as come before a mark."""
    found = re.match(r"(?: [^\W\d]+){0,2}", match.string[match.end() : match.end() + 60])
    return found[0].split() if found else []


def counts_things(match: re.Match[str], reach: int = 2) -> bool:
    """Whether a plural follows, perhaps behind one adjective."""
    for word in after(match)[:reach]:
        if not word.islower() or word in STOP_WORDS or word in listed("not_plurals"):
            break
        if word in listed("plurals") or re.search(r"[^sui]s$", word):
            return True
        if word.endswith("ed") and not before(match):
            break
    return False


def describes(match: re.Match[str]) -> bool:
    """As in "a 5 km run", where the unit stays singular."""
    following = after(match)
    return before(match) in ("a", "an") and bool(following) and following[0] not in STOP_WORDS


def joined(match: re.Match[str], first: str, last: str) -> str:
    """The two ends of a range."""
    return f"{first} {'and' if before(match) == 'between' else 'to'} {last}"


def _spelt(value: int, purpose: FormatPurpose) -> str:
    said = _engine().format_number(value, purpose).text
    return re.sub(r"(?<=hundred) (?!thousand|\w+illion)|(?:(?<=thousand)|(?<=illion)) (?=[\w-]+$)", " and ", said)


@cache
def _engine() -> RbnfEngine:
    return RbnfEngine.for_language("en")
