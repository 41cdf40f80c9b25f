"""Dates, years and times of day, in English."""

import re

from omniio_langgraph.text.aloud.words import (
    DASH,
    END,
    ENGLISH,
    START,
    after,
    any_of,
    before,
    cardinal,
    counts_things,
    joined,
    listed,
    noun,
    ordinal,
    pair,
    year,
)

_MONTHS: list[str] = ENGLISH["months"].split()
_MONTH = rf"(?P<month>{any_of(_MONTHS)}\b|{any_of(['Sept', *(name[:3] for name in _MONTHS)])}\b(?:\.(?=,? \d))?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_DAYS = rf"(?P<day>{_DAY})(?:st|nd|rd|th)?(?:(?P<link>{DASH}| to | and )(?P<last>{_DAY})(?:st|nd|rd|th)?)?"
_YEAR = r"(?:1\d|20)\d\d"
_OF_YEAR = rf"(?:,? (?P<year>{_YEAR}){END})?"
_DAY_FIRST = re.compile(rf"{START}{_DAYS}(?: of)? {_MONTH}{_OF_YEAR}")
_MONTH_FIRST = re.compile(rf"\b{_MONTH} {_DAYS}{END}(?![%:]){_OF_YEAR}")
_HALF = r" ?(?P<half>[ap](?:m|\.m\.?)|[AP](?:M|\.M\.?))(?!\w)"
_CLOCK = r"(?:2[0-4]|[01]?\d)"
_TIME = rf"{_CLOCK}(?::[0-5]\d|(?:[.:][0-5]\d)? ?(?i:[ap]\.?m\b\.?))"


def numeric_dates(text: str) -> str:
    text = re.sub(rf"{START}({_YEAR})[-/](0\d|1[0-2])[-/]({_DAY})(?:(T)(?=\d)|{END})", _year_first, text)
    return re.sub(rf"{START}({_DAY})([/.-])({_DAY})\2({_YEAR}|(?<=/)\d\d){END}", _year_last, text)


def _year_first(match: re.Match[str]) -> str:
    return (
        f"{_MONTHS[int(match[2]) - 1]} {match[3]}, {match[1]}{' at ' * bool(match[4])}" if int(match[2]) else match[0]
    )


def _year_last(match: re.Match[str]) -> str:
    """3/4/2026 is March in one country and April in another, so it is said as it stands."""
    first, second, said = int(match[1]), int(match[3]), year(match[4]) if len(match[4]) > 2 else pair(match[4])
    if second <= 12 and (first > 12 or first == second):
        return f"{first} {_MONTHS[second - 1]}, {said}"
    if first <= 12 < second:
        return f"{_MONTHS[first - 1]} {second}, {said}"
    return f"{cardinal(first)}, {cardinal(second)}, {said}"


def dates(text: str) -> str:
    return _MONTH_FIRST.sub(_date, _DAY_FIRST.sub(_date, text))


def _date(match: re.Match[str]) -> str:
    month = next(name for name in _MONTHS if name.startswith(match["month"][:3]))
    is_day_first, has_suffix = match.re is _DAY_FIRST, re.search(r"\d(?:st|nd|rd|th)", match[0])
    if not (is_day_first or match["year"] or has_suffix) and before(match) == "in" and counts_things(match):
        return match[0]  # "In March 3 ships sank"
    days = ordinal(match["day"])
    if match["last"]:
        last = "the " * is_day_first + ordinal(match["last"])
        days = f"{days} and {last}" if "and" in match["link"] else joined(match, days, last)
    said = f"{'the ' * (before(match) != 'the')}{days} of {month}" if is_day_first else f"{month} {days}"
    return f"{said}, {year(match['year'])}" if match["year"] else said


def times(text: str) -> str:
    text = re.sub(rf"{START}({_TIME}|{_CLOCK}){DASH}(?={_TIME})", lambda m: joined(m, m[1], ""), text)
    text = re.sub(rf"{START}(\d\d?):([0-5]\d):([0-5]\d){END}", _hours_minutes_seconds, text)
    text = re.sub(rf"{START}(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))?{_HALF}", _time, text)
    return re.sub(rf"{START}(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?P<half>){END}", _time, text)


def _hours_minutes_seconds(match: re.Match[str]) -> str:
    if before(match) == "at":
        return f"{match[1]}:{match[2]}" + (f" and {int(match[3])} s" if int(match[3]) else "")
    parts = zip(map(int, match.groups()), ("hour", "minute", "second"), strict=True)
    return ", ".join(f"{cardinal(value)} {noun(unit, value == 1)}" for value, unit in parts if value) or "zero"


def _time(match: re.Match[str]) -> str:
    hour, minute, rest = int(match["hour"]), match["minute"] or "00", match.string[match.end() :][:12]
    if match["half"]:  # "A M" would be read with an article, and "am" as a verb
        return f"{cardinal(hour)} {f'{pair(minute)} ' * (minute != '00')}{match['half'][0].lower()}.m" + (
            "." if match["half"].endswith(".") or not rest.startswith(".") else ""
        )
    if {"ratio", "scale", "odds"} & {before(match), before(match, 2), *rest.split()[:1]}:
        return f"{cardinal(hour)} to {cardinal(int(minute))}"
    if minute != "00" or (hour > 12 and hour != 24):
        return f"{cardinal(hour)} {pair(minute)}"
    return "midnight" if hour in (0, 24) else cardinal(hour) + " o'clock" * ("clock" not in rest)


def decades(text: str) -> str:
    text = re.sub(rf"(?<=\d0s){DASH}(?=['’]?\d+0s)", " to ", text)
    return re.sub(r"(?<![\w.,])['’]?((?:1\d|20)\d0|[1-9]0|100)['’]?s\b", _decade, text)


def _decade(match: re.Match[str]) -> str:
    if match[1] in ("100", "1000") and before(match) != "the":
        return f"{cardinal(match[1]).removeprefix('one ')}s"
    if len(match[1]) == 2 and match[0][0].isdigit() and before(match) in ("for", "in", "after", "every", "within", "a"):
        return match[0]  # seconds
    return re.sub("y$", "ie", year(match[1])) + "s"


def years(text: str) -> str:
    text = re.sub(rf"\b(?:AD|A\.D\.) ?(\d{{1,4}}){END}", lambda m: f"A.D. {_of_an_era(m[1])}", text)
    text = re.sub(rf"{START}(\d{{1,4}}) ?(BCE|BC|CE|AD)\b", lambda m: f"{_of_an_era(m[1])} {'.'.join(m[2])}", text)
    return re.sub(rf"{START}(?<![-−]\b)({_YEAR})(?:(?:{DASH}|/)({_YEAR}|\d\d))?{END}|(?<=mid-)({_YEAR})\b", _year, text)


def _of_an_era(written: str) -> str:
    return year(written) if len(written) == 4 else cardinal(written)


def _year(match: re.Match[str]) -> str:
    if not _is_a_year(match):
        return match[0]
    first = year(match[1] or match[3])
    return joined(match, first, year(match[2]) if len(match[2]) > 2 else pair(match[2])) if match[2] else first


def _is_a_year(match: re.Match[str]) -> bool:
    """It is one, unless it counts something: "1985 crates", "about 1200"."""
    word, earlier = before(match), before(match, 2)
    opens_a_clause = not earlier.isalnum() or earlier in ("and", "but", "back", "that", "when", "then")
    if word in listed("sets_a_year") | listed("determiners") or word.title() in _MONTHS:
        return True
    if set(after(match)) & listed("yearly"):
        return True
    if word in listed("may_set_a_year"):
        return opens_a_clause or not counts_things(match, reach=1)
    is_a_count = word in listed("counts") or match.string.startswith(("+", " of ", " out of "), match.end())
    return not (is_a_count or counts_things(match))
