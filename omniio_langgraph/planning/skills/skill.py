"""A skill, as its folder declares it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ValidationError

from omniio_langgraph.config import Section, problems_of
from omniio_langgraph.errors import suggestion
from omniio_langgraph.media.content import FORMS, Content, Cues, TextFile
from omniio_langgraph.media.content.page_sizes import size_in_ratio
from omniio_langgraph.media.content.review import Role
from omniio_langgraph.media.content.sizes import size_problems
from omniio_langgraph.media.formats.modality import MODALITIES, Modality
from omniio_langgraph.planning.skills.params import Param, read_names
from omniio_langgraph.planning.skills.words import Words

Level = Literal["advice", "atomic", "expert", "scenario"]
LEVELS: tuple[Level, ...] = ("advice", "atomic", "expert", "scenario")
Types = Annotated[tuple[Modality, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]

NAME = "name"  # of the delivered files. Every skill takes it, and only one that declares its own is told of it
_FINISHED_FORMS = frozenset({"file", "cues"})
_OF_THE_PAGE = ("aspect_ratio", "size")
_BRAND = Param(
    type="brand", description='{"colours": [hex], "logo": an input, "fonts": [inputs]}. Any may be left out.'
)
_COUNT = Param(type="integer", min=1, max=50, description="How many different results to make.")


class Step(Section):
    """A task in a recipe, before substitution."""

    id: str = "write"
    skill: str = "write"
    prompt: str = ""
    params: dict[str, Any] = {}
    inputs: tuple[str, ...] = ()
    take: int | str = 1
    when: str = ""
    repeat: int | str | list[Any] | None = None


class Output(Section):
    type: Modality
    subtype: str
    varies: dict[str, dict[str | bool, Modality]] = {}
    extras: dict[str, Modality] = {}
    delivers: dict[str, str] = {}  # the extras that are delivered with it, each on a condition


class NotesRule(Section):
    """When an atomic skill is given notes of its inputs of one type, though the plan does not ask for any."""

    of: Modality
    when: str = ""
    params: dict[str, Any] = {}
    enough: str = ""  # what must hold of the parameters of notes that the thread has already, for those to serve


class ContentRule(Section):
    """The typed content that an assembling skill takes, and how to have it written when none is given."""

    forms: tuple[str, ...]
    write: tuple[Step, ...] = ()


class Declaration(Section):
    """The keys of skill.yaml."""

    level: Level
    inputs: Types = MODALITIES
    needs: Types = ()
    each: Types = ()
    with_extras: tuple[str, ...] = ()  # the extras that come with any input that has them
    repeatable: bool = False
    fresh: bool = False
    mends: tuple[Role, ...] | None = None  # the faults for which a review may have it run again
    review: bool | str = False  # whether, or on what condition, a host that sees looks over its result
    output: Output | None = None
    params: dict[str, Param] = {}
    content: ContentRule | None = None
    notes: tuple[NotesRule, ...] = ()
    recipe: tuple[Step, ...] = ()
    deliver: tuple[str, ...] = ()


class Skill(Declaration):
    name: str
    description: str
    body: str
    words: Words
    folder: Path
    digest: str  # of the whole folder
    signed: str = ""  # a digest of what a user wrote for its providers to read. Ours have none
    is_copy: bool = False  # all of that is the same as in our skill of this name
    templates: dict[str, str] = {}  # a user's presets, by file name. The built-in ones are read where they are used

    @property
    def parameters(self) -> dict[str, Param]:
        """The declared parameters, and those that `style`, `repeatable` and typed content add."""
        found = dict(self.params)
        if "style" in self.params and not (self.output and self.output.type in ("audio", "text")):
            found.setdefault("brand", _BRAND)
        if self.repeatable:
            found["count"] = _COUNT
        if self.content or self.writing_steps or self.name == "write":
            forms = " or ".join(self.content_forms({})) or "typed"
            found["content"] = Param(type="object", description=f"Finished {forms} content, if it is already written.")
        return found

    @property
    def has_content_written(self) -> bool:
        """An atomic skill that is given a writer when it is given no content."""
        return bool(self.content and self.content.write)

    @property
    def assembles(self) -> bool:
        """Whether it sets typed content, and does not merely save a finished file."""
        return bool(self.content and not _FINISHED_FORMS.issuperset(self.content.forms))

    @property
    def writing_steps(self) -> Sequence[Step]:
        """The one step that writes its typed content, in each of its variants. None if there are several."""
        if self.content:
            return self.content.write
        steps = [step for step in self.recipe if step.skill == "write" and step.params.get("form") in FORMS]
        is_plain = self.level == "expert" and "content" not in self.params and len({step.id for step in steps}) == 1
        return steps if is_plain else ()

    def content_forms(self, params: Mapping[str, Any]) -> Sequence[str]:
        """The forms that its `content` may have."""
        if self.content:
            return self.content.forms
        named = [params] if self.name == "write" else [step.params for step in self.writing_steps]
        return list(dict.fromkeys(one["form"] for one in named if one.get("form") in FORMS))

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: None if p.default is None else p.read(p.default) for name, p in self.parameters.items()}

    @property
    def hints(self) -> list[str]:
        return [name for name, param in self.params.items() if param.hint]

    def deciding(self, params: Mapping[str, Any]) -> dict[str, Any]:
        """With the defaults, and less the hints: what must be equal for two tasks to be the same work."""
        return {name: value for name, value in {**self.defaults, **params}.items() if name not in self.hints}

    def shape(self, params: Mapping[str, Any]) -> str:
        """What a writer is told of the page, as hints. Words suit any, but a model's design suits only this one."""
        return " ".join(str(params[name]) for name in _OF_THE_PAGE if name in self.hints and params.get(name))

    def read_params(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The valid parameters in canonical form, and a problem for each of the others. None means unset."""
        known, values, problems = self.parameters, {}, []
        is_ours = self.is_copy or not self.signed
        if is_ours and "size" in known and (size := size_in_ratio(str(given.get("aspect_ratio")))):
            stated = f"{size.width:g}x{size.height:g}"
            given = {**given, "aspect_ratio": None, "size": given.get("size") or stated + size.unit}
        for name, value in given.items():
            if name not in known and name != NAME:
                problems.append(f"{self.name} has no parameter {name!r}. {suggestion(name, known)}")
            elif value is not None:
                try:
                    values[name] = known[name].read(value) if name in known else read_names(value)
                except ValueError as error:
                    problems.append(f"parameter {name!r} {error}")
        if "content" in values and (self.content or "content" not in self.params):
            problems += _content_problems(values["content"], self.content_forms(values))
        return values, problems

    def typed_content(self, params: Mapping[str, Any]) -> Content | None:
        """Its `content`, as the first form that it fits."""
        for form in self.content_forms(params) if "content" in params else ():
            with suppress(ValidationError):
                return FORMS[form].model_validate(params["content"])
        return None

    def is_finished(self, params: Mapping[str, Any]) -> bool:
        """Whether its `content` is the file itself, so that nothing is left to write or assemble."""
        takes_one = self.content and not _FINISHED_FORMS.isdisjoint(self.content.forms)
        return bool(takes_one) and isinstance(self.typed_content(params), TextFile | Cues)

    def output_for(self, params: Mapping[str, Any]) -> tuple[Modality, str]:
        """The type and subtype that this atomic skill gives with these parameters."""
        assert self.output
        values, modality, subtype = {**self.defaults, **params}, self.output.type, self.output.subtype
        for name, types in self.output.varies.items():
            modality = types.get(values[name], modality)
        return modality, str(values.get(subtype[1:]) or modality) if subtype.startswith("$") else subtype


def _content_problems(content: Any, forms: Sequence[str]) -> list[str]:
    """The complaints of the form that it comes nearest to."""
    complaints = []
    for form in forms:
        try:
            typed = FORMS[form].model_validate(content)
        except ValidationError as error:
            fields = ", ".join(FORMS[form].model_fields)
            complaints.append([f"`content` as {form} ({fields}): {problem}." for problem in problems_of(error)])
        else:
            return [f"`content`: {problem}" for problem in size_problems(typed)]
    return min(complaints, key=len, default=["`content` needs a typed `form`, such as deck."])
