"""Where a composed video's scenes and voices fall, kept in a `free` box of the MP4 for a review to check."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

_MARK = b"freeomniio timeline: "
_LARGEST = 2**22  # bytes
_MOST_SHOWN = 12
_MOST_BOXES = 16  # one of ours has six


class Timeline(BaseModel):
    scenes: dict[int, tuple[float, float]]  # start and end, by the storyboard's numbers
    narration: list[tuple[float, float, int | None]]  # each sentence, and the scene that it was matched with
    featured: list[tuple[float, float]]  # footage that is heard, and the scenes' own sounds


def mark_timeline(path: Path, timeline: Timeline) -> None:
    content = _MARK + timeline.model_dump_json().encode()
    with path.open("ab") as file:
        file.write((len(content) + 4).to_bytes(4) + content)


def scene_endings(path: Path) -> list[float]:
    """A moment late in each scene of a composed video, when its picture is whole. Too many are thinned evenly."""
    spans = sorted(timeline.scenes.values()) if (timeline := timeline_in(path)) else []
    count = min(len(spans), _MOST_SHOWN)
    chosen = (spans[round(number * (len(spans) - 1) / max(count - 1, 1))] for number in range(count))
    return [end - min(0.4, (end - start) / 4) for start, end in chosen]


def timeline_in(path: Path) -> Timeline | None:
    """None for a video that was not composed here, or has been edited since."""
    with path.open("rb") as file:
        at = 0
        for _ in range(_MOST_BOXES):
            file.seek(at)
            size, head = int.from_bytes(file.read(4)), file.read(len(_MARK))
            if head == _MARK and len(_MARK) + 4 < size < _LARGEST:
                try:
                    return Timeline.model_validate_json(file.read(size - 4 - len(_MARK)))
                except ValidationError:
                    return None
            at += int.from_bytes(head[4:12]) if size == 1 else size
            if size == 0 or at >= path.stat().st_size:
                break
    return None
