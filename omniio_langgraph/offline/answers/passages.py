"""The line or sentence that answers a question, found by its words, its meaning and the kind of thing it holds."""

import re
from calendar import month_name
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.prose import bullets
from omniio_langgraph.offline.answers.citing import Answer, cited, fenced, plain
from omniio_langgraph.offline.answers.question import bare, has, terms_in, topic_of, wanted_in, without
from omniio_langgraph.offline.answers.rows import place_of, row_text
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.offline.writer.material import Line, lines_of
from omniio_langgraph.providers.shared.similarity import similarity
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.numbers import NUMBER
from omniio_langgraph.text.ranking import LEANS_ON_LAST
from omniio_langgraph.text.search import search
from omniio_langgraph.text.sentences import clipped, terms, word_count

SHORT_WORDS = 12  # a line of a form, a list or a slide
LABEL_WORDS = 7
MOST_FOLLOWING = 6  # lines under a label
_KINDS = ("text", "heading", "speech", "notes", "comment", "lettering", "caption")
ANSWER_WORDS = 70
MOST_FINDINGS = 4  # for a question that asks for several things
NEAR_TIE = 0.08  # a passage whose score is this close to the best is shown beside it
NEAR = 0.35  # the share of the question's terms, or the cosine, at which a passage is worth showing as the nearest
MOST_WEIGHED = 200  # of the best matches

_AMOUNT = rf"\d|\b{NUMBER}\b"
_DAY = rf"(?i:{PATTERNS['date'].pattern}|{PATTERNS['time'].pattern})|\b(?:1\d|20)\d\d\b|{'|'.join(month_name[1:])}"
# What a question's words call for, and how to tell that a passage has it. Those words need not be in the passage.
_EXPECTED = {
    r"(?:tele)?phone(?: number)?": PATTERNS["phone"].pattern,
    r"e-?mail(?: address)?": PATTERNS["email"].pattern,
    r"website|url|link": PATTERNS["link"].pattern,
    r"address|located|location": rf"{PATTERNS['address'].pattern}|\b[A-Z]{{2}} \d{{5}}\b",
    r"how much|costs?|price[ds]?|fees?|amount": rf"{PATTERNS['price'].pattern}|\d[.,]\d\d\b|\d ?%",
    r"^when|what (?:date|day|time|year)|date": _DAY,
    r"how (?:long|often|soon|old)": rf"(?i:(?:{_AMOUNT}|\ban?\b|every).{{0,12}}(?:sec|min|hour|day|week|month|year))",
    r"how (?:many|far|big|heavy|tall|fast|high)": rf"(?i:{_AMOUNT})",
    r"^who": r"(?<=.)\b[A-Z][a-z]+|^[A-Z][a-z]+ (?:[A-Z]|will|is|to)",
    r"^why": r"\b(?:because|due to|since|so that|reasons?|thanks to|caused|owing|in order to)\b",
}
_SEVERAL = r"^list|^explain|^describe|all|every|about|what are|what were"


@dataclass(frozen=True)
class Unit:
    """The smallest piece that could answer a question: a sentence, a form's line, a row or a block of code."""

    line: Line
    is_label: bool = False  # it introduces what follows: a heading, "BILL TO:", a question in a list of questions

    @property
    def is_short(self) -> bool:
        return word_count(self.line.text) <= SHORT_WORDS and not self.line.text.endswith((".", "。"))

    @property
    def searched(self) -> str:
        """A sentence under "Parking" is about parking, whether or not it says so."""
        section = self.line.section
        is_telling = not self.is_short and self.line.kind != "heading" and 0 < word_count(section) <= LABEL_WORDS
        return f"{section}: {self.line.text}" if is_telling else self.line.text


def _units(sources: Sequence[Source], *, with_rows: bool) -> Iterator[Unit]:
    for number, source in enumerate(sources):
        notes = source.notes
        for line in (line for line in lines_of(notes, number, _KINDS) if re.search(r"\w", line.text)):
            is_bare = not re.search(r"\d[.,]\d|[$£€¥]|: \S", line.text)
            is_title = line.kind == "heading" or (line.text.isupper() and word_count(line.text) <= LABEL_WORDS)
            yield Unit(line, line.text.endswith((":", "?", "：")) or (is_bare and is_title))
        for passage in notes.passages:
            if passage.kind == "code":
                yield Unit(Line(passage.text, passage.place, source=number, kind="code"))
        for table in notes.tables if with_rows and source.kind not in ("video", "image") else ():
            for at in range(len(table.rows)):
                yield Unit(Line(row_text(table, at), place_of(table, at), source=number, kind="row"))


def labelled_answer(scope: Scope) -> Answer | None:
    """A line that is the thing asked for and its value, and no more: "TOTAL $821.14", "Cashier: ..."."""
    wanted, lines = wanted_in(scope.question), list[str]()
    for line in (unit.line for unit in _units(scope.sources, with_rows=False)):
        parts = re.fullmatch(r"(.{2,40}?)(?: ?\(.*?\))?(?:[:：] ?\S.*|[ -]+[-$£€¥]*\d[\d.,]*(?: ?\S{1,3})?)", line.text)
        if parts and wanted and set(terms_in(parts[1])) == wanted and word_count(line.text) <= ANSWER_WORDS:
            lines.append(cited(plain(line.text), line.place, scope.sources[line.source], scope.sources))
    found = list(dict.fromkeys(lines))
    return Answer(_together(found)) if 0 < len(found) <= max(MOST_FINDINGS, len(scope.sources)) else None


def passage_answer(scope: Scope, job: Job, *, is_overview: bool) -> tuple[str, bool]:
    """The passages that have all of the question's terms and the kind of thing it asks for; or else the nearest."""
    units, question = list(_units(scope.sources, with_rows=True)), bare(scope.question)
    cue, shape = next((pair for pair in _EXPECTED.items() if has(pair[0], question) and not is_overview), ("(?!)", ""))
    wanted = topic_of(scope.question) if is_overview else wanted_in(without(cue, question))
    matches = search(list(wanted), [unit.searched for unit in units], partial(similarity, job, question))
    sure, near = list[tuple[float, list[Unit]]](), list[tuple[float, list[Unit]]]()
    for match in matches[: MOST_WEIGHED if wanted else None]:
        shown = _shown(units, match.at, shape)
        text, title = " ".join(unit.line.text for unit in shown), scope.sources[shown[0].line.source].notes.title
        fits = bool(re.search(shape, text)) and not (shown[0].line.kind == "row" and has("how many", question))
        is_bare = len(shown) == 1 and shown[0].is_label
        has_terms = wanted <= set(terms_in(f"{title} {shown[0].line.section} {text}")) and match.covered > 0
        # With no terms, the kind of thing is all there is to go on, and any capital letter would pass for "who".
        if fits and not is_bare and (has_terms if wanted else shape and not has("who", question)):
            sure.append((match.score, shown))
        elif max(match.covered, match.meaning) >= NEAR:
            near.append((match.score + 0.25 * fits - 0.4 * is_bare, shown))
    if not sure:
        return _finding(max(near, key=lambda pair: pair[0])[1], scope, wanted) if near else "", False
    several = is_overview or not wanted or has(_SEVERAL, question) or all(one.is_web for one in scope.sources)
    findings, seen = list[str](), set[str]()
    for score, shown in sure:
        if (several or sure[0][0] - score <= NEAR_TIE) and seen.isdisjoint(unit.line.text for unit in shown):
            seen.update(unit.line.text for unit in shown)
            findings.append(_finding(shown, scope, wanted))
    is_cut = len(findings) > MOST_FINDINGS and (not wanted or has("^list|all|every", question))
    return _together(findings[: MOST_FINDINGS if several else 2]), not is_cut


def _together(findings: list[str]) -> str:
    is_list = len(findings) > 1 and not any("\n" in finding for finding in findings)
    return bullets(findings) if is_list else "\n\n".join(findings)


def _shown(units: Sequence[Unit], at: int, shape: str) -> list[Unit]:
    """A label brings what is under it, an item its price, and "it" the sentence that it points to."""
    unit = units[at]
    following = [one for one in units[at + 1 : at + 1 + MOST_FOLLOWING] if one.line.kind in _KINDS]
    after = list(takewhile(lambda one: one.line.source == unit.line.source and not one.is_label, following))
    near = list(takewhile(lambda one: one.is_short, after))
    if unit.is_label:
        return [unit, *(near or after[:2])]
    fitting = [number for number, one in enumerate([unit, *near[:3]]) if re.search(shape, one.line.text)]
    if unit.is_short and fitting and fitting[0]:
        return [unit, *near[: fitting[0]]]
    line, before = unit.line, units[max(at - 1, 0)].line
    is_same = at > 0 and (before.source, before.paragraph, before.kind) == (line.source, line.paragraph, line.kind)
    leans = is_same and LEANS_ON_LAST.match(line.text) and word_count(before.text + line.text) <= ANSWER_WORDS
    return [units[at - 1], unit] if leans else [unit]


def _finding(shown: Sequence[Unit], scope: Scope, wanted: set[str]) -> str:
    first = shown[0].line
    source = scope.sources[first.source]
    if first.kind == "code":
        return f"{fenced(first.text)}\n\n{cited('', first.place, source, scope.sources).strip()}"
    text = re.sub(r"(?<=[.:?!]) / ", " ", " / ".join(unit.line.text for unit in shown))
    words = text.split()
    hit = next((at for at, word in enumerate(words) if set(terms(word)).intersection(wanted)), 0)
    if len(words) > ANSWER_WORDS and hit > ANSWER_WORDS / 2:
        text = "… " + " ".join(words[hit - ANSWER_WORDS // 4 :])
    return cited(plain(clipped(text, ANSWER_WORDS)), first.place, source, scope.sources)
