"""Which of a text's sentences say most."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from omniio_langgraph.text.sentences import terms, word_count

LEANS_ON_LAST = re.compile(r"(?:but|and|so|however|this|these|it|they|he|she|that|also|thus|then|for example)\b", re.I)
_POINTS_BACK = re.compile(r"(?i)\b(?:it|this|that|them|so|above|below|as follows)\W*$")
_APPARATUS = re.compile(r"https?:|@|\d\w*-\w*\d\w*-|\b(?:Figure|Table|Section) \d|et al")


def readability(sentence: str, longest: int) -> float:
    """How well it reads on its own, up to 1."""
    words = word_count(sentence)
    fitness = min(1, words / 7) ** 2 * min(1, longest / words) ** 2
    fitness *= 0.6 if LEANS_ON_LAST.match(sentence) or sentence.endswith(("?", ":")) else 1
    fitness *= 1 if sentence.endswith((".", "!", "。")) and not sentence[0].islower() else 0.5
    return fitness * (0.4 if _APPARATUS.search(sentence) else 1) * (0.5 if _POINTS_BACK.search(sentence) else 1)


def ranked(sentences: Sequence[str], fitness: Sequence[float], subject: str, count: int) -> list[int]:
    """SumBasic: sentences full of the text's commonest terms come first, and each pick spends its terms."""
    stems, wanted = [set(terms(text)) for text in sentences], set(terms(subject))
    frequency = Counter(stem for found in stems for stem in found)
    weight = {stem: math.log1p(n) * (2 if stem in wanted else 1) for stem, n in frequency.items()}
    left = {at: fitness[at] / math.sqrt(len(found) + 4) for at, found in enumerate(stems)}
    picked: list[int] = []
    while left and len(picked) < count:
        picked.append(max(left, key=lambda at: left[at] * sum(map(weight.__getitem__, stems[at]))))
        del left[picked[-1]]
        weight.update({stem: weight[stem] * 0.6 for stem in stems[picked[-1]]})
    return picked
