"""The plan for a request that is about no earlier result."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.changes import stands_apart
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.drafting import Draft
from omniio_langgraph.offline.selector.edits import wants_of_edit
from omniio_langgraph.offline.selector.instructions import Instructions
from omniio_langgraph.offline.selector.wants import wants_of
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.text.masking import LINK


def new_plan(request: Request, situation: Situation, declined: list[Declined]) -> Plan | None:
    """What is declined and cannot bear on the rest goes into `declined`. Any other doubt raises, and stops it all."""
    tokens, told = request.tokens, Instructions(request, situation)
    for clause in (clause for clause in request.of_kind("change") if not told.take(clause)):
        if not stands_apart(tokens, clause.span):
            raise Declined(
                tokens.shown(request.run_from(clause)), told.things[0].meaning.skill if told.things else None
            )
        declined.append(Declined(tokens.shown(clause.span)))
    wants = [want for edit in told.edits for want in wants_of_edit(tokens, edit)]
    for thing in told.things:
        with _on_its_own(thing, declined):
            sources = files.for_thing(request, thing, told.references, situation)
            wants += wants_of(tokens, thing, told.values_for(thing), sources)
    # Files or an address with nothing said of them ask what they hold.
    others = (word for clause in request.of_kind("thing", "change", "statement") for word in tokens.of(clause.span))
    is_asking = "question" in request.kinds or all(re.match(LINK, word) for word in others)
    draft = Draft(request, situation, scenario=told.scenario)
    draft.browse(everywhere=is_asking)
    for want in (want for want in wants if want.skill.fresh):
        draft.make(want)
    wants = sorted((want for want in wants if not want.skill.fresh), key=lambda want: want.span.start)
    if is_asking or (draft.found and not wants and not declined):
        draft.ask(
            files.for_questions(request, told.references, situation, has_pages=bool(draft.found)), told.for_answer()
        )
    deliver = [*draft.deliver, *("" for _ in wants)]  # in the order asked, though what shows the others is made last
    for at, want in sorted(enumerate(wants, len(draft.deliver)), key=lambda pair: len(pair[1].skill.words.uses)):
        with _on_its_own(want.thing, declined):
            deliver[at] = draft.make(want).id
    if not any(deliver) and not declined:
        raise Declined(tokens.shown(range(len(tokens.words))))
    return Plan(tasks=draft.tasks, deliver=list(filter(None, deliver))) if any(deliver) else None


@contextmanager
def _on_its_own(thing: Thing | None, declined: list[Declined]) -> Iterator[None]:
    """A named thing is declined alone. An edit or a verb, as in "and translate it", may be about the rest."""
    try:
        yield
    except Declined as refusal:
        if not thing or thing.is_verb:
            raise
        declined.append(refusal)
