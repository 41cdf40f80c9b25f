"""Finding the prices, dates, addresses and sales claims in a draft that its request and notes do not hold."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.content import Content, Copy
from omniio_langgraph.media.content.chart import Series
from omniio_langgraph.media.content.prose import as_markdown, fact_text, parts_in
from omniio_langgraph.providers.model.table_sums import table_sums
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.sentences import terms

_SELLING = ("copy", "post", "storyboard", "script")
_CONTACTS = ("link", "email", "phone")
_SPANS = {kind: PATTERNS[kind] for kind in ("email", "link", "price", "date", "time", "phone", "address")} | {
    "share": re.compile(r"\d+(?:[.,]\d+)? ?(?:%|percent\b|per cent\b)"),
    "claim": re.compile(
        r"(?i)\b(?:award-winning|best-?sell(?:ing|er)|free (?:shipping|delivery|returns|entry|admission|parking|trial)"
        r"|money-back|guaranteed?|warranty|hand-?(?:made|crafted)|limited (?:edition|time|stock|seats|places)|organic"
        r"|eco-friendly|sustainably|certified|clinically|patented|hypoallergenic|waterproof|(?:five|5)-star|top-rated)\b"
    ),
    "figure": re.compile(r"(?<![\w.#:])\d+(?:[.,]\d+)*"),
}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CALENDAR = re.compile(rf"(?i)\b({'|'.join(_MONTHS)}|mon|tue|wed|thu|fri|sat|sun|tonight|tomorrow)")
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"


class GroundingCheck:
    """All that the writer was told."""

    def __init__(self, spec: WriteSpec) -> None:
        self._spec = spec
        told = [spec.job.prompt, spec.headline or "", spec.audience or ""]
        for source in spec.sources:
            told += [source.text or as_markdown(source.notes), source.notes.source]
            told += [line for table in source.notes.tables for line in table_sums(table)]
        self._text = "\n".join(told).casefold()
        self._terms = set(terms(self._text))
        self._numbers = {value for digits in set(_NUMBER.findall(self._text)) for value in _readings(digits)}
        self._numbers |= {float(part) for part in re.findall(r"\d{1,15}", self._text)}
        self._numbers |= {n for n, word in enumerate(_SPELT.split()) if re.search(rf"\b{word}\b", self._text)}
        self._calendar = set(_CALENDAR.findall(self._text))
        for parts in set(re.findall(r"(\d\d?)[-/.](\d\d?)(?=[-/.]\d)|(\d\d?)月", self._text)):
            self._calendar |= {_MONTHS[int(part) - 1] for part in parts if part and 1 <= int(part) <= len(_MONTHS)}
        self._is_english = spec.job.prompt.isascii()

    def unsupported(self, written: Content | str) -> tuple[list[str], list[str]]:
        """What must have been made up, and what may instead have been worked out or be general knowledge."""
        spec, invented, doubted = self._spec, list[str](), list[str]()
        if spec.form in ("answer", "markdown") and not spec.sources:
            return [], []
        for kind, span in self._spans(written):
            if not self._holds(kind, span):
                is_offer = kind == "price" and spec.form in _SELLING
                is_contact = kind in _CONTACTS and spec.form not in ("answer", "markdown")
                is_certain = is_offer or is_contact or (spec.form == "copy" and kind not in ("figure", "claim"))
                is_certain |= spec.form == "copy" and kind == "claim" and self._is_english
                (invented if is_certain else doubted).append(span)
        return list(dict.fromkeys(invented)), list(dict.fromkeys(doubted))

    def _spans(self, written: Content | str) -> Iterator[tuple[str, str]]:
        text = written if isinstance(written, str) else as_markdown(written)
        text = re.sub(r"(?s)```.*?```", "", text)
        for kind, pattern in _SPANS.items():
            if (kind != "claim" or self._spec.form in _SELLING) and (kind != "figure" or isinstance(written, Copy)):
                yield from (
                    (kind, match[0]) for match in pattern.finditer(text) if kind != "phone" or "." not in match[0]
                )
                text = pattern.sub(" ", text)
        for series in parts_in(written, Series) if isinstance(written, Content) else ():
            yield from (("figure", fact_text(value)) for value in series.values if value)

    def _holds(self, kind: str, span: str) -> bool:
        if kind in ("link", "email"):
            return re.sub(r"^https?://|www\.|[/*_\]]+$|\]\(.*", "", span.casefold()) in self._text
        if kind == "claim":
            return set(terms(span)) <= self._terms or span.casefold() in self._text
        if kind == "phone":
            return re.sub(r"\D", "", span) in re.sub(r"[ ().-]", "", self._text)
        # Names of days and months are compared in English only.
        if kind == "date" and self._is_english and not set(_CALENDAR.findall(span.casefold())) <= self._calendar:
            return False
        known = (
            self._numbers | {0} | {n % 12 for n in range(24) if n in self._numbers} if kind == "time" else self._numbers
        )
        return all(_readings(digits) & known for digits in _NUMBER.findall(span))


def _readings(digits: str) -> set[float]:
    """1,250 and 1.250 may be one number, and so may 4,50 and 4.5."""
    found = set()
    for group, mark in (",.", ".,"):
        if re.fullmatch(rf"(?:\d+|\d{{1,3}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?", digits):
            found.add(float(digits.replace(group, "").replace(mark, ".")))
    return found or {float(part) for part in re.split("[.,]", digits)}
