"""What the providers that lay pages out on the canvas share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath

from PIL import Image

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.canvas.presets import Presets
from omniio_langgraph.media.content.review import LAYOUT
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.video.frames import frames_at
from omniio_langgraph.registry.asset import name_of

PICTURE_SIDE = 2600  # pixels: enough to crop and still fill a page
MOST_OPEN = 16  # pictures that are kept, since a merge may show another on each of its cards
MOST_FAULTS = 12  # of one deliverable. More are seldom independent


def presets_of(job: Job, skill: str) -> Presets:
    """`skill` is the built-in one, since a user's skill of another name may be served by its provider."""
    return Presets(skill, job.templates)


def names_of(inputs: Sequence[Input]) -> dict[str, Input]:
    """What `src` may say for each: its file's name, its task's id, its own id, or `picture-` and its number."""
    named = {f"picture-{number}": item for number, item in enumerate(inputs)}
    for item in inputs:
        task = [item.task, item.task.partition(".")[0]]
        for name in filter(None, [name_of(item.asset), *task, item.asset["asset_id"]]):
            named.setdefault(name, item)
    return named


class Pictures(Mapping[str, Image.Image]):
    """These inputs by each of their names, opened when a page first shows them. Of a clip, its middle."""

    def __init__(self, inputs: Sequence[Input], longest: int = PICTURE_SIDE) -> None:
        self._longest = longest
        self._named, self._opened = names_of(inputs), dict[str, Image.Image]()
        self._loosely = {_loose(name_of(item.asset)): item for item in reversed(inputs)}

    def __getitem__(self, name: str) -> Image.Image:
        item = self._named.get(name) or self._loosely[_loose(name)]
        if (key := item.asset["asset_id"]) not in self._opened:
            if len(self._opened) >= MOST_OPEN:
                del self._opened[next(iter(self._opened))]
            if item.asset["type"] == "video":
                middle = item.asset["measured"].get("seconds", 0) / 2
                self._opened[key] = frames_at(item.path, [middle], self._longest)[0]
            else:
                self._opened[key] = open_picture(item.path, self._longest)
        return self._opened[key]

    def __contains__(self, name: object) -> bool:
        return name in self._named or _loose(str(name)) in self._loosely

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __len__(self) -> int:
        return len(self._named)


def _loose(name: str) -> str:
    """A table may give a file with its folder, in another case, or without its ending."""
    return re.sub(r"(?i)\.(?:jpe?g|png|webp|gif|tiff?|heic|avif|bmp|svg)$", "", PureWindowsPath(name).name).casefold()


def report_faults(job: Job, sheets: Mapping[str, Sheet], but: str = "") -> None:
    """Each is under its name, such as "slide 3". With a host model, these shortfalls go back to the writer.

    `but` is a kind of fault that this deliverable does not have.
    """
    faults = [
        f"{LAYOUT}{name}: {fault.message}"
        for name, sheet in sheets.items()
        for fault in sheet.faults
        if fault.kind != but
    ]
    for fault in faults[:MOST_FAULTS]:
        job.shortfall(fault)
