"""Finding the figures, dates, addresses and sales claims in a draft that its request and notes do not hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from omniio_langgraph.media.content import Content
from omniio_langgraph.media.content.base import Question
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.prose import as_markdown, fact_text, parts_in
from omniio_langgraph.providers.model.figures import DIGITS, SHARE, KnownFigures
from omniio_langgraph.providers.model.long_tables import shown_notes
from omniio_langgraph.providers.model.remarks import Working
from omniio_langgraph.providers.model.table_sums import table_sums
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.sentences import terms

GENERAL = "general knowledge"
SMALL = 12  # a whole number up to this counts or numbers things that are on the page
_SELLING = ("copy", "post", "storyboard", "script")
_CONTACTS = ("link", "email", "phone")
_SPANS = {kind: PATTERNS[kind] for kind in ("email", "link", "price", "date", "time", "phone", "address")} | {
    "share": SHARE,
    "claim": re.compile(
        r"(?i)\b(?:award-winning|best-?sell(?:ing|er)|free (?:shipping|delivery|returns|entry|admission|parking|trial)"
        r"|money-back|guaranteed?|warranty|hand-?(?:made|crafted)|limited (?:edition|time|stock|seats|places)|organic"
        r"|eco-friendly|sustainably|certified|clinically|patented|hypoallergenic|waterproof|(?:five|5)-star|top-rated)\b"
    ),
    "figure": re.compile(rf"(?i)(?<![\w.#:]){DIGITS.pattern}(?:[km]\b| [mb]illion\b)?"),
}
_NO_CLAIM = re.compile(r"(?ms)```.*?```|^(?:#+ Scene \d+|\d+\.(?= ))|(?<=\| )=[^|]*")  # code, numbering, formulas
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CALENDAR = re.compile(rf"(?i)\b({'|'.join(_MONTHS)}|mon|tue|wed|thu|fri|sat|sun|tonight|tomorrow)")


@dataclass
class Unsupported:
    invented: list[str] = field(default_factory=list)  # would do harm, and has no innocent reading
    unexplained: list[str] = field(default_factory=list)
    remembered: list[str] = field(default_factory=list)  # said by the writer to be general knowledge


class GroundingCheck:
    """All that the writer was told."""

    def __init__(self, spec: WriteSpec) -> None:
        self._spec, brief = spec, spec.job.brief
        # A draft that a review sent back may be the very text that invented something.
        told = [spec.job.prompt, *(text for _, text in brief.conversation), brief.change]
        told += [spec.headline or "", spec.audience or "", brief.draft if brief.change else ""]
        for source in spec.sources:
            told += [source.text or as_markdown(shown_notes(source.notes, spec.job.prompt)), source.notes.source]
            told += [line for table in source.notes.tables for line in table_sums(table)]
        self._text = "\n".join(told).casefold()
        self._terms, self._figures = set(terms(self._text)), KnownFigures(self._text)
        self._calendar = set(_CALENDAR.findall(self._text))
        for parts in set(re.findall(r"(\d\d?)[-/.](\d\d?)(?=[-/.]\d)|(\d\d?)月", self._text)):
            self._calendar |= {_MONTHS[int(part) - 1] for part in parts if part and 1 <= int(part) <= len(_MONTHS)}
        self._is_english = spec.job.prompt.isascii()

    def unsupported(self, written: Content | str, workings: Sequence[Working] = ()) -> Unsupported:
        spec, found = self._spec, Unsupported()
        if spec.form in ("answer", "markdown") and not spec.sources:
            return found
        remembered = [one.figure.casefold() for one in workings if GENERAL in one.basis.casefold()]
        explained = [one.figure.casefold() for one in workings if self._explains(one)]
        for span, kind in {span: kind for kind, span in self._spans(written)}.items():
            if self._holds(kind, span) or (kind not in _CONTACTS and _is_among(span, explained)):
                continue
            is_offer = (kind == "price" and spec.form in _SELLING) or (spec.form == "copy" and kind == "claim")
            if (is_offer and (kind != "claim" or self._is_english)) or (
                kind in _CONTACTS and spec.form not in ("answer", "markdown")
            ):
                found.invented.append(span)
            elif _is_among(span, remembered) or ("all" in remembered and not spec.sources):
                found.remembered.append(span)
            elif kind == "value" or (spec.form == "copy" and kind not in ("figure", "claim")):
                found.invented.append(span)
            else:
                found.unexplained.append(span)
        return found

    def _explains(self, working: Working) -> bool:
        """By arithmetic that is right, or by quoting words that spell it otherwise."""
        quoted = working.basis.casefold().strip(" \"'“”")
        is_reworded = len(quoted) > 1 and quoted in self._text and not self._is_bare_figure(quoted)
        return is_reworded or self._figures.follows(working.figure, working.basis)

    @staticmethod
    def _is_bare_figure(quoted: str) -> bool:
        return not re.search(r"[^\W\d]", quoted)

    def _spans(self, written: Content | str) -> Iterator[tuple[str, str]]:
        text = _NO_CLAIM.sub("", written if isinstance(written, str) else as_markdown(_without_quizzes(written)))
        for kind, pattern in _SPANS.items():
            if (kind != "claim" or self._spec.form in _SELLING) and (kind != "figure" or self._spec.form != "answer"):
                spans = (match[0] for match in pattern.finditer(text) if kind != "phone" or "." not in match[0])
                yield from ((kind, span) for span in spans if not self._only_counts(kind, span))
                text = pattern.sub(" ", text)
        for chart in parts_in(written, Chart) if isinstance(written, Content) else ():
            values = (value for series in chart.series for value in series.values if not chart.source)
            yield from (("value", fact_text(abs(value))) for value in values if value)

    def _only_counts(self, kind: str, span: str) -> bool:
        return kind == "figure" and self._spec.form != "copy" and span.isdecimal() and float(span) <= SMALL

    def _holds(self, kind: str, span: str) -> bool:
        if kind in ("link", "email"):
            return re.sub(r"^https?://|www\.|[/*_\]]+$|\]\(.*", "", span.casefold()) in self._text
        if kind == "claim":
            return set(terms(span)) <= self._terms or span.casefold() in self._text
        if kind == "phone":
            return re.sub(r"\D", "", span) in re.sub(r"[ ().-]", "", self._text)
        if kind in ("price", "share", "figure", "value"):
            is_offer = kind == "price" and self._spec.form in _SELLING and not re.search(r"(?i)\d ?[kmb]", span)
            return self._figures.holds(span, "figure" if kind == "value" else kind, exactly=is_offer)
        # Names of days and months are compared in English only.
        if kind == "date" and self._is_english and not set(_CALENDAR.findall(span.casefold())) <= self._calendar:
            return False
        known = self._figures.stated
        if kind == "time":
            known = known | {0} | {(hour + 12) % 24 for hour in range(24) if hour in known}
        return all(float(digits[:15]) in known for digits in re.findall(r"\d+", span))


def _is_among(span: str, figures: Sequence[str]) -> bool:
    digits = re.findall(r"\d+", span.replace(",", ""))
    return any(
        set(digits) <= set(re.findall(r"\d+", one.replace(",", ""))) if digits else span.casefold() in one
        for one in figures
    )


def _without_quizzes(content: Content) -> Content:
    """A quiz's wrong options are made up on purpose."""
    content = content.model_copy(deep=True)
    for question in parts_in(content, Question):
        question.options = []
    return content
