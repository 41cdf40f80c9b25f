"""The words of a poster or a landing page."""

import re

from omniio_langgraph.media.content import Copy
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.quotations import quotations
from omniio_langgraph.text.sentences import as_phrase, as_sentence, as_title, clipped, word_count

POINT_WORDS = 12
EYEBROW_WORDS = 4
HEADLINE_WORDS = 9
SUBHEAD_WORDS = 22
BODY_WORDS = 70
NEUTRAL_HEADLINE = "Take a Look"  # claims nothing
WHEN_AND_WHERE = ("Date", "Time", "Place", "Address")
_APPEAL = re.compile(r"(?i)(?:lost|missing|found)\b")  # the news, which outranks the name
_OFFER = re.compile(r"\d ?% off|\bhalf price|\b(?:two|2|buy one)[ ,-]+(?:for|get)\b|^save\b", re.IGNORECASE)


def write_copy(material: Material) -> Copy:
    brief = material.brief
    if earlier := next((s.content for s in material.spec.sources if isinstance(s.content, Copy)), None):
        return _amended(earlier, material)
    points, quoted = [*brief.points], [*brief.quoted]
    headline = material.title or _headline(material, quoted or points)
    is_exact = material.spec.headline or headline in quotations(material.request)
    if brief.title and not is_exact and _APPEAL.match(brief.label):
        headline = f"{as_title(brief.label)}: {headline}"
    subhead = brief.subhead or (quoted.pop(0) if quoted else _subhead(points))
    subject = brief.subject or ("" if brief.label.casefold() in headline.casefold() else brief.label)
    eyebrow = subject if word_count(subject) <= EYEBROW_WORDS else ""
    points = [*quoted, *([as_phrase(subject)] if subject != eyebrow else []), *points, *brief.steps]
    if not (subhead or points or brief.details):
        found = [line for line in material.best(4, material.found_lines, longest=POINT_WORDS) if line.text != headline]
        phrases = [material.phrase(line) for line in found if word_count(line.text) <= SUBHEAD_WORDS]
        subhead, points = next(iter(phrases), ""), [p for p in phrases[1:] if word_count(p) <= POINT_WORDS]
    return Copy(
        headline=headline,
        eyebrow=as_phrase(f"New {eyebrow}" if brief.is_new else eyebrow),
        subhead=subhead,
        points=points,
        details=sorted(brief.details, key=lambda detail: [*WHEN_AND_WHERE, detail.label].index(detail.label)),
        body=_body(material, headline, [subhead, *points]),
        action=brief.action,
        link=brief.link,
        art=subject or headline,
    )


def _amended(earlier: Copy, material: Material) -> Copy:
    """Copy that has been written already is kept, so that what is made from it agrees with the rest."""
    brief = material.brief
    details = {detail.label: detail for detail in [*earlier.details, *brief.details]}
    given = {"headline": brief.title if brief.title_is_given else "", "subhead": brief.subhead, "action": brief.action}
    changes = {**given, "details": list(details.values()) if brief.details else []}
    return earlier.model_copy(update={name: value for name, value in changes.items() if value})


def _headline(material: Material, phrases: list[str]) -> str:
    """With no name to hand, the first thing said is promoted, and taken from `phrases`."""
    if phrases and word_count(phrases[0]) <= HEADLINE_WORDS:
        return phrases.pop(0)
    best = material.best(1, material.lines, longest=HEADLINE_WORDS)
    headline = as_phrase(clipped(best[0].text, HEADLINE_WORDS)) if best else material.file_title or NEUTRAL_HEADLINE
    material.job.notice(f"No title was given, so “{headline}” stands in. Put the wording that you want in quotes.")
    return headline


def _subhead(points: list[str]) -> str:
    """Takes from `points` the one that describes the thing, or the offer, or one too long to be a point."""
    describing = [point for point in points[:1] if len(points) == 1 or re.match(r"(?:An?|The) \S+ ", point)]
    long = [point for point in points if word_count(point) > POINT_WORDS]
    subhead = next(iter([*describing, *filter(_OFFER.search, points), *long]), "")
    if subhead:
        points.remove(subhead)
    return subhead


def _body(material: Material, headline: str, shown: list[str]) -> str:
    """Whole sentences only: a body made of the fragments that are already on show would merely repeat them."""
    seen = {as_sentence(text) for text in shown}
    own = [text for text in material.brief.statements if word_count(text) > 6 and text not in seen]
    found = [line.text for line in material.within(BODY_WORDS, material.found_lines) if line.text not in seen]
    return " ".join(named(own, headline if material.brief.title_is_given else "") or map(as_sentence, found))


def named(statements: list[str], name: str) -> list[str]:
    """An opening "It is solid brass" has lost the sentence that it pointed to, so the name takes its place."""
    if not (statements and name and word_count(name) <= 4):
        return statements
    first = re.sub(r"^It (?=\w)", lambda _: f"{name} ", re.sub(r"^It['’]s(?! got| been)", "It is", statements[0]))
    return [first, *statements[1:]]
