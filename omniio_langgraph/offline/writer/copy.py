"""The words of a poster or a landing page."""

import re

from omniio_langgraph.media.content import Copy
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.quotations import quotations
from omniio_langgraph.text.sentences import as_phrase, as_sentence, as_title, clipped, word_count

MOST_POINTS = 6  # more is a list that nobody reads across a room; the rest stays in the body
POINT_WORDS = 12
HEADLINE_WORDS = 9
SUBHEAD_WORDS = 22
BODY_WORDS = 70
NEUTRAL_HEADLINE = "Take a Look"  # claims nothing
_DETAIL_ORDER = ("Date", "Time", "Place", "Address")
_APPEAL = re.compile(r"(?i)(?:lost|missing|found)\b")  # the news, which outranks the name
_OFFER = re.compile(r"\d ?% off|\bhalf price|\b(?:two|2|buy one)[ ,-]+(?:for|get)\b|^save\b", re.IGNORECASE)


def write_copy(material: Material) -> Copy:
    brief = material.brief
    earlier = next((s.content for s in material.spec.sources if isinstance(s.content, Copy)), None)
    if earlier:
        return _amended(earlier, material)
    points, quoted = [*brief.points], [*brief.quoted]
    headline = material.title or _headline(material, quoted or points)
    is_exact = material.spec.headline or headline in quotations(material.request)
    if brief.title and not is_exact and _APPEAL.match(brief.label):
        headline = f"{as_title(brief.label)}: {headline}"
    subhead = brief.subhead or (quoted.pop(0) if quoted else _subhead(points))
    short = [*quoted, *(point for point in points if word_count(point) <= POINT_WORDS)]
    points = short[: max(MOST_POINTS, len(quoted))] + brief.steps[: 0 if short else MOST_POINTS]
    if not (subhead or points or brief.details):
        found = [line for line in material.best(4, material.found_lines, longest=POINT_WORDS) if line.text != headline]
        phrases = [material.phrase(line) for line in found if word_count(line.text) <= SUBHEAD_WORDS]
        subhead, points = next(iter(phrases), ""), [p for p in phrases[1:] if word_count(p) <= POINT_WORDS]
    subject = brief.subject or ("" if brief.label.casefold() in headline.casefold() else brief.label)
    return Copy(
        headline=headline,
        eyebrow=_eyebrow(subject, is_new=brief.is_new),
        subhead=subhead,
        points=points,
        details=sorted(brief.details, key=lambda detail: [*_DETAIL_ORDER, detail.label].index(detail.label)),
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
    changes = {name: value for name, value in given.items() if value}
    return earlier.model_copy(update={**changes, "details": list(details.values())} if brief.details else changes)


def _headline(material: Material, phrases: list[str]) -> str:
    """With no name to hand, the first thing said is promoted, and taken from `phrases`."""
    if phrases and word_count(phrases[0]) <= HEADLINE_WORDS:
        return phrases.pop(0)
    if lines := material.best(1, longest=HEADLINE_WORDS):
        headline = as_phrase(clipped(lines[0].text, HEADLINE_WORDS))
        origin = "the opening of a sentence from your material"
    elif material.file_title:
        headline, origin = material.file_title, "the file's name"
    else:
        headline, origin = NEUTRAL_HEADLINE, "a stand-in"
    material.job.notice(f"No title was given, so “{headline}” is {origin}. Put the wording that you want in quotes.")
    return headline


def _subhead(points: list[str]) -> str:
    """Takes from `points` the one that describes the thing, or the offer, or one too long to be a point."""
    describing = [point for point in points[:1] if re.match(r"(?:An?|The) \S+ ", point)]
    offers = [point for point in points if _OFFER.search(point)]
    long = [point for point in points if word_count(point) > POINT_WORDS]
    subhead = next(iter([*describing, *offers, *long, *(points if len(points) == 1 else [])]), "")
    if subhead:
        points.remove(subhead)
    return subhead


def _eyebrow(subject: str, *, is_new: bool) -> str:
    if not subject or word_count(subject) > 4:
        return "New" if is_new else ""
    return f"New {subject}" if is_new else as_title(subject) if subject.isupper() else as_phrase(subject)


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
    first = re.sub(
        r"^It(?:(['’]s)(?! got| been)| (?=\w))", lambda it: f"{name} is" if it[1] else f"{name} ", statements[0]
    )
    return [first, *statements[1:]]
