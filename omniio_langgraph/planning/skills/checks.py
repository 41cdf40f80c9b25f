"""What a skill's declaration must agree with: itself, and the skills that its recipe calls."""

from collections.abc import Iterator, Mapping

from omniio_langgraph.errors import suggestion
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.formats.modality import MODALITIES
from omniio_langgraph.planning.ordering import in_order, owner
from omniio_langgraph.planning.skills.recipe import names_in, selection
from omniio_langgraph.planning.skills.skill import LEVELS, Skill, Step
from omniio_langgraph.text.phrases import pattern_of

_ALWAYS = {"prompt", "take", "inputs", "uploads", *(f"has.{modality}" for modality in MODALITIES)}
_IN_A_REPEAT = {"item", "index", "number"}


def declaration_problems(skill: Skill, skills: Mapping[str, Skill]) -> Iterator[str]:
    if skill.level == "advice":
        return
    if skill.level != "atomic":
        yield from _recipe_problems(skill, skills)
        return
    if skill.recipe:
        yield "an atomic skill has no `recipe`. Set `level: expert`."
    if not skill.output:
        yield "an atomic skill needs an `output` with a type and a subtype."
    else:
        yield from (f"output.varies: no parameter {name!r}." for name in skill.output.varies.keys() - skill.params)
    if isinstance(skill.review, str):
        yield from (f"review: {problem}" for problem in _step_problems(Step(when=skill.review), skill, skills))
    delivered = skill.output.delivers if skill.output else {}
    yield from (
        f"output.delivers: no extra {name!r}." for name in delivered if skill.output and name not in skill.output.extras
    )
    for when in [*delivered.values(), *(rule.when for rule in skill.notes)]:
        yield from _step_problems(Step(when=when), skill, skills)
    if skill.content:
        for form in set(skill.content.forms) - FORMS.keys():
            yield f"content: unknown form {form!r}. {suggestion(form, FORMS)}"
        for step in skill.content.write:
            yield from (f"content.write: {problem}" for problem in _step_problems(step, skill, skills))


def words_problems(skill: Skill, skills: Mapping[str, Skill]) -> Iterator[str]:
    words = skill.words
    entries = [(ask.say, ask.params) for ask in words.asks] + [(read.say, read.params) for read in words.reads]
    for say, params in entries:
        literal = {name: None if "$" in repr(value) else value for name, value in params.items()}
        yield from (f"{say[:40]!r}: {problem}" for problem in skill.read_params(literal)[1])
    for phrases in (words.files, words.lacks, words.unless, *(say for say, _ in entries)):
        try:
            pattern_of(phrases)
        except ValueError as error:
            yield str(error)
    for name in {*words.like, *words.holds, *words.uses} - skills.keys():
        yield f"unknown skill {name!r}. {suggestion(name, skills)}"


def step_order(skill: Skill) -> tuple[list[Step], list[str]]:
    """The recipe with each step after its inputs, and its cycles."""
    needs: dict[str, list[str]] = {step.id: [] for step in skill.recipe}
    for step in skill.recipe:
        needs[step.id] += filter(None, (owner(reference, needs) for reference in step.inputs))
    ids, cycles = in_order(needs)
    return sorted(skill.recipe, key=lambda step: ids.index(step.id)), cycles


def _recipe_problems(skill: Skill, skills: Mapping[str, Skill]) -> Iterator[str]:
    if not skill.recipe:
        yield f"a skill of level {skill.level} needs a `recipe`."
    ids = [step.id for step in skill.recipe]
    for step in skill.recipe:
        problems = list(_step_problems(step, skill, skills))
        if ids.count(step.id) > 1 and not step.when:
            problems.append("the id is used twice. Rename one, or give both a `when`.")
        if (child := skills.get(step.skill)) and LEVELS.index(child.level) >= LEVELS.index(skill.level):
            problems.append(f"{child.name} has level {child.level}, and a recipe calls only lower levels.")
        for reference in step.inputs:
            if chosen := selection(reference):
                if chosen[1] not in (None, *MODALITIES):
                    problems.append(f"unknown type in {reference}. {suggestion(str(chosen[1]), MODALITIES)}")
            elif not reference.startswith("$") and not owner(reference, ids):
                problems.append(f"unknown input {reference!r}. {suggestion(reference, [*ids, '$inputs'])}")
        yield from (f"task {step.id!r}: {problem}" for problem in problems)
    yield from step_order(skill)[1]
    yield from (f"deliver: no task {name!r}. {suggestion(name, ids)}" for name in skill.deliver if not owner(name, ids))


def _step_problems(step: Step, skill: Skill, skills: Mapping[str, Skill]) -> Iterator[str]:
    known = {*skill.parameters, *_ALWAYS, "has.subtitles", *(_IN_A_REPEAT if step.repeat is not None else ())}
    try:
        for name in {"content" if name.startswith("content.") else name for name in names_in(step)} - known:
            if name.removeprefix("served.") not in skills or not name.startswith("served."):
                yield f"unknown name {name!r}. {suggestion(name, known)}"
    except ValueError as error:
        yield str(error)
    if child := skills.get(step.skill):
        literal = {name: None if "$" in repr(value) else value for name, value in step.params.items()}
        yield from child.read_params(literal)[1]
    else:
        yield f"unknown skill {step.skill!r}. {suggestion(step.skill, skills)}"
