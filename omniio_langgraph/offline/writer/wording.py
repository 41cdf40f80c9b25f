"""Wording whose role a request gives outright: a headline, a tagline, a button."""

import re

from omniio_langgraph.offline.parser.grammar import ROLES
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.text.masking import MASKED, NAME, PARTICULAR, QUOTE, Masks
from omniio_langgraph.text.sentences import as_title

_CUES = "|".join(f"(?P<{role}>{words})" for role, words in ROLES.items())
_SAYING = r"(?:(?:that|which|should|must|to) )?(?:is|be|says?|saying|reads?|reading|of|text)"
_CUED_QUOTE = re.compile(
    rf"(?:,? ?\b(?:(?:with|and|use|add|put|it['’]s|it is|is) )*(?:(?:the|an?|its) )?(?:{_CUES})(?: {_SAYING})*[:,]? ?)"
    rf"(?P<quote>{QUOTE})|(?P<before>{QUOTE}) (?:as|for|on) (?:the|an?|its) (?P<after>[\w-]+)",
    re.IGNORECASE,
)
_UNQUOTED_TITLE = re.compile(
    r",? ?\b(?:(?:it['’]s|it is|is) )?(?:(?:called|named|(?:en)?titled|call it|(?:her|his|its|the) name is)"
    r"|(?P<exact>(?:with )?(?:the |a )?(?:headline|title|heading)(?: is| should be| of)?|(?:that|which) (?:says|reads)"
    rf"|saying|with the (?:words|text))):? (?P<words>(?!{MASKED}|and\b|that\b|cover|card|slide|page)[^,.;]+)",
    re.IGNORECASE,
)


def role_of(label: str) -> str | None:
    cue = re.fullmatch(_CUES, label, re.IGNORECASE)
    return cue.lastgroup if cue else None


def take_wording(sentence: str, brief: Brief, masks: Masks, *, is_order: bool) -> str:
    """Takes out the wording whose role the sentence gives: `the headline "X"`, `called X`."""

    def quoted(match: re.Match[str]) -> str:
        cue = re.fullmatch(_CUES, match["after"], re.IGNORECASE) if match["after"] else match
        if not cue:
            return match[0]
        role = next(role for role in ROLES if cue[role])
        brief.assign(role, masks.restore(match["quote"] or match["before"]))
        return ""

    def unquoted(match: re.Match[str]) -> str:
        if brief.title_is_given or (match["exact"] and not is_order and match.start()):
            return match[0]
        words = match["words"].strip(" ?:")
        end = re.search(rf" (?:(?:on|at|for|from|in) )?{PARTICULAR}| (?:and|with) (?:an?|the) | (?:that|which) ", words)
        name = None if match["exact"] else re.match(rf"{NAME}(?: \d+)?(?! and [A-Z])", words)
        cut = name.end() if name else end.start() if end else len(words)
        title = masks.restore(words[:cut])
        brief.assign("title", as_title(title) if title.islower() else title)
        return words[cut:]

    return _UNQUOTED_TITLE.sub(unquoted, _CUED_QUOTE.sub(quoted, sentence)).strip(" ,")
