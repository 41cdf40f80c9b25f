"""What a name in `inputs` or `deliver` stands for, while a plan is being expanded."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from omniio_langgraph.errors import suggestion
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.planning.situation import Source
from omniio_langgraph.planning.task_graph import Edge


@dataclass(frozen=True)
class Ref:
    source: str
    type: Modality
    subtype: str
    is_task: bool = False
    upload: bool = False
    pick: str = ""
    part: str = ""
    role: str = ""
    name: str = field(default="", compare=False)  # how a plan names it
    extras: Mapping[str, Modality] = field(default_factory=dict, compare=False)

    @classmethod
    def to(cls, source: Source) -> "Ref":
        return cls(source.id, source.type, source.subtype, upload=source.upload, name=source.id)

    @property
    def edge(self) -> Edge:
        edge = Edge(source=self.source, is_task=self.is_task, pick=self.pick, part=self.part)
        return edge | {"role": self.role} if self.role else edge


def narrow(refs: list[Ref], selector: str) -> list[Ref]:
    """Apply what follows a "#". Raises ValueError if it selects nothing."""
    if not selector or not refs:
        return refs
    first = selector.partition(".")[0]
    if selector.isdecimal() and len(refs) > 1:
        if int(selector) >= len(refs):
            raise ValueError(f"it has only {len(refs)} results, counted from 0.")
        return [refs[int(selector)]]
    narrowed = []
    for ref in refs:
        name = f"{ref.name}#{selector}"
        if selector.isdecimal() and ref.is_task and ref.type != "text":
            narrowed.append(replace(ref, pick=selector, name=name))
        elif first in ref.extras:
            narrowed.append(replace(ref, type=ref.extras[first], subtype=first, pick=selector, name=name))
        elif ref.type == "text" and first in _fields(ref):
            narrowed.append(replace(ref, subtype="part", part=selector, name=name))
    if not narrowed:
        raise ValueError(f"it has no part {first!r}. {suggestion(first, [*_fields(refs[0]), *refs[0].extras])}")
    return narrowed


def _fields(ref: Ref) -> list[str]:
    return list(FORMS[ref.subtype].model_fields) if ref.subtype in FORMS else []
