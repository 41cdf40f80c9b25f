"""Building the task graph: merging identical tasks, and adding the reading and writing that they imply."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from omniio_langgraph.errors import PlanError
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.planning.plan import Task, too_many
from omniio_langgraph.planning.references import Ref, narrow
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.recipe import holds, substitute
from omniio_langgraph.planning.task_graph import AtomicTask
from omniio_langgraph.planning.templates import with_implied_template

_PICTURE_LED = ("copy", "storyboard", "post")  # a photo is shown in these, so nobody needs its lettering read
_SUBTITLES = ("srt", "vtt", "ass", "ssa")
_WITH_SOURCES = ("chart", "deck", "document", "workbook")


def recipe_values(task: Task, inputs: Sequence[Ref], situation: Situation) -> dict[str, Any]:
    """What `$name` and `when` can read."""
    return {
        **situation.catalogue[task.skill].defaults,
        **task.params,
        **{f"has.{ref.type}": True for ref in inputs},
        "has.subtitles": any(_is_subtitles(ref, situation) for ref in inputs),
        **{f"content.{name}": True for name in _fields_in(task.params.get("content"))},
        **{f"served.{name}": True for name in situation.served},
        "inputs": bool(inputs),
        "uploads": any(ref.upload for ref in inputs),
        "prompt": task.prompt,
        "take": task.take,
    }


def _is_subtitles(ref: Ref, situation: Situation) -> bool:
    return ref.subtype == "subtitles" or (not ref.is_task and situation.sources[ref.source].format in _SUBTITLES)


def _fields_in(content: Any) -> Iterator[str]:
    """Its own, and as `scenes.narration` those that any entry of one of its lists fills in."""
    for name, value in content.items() if isinstance(content, dict) else ():
        yield name
        for entry in (entry for entry in value if isinstance(entry, dict)) if isinstance(value, list) else ():
            yield from (f"{name}.{field}" for field, filled in entry.items() if filled)


def _extras_of(inputs: Sequence[Ref], names: Sequence[str]) -> Iterator[Ref]:
    """Those that are not inputs already. The extra of one of several results has its number."""
    for ref in (ref for ref in inputs if not ref.pick or ref.pick.isdecimal()):
        for name in (name for name in names if name in ref.extras):
            yield from (extra for extra in narrow([ref], f"{name}.{ref.pick}".rstrip(".")) if extra not in inputs)


class GraphBuilder:
    """Takes tasks of atomic skills, each with its parameters checked and its inputs resolved."""

    def __init__(self, situation: Situation, problems: list[str]) -> None:
        self.by_id: dict[str, AtomicTask] = {}
        self._by_content: dict[str, AtomicTask] = {}
        self._read: dict[str, list[Ref]] = {}  # the documents of each writer of typed content
        self._situation, self._catalogue, self._problems = situation, situation.catalogue, problems

    def add(self, task: Task, inputs: Sequence[Ref], guides: Sequence[str] = (), roles: Sequence[Ref] = ()) -> Ref:
        skill = self._catalogue[task.skill]
        inputs, roles = with_implied_template(skill, inputs, roles, self._situation)
        documents = [ref for ref in inputs if ref.type == "document" or self._reader_of(ref) == READERS["document"]]
        if skill.name == "write":
            inputs = [] if "content" in task.params else self._with_notes(task, inputs)
        elif self.will_write(task, inputs):
            inputs = self._with_writer(task, inputs, guides)
        elif skill.assembles and "document" in skill.inputs:  # what was written may name its writer's files as sources
            inputs = list(dict.fromkeys([*inputs, *(one for ref in inputs for one in self._read.get(ref.source, ()))]))
        inputs = [*inputs, *_extras_of(inputs, skill.with_extras), *self._notes_for(task, inputs), *roles]
        edges = [ref.edge for ref in inputs]
        change = task.change if skill.name in self._situation.writers and "content" not in task.params else ""
        shape = skill.shape(task.params) if skill.name in self._situation.writers else ""
        key = json.dumps([skill.name, task.prompt, skill.deciding(task.params), task.take, edges, change, shape])
        if atomic := self._by_content.get(key):
            atomic["aliases"].append(task.id)
            atomic["params"] |= task.params
            atomic["guides"] += [guide for guide in guides if guide not in atomic["guides"]]
        else:
            atomic = self._by_content[key] = self._new(task, inputs, guides)
            if change:
                atomic["change"] = change
            if skill.name == "write" and len(inputs) > 1:
                atomic["optional"] = [ref.source for ref in inputs if self._is_dispensable(ref, task)]
        if skill.name == "write" and task.params.get("form") in _WITH_SOURCES:
            self._read[atomic["id"]] = documents
        assert skill.output
        return Ref(atomic["id"], atomic["type"], atomic["subtype"], True, name=task.id, extras=skill.output.extras)

    def add_review(self, task: Task, inputs: Sequence[Ref], result: Ref) -> None:
        """For a host that sees, if the task's skill asks for one. An edit is shown beside its original."""
        skill = self._catalogue[task.skill]
        if skill.review is True or (skill.review and holds(skill.review, recipe_values(task, inputs, self._situation))):
            original = [ref for ref in inputs if ref.type in skill.needs][:1]
            params = {"edit": True} if original else {}
            check = Task.model_construct(id=f"{task.id}.check", skill="review", prompt=task.prompt, params=params)
            self.add(check, [result, *original])

    def will_write(self, task: Task, inputs: Sequence[Ref]) -> dict[str, Any] | None:
        """The parameters of the `write` task that an assembling task needs because it was given no content."""
        rule = self._catalogue[task.skill].content
        if not rule or "content" in task.params or any(r.type == "text" and r.subtype in rule.forms for r in inputs):
            return None
        values = recipe_values(task, inputs, self._situation)
        return next((substitute(step.params, values) for step in rule.write if holds(step.when, values)), None)

    def _new(self, task: Task, inputs: Sequence[Ref], guides: Sequence[str]) -> AtomicTask:
        if task.id in self.by_id:
            self._problems.append(f"The id {task.id!r} is used twice once recipes are expanded. Rename that task.")
        if len(self._by_content) >= self._situation.max_tasks:
            raise PlanError([*self._problems, too_many(self._situation.max_tasks)])
        refused = (self._situation.sources[ref.source].error for ref in inputs if not ref.is_task)
        modality, subtype = self._catalogue[task.skill].output_for(task.params)
        self.by_id[task.id] = AtomicTask(
            id=task.id,
            aliases=[],
            skill=task.skill,
            prompt=task.prompt,
            params=dict(task.params),
            take=task.take,
            inputs=[ref.edge for ref in inputs],
            wave=1 + max((self.by_id[ref.source]["wave"] for ref in inputs if ref.is_task), default=0),
            type=modality,
            subtype=subtype,
            guides=list(guides),
            blocked=next(filter(None, refused), ""),
            reworks=0,
            feedback=[],
        )
        return self.by_id[task.id]

    def _with_writer(self, task: Task, inputs: Sequence[Ref], guides: Sequence[str]) -> list[Ref]:
        params, problems = self._catalogue["write"].read_params(self.will_write(task, inputs) or {})
        self._problems += (f"Task {task.id!r}: {problem}" for problem in problems)
        writer = task.model_copy(update={"id": f"{task.id}.write", "skill": "write", "params": params, "take": 1})
        written = self.add(writer, inputs, (*guides, task.skill))
        return [*(ref for ref in inputs if ref.type in self._catalogue[task.skill].inputs), written]

    def _with_notes(self, task: Task, inputs: Sequence[Ref]) -> list[Ref]:
        """Writers see only text, so each file gives way to notes of it, in the same position.

        The exception is an answer with no model from one long CSV, whose notes would cost far more than the query.
        """
        is_lone = len(inputs) == 1 and not inputs[0].is_task and task.params.get("form", "answer") == "answer"
        if is_lone and self._situation.writer_reads_csv and self._situation.sources[inputs[0].source].is_long_csv:
            return list(inputs)
        given, texts = {self._subject(ref): ref for ref in inputs}, []
        for number, ref in enumerate(inputs, 1):
            if ref.type == "text":
                texts.append(ref)
            elif notes := given.get((ref.source, ref.pick)):
                texts.append(notes)
            else:
                reader = self._catalogue[READERS[ref.type]]
                form = task.params.get("form", "answer")
                is_illustration = ref.type == "image" and (form in _PICTURE_LED or not (ref.upload or form == "answer"))
                params = {"detail": "brief"} if is_illustration and "detail" in reader.params else {}
                name = f"{task.id}.read" if number == 1 else f"{task.id}.read.{number}"
                texts.append(self.add(Task.model_construct(id=name, skill=reader.name, params=params), [ref]))
        return list(dict.fromkeys(texts))

    def _notes_for(self, task: Task, inputs: Sequence[Ref]) -> Iterator[Ref]:
        """Those that its skill's rules call for. Notes that the thread has are asked for as before, and so reused."""
        skill, values = self._catalogue[task.skill], recipe_values(task, inputs, self._situation)
        rules = {rule.of: rule for rule in skill.notes if holds(rule.when, values)}
        for number, ref in enumerate(inputs, 1):
            if not (rule := rules.get(ref.type)) or any(self._is_about(one, ref) for one in inputs):
                continue
            if not ref.is_task and (left := self._situation.sources[ref.source].words):
                yield Ref.to(self._situation.sources[left])
                continue
            reader = self._catalogue[READERS[ref.type]]
            earlier = chain(self.by_id.values(), (one for turn in self._situation.history for one in turn.tasks))
            alike = (one for one in earlier if one["skill"] == reader.name and one["inputs"] == [ref.edge])
            taken = next((one for one in alike if holds(rule.enough, reader.defaults | one["params"])), None)
            name = f"{task.id}.read" if number == 1 else f"{task.id}.read.{number}"
            prompt, params = (taken["prompt"], taken["params"]) if taken else ("", rule.params)
            yield self.add(Task.model_construct(id=name, skill=reader.name, prompt=prompt, params=params), [ref])

    def _is_about(self, notes: Ref, ref: Ref) -> bool:
        if notes.subtype == "notes" and not notes.is_task:
            return any(
                notes.source in turn.made.get(one["id"], ()) and one["inputs"] == [ref.edge]
                for turn in self._situation.history
                for one in turn.tasks
            )
        return self._subject(notes) == (ref.source, ref.pick) or (notes.source, notes.pick) == (ref.source, "words")

    def _is_dispensable(self, ref: Ref, writer: Task) -> bool:
        """Notes, unless they are of a picture that content would name by its place among the others."""
        if not ref.is_task or ref.subtype != "notes":
            return False
        is_picture = self.by_id[ref.source]["skill"] in (READERS["image"], READERS["video"])
        return not is_picture or writer.params.get("form", "answer") not in FORMS

    def _reader_of(self, ref: Ref) -> str:
        return self.by_id[ref.source]["skill"] if ref.is_task and ref.subtype == "notes" else ""

    def _subject(self, ref: Ref) -> tuple[str, str] | None:
        """The file that these notes are of."""
        atomic = self.by_id[ref.source] if ref.is_task and ref.subtype == "notes" else None
        if atomic and atomic["skill"] in READERS.values() and atomic["inputs"]:
            return atomic["inputs"][0]["source"], atomic["inputs"][0]["pick"]
        return None
