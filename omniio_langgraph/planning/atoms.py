"""The growing list of atomic tasks: merging identical ones, and adding the reading and writing that they imply."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from omniio_langgraph.errors import PlanError
from omniio_langgraph.planning.plan import too_many
from omniio_langgraph.planning.references import Ref
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.recipe import holds, substitute
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.work import Atom

READERS = {
    "image": "understand-image",
    "video": "understand-video",
    "audio": "understand-audio",
    "document": "understand-document",
    "code": "understand-document",
    "3d": "understand-3d",
}
_PICTURE_LED = ("copy", "storyboard", "post")  # a photo is shown in these, so nobody needs its lettering read


@dataclass(frozen=True)
class Call:
    """A task of any level, with its skill and inputs resolved."""

    id: str
    skill: Skill
    prompt: str = ""
    params: dict[str, Any] = field(default_factory=dict)
    inputs: tuple[Ref, ...] = ()
    take: int = 1
    guides: tuple[str, ...] = ()

    def values(self, situation: Situation) -> dict[str, Any]:
        """What `$name` and `when` can read."""
        has = {f"has.{ref.type}": True for ref in self.inputs}
        served = {f"served.{name}": True for name in situation.served}
        inputs = {"inputs": bool(self.inputs), "uploads": any(ref.upload for ref in self.inputs)}
        return {
            **self.skill.defaults,
            **self.params,
            **has,
            **served,
            **inputs,
            "prompt": self.prompt,
            "take": self.take,
        }


class Atoms:
    def __init__(self, situation: Situation, problems: list[str]) -> None:
        self.by_id: dict[str, Atom] = {}
        self._by_content: dict[str, Atom] = {}
        self._situation, self._problems = situation, problems

    def add(self, call: Call) -> Ref:
        if call.skill.name == "write":
            call = self._with_notes(call)
        elif self.will_write(call):
            call = self._with_writer(call)
        edges = [ref.edge for ref in call.inputs]
        key = json.dumps([call.skill.name, call.prompt, call.skill.defaults | call.params, call.take, edges])
        if atom := self._by_content.get(key):
            atom["aliases"].append(call.id)
            atom["params"] |= call.params
            atom["guides"] += [guide for guide in call.guides if guide not in atom["guides"]]
        else:
            atom = self._by_content[key] = self._new(call)
        assert call.skill.output
        return Ref(atom["id"], atom["type"], atom["subtype"], True, name=call.id, extras=call.skill.output.extras)

    def will_write(self, call: Call) -> dict[str, Any] | None:
        """The parameters of the `write` task that an assembling task needs because it was given no content."""
        rule = call.skill.content
        if (
            not rule
            or "content" in call.params
            or any(r.type == "text" and r.subtype in rule.forms for r in call.inputs)
        ):
            return None
        values = call.values(self._situation)
        return next((substitute(step.params, values) for step in rule.write if holds(step.when, values)), None)

    def _new(self, call: Call) -> Atom:
        if call.id in self.by_id:
            self._problems.append(f"The id {call.id!r} is used twice once recipes are expanded. Rename that task.")
        if len(self._by_content) >= self._situation.max_tasks:
            raise PlanError([*self._problems, too_many(self._situation.max_tasks)])
        refused = (self._situation.sources[ref.source].error for ref in call.inputs if not ref.is_task)
        modality, subtype = call.skill.output_for(call.params)
        self.by_id[call.id] = Atom(
            id=call.id,
            aliases=[],
            skill=call.skill.name,
            prompt=call.prompt,
            params=dict(call.params),
            take=call.take,
            inputs=[ref.edge for ref in call.inputs],
            wave=1 + max((self.by_id[ref.source]["wave"] for ref in call.inputs if ref.is_task), default=0),
            type=modality,
            subtype=subtype,
            guides=list(call.guides),
            blocked=next(filter(None, refused), ""),
            reworks=0,
            feedback=[],
        )
        return self.by_id[call.id]

    def _with_writer(self, call: Call) -> Call:
        writer = self._situation.catalogue["write"]
        params, problems = writer.read_params(self.will_write(call) or {})
        self._problems += (f"Task {call.id!r}: {problem}" for problem in problems)
        guides = (*call.guides, call.skill.name)
        written = self.add(Call(f"{call.id}.write", writer, call.prompt, params, call.inputs, guides=guides))
        return replace(call, inputs=(*(ref for ref in call.inputs if ref.type in call.skill.inputs), written))

    def _with_notes(self, call: Call) -> Call:
        """Writers see only text, so each file gives way to notes of it, in the same position."""
        given = {self._subject(ref): ref for ref in call.inputs}
        inputs = []
        for number, ref in enumerate(call.inputs, 1):
            if ref.type == "text":
                inputs.append(ref)
            elif notes := given.get((ref.source, ref.pick)):
                inputs.append(notes)
            else:
                reader = self._situation.catalogue[READERS[ref.type]]
                form = call.params.get("form", "answer")
                is_illustration = ref.type == "image" and (form in _PICTURE_LED or not (ref.upload or form == "answer"))
                params = {"detail": "brief"} if is_illustration and "detail" in reader.params else {}
                name = f"{call.id}.read" if number == 1 else f"{call.id}.read.{number}"
                inputs.append(self.add(Call(name, reader, params=params, inputs=(ref,))))
        return replace(call, inputs=tuple(dict.fromkeys(inputs)))

    def _subject(self, ref: Ref) -> tuple[str, str] | None:
        """The file that these notes are of."""
        atom = self.by_id[ref.source] if ref.is_task and ref.subtype == "notes" else None
        if atom and atom["skill"] in READERS.values() and atom["inputs"]:
            return atom["inputs"][0]["source"], atom["inputs"][0]["pick"]
        return None
