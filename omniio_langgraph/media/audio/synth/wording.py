"""Finding the words that call for a sound, in a request as people type it."""

import re

_NEGATED = re.compile(
    r"\b(?:no|not|without|non|never|avoid|nothing|less|instead of|rather than)[ -]"
    r"(?:(?:too|any|very|so|an?|the) )*[\w-]+(?: (?:or|nor) [\w-]+)*"
)


def wanted(text: str) -> str:
    """Lower case, without what is turned down: "calm, not too sad" wants only calm."""
    return _NEGATED.sub(" ", text.casefold())


def unwanted(text: str) -> str:
    return " ".join(_NEGATED.findall(text.casefold()))


def mentions(text: str, words: str) -> list[re.Match[str]]:
    """Where any of these words occurs. One that ends in * is the start of a word; a hyphen may be a space."""
    ordered = sorted(words.split(), key=len, reverse=True)
    patterns = [re.escape(word).replace(r"\*", r"\w*").replace(r"\-", "[- ]") for word in ordered]
    return list(re.finditer(rf"\b(?:{'|'.join(patterns)})\b", text)) if patterns else []
