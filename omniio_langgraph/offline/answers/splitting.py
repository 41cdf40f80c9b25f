"""A request as its separate questions."""

import re

from omniio_langgraph.offline.writer.directions import without_courtesy
from omniio_langgraph.text.sentences import split_sentences

_OPENERS = (
    r"(?:what|which|who|whom|whose|when|where|why|how|is|are|was|were|does|do|did|can|could|has|have|will|should"
    r"|list|tell|give|show|summari[sz]e|describe|transcribe|read|find|count|explain|extract|compare|translate)\b"
)
_ASKS_FOR_NEW_WORDS = r"(?:rewrite|reword|rephrase|paraphrase|proofread|critique|solve|write|draft|suggest)\b"
_NEXT_QUESTION = re.compile(rf"(?:[,;] (?:and |then |also )*| and (?:then |also )*)(?={_OPENERS})", re.IGNORECASE)
_SETTING = re.compile(
    r"(?i)(?:in|on|at|from|for|based on|according to|looking at|going by|using|given|under|per|if|assuming)\b"
)
_ABOUT_THE_REPLY = re.compile(
    r"(?:answer|reply|respond|keep|be|make|use|include|add(?! up)|put|illustrate"
    r"|(?:your|the) (?:answer|reply|response))\b"
    r"|.*\bin your (?:answer|reply|response)\W*$|(?:thanks|thank you|cheers|hi|hello|hey)\W*$",
    re.IGNORECASE,
)


def questions_in(request: str) -> list[str]:
    """A sentence that only sets the scene, or says how to reply, is no question. With none at all, there is ""."""
    sentences = [without_courtesy(one) for line in request.splitlines() for one in split_sentences(line)]
    sentences = [re.sub(r"^(?:[-*•]|\d+[.)]) +", "", one) for one in sentences if not _ABOUT_THE_REPLY.match(one)]
    asked = [
        one for one in sentences if one.endswith(("?", "？")) or re.match(rf"(?i){_OPENERS}|{_ASKS_FOR_NEW_WORDS}", one)
    ]
    parts = [part for sentence in asked or sentences for part in _parted(sentence)]
    return list(dict.fromkeys(part.strip() for part in parts if re.search(r"\w", part))) or [""]


def _parted(sentence: str) -> list[str]:
    """ "In this video, what do they use?" is one question."""
    first, *rest = _NEXT_QUESTION.split(sentence)
    return [f"{first}, {rest[0]}", *rest[1:]] if rest and _SETTING.match(first) else [first, *rest]
