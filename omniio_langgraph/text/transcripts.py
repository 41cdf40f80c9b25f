"""A transcript's segments end where the speaker breathed, so its sentences have to be put together again."""

from collections.abc import Iterable, Iterator

from omniio_langgraph.text.sentences import split_sentences, word_count

RUN_ON_WORDS = 45  # speech that has gone this long without a stop is parted where the speaker paused


def spoken_sentences(segments: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each sentence, and the segment in which it starts."""
    pending, opening = "", 0
    for at, segment in enumerate(segments):
        opening = opening if pending else at
        *whole, pending = split_sentences(f"{pending} {segment}") or [""]
        if pending.endswith((".", "!", "?", "。")) or word_count(pending) > RUN_ON_WORDS:
            whole, pending = [*whole, pending], ""
        for sentence in whole:
            yield sentence, opening
            opening = at
    if pending:
        yield pending, opening
