"""The deliverables of earlier turns, and which of them some words mean."""

from omniio_langgraph.offline.parser.names import Meaning, Name
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.selector.changes import likeness
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.skills.words import Ask
from omniio_langgraph.text.sentences import terms

_PLACES = {"first": 0, "original": 0, "second": 1, "third": 2, "last": -1, "latest": -1, "new": -1, "same": -1}


def deliverables(turn: EarlierTurn, situation: Situation) -> list[Task]:
    tasks = {task.id: task for task in turn.plan.tasks if task.skill in situation.catalogue}
    return [tasks[name] for name in dict.fromkeys(owner(entry, tasks) for entry in turn.plan.deliver) if name]


def last_work(situation: Situation) -> EarlierTurn | None:
    """The newest plan that made files, or failing that the newest."""
    plans = situation.current_plans
    with_files = (turn for turn in plans if any(task.skill != "write" for task in deliverables(turn, situation)))
    return next(with_files, next(iter(plans), None))


def last_changed(turn: EarlierTurn, situation: Situation) -> list[Task]:
    """What "it" means: after a revision the things that it changed, else all that was made."""
    before = next((other.plan for other in situation.history if other.turn_id == turn.revises), None)
    were = [(task.id, task.prompt, task.params, task.take) for task in before.tasks] if before else []
    made = deliverables(turn, situation)
    return [task for task in made if (task.id, task.prompt, task.params, task.take) not in were] or made


def made_before(
    tokens: Tokens, name: Name, qualifiers: list[int], situation: Situation
) -> tuple[EarlierTurn, list[Task]] | None:
    """The newest such thing, or the one that its words pick out. Where they pick out none or several, it is asked."""
    catalogue, noun = situation.catalogue, tokens[name.words[-1]]
    scored = [
        (likeness(name, Meaning(catalogue[task.skill], Ask(say="", params=task.params))), turn, task)
        for turn in reversed(situation.current_plans)
        for task in deliverables(turn, situation)
    ]
    alike = [
        (score + 0.5 * (task.id.rpartition(".")[2].partition("-")[0] == noun), turn, task)
        for score, turn, task in scored
        if score
    ]
    if not alike:
        return None
    called_so = [one for one in alike if one[0] % 1]  # "the poster" is not the flyer that came after it
    wanted = set(terms(" ".join(tokens.shown(range(at, at + 1)) for at in qualifiers if tokens[at] not in _PLACES)))
    found = [one for one in (alike if wanted else called_so or alike) if wanted <= _terms_of(one[2], situation)]
    for place in (_PLACES[word] for word in tokens.of(qualifiers) if word in _PLACES):
        found = sorted(found, key=lambda one: _first_made(one[1], situation))[place:][:1]
    is_torn = bool(wanted) and len({turn.turn_id for _, turn, _ in found}) > 1
    newest = [one for one in found if one[1] is found[-1][1]]
    tasks = [task for score, _, task in newest if score == max(one[0] for one in newest)]
    is_one_of_several = not noun.endswith("s") and (
        len(tasks) > 1 or any(task.params.get("count", 1) > 1 for task in tasks)
    )
    if not found or is_torn or is_one_of_several:
        words = tokens.shown(range(min([*qualifiers, *name.words]), name.words[-1] + 1))
        raise Declined(
            words, catalogue[alike[-1][2].skill], reason="does not pick out one earlier result (which is meant?)"
        )
    return found[-1][1], tasks


def _terms_of(task: Task, situation: Situation) -> set[str]:
    names = [situation.sources[name].name for name in task.inputs if name in situation.sources]
    return set(terms(" ".join([task.prompt, *map(str, task.params.values()), *names])))


def _first_made(turn: EarlierTurn, situation: Situation) -> str:
    by_id = {one.turn_id: one for one in situation.history}
    while turn.revises in by_id:
        turn = by_id[turn.revises or ""]
    return turn.turn_id
