"""How well each of some texts answers a question, by shared words and by meaning."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from omniio_langgraph.text.sentences import terms

MOST_COMPARED = 1200  # texts compared by meaning, a few seconds' work; those that share most words go first
SHORT_TEXT = 6  # terms


@dataclass(frozen=True)
class Match:
    at: int
    covered: float  # the share of the question's terms that the text has, rare ones counting for more
    meaning: float  # cosine similarity; 0 where it is not known
    score: float


def search(
    wanted: Sequence[str], texts: Sequence[str], similarity: Callable[[Sequence[str]], Sequence[float]]
) -> list[Match]:
    """Every text's match with a question's `wanted` terms, best first. `similarity` compares texts with it."""
    stems = [set(terms(text)) for text in texts]
    frequency = Counter(stem for found in stems for stem in found.intersection(wanted))
    rarity = {stem: 1 + math.log((len(texts) + 1) / (frequency[stem] + 1)) for stem in wanted}
    covered = [
        sum(rarity[stem] for stem in found.intersection(wanted)) / (sum(rarity.values()) or 1) for found in stems
    ]
    compared = sorted(range(len(texts)), key=lambda at: -covered[at])[:MOST_COMPARED]
    meaning = dict(zip(compared, similarity([texts[at] for at in compared]), strict=True))
    matches = []
    for at, found in enumerate(stems):
        focus = covered[at] * SHORT_TEXT / (SHORT_TEXT + len(found.difference(wanted)))
        matches.append(Match(at, covered[at], meaning.get(at, 0), 0.7 * covered[at] + 0.2 * focus + meaning.get(at, 0)))
    return sorted(matches, key=lambda match: -match.score)
