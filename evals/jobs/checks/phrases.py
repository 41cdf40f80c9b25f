"""Finding phrases and numbers, however they are written. OCR drops spaces and accents, so neither counts."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

Figure = float | list[float]  # exact, or a value and how far rounding may move it
_TOKEN = re.compile(r"\d+|[^\W\d_]+|%")
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "mn": 1e6, "million": 1e6, "mio": 1e6}
_START = r"(?<!\d)(?<!\d[.,])"  # of a number
_UNIT = rf"(?: ?({'|'.join(_SCALES)})\b)?"
_NOTATIONS = (  # with a decimal point, and with a decimal comma
    re.compile(rf"{_START}(\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.(\d+)|(?!,?\d)){_UNIT}"),
    re.compile(rf"{_START}(\d{{1,3}}(?:[. ]\d{{3}})+(?!\d)|\d+)(?:,(\d{{1,2}})(?!\d))?(?![.,]?\d){_UNIT}"),
)


@lru_cache(maxsize=512)
def folded(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(sign))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(folded(text))


def pattern(phrase: str) -> re.Pattern[str]:
    """For folded text. `a|b` accepts either. A word may go on, as a stem does, but a number may not."""
    forms = []
    for form in str(phrase).split("|"):
        parts = tokens(form)
        before = _START if parts[0].isdecimal() else ""
        after = r"(?!\d|[.,]\d*[1-9])" if parts[-1].isdecimal() else ""
        forms.append(before + r"[\W_]*".join(parts) + after)
    return re.compile("|".join(forms))


def holds(text: str, wanted: str | Figure) -> bool:
    if isinstance(wanted, str):
        return bool(pattern(wanted).search(folded(text)))
    value, slack = wanted if isinstance(wanted, list) else (wanted, 0.005)
    scales = (1, 1000) if slack >= 50 else (1,)  # a table may be headed "in thousands"
    return any(abs(number * scale - value) <= slack + 1e-9 for number in _numbers(text) for scale in scales)


def _numbers(text: str) -> Iterator[float]:
    for notation in _NOTATIONS:
        for whole, fraction, unit in notation.findall(folded(text)):
            yield (number := float(f"{re.sub('[., ]', '', whole)}.{fraction or 0}"))
            if unit:
                yield number * _SCALES[unit]
