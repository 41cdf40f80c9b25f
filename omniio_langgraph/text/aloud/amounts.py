"""Money, measures, fractions, ranges and plain numbers, in English."""

import re
import unicodedata

from omniio_langgraph.text.aloud.words import (
    DASH,
    END,
    ENGLISH,
    NUMBER,
    START,
    after,
    any_of,
    before,
    cardinal,
    counts_things,
    describes,
    joined,
    noun,
    ordinal,
)

_UNITS, _SCALES = ENGLISH["units"], ENGLISH["scales"]
_CURRENCY, _UNIT = any_of(ENGLISH["currencies"]), any_of(_UNITS)
_SCALE = rf"(?i:[ -](?:thousand|million|billion|trillion|lakh|crore|bn|mn)|{any_of(_SCALES)})\b"
_MINUS = r"(?P<minus>(?<![^\s(])[-−])?"
_PER = r"(?:/(?P<per>[A-Za-z]+)(?P<squared>²)?)?"
_PRICE = rf"(?:{NUMBER}|\d+,\d\d)"
_SIGN_FIRST = re.compile(
    rf"{_MINUS}(?<![A-Za-z])(?P<sign>{_CURRENCY}) ?(?P<low>{_PRICE})(?P<low_scale>{_SCALE})?"
    rf"(?:(?:{DASH}(?:(?P=sign))?| to (?P=sign))(?P<high>{_PRICE})(?P<scale>{_SCALE})?)?{END}{_PER}"
)
_SIGN_LAST = re.compile(
    rf"{_MINUS}{START}(?P<low>{_PRICE})(?P<low_scale>{_SCALE})?(?:{DASH}(?P<high>{_PRICE})(?P<scale>{_SCALE})?)?"
    rf" ?(?P<sign>{_CURRENCY})(?!\w){_PER}"
)
_MEASURE = re.compile(
    rf"{_MINUS}{START}(?P<low>{NUMBER})(?:(?P<first_unit> ?{_UNIT})?{DASH}(?P<high>{NUMBER}))?(?P<scale> \w+illion)?"
    rf"(?P<gap>[ \u00a0\u202f-]?)(?P<square>sq\.? ?)?(?P<unit>{_UNIT})(?P<power>[²³]|(?<=m)[23])?(?![\w'’&]){_PER}"
)
_FRACTION = re.compile(rf"{START}(?<!/)(?:(\d{{1,3}}) )?(\d{{1,3}})[/⁄](\d{{1,3}}){END}(?!/)( ?{_UNIT}\b)?")
_PARTS = {2: "half/halves", 4: "quarter"}
_SIGNS = {"+": "plus", "=": "equals", "÷": "divided by", "−": "minus", "×": "times"}


def money(text: str) -> str:
    text = _SIGN_LAST.sub(_money, _SIGN_FIRST.sub(_money, text))
    return re.sub(rf"{START}([1-9]\d?)p\b", lambda m: f"{cardinal(m[1])} {noun('penny/pence', m[1] == '1')}", text)


def _money(match: re.Match[str]) -> str:
    unit, hundredth = ENGLISH["currencies"][match["sign"]]
    low, high = (re.sub(r",(?=\d\d$)", ".", match[end] or "") for end in ("low", "high"))
    whole, _, part = low.partition(".")
    if high:
        said = joined(match, _scaled(low, match["low_scale"]), _scaled(high, match["scale"]))
        said += f" {noun(unit, describes(match))}"
    elif match["low_scale"] or len(part) > 2:
        said = f"{_scaled(low, match['low_scale'])} {noun(unit, describes(match))}"
    else:
        cents = int(part.ljust(2, "0"))
        large = f"{cardinal(whole)} {noun(unit, whole == '1' or describes(match))}" if whole.strip("0") else ""
        small = f"{cardinal(cents)} {noun(hundredth, cents == 1 or describes(match))}" if cents else ""
        said = " and ".join(filter(None, [large, small])) or f"zero {noun(unit, False)}"
    return _with_sign_and_rate(match, said)


def _scaled(number: str, scale: str | None) -> str:
    word = (scale or "").strip(" -").lower()
    return f"{cardinal(number)} {_SCALES.get(word, word)}".strip()


def _with_sign_and_rate(match: re.Match[str], said: str) -> str:
    if per := match["per"]:
        each = noun(_UNITS.get(per) or ENGLISH["per"].get(per, per), True)
        said += f" per {each}{' squared' * bool(match['squared'])}"
    return f"minus {said}" if match["minus"] else said


def measures(text: str) -> str:
    text = re.sub(rf"{START}(\d)['’′] ?(\d\d?)[\"”″]", r"\1 foot \2", text)
    text = re.sub(rf"{START}({NUMBER})(?:in\b|″)", lambda m: f"{m[1]} {noun('inch/inches', describes(m))}", text)
    text = re.sub(rf"{START}({NUMBER}(?: ?{_UNIT})?)(?:[x×]| x )(?=\d)", r"\1 by ", text)
    text = re.sub(r"(?<= by )(\d+)[x×](?=\d)", r"\1 by ", text)
    is_algebra = re.search(r"=|\b(?:equals|plus|minus|equation)\b", text)
    text = re.sub(rf"{START}({NUMBER})x(?!\w)", r"\1 x", text) if is_algebra else text
    text = re.sub(rf"{START}({NUMBER})[x×](?!\w)", r"\1 times", text)
    text = re.sub(rf"{START}(\d+) ?h ?(\d\d?) ?m\b", r"\1 h \2 min", text)
    return _MEASURE.sub(_measure, text)


def _measure(match: re.Match[str]) -> str:
    low, high, unit = match["low"], match["high"], _UNITS[match["unit"]]
    if match["unit"] == "m" and not match["gap"] and not match["power"] and counts_things(match):
        unit = "million/million"
    is_one = (low == "1" and not high and not match["scale"]) or match["gap"] == "-" or describes(match)
    first_unit = _UNITS.get((match["first_unit"] or "").strip(), unit)
    said = cardinal(low) + ("" if first_unit == unit else f" {noun(first_unit, low == '1')}")
    said = joined(match, said, cardinal(high)) if high else said
    shape = "cubic " if match["power"] in ("³", "3") else "square " if match["power"] or match["square"] else ""
    return _with_sign_and_rate(match, f"{said}{match['scale'] or ''} {shape}{noun(unit, is_one)}")


def fractions(text: str) -> str:
    text = re.sub(r"(?:(?<=\d) ?())?([¼-¾⅐-⅞])", lambda m: " " * (m[1] is not None) + _unfolded(m[2]), text)
    return _FRACTION.sub(_fraction, text)


def _unfolded(sign: str) -> str:
    return unicodedata.normalize("NFKC", sign)


def _fraction(match: re.Match[str]) -> str:
    whole, top, bottom, unit = match[1], int(match[2]), int(match[3]), _UNITS.get((match[4] or "").strip())
    if top >= bottom or (bottom not in (2, 3, 4, 6, 8, 16, 32) and not (bottom == 5 and after(match)[:1] == ["of"])):
        is_score = top <= bottom and bottom in (5, 10, 20, 100)
        said = f"{cardinal(top)} {'out of ' * is_score}{cardinal(bottom)}"
        return " ".join(filter(None, [whole, said, unit and noun(unit, False)]))
    part = noun(_PARTS.get(bottom) or ordinal(bottom), top == 1)
    if whole:
        one = "an" if part.startswith("e") else "a"
        said = f"{cardinal(whole)} and {one if top == 1 else cardinal(top)} {part}"
        return f"{said} {noun(unit, False)}" if unit else said
    said = f"{cardinal(top)} {part}"
    return f"{said} of {'an' if unit.startswith(('o', 'hour')) else 'a'} {noun(unit, True)}" if unit else said


def numbers(text: str) -> str:
    """Whatever has no narrower reading. Figures inside a name, as in MP3, are left to the voice."""
    text = re.sub(r"(?<=\d) ?([+=÷×−]) ?(?=\d)", lambda m: f" {_SIGNS[m[1]]} ", text)
    text = re.sub(r"(?<=\d)\+", " plus", text)
    text = re.sub(rf"(?<=\d(?:st|nd|rd|th)){DASH}(?=\d)", " to ", text)
    text = re.sub(rf"{START}(\d{{1,9}}|\d{{1,3}},\d{{3}})(?:st|nd|rd|th)\b", lambda m: ordinal(m[1]), text)
    text = re.sub(rf"{START}(?<!\w-)({NUMBER}){DASH}({NUMBER})(?!-\d)(?={END}|{_SCALE})", _range, text)
    text = re.sub(rf"{START}({NUMBER})(M|bn|mn|tn)\b", lambda m: _scaled(m[1], m[2]), text)
    text = re.sub(rf"{START}(\d+):(\d+){END}", r"\1 to \2", text)
    text = re.sub(r"(?<![^\s(])[-−](?=\.?\d)", "minus ", text)
    return re.sub(rf"{START}{NUMBER}{END}", lambda m: cardinal(m[0]), text)


def _range(match: re.Match[str]) -> str:
    """One that falls is a score."""
    low, high = (float(end.replace(",", "")) for end in match.groups())
    is_range = low < high or before(match) in ("from", "between")
    return joined(match, match[1], match[2]) if is_range else f"{match[1]} {match[2]}"
