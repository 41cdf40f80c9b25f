"""The changes that a request makes to the plan of one earlier turn."""

from collections.abc import Iterator
from typing import Any

from omniio_langgraph.offline.parser.commands import is_edit
from omniio_langgraph.offline.parser.names import NOUNS, is_editor, names_in, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import Value, formats_of, left_over, variants
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.changes import named_in, refused_in, values_for
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.drafting import Draft
from omniio_langgraph.offline.selector.earlier import deliverables, last_changed, last_work, made_before
from omniio_langgraph.offline.selector.rewording import addition_in, swap_in, swapped
from omniio_langgraph.offline.selector.wants import wants_of
from omniio_langgraph.planning.plan import Plan, Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.text.phrases import caught, pattern_of
from omniio_langgraph.text.sentences import as_sentence

_WHOLE = pattern_of("(same|whole|entire) (package|set|campaign|kit|lot|thing), everything, all of (it|them), them all")
_AGAIN = pattern_of("again, redo, remake, retry, same, try")
_ANOTHER = pattern_of("another [take|one|go|try], one more, try again, regenerate, different (take|layout|design|one)")
_INSTEAD = pattern_of("instead, (replace|swap) the (photo|picture|image|clip|footage|file)")
_RESIZING = {
    pattern_of("longer, lengthen, too short"): 1.5,
    pattern_of("shorter, shorten, too long"): 2 / 3,
    pattern_of("twice as long"): 2,
    pattern_of("half as long"): 0.5,
}
_MORE = pattern_of("<number> (more|extra) (slide|page|second|card), add <number> (slide|page|second|card)", "s?")
_CUTTING_TO = pattern_of("(cut|trim|shorten|extend|lengthen) ... [down] to")
_SIZES = {"second": "duration_seconds", "slide": "slides", "page": "pages", "card": "count"}
_FINAL = {
    "format",
    "aspect_ratio",
    "width",
    "height",
}  # an edit's values that say what it is to be, not what to do to it


def revision(request: Request, situation: Situation) -> Plan | None:
    """None when the request is about no earlier work, or edits a result as it would any file."""
    tokens, clauses = request.tokens, request.of_kind("thing", "change", "statement")
    is_swap = any(tokens.covered(_INSTEAD, clause.span) for clause in clauses)
    is_new = any(one.has_subject and not tokens.covered(_AGAIN, one.span) for one in request.things) or request.pasted
    is_of_files = any(
        one.file_name or (one.types and not one.name) for thing in request.things for one in thing.references
    )
    is_new = is_new or is_of_files or (request.things and request.of_kind("statement"))
    if (
        not (turn := last_work(situation))
        or request.of_kind("question")
        or is_new
        or (situation.attached and not is_swap)
    ):
        return None
    if request.things and all(task.skill == "write" for task in deliverables(turn, situation)):
        return None
    for reference in (one for clause in clauses for one in named_in(tokens, clause.span) if not situation.attached):
        if reference.name and (found := made_before(tokens, reference.name, reference.qualifiers, situation)):
            turn = found[0]
            break
    revised = _Revision(request, situation, turn)
    for clause in clauses:
        if not revised.take(clause):
            if is_edit(tokens, clause.span) or situation.attached:
                return None
            raise Declined(tokens.shown(clause.span), revised.skill_meant(clause))
    return revised.plan()


class _Revision:
    def __init__(self, request: Request, situation: Situation, turn: EarlierTurn) -> None:
        self.request, self.tokens, self.situation, self.turn = request, request.tokens, situation, turn
        self.made = deliverables(turn, situation)
        self.targets = last_changed(turn, situation)  # what "it" means, until something is named
        self.changes: dict[str, dict[str, Any]] = {}
        self.deliver: list[str] = []
        self.drop: list[str] = []
        self.added: list[Thing] = []

    def take(self, clause: Clause) -> bool:
        tokens, span = self.tokens, clause.span
        if self.situation.attached and tokens.covered(_INSTEAD, span):
            return self._swap_files(span)
        known = [at for pattern in (_WHOLE, _AGAIN, _CUTTING_TO) for at in tokens.covered(pattern, span)]
        named = self._named(clause, known)
        if tokens.covered(_WHOLE, span):
            self.targets = self.made
        if tokens.covered(_WHOLE, span) or (tokens.covered(_AGAIN, span) and not tokens.covered(_ANOTHER, span)):
            self.deliver += (task.id for task in named or self.targets)
        if named and refused_in(tokens, span) and len(named) < len(self.made):
            self.drop += (task.id for task in named)
            return True
        self.targets = named or self.targets
        if (
            clause.thing
            and clause.thing.article == "a"
            and not known
            and not clause.thing.references
            and clause.kind == "thing"
            and not tokens.covered(_ANOTHER, span)
        ):
            self.added.append(clause.thing)
            return True
        if (
            self._reword(span)
            or self._set(span, known, self.targets)
            or (not named and self._set(span, known, self.made))
        ):
            return True
        if clause.thing and clause.thing.article != "the" and not named and tokens[span.start] != "add":
            self.added.append(clause.thing)
            return True
        return bool(self.deliver) and not left_over(tokens, span, [], known)

    def skill_meant(self, clause: Clause) -> Any:
        return self.situation.catalogue[self.targets[0].skill] if self.targets and not clause.thing else None

    def _named(self, clause: Clause, known: list[int]) -> list[Task]:
        """The earlier things that it names. Their names are added to `known`."""
        tokens, tasks = self.tokens, list[Task]()
        places = [(one.name, one.qualifiers, one.span) for one in named_in(tokens, clause.span)]
        if tokens.covered(_ANOTHER, clause.span) or tokens.covered(_AGAIN, clause.span):
            places = places or [
                (name, [], range(name.words[0], name.words[-1] + 1)) for name in names_in(tokens, clause.span, *NOUNS)
            ]
        for name, qualifiers, span in places:
            found = made_before(tokens, name, qualifiers, self.situation) if name else None
            if found and found[0] is not self.turn:
                raise Declined(
                    tokens.shown(span), reason="is from another turn than the rest, and must be changed on its own"
                )
            tasks += found[1] if found else ()
            known += span if found else ()
        return tasks

    def _set(self, span: range, known: list[int], tasks: list[Task]) -> bool:
        is_set = False
        for task in tasks:
            skill = self.situation.catalogue[task.skill]
            values = values_for(self.tokens, span, skill, known, list(self._relative(span, task)))
            found = variants(values or ())
            params = {name: value for name, value in found[0].items() if name != "take"}
            is_further_edit = (
                is_editor(skill)
                and (params.keys() - _FINAL or task.params.keys() & {"width", "height"} - params.keys() or not found[0])
                and not self.tokens.covered(_INSTEAD, span)
            )
            if (
                not found[0]
                or len(found) > 1
                or is_further_edit
                or params.get("format") not in (None, *formats_of(skill))
            ):
                continue
            if problems := skill.read_params(params)[1]:
                raise Declined(self.tokens.shown(span), skill, reason=f"cannot be done ({problems[0].rstrip('.')})")
            change, is_set = self.changes.setdefault(task.id, {}), True
            if "style" in params:  # where two style words disagree, the later wins
                params["style"] = (
                    f"{(task.params | change.get('params', {})).get('style') or ''} {params['style']}".strip()
                )
            change |= {"params": change.get("params", {}) | params} if params else {}
            change |= {"take": found[0]["take"]} if "take" in found[0] and self.turn.complete else {}
        return is_set

    def _relative(self, span: range, task: Task) -> Iterator[Value]:
        """ "Shorter", "two more slides" and "another take" are reckoned from what the task had."""
        tokens, were = self.tokens, self.situation.catalogue[task.skill].defaults | task.params
        size = next((name for name in [*_SIZES.values(), "max_words"] if were.get(name) and name != "count"), None)
        for pattern, factor in _RESIZING.items():
            for words, _ in tokens.find(pattern, span) if size else ():
                yield Value(tuple(words), {str(size): max(1, round(were[str(size)] * factor))})
        for words, match in tokens.find(_MORE, span):
            name = _SIZES[match[0].rpartition(" ")[2].removesuffix("s")]
            # Where the number that it had is not known, the words are taken up and set nothing, so they are declined.
            yield Value(tuple(words), {name: were[name] + round(float(caught(match)[0]))} if were.get(name) else {})
        for words, _ in tokens.find(_ANOTHER, span):
            yield Value(tuple(words), {"take": task.take + task.params.get("count", 1)})

    def _reword(self, span: range) -> bool:
        """A corrected fact is corrected everywhere. An added one goes only on what is meant."""
        tasks = [task for task in self.turn.plan.tasks if task.prompt]
        swap = swap_in(self.tokens, span, "\n".join(task.prompt for task in tasks))
        is_headline = any(values_for(self.tokens, span, self.situation.catalogue[task.skill]) for task in self.targets)
        addition = "" if is_headline else addition_in(self.tokens, span)
        for task in tasks if swap else [task for task in self.targets if task in tasks and addition]:
            change = self.changes.setdefault(task.id, {})
            prompt = change.get("prompt", task.prompt)
            change["prompt"] = swapped(prompt, *swap) if swap else f"{as_sentence(prompt)} {addition}"
            if swap and task.params.get("headline"):
                change["params"] = change.get("params", {}) | {"headline": swapped(task.params["headline"], *swap)}
        return bool(swap or (addition and any(task in tasks for task in self.targets)))

    def _swap_files(self, span: range) -> bool:
        """With "use this photo instead", each attachment takes the place of the uploads of its type."""
        tokens, new, sources = self.tokens, files.attached(self.situation), self.situation.sources
        known = [*tokens.covered(_INSTEAD, span), *(at for one in references_in(tokens, span) for at in one.span)]
        for task in self.turn.plan.tasks:
            old = [
                name
                for name in task.inputs
                if name in sources and sources[name].upload and sources[name].type == new[0].type
            ]
            if old:
                self.changes.setdefault(task.id, {})["inputs"] = [
                    *(one.id for one in new),
                    *(name for name in task.inputs if name not in old),
                ]
        return bool(self.changes) and not left_over(tokens, span, [], known)

    def plan(self) -> Plan:
        """A further deliverable is about the same thing as the others, and looks like them."""
        situation, catalogue, earlier = self.situation, self.situation.catalogue, self.turn.plan.tasks
        used = [
            situation.sources[name]
            for name in dict.fromkeys(name for task in earlier for name in task.inputs)
            if name in situation.sources
        ]
        draft = Draft(self.request, situation, [task.id for task in earlier])
        model = next((one for one in self.made if one.prompt and catalogue[one.skill].words.prompt == "request"), None)
        for thing in self.added:
            skill = thing.meaning.skill
            is_of_result = skill.needs or (thing.references and not model)
            for want in wants_of(
                self.tokens, thing, [], files.latest(files.at_hand(situation)) if is_of_result else used
            ):
                task = draft.make(want)
                if model and skill.words.prompt == "request":
                    shared = {
                        name: model.params[name]
                        for name in ("style", "audience", "headline")
                        if name in model.params and name in skill.parameters
                    }
                    task = draft.update(task, prompt=model.prompt, params=shared | task.params, scenario=model.scenario)
                draft.update(
                    task,
                    inputs=[
                        *task.inputs,
                        *(one.id for one in self.made if one.skill in skill.words.uses and not skill.needs),
                    ],
                )
        deliver = [name for name in dict.fromkeys([*self.deliver, *draft.deliver]) if name not in self.drop]
        tasks = [Task(id=name, **change) for name, change in self.changes.items() if change]
        return Plan(revises=self.turn.turn_id, tasks=[*tasks, *draft.tasks], deliver=deliver, drop=self.drop)
