"""From wants to the tasks of a plan: what each is made from, and which of them feed which."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.offline.rules import files
from omniio_langgraph.offline.rules.answers import notes_tasks
from omniio_langgraph.offline.rules.edits import converter_for
from omniio_langgraph.offline.rules.prompts import prompt_for
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.recipe import substitute
from omniio_langgraph.planning.skills.skill import Skill


@dataclass
class Draft:
    request: Request
    situation: Situation
    sources: list[Source]
    taken: Collection[str] = ()  # ids that an amended plan has
    scenario: Skill | None = None
    tasks: list[Task] = field(default_factory=list)
    deliver: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, name: str, skill: str, **keys: Any) -> Task:
        ids = {*self.taken, *self.situation.sources, *(task.id for task in self.tasks)}
        free = next(one for one in (name, *(f"{name}-{n}" for n in range(2, len(ids) + 3))) if one not in ids)
        self.tasks.append(Task(id=free, skill=skill, **{key: value for key, value in keys.items() if value}))
        return self.tasks[-1]

    def _takes_before(self, skill: str, prompt: str, params: dict[str, Any]) -> int:
        """Two deliverables that nothing tells apart would be merged into one."""
        return sum((task.skill, task.prompt, task.params) == (skill, prompt, params) for task in self.tasks)

    def notes(self, sources: list[Source], spans: list[Span]) -> list[str]:
        tasks = notes_tasks(self.request, spans, sources, self.situation)
        return [self.add("notes", task.skill, params=task.params, inputs=task.inputs).id for task in tasks]

    def answer(self, spans: list[Span], params: dict[str, Any], found: list[str]) -> str:
        sources = files.named(self.request, None, self.situation) or self.sources
        inputs = [*self.notes(sources, spans), *found]
        task = self.add("answer", "write", prompt=self.request.typed.strip(), params=params, inputs=inputs)
        self.deliver.append(task.id)
        return task.id

    def make(self, wants: list[Want], found: list[str], answer: str | None) -> dict[str, Want]:
        """`found` are the tasks that search or browse. Gives the wants by their tasks' ids."""
        made: dict[str, Want] = {}
        for want in wants:
            for task in self._tasks_for(want, wants, found, answer):
                made[task.id] = want
        self.deliver += made
        for task in (task for task in self.tasks if task.id in made):
            self.join(task, {name: want.skill for name, want in made.items() if name != task.id})
        for at, task in enumerate(self.tasks):  # "I found no answer" must not be set on cards or read aloud
            if task.id == answer and any(answer in other.inputs for other in self.tasks):
                self.tasks[at] = task.model_copy(update={"params": task.params | {"required": True}})
        return made

    def join(self, task: Task, others: dict[str, Skill]) -> None:
        """A page shows the poster beside it, and renders are of the mended model, not of the one that was attached."""
        skill = self.situation.catalogue[task.skill]
        used = {name: other for name, other in others.items() if other.name in skill.words.uses}
        replaced = {modality for other in used.values() for modality in other.needs}
        kept = [name for name in task.inputs if not ((s := self.situation.sources.get(name)) and s.type in replaced)]
        if used:
            self.tasks[self.tasks.index(task)] = task.model_copy(update={"inputs": [*kept, *used]})

    def _tasks_for(self, want: Want, wants: list[Want], found: list[str], answer: str | None) -> list[Task]:
        skill, ask, name = want.skill, want.meaning.ask, self._name(want)
        if ask.beyond_stand_in and skill.name not in self.situation.served:
            words = self.request.shown(self.request.span(want.mention.start, want.mention.end))
            self.problems.append(f'"{words}" needs a host model. Name one with --model, or as `model` in omniio.toml.')
            return []
        prompt, params = prompt_for(want, wants, self.request), self._usual(skill) | ask.params | want.params
        inputs = self._inputs(want, found)
        if ask.answering and answer:
            prompt, inputs = "", [answer]
        elif ask.via and not (skill.words.prompt == "wording" and prompt):
            inputs = self._by_way_of(ask.via, want, params, found)
        if foreign := want.foreign_format:
            params.pop("format", None)
        is_an_edit = want.meaning.type in skill.needs and not prompt
        if is_an_edit and any(
            (one.skill, one.params, [*one.inputs]) == (skill.name, params, inputs) for one in self.tasks
        ):
            return []  # "Slow it down. Send me the slowed version."
        copies = params.pop("count") if "count" in params and "count" not in skill.parameters else 1
        scenario = self.scenario.name if self.scenario else ""
        first = 1 + self._takes_before(skill.name, prompt, params) * params.get("count", 1)
        tasks = [
            self.add(
                name,
                skill.name,
                prompt=prompt,
                params=params,
                inputs=inputs,
                take=take if take > 1 else 0,
                scenario=scenario,
            )
            for take in range(first, first + min(copies, self.situation.max_tasks + 1))
        ]
        if converter := converter_for(want, self.situation.catalogue):
            return [self.add(foreign, converter.name, params={"format": foreign}, inputs=[one.id]) for one in tasks]
        return tasks

    def _name(self, want: Want) -> str:
        return want.mention.word if want.mention.word.isalnum() else want.skill.name

    def _sources(self, want: Want) -> list[Source]:
        named = [s for span in want.spans for s in files.named(self.request, span, self.situation)]
        sources, needs = want.sources or named or self.sources, want.skill.needs
        if any(source.type in needs for source in sources):
            return sources
        return [*(source for source in self.sources if source.type in needs), *sources]  # "lay a.wav under it"

    def _inputs(self, want: Want, found: list[str]) -> list[str]:
        skill = want.skill
        takes_any = skill.content and skill.content.write
        sources = [source.id for source in self._sources(want) if takes_any or source.type in skill.inputs]
        return [*sources, *(found if "text" in skill.inputs else ())]

    def _by_way_of(self, via: str, want: Want, params: dict[str, Any], found: list[str]) -> list[str]:
        sources = self._sources(want)
        if via == "notes":
            return [*self._inputs(want, found), *self.notes(sources, [])]
        if maker := self.situation.catalogue.get(via):
            has_one = any(source.type == maker.output_for({})[0] for source in sources)
            made = [] if has_one else [self.add(via.rpartition("-")[2], via, prompt=self.request.typed.strip()).id]
            return [*self._inputs(want, found), *made]
        length = params.get("fit_seconds") or params.get("duration_seconds")
        written = {"form": via} | ({"duration_seconds": length} if length else {})
        inputs = [*(source.id for source in sources), *found]
        return [self.add(via, "write", prompt=self.request.typed.strip(), params=written, inputs=inputs).id]

    def _usual(self, skill: Skill) -> dict[str, Any]:
        """The shape and length that the occasion gives such a thing."""
        steps = [step for step in self.scenario.recipe if step.skill == skill.name] if self.scenario else []
        usual = substitute(steps[0].params, self.scenario.defaults) if self.scenario and steps else {}
        return {name: usual[name] for name in ("aspect_ratio", "duration_seconds") if usual.get(name)}
