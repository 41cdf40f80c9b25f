"""From wants to the tasks of a plan: what each is told, what it is made from, and which of them feed which."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.offline.parser.names import is_editor
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.values import bare, formats_of
from omniio_langgraph.offline.selector.answers import notes_params
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.wants import Want
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.recipe import substitute
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.masking import LINK, QUOTE
from omniio_langgraph.text.phrases import pattern_of

_LEAD = pattern_of("(make|create|generate|give|get|compose) [me|us]")
_QUERY_LEAD = pattern_of("out, for, about, on, the web, online")
_SAID_LEAD = pattern_of("saying [that], (that|which) (says|reads), announcing [that]")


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
        questions = [clause.span for clause in self.request.of_kind("question")]
        others = [
            one.span
            for one in self.request.of_kind("change", "thing")
            if not (one.thing and one.thing.meaning.skill.fresh)
        ]
        inputs = [*self._notes(sources, questions), *self.found]
        self.answer = self.add("answer", "write", prompt=self.request.without(others), params=params, inputs=inputs)
        self.deliver.append(self.answer.id)

    def make(self, want: Want) -> Task:
        skill, ask, thing = want.skill, want.meaning.ask, want.thing
        words = self.request.tokens.shown(want.span)
        if ask.beyond_stand_in and skill.name not in self.situation.served:
            raise Declined(words, skill, reason="takes new words, which needs a host model")
        params = self._usual(skill) | want.params
        if problems := skill.read_params(params)[1]:
            raise Declined(words, skill, params, f"cannot be done ({problems[0].rstrip('.')})")
        if (
            skill.needs
            and not ask.via
            and not any(one.type in skill.needs for one in want.sources)
            and not self._used(want)
        ):
            raise Declined(words, skill, params, f"needs a file of type {' or '.join(skill.needs)}")
        converter = self._converter(want) if want.format else None
        prompt, inputs = self._prompt(want), self._inputs(want)
        if self.answer and thing and (thing.is_of_the_answer or (ask.answering and not thing.has_subject)):
            prompt, inputs = "", [self.answer.id]
            # "I found no answer" must not be set on a card or read aloud.
            self.answer = self.update(self.answer, params=self.answer.params | {"required": True})
        elif ask.via and not (skill.words.prompt == "wording" and prompt):
            inputs = self._by_way_of(want, params)
        take = 1 + sum(
            (one.skill, one.prompt, one.params, one.inputs) == (skill.name, prompt, params, inputs)
            for one in self.tasks
        )
        name = thing.noun if thing and thing.noun.isalnum() else "edit" if not thing else skill.name
        scenario = self.scenario.name if self.scenario and self.scenario is not skill else ""
        task = self.add(
            name, skill.name, prompt=prompt, params=params, inputs=inputs, take=take * (take > 1), scenario=scenario
        )
        if converter:
            task = self.add(want.format, converter.name, params={"format": want.format}, inputs=[task.id])
        (self.found if skill.fresh else self.deliver).append(task.id)
        return task

    def _prompt(self, want: Want) -> str:
        """The user's words that concern it. What has become a parameter, or is about another subject, is left out."""
        tokens, thing = self.request.tokens, want.thing
        if not thing or want.skill.words.prompt == "none":
            return ""
        if want.skill.words.prompt == "phrase":
            named = range(
                thing.span.start,
                (thing.items[0].start if thing.items else thing.body.start - 1) if want.item else thing.span.stop,
            )
            span = thing.topics[0] if want.skill.fresh and thing.topics else tokens.past(_LEAD, bare(tokens, named))
            return " ".join(
                map(
                    tokens.shown,
                    filter(None, [tokens.past(_QUERY_LEAD, span) if want.skill.fresh else span, want.item]),
                )
            )
        if want.skill.words.prompt == "wording":
            said = thing.body or next(
                (
                    tokens.past(_SAID_LEAD, one)
                    for one in thing.topics
                    if tokens.opens(_SAID_LEAD, one) or thing.noun == "say" or re.match(QUOTE, tokens[one.start])
                ),
                None,
            )
            quotes = [at for at in said or thing.span if re.match(QUOTE, tokens[at])]
            if quotes and (not said or len(said) <= len(quotes) + 1):
                return " ".join(tokens.masks.restore(tokens[at]) for at in quotes)
            return tokens.typed(said).strip() if said else ""
        return self._whole_prompt(want)

    def _whole_prompt(self, want: Want) -> str:
        request, thing = self.request, want.thing
        cuts = [
            clause.span for clause in request.of_kind("change", "question") if clause.thing is not thing or not thing
        ]
        for other in (one for one in request.things if one is not thing and one.meaning.skill.output):
            is_alike = (
                other.meaning.skill is want.skill and want.meaning.type == "document"
            )  # a transcript, and a summary
            if (
                other.has_wording
                and not other.is_tally
                and (is_alike or (thing and thing.has_subject and other.has_subject))
            ):
                cuts += filter(None, [other.span, other.body])
        others = [item for item in (thing.items if thing else ()) if item != want.item]
        return request.without([*cuts, *others])

    def _used(self, want: Want) -> list[Task]:
        """A page shows the poster beside it. After an edit, "it" is the edited file."""
        catalogue = self.situation.catalogue
        is_of_it = bool(want.thing and any(one.is_bare for one in want.thing.references))
        made = [task for task in self.tasks if task.id in self.deliver]
        return [
            one for one in made if one.skill in want.skill.words.uses or (is_of_it and is_editor(catalogue[one.skill]))
        ]

    def _inputs(self, want: Want) -> list[str]:
        skill, used = want.skill, self._used(want)
        replaced = {modality for task in used for modality in self.situation.catalogue[task.skill].needs}
        takes_any = skill.content and skill.content.write
        sources = [
            one.id for one in want.sources if (takes_any or one.type in skill.inputs) and one.type not in replaced
        ]
        return [
            *sources,
            *(task.id for task in used),
            *(self.found if "text" in skill.inputs and not skill.fresh else ()),
        ]

    def _notes(self, sources: list[Source], questions: list[range]) -> list[str]:
        ids = []
        for source in sources:
            reader = self.situation.catalogue[READERS[source.type]]
            params = notes_params(self.request.tokens, questions, reader, source, self.situation)
            ids.append(self.add("notes", reader.name, params=params, inputs=[source.id]).id)
        return ids

    def _by_way_of(self, want: Want, params: dict[str, Any]) -> list[str]:
        via = want.meaning.ask.via
        if via == "notes":
            return [*self._inputs(want), *self._notes(want.sources, [])]
        if maker := self.situation.catalogue.get(via):
            modality = maker.output_for({})[0]
            has_one = any(source.type == modality for source in want.sources) or self._used(want)
            prompt = self.request.tokens.shown(want.span)
            return [*self._inputs(want), *([] if has_one else [self.add(modality, via, prompt=prompt).id])]
        length = params.get("fit_seconds") or params.get("duration_seconds")
        written = {"form": via} | ({"duration_seconds": length} if length else {})
        inputs = [*(source.id for source in want.sources), *self.found]
        return [self.add(via, "write", prompt=self._whole_prompt(want), params=written, inputs=inputs).id]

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
