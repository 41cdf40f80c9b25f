"""Reading a figure as it is written: its digits, scale, currency and sign."""

import re
from collections.abc import Callable, Sequence

from omniio_langgraph.text.numbers import spelt_numbers

_SCALE_WORDS = {
    1e3: "k thousand tausend",
    1e4: "万",
    1e5: "lakh",
    1e6: "m mn mio million millions millionen millón millones milione milioni milhão milhões miljoen млн",
    1e7: "crore",
    1e8: "亿 億",
    1e9: "b bn mrd billion billions milliard milliards milliarde milliarden miliardi miljard млрд",
    1e12: "tn trillion",
}
SCALES = {word: scale for scale, words in _SCALE_WORDS.items() for word in words.split()}
_SIGNS = {
    "$": r"\$|usd|cad|aud|dollars?|dólar(?:es)?|bucks|pesos?|美元",
    "£": r"£|gbp|pounds?(?! of)|quid|pfund|英镑",
    "€": r"€|eur|euros?|евро|欧元",
    "¥": r"¥|￥|jpy|cny|rmb|yen|yuan|(?<![美欧])元|円|块",
    "₹": r"₹|inr|rs\.?|rupees?",
    "₩": r"₩|krw|원",
    "chf": r"chf|francs?|franken",
    "kr": r"kr|kron[oe]r",
}
_CURRENCIES = {
    sign: re.compile(rf"(?=[^a-z])(?:{words})|(?<![a-z])(?:{words})(?![a-z])") for sign, words in _SIGNS.items()
}

DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_SCALE = rf"(?:{'|'.join(sorted(SCALES, key=len, reverse=True))})(?![a-z])"
SCALED = re.compile(rf"({DIGITS.pattern})(?: ?({_SCALE}))?")
AMOUNT = rf"{DIGITS.pattern}(?: ?{_SCALE})?"
SHARE = re.compile(rf"(?i)(?:{DIGITS.pattern} ?[-–] ?)?{DIGITS.pattern} ?(?:%|(?:percent|per cent|prozent)\b)")
_BEFORE = r"(?:[$£€¥₹₩]|\b(?:usd|eur|gbp|chf|cad|aud|inr|rs\.?)) ?"
_AFTER = r" ?(?:[$£€¥](?!\d)|[元円]|(?:dollars?|euros?|bucks|quid|yen|yuan|rupees|cents|kr|usd|eur|gbp|chf)\b)"
PRICE = re.compile(
    rf"(?i){_BEFORE}{AMOUNT}(?:[-–](?:{_BEFORE})?{AMOUNT})?|(?<![\d.,])(?:{AMOUNT}[-–])?{AMOUNT}{_AFTER}"
)
_GROUPED = re.compile(r"(?<![\d.,:+-])(?<!\d )[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?!\d| \d)")
_NEGATIVE = re.compile(rf"(?:(?<![\w)%.,-])[-−–]|\bminus )[$£€]?({AMOUNT})")
_RANGE = re.compile(rf"({DIGITS.pattern}) ?(?:[-–]|to|and|or) ?[$£€]?{DIGITS.pattern} ?({_SCALE})")
_UNITS = re.compile(r"\b(thousand|million|billion|tausend|mio|mrd|lakh|crore)|[$£€(_] ?(k|m|mn|bn?)\b|\b(000)s\b")
_PAST = re.compile(r"\b(half|quarter) (past|to) (\w+)")
_IDIOMS = {
    r"\b(?:noon|midday|mittags?|midi|mediodía|mezzogiorno)\b|正午|中午": "12:00",
    r"\b(?:midnight|mitternacht|minuit|medianoche)\b": "0:00",
    r"\bhalf[ -](?:price|off)\b": "50%",
    r"\bfortnight\b": "14",
    r"\b(?:free|gratis|kostenlos|gratuit)\b": "0",
}


def readings(digits: str, scale: str = "") -> list[tuple[float, float]]:
    """Each value that it may stand for, and how far off that may be by rounding. 1,250 and 1.250 may be one number."""
    found = []
    for group, mark in (",.", ".,"):
        if re.fullmatch(rf"(?:\d+|\d{{1,3}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?", digits[:40]):
            whole, _, decimals = digits[:40].replace(group, "").partition(mark)
            zeros = min(len(whole) - len(whole.rstrip("0")), max(len(whole) - 2, 0))  # 4,200 may be 4,187 rounded
            found.append((float(f"{whole}.{decimals or 0}"), 0.5 * 10.0 ** (-len(decimals) or zeros)))
    found = found or [(float(part[:40]), 0) for part in re.split("[.,]", digits)]
    return [(value * SCALES.get(scale, 1), slack * SCALES.get(scale, 1)) for value, slack in found]


def values_in(spans: Sequence[str]) -> set[float]:
    return {value for span in spans for pair in set(SCALED.findall(span)) for value, _ in readings(*pair)}


def currencies_in(text: str) -> set[str]:
    return {sign for sign, pattern in _CURRENCIES.items() if pattern.search(text)}


def negatives_in(text: str) -> tuple[set[float], str]:
    """Their sizes, and the text without them."""
    return values_in(_NEGATIVE.findall(text)), _NEGATIVE.sub(" ", text)


def units_in(text: str) -> set[float]:
    """The scales that stand apart from any figure, as in a column headed "Revenue ($m)"."""
    return {SCALES.get("".join(found), 1e3) for found in _UNITS.findall(SCALED.sub(_unless_thousands, text))}


def ungrouped(text: str, known: Callable[[str], bool] = lambda _: True) -> str:
    """With "12 500" as 12500. Plain spaces may part two figures, so those need a currency or to be `known`."""

    def joined(found: re.Match[str]) -> str:
        digits, around = re.sub(r"\D", "", found[0]), text[max(found.start() - 2, 0) : found.end() + 8]
        return digits if " " not in found[0] or PRICE.search(around) or known(digits) else found[0]

    return _GROUPED.sub(joined, text)


def with_plain_figures(text: str) -> str:
    """The text, and then in digits what it says in other ways, such as "half past seven", "99p" and "12 500"."""
    text = ungrouped(text, lambda _: False)
    more = [re.sub(r"\D", "", group) for group in _GROUPED.findall(text)]
    more += (plain for idiom, plain in _IDIOMS.items() if re.search(idiom, text))
    more += (f"{digits} {scale}" for digits, scale in _RANGE.findall(text))
    for digits, coin in re.findall(r"(?<![\d.,])(\d\d?) ?(p\b|pence|¢|c\b|cents?\b)", text):
        more.append(f"{'£' if coin[0] == 'p' else ''}{int(digits) / 100:.2f}")
    for part, side, word in _PAST.findall(text):
        if hour := int(word[:2]) if word.isdecimal() else int(max(spelt_numbers(word), default=0)):
            more.append(f"{hour - 1 or 12}:45" if side == "to" else f"{hour}:{30 if part == 'half' else 15}")
    return "\n;\n".join([text, *more])


def _unless_thousands(found: re.Match[str]) -> str:
    return found[0] if found[0] == "000" else "#"
