"""Quotations, prices, dates and the like, each swapped for one character so that no rule can split or alter it."""

import re
from collections.abc import Container, Iterable

from omniio_langgraph.text.quotations import QUOTATION

_FIRST, _PER_KIND = 0xF0000, 0x1000  # a private-use plane, in which no font of ours has a glyph
KINDS = ("file", "quote", "link", "email", "price", "date", "time", "phone", "address", "place")


def _range(first: str, last: str | None = None) -> str:
    start, end = KINDS.index(first) * _PER_KIND, (KINDS.index(last or first) + 1) * _PER_KIND - 1
    return f"[{chr(_FIRST + start)}-{chr(_FIRST + end)}]"


FILE, QUOTE, LINK, EMAIL, PRICE, DATE, TIME, PHONE, ADDRESS, PLACE = map(_range, KINDS)
PARTICULAR = _range("link", "place")
MASKED = _range("file", "place")

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b"
)
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?-i:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat))\b(?!['’])"
_TO = r"\s?(?:[-–—]|to|until|till|through|and|&)\s?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,? (?:1\d|20)\d\d\b)?"
_ONE_DATE = (
    rf"(?:(?:{_WEEKDAY}|(?:sat|sun)\b)\.?,? (?:the )?)?(?:{_DAY}(?:{_TO}{_DAY})? (?:of )?{_MONTH}{_YEAR}"
    rf"|{_MONTH}\.? (?:the )?{_DAY}(?!:\d|%| ?[ap]m)(?:{_TO}{_DAY}(?!:\d| ?[ap]m| {_MONTH}))?{_YEAR}"
    r"|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:\d{4}|\d\d)\b)"
    rf"|{_MONTH} (?:1\d|20)\d\d\b|(?:(?:this|next"
    rf"|every) )?(?<!black )(?<!cyber )(?<!good ){_WEEKDAY}(?: the {_DAY}| (?:morning|afternoon|evening)\b)?"
    r"|(?:this|next) weekend\b|tonight\b|tomorrow\b"
)
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]m\b|[ap]\.m\b(?:\.(?! (?-i:[A-Z])|$))?|o['’]clock)|noon\b|midday\b)"
_HOURS = r"(?!9:16|16:10|10:16|9:21)[0-2]?\d:[0-5]\d\b"  # those four are aspect ratios
_AMOUNT = r"\d+(?:[,.]\d+)*"
_MONEY = (
    rf"(?:(?:[A-Z]{{1,2}})?[$£€¥₹₩]|\b(?:USD|EUR|GBP|CHF|CAD|AUD|INR|Rs\.?) ?) ?{_AMOUNT}(?:[km]\b| [mb]illion)?"
    rf"|\b{_AMOUNT} ?(?:[$£€¥元円]|(?:dollars?|euros?|bucks|quid|yen|yuan|rupees|cents|kr|USD|EUR|GBP|CHF)\b)"
)
_NAME = r"(?:St\.? )?[A-ZÀ-Þ][\w'’&-]*"
NAME = rf"{_NAME}(?: (?:(?:of the|of|the|de|la|&) )?(?:No\. ?\d+|{_NAME}))*"
_VENUES = (
    r"hall|park|library|cent(?:re|er)|church|school|gym|caf[eé]|pub|square|beach|studio|gallery|museum|theat(?:re|er)"
    r"|office|club|gardens?|green|field|house|market|shop|store|pier|harbou?r|rooftop|campus|hotel|stadium|room"
)
_AFTER_TIME = rf"(?:(?<={DATE} )|(?<={TIME} )|(?<={DATE}, )|(?<={TIME}, ))"
PATTERNS = {
    "email": re.compile(r"\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"),
    "link": re.compile(
        r"(?:https?://|\bwww\.)[^\s<>]*[^\s<>.,;:!?)]"
        r"|\b[a-z0-9][\w-]{0,62}(?:\.[\w-]+)*\.(?:com|org|net|io|co|uk|app|dev|shop|de|fr|edu|gov|example)\b(?:/\S*[\w/])?"
    ),
    "price": re.compile(
        rf"(?:{_MONEY})(?: ?[-–] ?(?:{_MONEY}|{_AMOUNT}\b))?"
        r"(?: each\b| ?/ ?[a-z]+\b| per [a-z]+| an? (?:month|year|week|day|night|hour|head|person|class"
        r"|bag|jar|pair)\b)?"
    ),
    "date": re.compile(rf"\b(?:{_ONE_DATE})(?:{_TO}(?:{_ONE_DATE}))?|(?:\d{{4}}年)?\d\d?月\d\d?日", re.IGNORECASE),
    "time": re.compile(
        rf"\b(?:(?:{_CLOCK}|{_HOURS}|\d\d?(?:[:.]\d\d)?){_TO}(?:{_CLOCK}|{_HOURS}|midnight|late\b)"
        rf"|{_CLOCK}(?:{_TO}\d\d?\b(?! ?\w))?|{_HOURS})(?: (?-i:[ECMP][SD]?T|GMT|BST|CES?T|UTC)\b)?",
        re.IGNORECASE,
    ),
    "phone": re.compile(
        r"(?<![\w.])(?!\d{4} ?- ?\d{4}\b)(?=(?:[ ()+.-]{0,2}\d){7})\+?\(?\d{1,5}\)?(?:[ .-]\(?\d{2,7}\)?){1,4}\b"
    ),
    "address": re.compile(
        r"\b\d{1,5}[a-z]? (?:(?:[A-Z][\w'’.-]*|\d+(?:st|nd|rd|th)) ){1,3}"
        r"(?:(?i:street|road|avenue|lane|drive|boulevard|way|place|square|court|terrace|close|row|quay)|St|Rd|Ave|Blvd|Ln)\b"
        rf"(?:, {NAME}(?=[,.]|$| [A-Z]{{1,2}}\d| \d{{5}})){{0,2}}(?: [A-Z]{{1,2}}\d\w? \d[A-Z]{{2}}| \d{{5}})?"
        r"|\b\d{1,5} (?:[a-z]+ ){1,2}(?:street|st|road|rd|avenue|ave|lane)\b"
    ),
    "place": re.compile(
        rf"(?:(?<=\bat )|(?<=\bAt )|(?<=@ ))(?:the )?{NAME}(?: (?:\d+\b|{_VENUES})\b)?(?: (?:in|on) {NAME})?"
        rf"|(?:(?<=\bat )|(?<=\bin ))(?:(?:the|our) )(?:[a-z'’]+ ){{0,2}}(?:{_VENUES})\b(?: (?:in|on) {NAME})?"
        rf"|(?<=\bat )(?:[a-z'’]+ ){{1,2}}(?:{_VENUES})\b"
        rf"|(?<=\b[io]n )(?:the )?(?:{NAME} (?i:{_VENUES}|street|road|avenue|lane)\b|Zoom\b|Room \w+)"
        rf"|(?:(?<={DATE} in )|(?<={TIME} in )){NAME}|(?<=\bin ){NAME}(?=,? (?:on |from |at )?(?:{DATE}|{TIME}))"
        rf"|{_AFTER_TIME}(?:the )?(?:{NAME} )(?i:{_VENUES})\b|(?<=, ){NAME} (?i:{_VENUES})(?=[,.]|$)"
    ),
}


class Masks:
    """One text with its quotations, addresses and the given file names masked, and the way back."""

    def __init__(self, text: str, file_names: Iterable[str] = ()) -> None:
        self._spans: dict[str, str] = {}
        self._counts = dict.fromkeys(KINDS, 0)
        self._as_typed: dict[str, str] = {}
        names = {name.casefold() for name in file_names if "." in name}
        text = QUOTATION.sub(lambda match: self._mask_quotation(match, names), re.sub(MASKED, "", text))
        for name in sorted((name for name in names if name in text.casefold()), key=len, reverse=True):
            text = self._masked(text, "file", re.compile(rf"(?i)(?<![\w./]){re.escape(name)}(?!\w)"))
        self.text = self.with_particulars(text, ("email", "link"))

    def with_particulars(self, text: str, kinds: Iterable[str] = PATTERNS) -> str:
        """A part of `text` with its prices, dates, times and places masked too."""
        for kind in kinds:
            text = self._masked(text, kind, PATTERNS[kind])
        return text

    def restore(self, text: str, *, marks: bool = False) -> str:
        """The text as it was. Quotations lose their marks, unless `marks` is set."""
        return re.sub(MASKED, lambda match: (marks and self._as_typed.get(match[0])) or self._spans[match[0]], text)

    def _masked(self, text: str, kind: str, pattern: re.Pattern[str]) -> str:
        return pattern.sub(lambda match: self._mask(kind, match[0]), text)

    def _mask(self, kind: str, span: str) -> str:
        if self._counts[kind] == _PER_KIND:
            return span
        token = chr(_FIRST + KINDS.index(kind) * _PER_KIND + self._counts[kind])
        self._counts[kind] += 1
        self._spans[token] = span
        return token

    def _mask_quotation(self, match: re.Match[str], file_names: Container[str]) -> str:
        wording, stop = match[match.lastindex or 0].strip(), ""
        # American punctuation puts the sentence's own comma or stop inside the marks of a name.
        if wording.endswith(","):
            wording, stop = wording[:-1], ","
        elif wording.endswith((".", "!", "?")) and re.match(r"\s+[A-Z]", match.string[match.end() : match.end() + 9]):
            stop = "."
        token = self._mask("file" if wording.casefold() in file_names else "quote", wording)
        self._as_typed[token] = match[0]
        return token + stop


def kind_of(token: str) -> str:
    return KINDS[(ord(token) - _FIRST) // _PER_KIND]
