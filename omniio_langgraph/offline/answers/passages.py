"""The line or sentence that answers a question, found by its words, its meaning and the kind of thing it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.prose import bullets
from omniio_langgraph.offline.answers.citing import cited, fenced, plain
from omniio_langgraph.offline.answers.question import bare, topic_of, wanted_in
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.offline.answers.units import Unit, following, units_of
from omniio_langgraph.offline.writer.material import LEANS_ON_LAST
from omniio_langgraph.providers.shared.similarity import similarity
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.search import Match, search
from omniio_langgraph.text.sentences import clipped, terms, word_count

ANSWER_WORDS = 70
CODE_LINES = 25
MOST_FINDINGS = 4  # for a question that asks for several things
NEAR_TIE = 0.08  # a passage whose score is this close to the best is shown beside it
# A passage is an answer when its share of the question's terms and its cosine similarity together reach SURE.
SURE, NEAR = 0.72, 0.42

_AMOUNT = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|forty|fifty|hundred|thousand)\b"
)
_DAY = (
    rf"(?i:{PATTERNS['date'].pattern}|{PATTERNS['time'].pattern})|\b(?:1\d|20)\d\d\b|\b(?:January|February"
    r"|March|April|May|June|July|August|September|October|November|December)\b"
)
# What a question's words call for, and how to tell that a passage has it. Those words need not be in the passage.
_EXPECTED = {
    r"(?:tele)?phone(?: number)?|number to (?:call|ring)": PATTERNS["phone"].pattern,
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
_SEVERAL = re.compile(
    r"(?i)^(?:list|summari|tell me about|explain|describe)|\b(?:all|every|about|what are|what were)\b"
)


@dataclass(frozen=True)
class Found:
    text: str = ""
    is_sure: bool = False


def labelled_answer(scope: Scope) -> str:
    """A line that is the thing asked for and its value, and no more: "TOTAL $821.14", "Cashier: ..."."""
    wanted, lines = set(wanted_in(scope.question)), list[str]()
    for unit in units_of([replace(one, notes=one.notes.model_copy(update={"tables": []})) for one in scope.sources]):
        line = unit.line
        parts = re.fullmatch(r"(.{2,40}?)(?: ?\(.*?\))?(?:[:：] ?\S.*|[ -]+[-$£€¥]*\d[\d.,]*(?: ?\S{1,3})?)", line.text)
        if parts and wanted and set(terms(parts[1])) == wanted and word_count(line.text) <= ANSWER_WORDS:
            lines.append(cited(plain(line.text), line.place, scope.sources[line.source], scope.sources))
    found = list(dict.fromkeys(lines))
    return (
        "" if len(found) > max(MOST_FINDINGS, len(scope.sources)) else bullets(found) if found[1:] else "".join(found)
    )


def passage_answer(scope: Scope, job: Job, *, is_overview: bool = False) -> Found:
    units, question = list(units_of(scope.sources)), bare(scope.question)
    cue, shape = next(((c, s) for c, s in _EXPECTED.items() if re.search(rf"(?i)\b(?:{c})\b", question)), ("(?!)", ""))
    wanted = topic_of(question) if is_overview else wanted_in(re.sub(rf"(?i)\b(?:{cue})\b", " ", question))
    if not units:
        return Found()
    is_named = set(wanted_in(question)) - set(wanted)
    ranked = []
    for match in search(wanted, [unit.searched for unit in units], partial(similarity, job, question))[
        : 200 if wanted else None
    ]:
        shown = _shown(units, match.at, shape)
        text = " ".join(unit.line.text for unit in shown)
        fits = bool(shape and re.search(shape, text))
        bonus = (0.25 if fits else -0.1 if shape else 0) + 0.15 * bool(is_named.intersection(terms(text)))
        bonus -= 0.4 * (len(shown) == 1 and (shown[0].is_label or shown[0].is_rule))
        covered = match.covered if wanted else 0.5 * fits
        ranked.append((replace(match, score=match.score + bonus), _confidence(covered, match, fits=fits), shown))
    ranked.sort(key=lambda entry: -entry[0].score)
    best, confidence, _ = ranked[0]
    if confidence < NEAR:
        return Found()
    several = is_overview or _SEVERAL.search(question) or all(source.is_web for source in scope.sources)
    most, margin = (MOST_FINDINGS, 0.3) if several else (2, NEAR_TIE)
    findings, seen = list[str](), set[str]()
    for match, sureness, shown in ranked[: 3 * most]:
        is_close = match is best or (best.score - match.score <= margin and sureness >= SURE)
        if is_close and len(findings) < most and not seen.intersection(unit.line.text for unit in shown):
            seen.update(unit.line.text for unit in shown)
            findings.append(_finding(shown, scope, wanted))
    is_listed = len(findings) > 1 and not any("\n" in finding for finding in findings)
    return Found(bullets(findings) if is_listed else "\n\n".join(findings), confidence >= SURE)


def _confidence(covered: float, match: Match, *, fits: bool) -> float:
    """Without the embedding model, the shared terms have to carry it alone."""
    evidence = 0.6 * covered + match.meaning * 1.15 if match.meaning else covered * 1.2
    return max(evidence, covered * 0.8) + 0.1 * fits


def _shown(units: Sequence[Unit], at: int, shape: str) -> list[Unit]:
    """A label brings what is under it, an item its price, and "it" the sentence that it points to."""
    unit, after = units[at], following(units, at)
    if unit.is_label:
        return [unit, *(list(takewhile(lambda one: one.is_short, after)) or after[:2])]
    if unit.is_short and shape and not re.search(shape, unit.line.text):
        near = list(takewhile(lambda one: one.is_short, after))
        if (start := next((n for n, one in enumerate(near[:3]) if re.search(shape, one.line.text)), None)) is not None:
            return [unit, *near[:start], *takewhile(lambda one: re.search(shape, one.line.text), near[start:])]
    before = units[at - 1].line if at else None
    is_same = before and (before.source, before.paragraph, before.kind) == (
        unit.line.source,
        unit.line.paragraph,
        unit.line.kind,
    )
    if (
        before
        and is_same
        and LEANS_ON_LAST.match(unit.line.text)
        and word_count(before.text + unit.line.text) <= ANSWER_WORDS
    ):
        return [units[at - 1], unit]
    return [unit]


def _finding(shown: Sequence[Unit], scope: Scope, wanted: Sequence[str]) -> str:
    first = shown[0].line
    source = scope.sources[first.source]
    if first.kind == "code":
        code = first.text.splitlines()
        cut = "\n".join([*code[:CODE_LINES], *(["…"] if code[CODE_LINES:] else [])])
        return f"{fenced(cut)}\n\n{cited('', first.place, source, scope.sources).strip()}"
    text = ""
    for unit in shown:
        joint = "" if not text else " " if text.endswith((".", ":", "?", "!")) else " / "
        text += joint + unit.line.text
    words = text.split()
    hit = next((at for at, word in enumerate(words) if set(terms(word)).intersection(wanted)), 0)
    if len(words) > ANSWER_WORDS and hit > ANSWER_WORDS / 2:
        text = "… " + " ".join(words[hit - ANSWER_WORDS // 4 :])
    return cited(plain(clipped(text, ANSWER_WORDS)), first.place, source, scope.sources)
