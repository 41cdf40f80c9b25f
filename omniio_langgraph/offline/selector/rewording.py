"""Changes to what an earlier deliverable says: some words replaced, a price or date corrected, a fact added."""

import re

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.tails import is_wording
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import bare
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.quotations import QUOTATION
from omniio_langgraph.text.sentences import as_sentence

_SWAP = re.compile(r"(?i)(?:replace|change|swap|correct|update|fix) (?P<old>.+?) (?:with|to|for) (?P<new>.+)")
_NOW = re.compile(
    r"(?i)(?P<old>the \w+) (?:is now|is|should be|has changed to|has moved to) (?P<new>.+?)(?: now| instead)?"
)
_KINDS = {"price": "price", "cost": "price", "date": "date", "day": "date", "time": "time", "venue": "place"}
_KINDS |= {"place": "place", "location": "place", "link": "link", "website": "link", "email": "email", "phone": "phone"}


def swap_in(tokens: Tokens, span: range, earlier: str) -> tuple[str, str] | None:
    """The old words and the new. The old must be quoted or named, and be in the `earlier` wording beyond doubt."""
    text = tokens.shown(bare(tokens, span))
    if not (match := _SWAP.fullmatch(text) or _NOW.fullmatch(text)):
        return None
    old, new = (
        quoted[quoted.lastindex or 0] if (quoted := QUOTATION.fullmatch(one)) else one for one in match.groups()
    )
    if kind := _KINDS.get(old.lower().removeprefix("the ")):
        found = {one[0] for one in PATTERNS[kind].finditer(earlier)}
        is_one = kind == "place" or PATTERNS[kind].fullmatch(new)
        return (found.pop(), new) if len(found) == 1 and is_one else None
    is_wording = old != match["old"] or not old.islower()
    return (old, new) if is_wording and re.search(_whole(old), earlier, re.IGNORECASE) else None


def swapped(text: str, old: str, new: str) -> str:
    return re.sub(_whole(old), lambda _: new, text, flags=re.IGNORECASE)


def addition_in(tokens: Tokens, span: range) -> str:
    """The sentence of "mention that entry is free", or `add the tagline "X"`."""
    rest = bare(tokens, span)
    return as_sentence(tokens.shown(tokens.past(grammar.SAYING, rest))) if is_wording(tokens, rest) else ""


def _whole(words: str) -> str:
    return rf"(?<!\w){re.escape(words)}(?!\w)"
