"""Changes to what an earlier deliverable says: a word replaced, a price or date corrected, a fact added."""

import re
from dataclasses import dataclass, field

from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.text.phrases import ADDRESS, QUOTE

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_PARTICULARS = {
    "price|costs?": (
        r"[$£€¥] ?\d[\d,]{0,12}(?:\.\d\d)?|\b\d[\d,]{0,12}(?:\.\d\d)? ?(?:[€£$]|(?:dollars|euros|pounds"
        r"|usd|eur|gbp)\b)"
    ),
    "date|day|moved?": (
        rf"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:{_DAY} (?:of )?{_MONTH}"
        rf"|{_MONTH} {_DAY})(?:,? \d{{4}})?\b|\b\d{{4}}-\d\d-\d\d\b"
    ),
    "time|starts?": r"\b\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d{1,2}:[0-5]\d\b",
    "link|address|url|website": r"\bhttps?://[^\s]{1,500}(?<![.,])|\b[\w-]{1,60}\.(?:com|org|net|io|co\.uk)\b",
}
_THING = rf"{QUOTE}+|{ADDRESS}+|[^,;\n{QUOTE}]{{1,80}}?"
_END = r"(?= (?:on|in) the \w+| everywhere| instead| please|[,;]|[.!?](?:\s|$)|$| and (?:make|change|add|use|give)\b)"
_SWAPS = (
    re.compile(
        rf"\b(?:replace|change|swap|correct|rename|from) (?P<old>{_THING}) (?:with|to|for|by) (?P<new>{_THING}){_END}"
    ),
    re.compile(
        rf"\b(?:say|use|write|put|be|is|it's|at|on) (?P<new>{_THING}),? (?:instead of|rather than"
        rf"|not) (?P<old>{_THING}){_END}"
    ),
)
_PLACE = re.compile(
    rf"\b(?:venue|place|location)(?: (?:to|is|now|should|be|has|changed|moved))+:? (?P<new>{_THING}){_END}"
)
_OLD_PLACE = re.compile(r"(?<=\bat )(?:the )?[A-Z][\w'’]{1,30}(?: [A-Z][\w'’]{1,30}){0,4}")
_ADDITION = re.compile(
    r"\b(?:(?:add|say|note|state) that|mention(?: that)?|add(?: (?:the|a) (?:line|words?|text|fact|sentence|note))?:?"
    rf"(?= {QUOTE})|add:|add (?=the (?:price|date|time)\b)) ?(?P<new>[^\n]{{1,400}}?)(?: (?:to"
    r"|on) the \w+(?: page)?)?(?=[.!?](?:\s|$)|$)"
)


@dataclass
class Rewording:
    swaps: list[tuple[str, str]] = field(default_factory=list)
    additions: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    def applied_to(self, text: str, *, add: bool) -> str:
        for old, new in self.swaps:
            text = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new.replace("\\", r"\\"), text, flags=re.IGNORECASE)
        ending = "" if text.rstrip().endswith((".", "!", "?")) else "."
        return f"{text}{ending} {' '.join(self.additions)}" if add and self.additions else text


def read_rewording(request: Request, earlier: str) -> Rewording:
    """`earlier` is all the wording that could be changed."""
    found = Rewording()

    def typed(match: re.Match[str], group: str) -> str:
        text = request.shown(match.span(group))
        return text[1:-1] if match[group][0] == QUOTE else text

    for match in (match for pattern in _SWAPS for match in pattern.finditer(request.text)):
        is_wording = match["old"][0] == QUOTE or not typed(match, "old").islower()
        if is_wording and typed(match, "old").casefold() in earlier.casefold():
            found.swaps.append((typed(match, "old"), typed(match, "new")))
            found.spans.append(match.span())
    for match in _ADDITION.finditer(request.text):
        fact = request.shown(match.span("new"))
        found.additions.append(f"{fact[0].upper()}{fact[1:]}.")
        found.spans.append(match.span())
    if found.spans:
        return found
    for cue, shape in _PARTICULARS.items():
        new, old = re.search(shape, request.typed, re.IGNORECASE), set(re.findall(shape, earlier, re.IGNORECASE))
        if (
            new
            and len(old) <= 1
            and (old or re.search(rf"\b(?:{cue})\b", request.text))
            and request.text[new.start()] != QUOTE
            and (":" not in new[0] or re.search(rf"\b(?:{cue})\b|[ap]\.?m\b", request.text))
        ):
            found.swaps += [(one, new[0]) for one in old]
            found.additions += [] if old else [f"{cue.partition('|')[0].title()}: {new[0]}."]
            found.spans.append((0, len(request.text)))
    if (place := _PLACE.search(request.text)) and len(old := set(_OLD_PLACE.findall(earlier))) == 1:
        found.swaps.append((old.pop(), typed(place, "new")))
        found.spans.append(place.span())
    return found
