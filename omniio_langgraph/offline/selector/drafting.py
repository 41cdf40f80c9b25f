"""From wants to the tasks of a plan: what each is told, what it is made from, and which of them feed which."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.offline.parser.names import is_editor
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import formats_of
from omniio_langgraph.offline.selector.answers import notes_params
from omniio_langgraph.offline.selector.declining import Declined, takes
from omniio_langgraph.offline.selector.prompts import prompt_for, whole_prompt
from omniio_langgraph.offline.selector.roles import role_params
from omniio_langgraph.offline.selector.wants import Want
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.recipe import substitute
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.masking import LINK


@dataclass
class Draft:
    request: Request
    situation: Situation
    taken: Collection[str] = ()  # ids that a revised plan has
    scenario: Skill | None = None
    tasks: list[Task] = field(default_factory=list)
    deliver: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)  # the tasks that search or browse
    answer: Task | None = None

    def add(self, name: str, skill: str, **keys: Any) -> Task:
        ids = {*self.taken, *self.situation.sources, *(task.id for task in self.tasks)}
        free = next(one for one in (name, *(f"{name}-{n}" for n in range(2, len(ids) + 3))) if one not in ids)
        self.tasks.append(Task(id=free, skill=skill, **{key: value for key, value in keys.items() if value}))
        return self.tasks[-1]

    def update(self, task: Task, **keys: Any) -> Task:
        at = self.tasks.index(task)
        self.tasks[at] = task.model_copy(update=keys)
        return self.tasks[at]

    def browse(self, *, everywhere: bool) -> None:
        """An address is fetched where it is offered as a source, not where it is to be printed on something."""
        tokens = self.request.tokens
        for at in (at for one in self.request.clauses for at in one.span if re.match(LINK, tokens[at])):
            url, is_offered = tokens.masks.restore(tokens[at]), tokens[at - 1] in ("from", "using", "about", "turn")
            if url.lower().startswith("http") and (everywhere or is_offered):
                self.found.append(self.add("page", "browse", params={"url": url}).id)

    def ask(self, sources: list[Source], params: dict[str, Any]) -> None:
        orders = self.request.of_kind("change", "thing")
        prompt = self.request.without([one.span for one in orders if not (one.thing and one.thing.meaning.skill.fresh)])
        questions = [clause.span for clause in self.request.of_kind("question")]
        inputs = [*(self._notes(source, questions) for source in sources), *self.found]
        self.answer = self.add("answer", "write", prompt=prompt, params=params, inputs=inputs)
        self.deliver.append(self.answer.id)

    def make(self, want: Want) -> Task:
        skill, ask, thing = want.skill, want.meaning.ask, want.thing
        params = self._usual(skill) | want.params | role_params(self.request.tokens, want, self.situation)
        self._check(want, params)
        converter = self._converter(want) if want.format else None
        prompt, inputs = prompt_for(self.request, thing, want.item) if thing else "", self._inputs(want)
        if self.answer and thing and (thing.is_of_the_answer or (ask.answering and not thing.has_subject)):
            prompt, inputs = "", [self.answer.id]
            # "I found no answer" must not be set on a card or read aloud.
            self.answer = self.update(self.answer, params=self.answer.params | {"required": True})
        elif thing and ask.via and not (skill.words.prompt == "wording" and prompt):
            inputs = self._by_way_of(want, thing, inputs)
        keys: dict[str, Any] = {"prompt": prompt, "params": params, "inputs": inputs}
        # Two deliverables that nothing tells apart would be merged into one.
        same = sum(one.skill == skill.name and one.model_dump(include={*keys}) == keys for one in self.tasks)
        keys["take"] = same and same + 1
        keys["scenario"] = self.scenario.name if self.scenario and self.scenario is not skill else ""
        task = self.add((thing.noun if thing.noun.isalnum() else skill.name) if thing else "edit", skill.name, **keys)
        if converter:
            task = self.add(want.format, converter.name, params={"format": want.format}, inputs=[task.id])
        (self.found if skill.fresh else self.deliver).append(task.id)
        return task

    def _check(self, want: Want, params: dict[str, Any]) -> None:
        skill, ask, words = want.skill, want.meaning.ask, self.request.tokens.shown(want.span)
        if ask.beyond_stand_in and skill.name not in self.situation.served:
            raise Declined(words, skill, reason="takes new words, which needs a host model")
        if problems := skill.read_params(params)[1]:
            raise Declined(words, skill, params, f"cannot be done ({problems[0].rstrip('.')})")
        if skill.needs and not (ask.via or self._used(want) or any(one.type in skill.needs for one in want.sources)):
            raise Declined(words, skill, params, f"needs a file of type {' or '.join(skill.needs)}")

    def _used(self, want: Want) -> list[Task]:
        """A page shows the poster beside it. After an edit, "it" is the edited file."""
        is_of_it = want.thing and any(one.is_bare for one in want.thing.references)
        made = ((task, self.situation.catalogue[task.skill]) for task in self.tasks if task.id in self.deliver)
        return [task for task, skill in made if skill.name in want.skill.words.uses or (is_of_it and is_editor(skill))]

    def _inputs(self, want: Want) -> list[str]:
        skill, used = want.skill, self._used(want)
        replaced = {modality for task in used for modality in self.situation.catalogue[task.skill].needs}
        sources = [one.id for one in want.sources if takes(skill, one) and one.type not in replaced]
        found = self.found if "text" in skill.inputs and not skill.fresh else []
        return [*sources, *(task.id for task in used), *found]

    def _notes(self, source: Source, questions: list[range]) -> str:
        if source.type == "text":
            return source.id
        reader = self.situation.catalogue[READERS[source.type]]
        params = notes_params(self.request.tokens, questions, reader, source, self.situation)
        if source.is_long_csv and not params:  # expansion has it read, unless the writer can query it
            return source.id
        return self.add("notes", reader.name, params=params, inputs=[source.id]).id

    def _by_way_of(self, want: Want, thing: Thing, inputs: list[str]) -> list[str]:
        """Its inputs, by way of notes, of a skill that makes a missing one, or of a `write` task of that form."""
        via = want.meaning.ask.via
        if via == "notes":
            return list(dict.fromkeys([*inputs, *(self._notes(source, []) for source in want.sources)]))
        if maker := self.situation.catalogue.get(via):
            modality = maker.output_for({})[0]
            if self._used(want) or any(source.type == modality for source in want.sources):
                return inputs
            return [*inputs, self.add(modality, via, prompt=self.request.tokens.shown(want.span)).id]
        length = want.params.get("fit_seconds") or want.params.get("duration_seconds")
        params = {"form": via} | ({"duration_seconds": length} if length else {})
        inputs = [*(source.id for source in want.sources), *self.found]
        return [
            self.add(via, "write", prompt=whole_prompt(self.request, thing, want.item), params=params, inputs=inputs).id
        ]

    def _converter(self, want: Want) -> Skill | None:
        """The editor that turns what is made into a format that its own skill cannot write."""
        made = want.skill.output_for(want.params)[0] if want.skill.output else None
        for skill in (one for one in self.situation.catalogue.values() if is_editor(one) and one.needs[0] == made):
            is_choice = want.format in formats_of(skill)
            if is_choice and (want.format == "gif" or skill.output_for({"format": want.format})[0] == made):
                return None if skill.defaults["format"] == want.format else skill
        raise Declined(
            self.request.tokens.shown(want.span), want.skill, reason=f"cannot be written as {want.format.upper()}"
        )

    def _usual(self, skill: Skill) -> dict[str, Any]:
        """The shape and length that the occasion gives such a thing."""
        steps = [step for step in self.scenario.recipe if step.skill == skill.name] if self.scenario else []
        usual = substitute(steps[0].params, self.scenario.defaults) if self.scenario and steps else {}
        return {name: usual[name] for name in ("aspect_ratio", "duration_seconds") if usual.get(name)}
