"""The changes that a request makes to the plan of one earlier turn."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from omniio_langgraph.media.canvas.style import joined_styles
from omniio_langgraph.offline.parser.commands import is_edit
from omniio_langgraph.offline.parser.names import NOUNS, Reference, is_editor, names_in, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import Value, formats_of, left_over, variants
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.changes import named_in, refused_in, values_for
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.drafting import Draft
from omniio_langgraph.offline.selector.earlier import deliverables, last_changed, last_work, made_before
from omniio_langgraph.offline.selector.instructions import SHARED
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
_FINAL = {"format", "aspect_ratio", "width", "height"}  # these say what an edit is to be, not what to do to it


def revision(request: Request, situation: Situation) -> Plan | None:
    """None when the request is about no earlier work, or edits a result as it would any file."""
    tokens, clauses = request.tokens, request.of_kind("thing", "change", "statement")
    if not (turn := last_work(situation)) or _is_about_something_else(request, situation, turn):
        return None
    named = (pair for clause in clauses for pair in named_in(tokens, clause.span) if not situation.attached)
    found = next(filter(None, (made_before(tokens, name, one.qualifiers, situation) for one, name in named)), None)
    revised = _Revision(request, situation, found[0] if found else turn)
    for clause in (clause for clause in clauses if not revised.take(clause)):
        if is_edit(tokens, clause.span) or situation.attached:
            return None
        skill = situation.catalogue[revised.targets[0].skill] if revised.targets and not clause.thing else None
        raise Declined(tokens.shown(request.run_from(clause)), skill)
    return revised.plan()


def _is_about_something_else(request: Request, situation: Situation, turn: EarlierTurn) -> bool:
    tokens, things = request.tokens, request.things
    if "question" in request.kinds or request.pasted:
        return True
    if situation.attached:
        return not any(tokens.covered(_INSTEAD, clause.span) for clause in request.clauses)
    if things and (
        "statement" in request.kinds or all(task.skill == "write" for task in deliverables(turn, situation))
    ):
        return True
    pointed = (one for thing in things for one in thing.references if not one.is_bare)
    is_of_files = any(not one.name or tokens[one.span.start - 1] in ("from", "of", "using") for one in pointed)
    return is_of_files or any(thing.has_subject and not tokens.covered(_AGAIN, thing.span) for thing in things)


class _Revision:
    def __init__(self, request: Request, situation: Situation, turn: EarlierTurn) -> None:
        self.request, self.tokens, self.situation, self.turn = request, request.tokens, situation, turn
        self.made = deliverables(turn, situation)
        self.targets = last_changed(turn, situation)  # what "it" means, until something is named
        self.changes: dict[str, dict[str, Any]] = defaultdict(dict)
        self.deliver: list[str] = []
        self.drop: list[str] = []
        self.added: list[Thing] = []

    def take(self, clause: Clause) -> bool:
        tokens, span, thing = self.tokens, clause.span, clause.thing
        if self.situation.attached and tokens.covered(_INSTEAD, span):
            return self._swap_files(span)
        whole, again, another = (tokens.covered(pattern, span) for pattern in (_WHOLE, _AGAIN, _ANOTHER))
        named, words = self._named(span, with_bare_names=bool(again or another))
        known = [*whole, *again, *words, *tokens.covered(_CUTTING_TO, span)]
        if named and refused_in(tokens, span) and len(named) < len(self.made):
            self.drop += (task.id for task in named)
            return True
        self.targets = named or (self.made if whole else self.targets)
        self.deliver += (task.id for task in self.targets if whole or (again and not another))
        is_plainly_new = thing and clause.kind == "thing" and thing.article == "a" and not (known or thing.references)
        if not is_plainly_new and (self._reword(span) or self._set(span, known, self.targets)):
            return True
        if not is_plainly_new and not named and self._set(span, known, self.made):  # "no music" can only mean the video
            return True
        if thing and thing.article != "the" and not named and tokens[span.start] != "add":
            self.added.append(thing)
            return True
        return bool(self.deliver) and not left_over(tokens, span, [], known)

    def plan(self) -> Plan:
        """A further deliverable is about the same thing as the others, and looks like them."""
        situation, earlier = self.situation, self.turn.plan.tasks
        used = {name: situation.sources[name] for task in earlier for name in task.inputs if name in situation.sources}
        draft = Draft(self.request, situation, [task.id for task in earlier])
        worded = (one for one in self.made if one.prompt and situation.catalogue[one.skill].words.prompt == "request")
        model = next(worded, None)
        for thing in self.added:
            skill = thing.meaning.skill
            is_of_result = skill.needs or (thing.references and not (model and thing.has_wording))
            sources = files.latest(files.at_hand(situation)) if is_of_result else list(used.values())
            for task in map(draft.make, wants_of(self.tokens, thing, [], sources)):
                beside = [one.id for one in self.made if one.skill in skill.words.uses and not is_of_result]
                update: dict[str, Any] = {"inputs": [*task.inputs, *beside]}
                if model and skill.words.prompt == "request":
                    shared = {
                        name: model.params[name] for name in SHARED if name in {*model.params} & {*skill.parameters}
                    }
                    update |= {"prompt": model.prompt, "params": shared | task.params, "scenario": model.scenario}
                draft.update(task, **update)
        deliver = [name for name in dict.fromkeys([*self.deliver, *draft.deliver]) if name not in self.drop]
        tasks = [Task(id=name, **change) for name, change in self.changes.items() if change]
        return Plan(revises=self.turn.turn_id, tasks=[*tasks, *draft.tasks], deliver=deliver, drop=self.drop)

    def _named(self, span: range, *, with_bare_names: bool) -> tuple[list[Task], list[int]]:
        """The earlier things that it names, and the words that name them. "Another poster" has a bare name."""
        tokens, tasks, words = self.tokens, list[Task](), list[int]()
        bare_names = names_in(tokens, span, *NOUNS) if with_bare_names else []
        for one, name in named_in(tokens, span) or [(Reference(range(n.words[0], n.stop)), n) for n in bare_names]:
            if found := made_before(tokens, name, one.qualifiers, self.situation):
                if found[0] is not self.turn:
                    raise Declined(
                        tokens.shown(one.span), reason="is from another turn, and must be changed on its own"
                    )
                tasks, words = [*tasks, *found[1]], [*words, *one.span]
        return tasks, words

    def _set(self, span: range, known: list[int], tasks: list[Task]) -> bool:
        is_set = False
        for task in tasks:
            skill = self.situation.catalogue[task.skill]
            params, *others = variants(values_for(self.tokens, span, skill, known, self._relative(span, task)))
            # "Louder" after an edit is a further edit of its result, and "as a GIF" after a video a conversion.
            is_further = (
                is_editor(skill) and params.keys() - _FINAL - {"take"} and not self.tokens.covered(_INSTEAD, span)
            )
            if not params or others or is_further or params.get("format") not in (None, *formats_of(skill)):
                continue
            change, take, is_set = self.changes[task.id], params.pop("take", None), True
            if problems := skill.read_params(params)[1]:
                raise Declined(self.tokens.shown(span), skill, reason=f"cannot be done ({problems[0].rstrip('.')})")
            were = task.params | change.get("params", {})
            if "style" in params:  # where two style words disagree, the later wins
                params["style"] = joined_styles(were.get("style") or "", params["style"])
            if params.keys() & {"width", "height"}:
                params = dict.fromkeys(were.keys() & {"width", "height", "scale"}) | params
            change |= {"params": change.get("params", {}) | params} if params else {}
            change |= {"take": take} if take and self.turn.complete else {}  # after a failure, it is tried again
        return is_set

    def _relative(self, span: range, task: Task) -> Iterator[Value]:
        """ "Shorter", "two more slides" and "another take" are reckoned from what the task is known to have had."""
        tokens, were = self.tokens, self.situation.catalogue[task.skill].defaults | task.params
        for size in [name for name in ("duration_seconds", "slides", "pages", "max_words") if were.get(name)][:1]:
            for pattern, factor in _RESIZING.items():
                found = tokens.find(pattern, span)
                yield from (Value(tuple(words), {size: max(1, round(were[size] * factor))}) for words, _ in found)
        for words, match in tokens.find(_MORE, span):
            name = _SIZES[match[0].rpartition(" ")[2].removesuffix("s")]
            yield Value(tuple(words), {name: were[name] + round(float(caught(match)[0]))} if were.get(name) else {})
        for words, _ in tokens.find(_ANOTHER, span):
            yield Value(tuple(words), {"take": task.take + task.params.get("count", 1)})

    def _reword(self, span: range) -> bool:
        """A corrected fact is corrected everywhere. An added one goes only on what is meant."""
        worded, catalogue = [task for task in self.turn.plan.tasks if task.prompt], self.situation.catalogue
        if swap := swap_in(self.tokens, span, "\n".join(task.prompt for task in worded)):
            for task in worded:
                change, headline = self.changes[task.id], task.params.get("headline")
                change["prompt"] = swapped(change.get("prompt", task.prompt), *swap)
                change |= (
                    {"params": change.get("params", {}) | {"headline": swapped(headline, *swap)}} if headline else {}
                )
            return True
        tasks = [task for task in self.targets if task in worded and catalogue[task.skill].words.prompt == "request"]
        is_headline = any(values_for(self.tokens, span, catalogue[task.skill]) for task in tasks)
        if is_headline or not (addition := addition_in(self.tokens, span)):
            return False
        for task in tasks:
            self.changes[task.id]["prompt"] = (
                f"{as_sentence(self.changes[task.id].get('prompt', task.prompt))} {addition}"
            )
        return bool(tasks)

    def _swap_files(self, span: range) -> bool:
        """With "use this photo instead", the attachments take the place of the uploads of their type."""
        tokens, new = self.tokens, files.attached(self.situation)
        old = {name for name, one in self.situation.sources.items() if one.upload and one.type == new[0].type}
        for task in (task for task in self.turn.plan.tasks if old.intersection(task.inputs)):
            self.changes[task.id]["inputs"] = [
                *(one.id for one in new),
                *(one for one in task.inputs if one not in old),
            ]
        known = [*tokens.covered(_INSTEAD, span), *(at for one in references_in(tokens, span) for at in one.span)]
        return bool(self.changes) and not left_over(tokens, span, [], known)
