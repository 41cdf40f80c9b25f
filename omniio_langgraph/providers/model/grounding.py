"""Finding the figures, dates, addresses and sales claims in a draft that its request and notes do not hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from omniio_langgraph.media.content import Content
from omniio_langgraph.media.content.base import Question
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.prose import as_markdown, fact_text, parts_in
from omniio_langgraph.providers.model.amounts import AMOUNT, PRICE, SCALED, SCALES, SHARE, ungrouped, units_in
from omniio_langgraph.providers.model.dates import KnownDates
from omniio_langgraph.providers.model.doubts import told
from omniio_langgraph.providers.model.figures import KnownFigures
from omniio_langgraph.providers.model.remarks import Working
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.language import is_english
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.sentences import terms

GENERAL = "general knowledge"
SMALL = 12  # a whole number up to this counts or numbers things that are on the page
LONGEST_BASIS = 8  # words
_SELLING = ("copy", "post", "storyboard", "script")
_CONTACTS = ("link", "email", "phone")
_SPANS = {kind: PATTERNS[kind] for kind in ("email", "link", "price", "date", "time", "phone", "address")} | {
    "price": PRICE,
    "share": SHARE,
    "claim": re.compile(
        r"(?i)\b(?:award-winning|best-?sell(?:ing|er)|free (?:shipping|delivery|returns|entry|admission|parking|trial)"
        r"|money-back|guaranteed?|warranty|hand-?(?:made|crafted)|limited (?:edition|time|stock|seats|places)|organic"
        r"|eco-friendly|sustainably|certified|clinically|patented|hypoallergenic|waterproof|(?:five|5)-star|top-rated)\b"
    ),
    "figure": re.compile(rf"(?i)(?<![\w.#:]){AMOUNT}"),
}
_NO_CLAIM = re.compile(r"(?ms)```.*?```|^(?:#+ Scene \d+|\d+\.(?= ))|(?<=\| )=[^|]*")  # code, numbering, formulas
_CODE_OR_CITATION = re.compile(
    r"(?i)`[^`\n]+`|\[\^?\d+\]|\b(?:pages?|pp?\.|slides?|lines?|rows?|sections?|clauses?|seiten?)"
    r" ?\d+(?:(?:[-–]|, | and )\d+)*"
)
_SUM = r"[$£€(]*\d[\d.,]*\)*(?: ?[-+*/×÷−] ?[$£€(]*\d[\d.,]*\)*){1,40}"
_SHOWN_SUM = re.compile(rf"(?<![\d.,])({_SUM}) ?[=≈] ?\**([$£€]?{AMOUNT}%?)")


@dataclass
class Unsupported:
    invented: list[str] = field(default_factory=list)  # would do harm, and has no innocent reading
    unexplained: list[str] = field(default_factory=list)
    remembered: list[str] = field(default_factory=list)  # said by the writer to be general knowledge


class GroundingCheck:
    """All that the writer was told."""

    def __init__(self, spec: WriteSpec) -> None:
        self._spec, self._text, self._is_english = spec, told(spec), is_english(spec.job.prompt)
        self._terms, self._figures = set(terms(self._text)), KnownFigures(self._text)
        self._dates = KnownDates(self._text, self._figures, is_english=self._is_english)

    def unsupported(self, written: Content | str, workings: Sequence[Working] = ()) -> Unsupported:
        spec, found = self._spec, Unsupported()
        if spec.form == "answer" and not spec.sources:
            return found
        text = _NO_CLAIM.sub("", written if isinstance(written, str) else as_markdown(_without_quizzes(written)))
        text, in_units = (
            ungrouped(text, lambda digits: self._figures.holds(digits, "figure")),
            bool(units_in(text.casefold())),
        )
        workings = [*(Working(figure=figure, basis=sum_) for sum_, figure in _SHOWN_SUM.findall(text)), *workings]
        remembered = [one.figure for one in workings if GENERAL in one.basis.casefold()]
        worked = [one.figure for one in workings if self._figures.follows(ungrouped(one.figure), one.basis)]
        text = _SHOWN_SUM.sub(lambda shown: shown[2] if shown[2] in worked else shown[0], text)
        for span, kind in {span: kind for kind, span in self._spans(text, written)}.items():
            if any(self._holds(kind, span, basis, in_units) for basis in ["", *self._quoted_for(span, workings)]) or (
                kind not in _CONTACTS and _is_among(span, worked) and self._figures.has_currency(span)
            ):
                continue
            is_offer = (kind == "price" and spec.form in _SELLING) or (spec.form == "copy" and kind == "claim")
            is_contact = kind in _CONTACTS and spec.form != "answer" and (spec.form, kind) != ("markdown", "link")
            if is_contact or (is_offer and (kind != "claim" or self._is_english)):
                found.invented.append(span)
            elif _is_among(span, remembered) or ("all" in map(str.casefold, remembered) and not spec.sources):
                found.remembered.append(span)
            elif kind == "value" or (spec.form == "copy" and kind not in ("figure", "claim")):
                found.invented.append(span)
            else:
                found.unexplained.append(span)
        return found

    def _quoted_for(self, span: str, workings: Sequence[Working]) -> Iterator[str]:
        """The short quotations that are said to spell it, and have no digits that it lacks."""
        for one in workings:
            quoted = one.basis.casefold().strip(" \"'“”„«»")
            is_short = len(quoted.split()) <= LONGEST_BASIS and len(quoted) <= LONGEST_BASIS * 10
            if is_short and quoted in self._text and _is_among(span, [one.figure]):
                yield from [quoted] if _digits(quoted) <= _digits(one.figure) else ()

    def _spans(self, text: str, written: Content | str) -> Iterator[tuple[str, str]]:
        form = self._spec.form
        text = _CODE_OR_CITATION.sub(" ", text) if form in ("answer", "markdown") else text
        is_general = form == "markdown" and not self._spec.sources  # a recipe has quantities of its own
        for kind, pattern in _SPANS.items():
            if kind == "claim" and form not in _SELLING:
                continue
            if not is_general or kind in ("email", "phone", "price"):
                spans = (match[0] for match in pattern.finditer(text) if kind != "phone" or "." not in match[0])
                yield from ((kind, span) for span in spans if not self._only_counts(kind, span))
            text = pattern.sub(" ", text)
        for chart in parts_in(written, Chart) if isinstance(written, Content) else ():
            values = (value for series in chart.series for value in series.values if not chart.source)
            yield from (("value", fact_text(value)) for value in values if value)

    def _only_counts(self, kind: str, span: str) -> bool:
        return kind == "figure" and self._spec.form != "copy" and span.isdecimal() and float(span) <= SMALL

    def _holds(self, kind: str, span: str, basis: str, in_units: bool) -> bool:
        if kind in ("link", "email"):
            return re.sub(r"^https?://|www\.|[/*_\]]+$|\]\(.*", "", span.casefold()) in self._text
        if kind == "claim":
            is_translated = bool(basis) and not is_english(basis)
            return set(terms(span)) <= self._terms or span.casefold() in self._text or is_translated
        if kind == "phone":
            return re.sub(r"\D", "", span) in re.sub(r"[ ().-]", "", self._text)
        if kind == "value":
            is_small = -SMALL <= float(span) < 0  # its digits stand in most texts, as counts that say nothing of a sign
            return self._figures.holds(span, "figure", basis=basis) and (
                is_small or self._figures.has_sign(float(span))
            )
        if kind in ("price", "share", "figure"):
            is_offer = kind == "price" and self._spec.form in _SELLING and not _scales(span)
            return self._figures.holds(span, kind, exactly=is_offer, basis=basis, in_units=in_units)
        return self._dates.holds(kind, span.casefold(), basis)


def _is_among(span: str, figures: Sequence[str]) -> bool:
    if not (digits := _digits(span)):
        return any(span.casefold() in one.casefold() for one in figures)
    return any(digits <= _digits(one) and _scales(span) <= _scales(one) for one in figures)


def _digits(text: str) -> set[str]:
    return set(re.findall(r"\d+", ungrouped(text).replace(",", "")))


def _scales(text: str) -> set[float]:
    return {SCALES[scale] for _, scale in SCALED.findall(text.casefold()) if scale}


def _without_quizzes(content: Content) -> Content:
    """A quiz's wrong options are made up on purpose."""
    content = content.model_copy(deep=True)
    for question in parts_in(content, Question):
        question.options = []
    return content
