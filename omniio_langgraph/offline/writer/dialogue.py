"""A dialogue with no model: only one that is written already, with a speaker's name before each line."""

import re

from omniio_langgraph.errors import Declined
from omniio_langgraph.media.content.dialogue import Dialogue, Turn
from omniio_langgraph.offline.writer.material import Material

_LINE = re.compile(r"\**(?P<speaker>\w[\w .'’-]{0,24}?)\**(?::\**\s+|：)(?P<text>\S.*)")


def write_dialogue(material: Material) -> Dialogue:
    spec = material.spec
    texts = [one.text or "\n".join(passage.text for passage in one.notes.passages) for one in spec.sources]
    if len(texts) > 1 or not (lines := _lines(texts[0]) if texts else _lines(spec.job.prompt)):
        raise Declined(
            "Writing a conversation needs a model (--model). Or give its lines: as `content`, or one to a line, each "
            'after its speaker\'s name, as in "Ana: Hello."'
        )
    return Dialogue(title=spec.headline or "", lines=lines)


def _lines(text: str) -> list[Turn]:
    """One line may come before them, as a title or a request. A form has such labels too, but none comes twice."""
    rows = [_LINE.fullmatch(row.strip()) for row in text.splitlines() if row.strip()]
    rows = rows[1:] if rows and not rows[0] else rows
    lines = [Turn(speaker=row["speaker"], text=row["text"]) for row in rows if row]
    is_talk = len(lines) == len(rows) and 1 < len({line.speaker for line in lines}) <= max(2, len(lines) * 3 / 4)
    return lines if is_talk else []
