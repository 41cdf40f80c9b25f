"""Rewriting a plan by its skills' recipes until every task is atomic, finding all its problems on the way."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from omniio_langgraph.errors import PlanError, suggestion
from omniio_langgraph.execution.brief import FORMAT_FROM_NAME
from omniio_langgraph.planning.graph_builder import GraphBuilder, recipe_values
from omniio_langgraph.planning.looking import left_to_the_caller
from omniio_langgraph.planning.naming import Names, namings, share_of, without_name
from omniio_langgraph.planning.ordering import in_order, owner
from omniio_langgraph.planning.patching import is_out_of_sight
from omniio_langgraph.planning.plan import Plan, Task, read_plan, too_many
from omniio_langgraph.planning.plan_checks import plan_problems, unheard_changes
from omniio_langgraph.planning.references import Ref, narrow
from omniio_langgraph.planning.revision import amend, revised_turn
from omniio_langgraph.planning.roles import ROLE_TYPES, named_inputs
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.checks import step_order
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.recipe import holds, selection, substitute, with_content
from omniio_langgraph.planning.skills.skill import NAME, Skill, Step
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.planning.templates import suits

EXPANSIONS_PER_TASK = 20  # recipes may repeat tasks that merge into one, but not without end


def expand(given: Any, situation: Situation) -> TaskGraph:
    """The graph that a plan stands for, or a PlanError with every problem."""
    changes, problems = read_plan(given, situation.max_tasks)
    earlier = revised_turn(changes.revises, situation) if changes.revises else None
    problems += plan_problems(changes, earlier, situation)
    plan = amend(earlier, changes, situation, problems) if earlier else changes
    if not (plan.tasks or plan.deliver or plan.then or plan.keep or situation.ran or problems):
        problems.append("The plan has no tasks. Add one, or leave `plan` out.")
    expansion = _Expansion(situation, problems, [task.id for task in changes.tasks if is_out_of_sight(task)])
    deliver, keep = expansion.run(plan)
    if not problems:
        problems += unheard_changes(changes, expansion.builder.by_id.values())
    if problems:
        raise PlanError(problems)
    prompts = {task.id: task.prompt for task in earlier.plan.tasks} if earlier else {}
    return TaskGraph(
        tasks=list(expansion.builder.by_id.values()),
        deliver={name: [ref.edge for ref in refs] for name, refs in deliver.items()},
        plan=Plan(tasks=expansion.unfolded, deliver=list(deliver)).model_dump(exclude_defaults=True),
        revises=earlier.turn_id if earlier else None,
        asked=[name for name in deliver if owner(name, changes.deliver) or name in changes.deliver] if earlier else [],
        touched=[task.id for task in changes.tasks] if earlier else [],
        reworded=bool(earlier) and any(task.change or task.prompt or task.patch for task in changes.tasks),
        rewords=[
            task.id
            for task in changes.tasks
            if task.id in prompts and (task.change or task.patch or task.prompt not in ("", prompts[task.id]))
        ],
        then=plan.then,
        keep={name: [ref.edge for ref in refs] for name, refs in keep.items()},
    )


class _Expansion:
    def __init__(self, situation: Situation, problems: list[str], unseen: Collection[str]) -> None:
        self.situation, self.problems = situation, problems
        self._unseen = unseen  # the tasks that a revision changes only where nothing shows
        self.builder = GraphBuilder(situation, problems)
        self.unfolded: list[Task] = []
        self._results: dict[str, list[Ref]] = {}  # of every task and step so far, by its full id
        self._whole: dict[str, list[Ref]] = {}  # of the unfolded plan's tasks
        self._named_by: dict[str, tuple[str, Names]] = {}  # by atomic task: the plan's task that named it, and how
        self._leaves: set[str] = set()  # the plan's tasks that no other takes
        self._ids: Counter[str] = Counter()
        self._expansions_left = EXPANSIONS_PER_TASK * situation.max_tasks

    def run(self, plan: Plan) -> tuple[dict[str, list[Ref]], dict[str, list[Ref]]]:
        """What it delivers, and what it keeps, by name."""
        counts = self._ids = Counter(task.id for task in plan.tasks)
        self.problems += (f"Duplicate id {name!r}. Give each task its own." for name, n in counts.items() if n > 1)
        needs: dict[str, list[str]] = {name: [] for name in counts}
        for task in plan.tasks:
            needs[task.id] += filter(
                None, (self._task_named(name, counts) for name in [*task.inputs, *self._named(task)])
            )
        order, cycles = in_order(needs)
        self.problems += cycles
        consumed = {name for wanted in needs.values() for name in wanted} | {*self.situation.ran}
        self._leaves = counts.keys() - consumed
        position = {name: index for index, name in enumerate(order)}
        for task in sorted(plan.tasks, key=lambda task: position[task.id]):
            found = [self._resolve(name, counts, f"Task {task.id!r}: input") for name in task.inputs]
            inputs = self._without_companions([ref for refs in found for ref in _main_results(refs or [])])
            is_sound = all(refs is not None for refs in found)
            self._task(task, self._readable(task, inputs), (task.scenario, *task.advice), in_plan=True, sound=is_sound)
        names = plan.deliver or [name for name in counts if name not in consumed and not plan.then]
        refs = [ref for name in names for ref in self._resolve(name, counts, "`deliver`: entry") or ()]
        keep = {name: self._resolve(one, counts, "`keep`: entry") if one else [] for name, one in plan.keep.items()}
        return self._grouped(refs), {name: _main_results(kept or [])[:1] for name, kept in keep.items()}

    def _named(self, task: Task) -> list[str]:
        skill = self.situation.catalogue.get(task.skill)
        return [name for _, name in named_inputs(skill.read_params(task.params)[0])] if skill else []

    def _roles(self, task: Task) -> list[Ref]:
        refs = []
        for role, name in named_inputs(task.params):
            for ref in (self._resolve(name, self._ids, f"Task {task.id!r}: {role}") or [])[:1]:
                if ref.type != ROLE_TYPES[role] and (ref.is_task or not self.situation.sources[ref.source].error):
                    self.problems.append(f"Task {task.id!r}: {name!r} has type {ref.type}, so it is no {role}.")
                refs.append(replace(ref, role=role))
        return refs

    def _readable(self, task: Task, refs: list[Ref]) -> list[Ref]:
        """Words can be written from the files that did open. The turn names the others among its problems."""
        skill = self.situation.catalogue.get(task.skill)
        writes = skill and (skill.name == "write" or skill.recipe or self.builder.will_write(task, refs))
        return [
            ref for ref in refs if not writes or ref.is_task or not self.situation.sources[ref.source].error
        ] or refs

    def _without_companions(self, refs: list[Ref]) -> list[Ref]:
        """A model brings its own materials and textures, so beside one they are no inputs of their own."""
        rest = [ref for ref in refs if ref.is_task or not self.situation.sources[ref.source].companion]
        return rest if any(ref.type == "3d" for ref in rest) else refs

    def _task_named(self, reference: str, ids: Counter[str]) -> str | None:
        """A task called "kettle" does not hide the file "kettle.jpg"."""
        name = reference.partition("#")[0]
        return reference if reference in ids else None if self.situation.find(reference) else owner(name, ids)

    def _resolve(self, reference: str, ids: Counter[str], subject: str) -> list[Ref] | None:
        """None when it cannot be known, because of a problem that has been reported."""
        task = self._task_named(reference, ids)
        is_whole = task == reference or (not task and self.situation.find(reference))
        name, _, selector = (reference, "", "") if is_whole else reference.partition("#")
        if task and task not in self._results:
            return None
        if not task and len(alike := self.situation.namesakes(name)) > 1:
            self.problems.append(
                f"{subject} {reference!r} is the name of {len(alike)} attached files. Rename them, or give an id: "
                f"{', '.join(alike)}."
            )
            return None
        source = None if task else self.situation.find(name)
        refs = [Ref.to(source)] if source else self._results.get(name) if task else None
        if refs is None:
            uploads = [source.name for source in self.situation.sources.values() if source.upload]
            hint = suggestion(name, [*(self._results if task else list(ids)[:30]), *uploads[-30:]])
            self.problems.append(
                f"{subject} {reference!r} is unknown: no task, asset or attached file has that name. {hint}"
            )
            return None
        try:
            return narrow(refs, selector)
        except ValueError as error:
            self.problems.append(f"{subject} {reference!r}: {error}")
            return None

    def _task(
        self, task: Task, inputs: list[Ref], guides: tuple[str, ...], in_plan: bool, sound: bool = True
    ) -> list[Ref]:
        if not (skill := self.situation.catalogue.get(task.skill)):
            hint = suggestion(task.skill, self.situation.catalogue)
            self.problems.append(f"Task {task.id!r}: unknown skill {task.skill!r}. {hint}")
            return []
        if skill.level == "advice":
            self.problems.append(f"Task {task.id!r}: {skill.name} is advice, and makes nothing. Name it in `advice`.")
            return []
        stated, problems = skill.read_params(task.params)
        params, name = without_name(skill, stated)
        implied: dict[str, object] = {
            one.implies: True for key, one in skill.params.items() if one.implies and key in params
        }
        if skill.name in self.situation.writers and "format" in params and "format" not in stated:
            implied |= {"format": params.pop("format"), FORMAT_FROM_NAME: True}
        guides = tuple(guide for guide in guides if guide in self.situation.catalogue)
        task, inputs = task.model_copy(update={"params": params}), list(dict.fromkeys(inputs))
        roles = self._roles(task)
        inputs = [ref for ref in inputs if all(replace(one, role="") != ref for one in roles)]
        wrong_inputs = list(self._input_problems(task, inputs, skill, sound))
        self.problems += (f"Task {task.id!r}: {problem}" for problem in problems + wrong_inputs)
        is_atomic = skill.level == "atomic"
        if not is_atomic and (wrong_inputs or not sound):
            return []  # its steps would only repeat the problem under other names
        results: list[Ref] = []
        if self.situation.caller_looks:
            params = params | left_to_the_caller(task, len(inputs), in_plan=in_plan, is_leaf=task.id in self._leaves)
        for copy, own in _copies(task.model_copy(update={"params": implied | params}), inputs, skill):
            self._expansions_left -= 1
            if self._expansions_left < 0:
                raise PlanError([*self.problems, too_many(self.situation.max_tasks)])
            results += [self.builder.add(copy, own, guides, roles)] if is_atomic else self._recipe(copy, own, guides)
            if is_atomic and in_plan and self._wants_a_look(task.id):
                self.builder.add_review(copy, own, results[-1])
            for extra, when in skill.output.delivers.items() if is_atomic and skill.output else ():
                results += narrow(results[-1:], extra) if holds(when, recipe_values(copy, own, self.situation)) else []
        self._results[task.id] = results = list(dict.fromkeys(results))
        if in_plan and skill.level != "scenario":
            self.unfolded.append(task.model_copy(update={"inputs": list(self._grouped(inputs))}))
            self._whole[task.id] = results
        if name:
            self._name(task.id, name, results, in_plan)
        return results

    def _wants_a_look(self, task_id: str) -> bool:
        return self.situation.host_sees and not self.situation.caller_looks and task_id not in self._unseen

    def _name(self, task_id: str, name: Names, results: list[Ref], in_plan: bool) -> None:
        if in_plan and task_id not in self._whole:  # a scenario
            for piece, own in self._whole.items():
                if piece.startswith(f"{task_id}.") and set(own).intersection(results):
                    self._name(piece, share_of(name, results, own), own, in_plan)
            return
        for source, naming in namings(name, results):
            other, its_name = self._named_by.setdefault(source, (task_id, name)) if in_plan else (task_id, name)
            if other != task_id and its_name != name:
                self.problems.append(
                    f"Tasks {other!r} and {task_id!r} make the same file, under two names. Give one a `take`."
                )
            self.builder.by_id[source]["naming"] = naming
        self.unfolded = [
            one.model_copy(update={"params": one.params | {NAME: name}}) if one.id == task_id else one
            for one in self.unfolded
        ]

    def _input_problems(self, task: Task, inputs: list[Ref], skill: Skill, sound: bool) -> Iterator[str]:
        for ref in inputs if not self.builder.will_write(task, inputs) else ():
            source = None if ref.is_task else self.situation.sources[ref.source]
            if ref.type not in skill.inputs and not (source and source.error):
                takes = f"takes only {', '.join(skill.inputs)}" if skill.inputs else "takes no inputs"
                use = f" Use {READERS[ref.type]}." if skill.name in READERS.values() and ref.type in READERS else ""
                name = source.name if source else ref.name
                yield f"input {name!r} has type {ref.type}, and {skill.name} {takes}.{use}"
                sound = False
        refused = any(self.situation.sources[ref.source].error for ref in inputs if not ref.is_task)
        if sound and skill.needs and not refused and not any(ref.type in skill.needs for ref in inputs):
            yield f"{skill.name} needs an input of type {' or '.join(skill.needs)}. Attach one, or name it in `inputs`."

    def _recipe(self, task: Task, inputs: list[Ref], guides: tuple[str, ...]) -> list[Ref]:
        skill = self.situation.catalogue[task.skill]
        values, consumed = recipe_values(task, inputs, self.situation), set[str | None]()
        steps = [step for step in step_order(skill)[0] if holds(step.when, values)]
        is_scenario = skill.level == "scenario"
        if "content" in task.params and skill.writing_steps:
            steps = with_content(skill, steps)
        for step in steps:
            results, name = [], f"{task.id}.{step.id}"
            for index, item in enumerate(self._repeats(step, task, inputs, values)):
                here = {**values, "item": item, "index": index, "number": index + 1}
                taken = [ref for text in step.inputs for ref in self._taken_by_step(text, task, inputs, here)]
                consumed.update(owner(text, [other.id for other in steps]) for text in step.inputs)
                # Copies that nothing else tells apart get different takes.
                plain = step.repeat is not None and "$item" not in repr(step)
                take = _whole_number(substitute(step.take, here)) + (index if plain else 0)
                child = Task.model_construct(
                    id=_numbered(name, index),
                    skill=step.skill,
                    prompt=str(substitute(step.prompt, here) or ""),
                    params=self._inherited(task, step) | substitute(step.params, here),
                    take=take or 1,
                    scenario=skill.name if is_scenario else "",
                    advice=task.advice,
                    change=task.change,
                )
                results += self._task(child, taken, (*guides, skill.name), in_plan=is_scenario)
            self._results[name] = results
        leaves = [s.id for s in skill.recipe if s in steps and s.id not in consumed and s.skill != "review"]
        return [ref for text in skill.deliver or leaves for ref in self._step_input(text, task, inputs, values)]

    def _inherited(self, task: Task, step: Step) -> dict[str, Any]:
        """A brand or a template holds for every step that takes one, so that no recipe can forget it."""
        skill = self.situation.catalogue[step.skill]
        template = self.situation.find(task.params.get("template", ""))
        takes = {"brand": "brand" in skill.parameters, "template": suits(template, skill)}
        return {name: task.params[name] for name in takes if name in task.params and takes[name]}

    def _repeats(self, step: Step, task: Task, inputs: list[Ref], values: dict[str, Any]) -> list[Any]:
        if step.repeat is None:
            return [None]
        if selection(step.repeat):
            return self._step_input(str(step.repeat), task, inputs, values)
        # Finished content says for itself how many it holds.
        held = content.get(str(step.repeat)[1:]) if isinstance(content := task.params.get("content"), dict) else None
        over = len(held) if held else substitute(step.repeat, values)
        return over if isinstance(over, list) else list(range(min(_whole_number(over), self._expansions_left + 1)))

    def _taken_by_step(self, text: str, task: Task, inputs: list[Ref], values: dict[str, Any]) -> list[Ref]:
        refs = self._step_input(text, task, inputs, values)
        return refs if selection(text) else _main_results(refs)

    def _step_input(self, text: str, task: Task, inputs: list[Ref], values: dict[str, Any]) -> list[Ref]:
        if chosen := selection(text):
            uploads_only, modality = chosen
            return [ref for ref in inputs if modality in (None, ref.type) and (ref.upload or not uploads_only)]
        if isinstance(reference := substitute(text, values), Ref):
            return [reference]
        name, _, selector = str(reference).partition("#")
        try:
            return narrow(self._results.get(f"{task.id}.{name}", []), selector)  # a step left out by `when` is empty
        except ValueError as error:
            self.problems.append(f"Task {task.id!r}: {task.skill} uses {reference!r}, but {error}")
            return []

    def _grouped(self, refs: list[Ref]) -> dict[str, list[Ref]]:
        """Refs under the names by which the unfolded plan knows them: a task's id where all its results are there."""
        groups: dict[str, list[Ref]] = {}
        for ref in dict.fromkeys(refs):
            task = owner(ref.name, self._whole) if ref.is_task else None
            whole = task and ref in self._whole[task] and all(one in refs for one in _main_results(self._whole[task]))
            groups.setdefault(task if task and whole else ref.name, []).append(ref)
        return groups


def _copies(task: Task, inputs: list[Ref], skill: Skill) -> Iterator[tuple[Task, list[Ref]]]:
    """One for each take of a repeatable skill, and for each file of a skill that takes one at a time."""
    params = dict(task.params)
    takes = range(task.take, task.take + (params.pop("count", 1) if skill.repeatable else 1))
    subjects = [ref for ref in inputs if ref.type in skill.each and not skill.is_finished(params)]
    others = [ref for ref in inputs if ref not in subjects]
    groups = [[subject, *others] for subject in subjects] or [inputs]
    for index, (take, own) in enumerate((take, own) for own in groups for take in takes):
        yield task.model_copy(update={"id": _numbered(task.id, index), "params": params, "take": take}), own


def _main_results(refs: list[Ref]) -> list[Ref]:
    """A video's subtitles are delivered with it, but are an input only when they are named."""
    return [ref for ref in refs if not ref.pick or ref.pick.isdecimal()] or refs


def _numbered(name: str, index: int) -> str:
    """The first copy keeps the plain id, so that it is the same task whatever the count."""
    return f"{name}.{index + 1}" if index else name


def _whole_number(value: Any) -> int:
    return max(int(value), 0) if isinstance(value, int | float) else 0
