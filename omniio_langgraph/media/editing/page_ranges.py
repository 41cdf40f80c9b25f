"""Pages as people list them: 3,1-2,5-"""

import re

from omniio_langgraph.errors import MediaError

MOST_REPEATS = 100  # so that a short list cannot ask for millions of pages


def pages_in(text: str, total: int, unit: str = "page") -> list[int]:
    """Counted from 0, in the order given. A range may run backwards, or be open at its end."""
    pages: list[int] = []
    for part in text.split(","):
        if not (found := re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?)?\s*", part)):
            raise MediaError(f"{text[:60]!r} is no list of {unit}s. Write it as 3,1-2,5-.")
        start, end = int(found[1]), int(found[3] or (total if found[2] else found[1]))
        if missing := [number for number in (start, end) if not 1 <= number <= total]:
            raise MediaError(f"There is no {unit} {missing[0]}. They run from 1 to {total}.")
        pages += range(start - 1, end) if start <= end else range(start - 1, end - 2, -1)
        if len(pages) > total + MOST_REPEATS:
            raise MediaError(f"That repeats more than {MOST_REPEATS} {unit}s. List fewer.")
    return pages
