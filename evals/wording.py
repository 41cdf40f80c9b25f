"""Finding a phrase in a text, whatever its case, punctuation and way of writing small numbers."""

import re

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: str(value) for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())} | {
    word: str(tens * 10)
    for tens, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), 2)
}
_WORD = re.compile(r"\d+(?:[.:]\d+)*|[^\W\d_]+")


def words_of(text: str) -> list[str]:
    """`1,200.50`, `1200.5` and `$1200.50` all give one word, as do `twelve` and `12`."""
    words = _WORD.findall(re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text.casefold()))
    return [_NUMBERS.get(word) or (word.rstrip("0").rstrip(".") if "." in word else word) for word in words]


def holds(text: str, fact: str) -> bool:
    """A fact is a phrase, or several joined by | of which any will do."""
    padded = f" {' '.join(words_of(text))} "
    return any(f" {' '.join(words_of(phrase))} " in padded for phrase in fact.split("|"))
