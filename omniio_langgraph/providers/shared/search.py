"""How well each of some texts answers a question, by shared words and by meaning."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from omniio_langgraph.errors import MediaError, install_hint
from omniio_langgraph.execution.job import Job
from omniio_langgraph.text.sentences import terms

MOST_EMBEDDED = 1200  # texts, a few seconds' work; past that, those that share most words go first
BATCH = 100  # texts between two chances to cancel
SHORT_TEXT = 6  # terms


@dataclass(frozen=True)
class Match:
    at: int
    covered: float  # the share of the question's terms that the text has, rare ones counting for more
    meaning: float  # cosine similarity; 0 without the model
    score: float


def search(
    question: str, wanted: Sequence[str], texts: Sequence[str], job: Job, *, by_meaning: bool = True
) -> list[Match]:
    """Every text's match with the question's `wanted` terms, best first."""
    stems = [set(terms(text)) for text in texts]
    frequency = Counter(stem for found in stems for stem in found.intersection(wanted))
    rarity = {stem: 1 + math.log((len(texts) + 1) / (frequency[stem] + 1)) for stem in wanted}
    covered = [
        sum(rarity[stem] for stem in found.intersection(wanted)) / (sum(rarity.values()) or 1) for found in stems
    ]
    meaning = _meaning(question, texts, covered, job) if by_meaning else {}
    matches = []
    for at, found in enumerate(stems):
        focus = covered[at] * SHORT_TEXT / (SHORT_TEXT + len(found.difference(wanted)))
        matches.append(Match(at, covered[at], meaning.get(at, 0), 0.7 * covered[at] + 0.2 * focus + meaning.get(at, 0)))
    return sorted(matches, key=lambda match: -match.score)


def _meaning(question: str, texts: Sequence[str], covered: list[float], job: Job) -> dict[int, float]:
    from omniio_langgraph.media.local_models.embeddings import can_embed, embed

    if not can_embed():
        job.notice(f"The notes were searched by keyword only. To search by meaning too: {install_hint('local')}")
        return {}
    chosen, model = (
        sorted(range(len(texts)), key=lambda at: -covered[at])[:MOST_EMBEDDED],
        job.settings.local.embeddings,
    )
    similarity: list[float] = []
    try:
        asked = embed([question], model)[0]
        for start in range(0, len(chosen), BATCH):
            job.progress("Searching the notes", start / len(chosen))
            similarity += (embed([texts[at] for at in chosen[start : start + BATCH]], model) @ asked).tolist()
    except MediaError as error:
        job.notice(f"The notes were searched by keyword only. {error}")
        return {}
    return dict(zip(chosen, similarity, strict=True))
