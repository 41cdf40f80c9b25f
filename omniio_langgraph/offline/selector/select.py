"""Selecting skills with no model. Every clause that asks for something is acted on, or named as declined."""

import re

from omniio_langgraph.offline.parser.parse import parse
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.new_plan import new_plan
from omniio_langgraph.offline.selector.revision import revision
from omniio_langgraph.planning.plan import too_many
from omniio_langgraph.planning.situation import Selection, Situation

LONGEST_REQUEST = 50_000  # characters, about twenty pages. Anything longer is a document, and should be attached
_SECOND_THOUGHT = re.compile(r"(?i)\A\s*(?:actually|hmm+|sorry)\b,? *")  # later in a request, it takes something back
_GREETING = "Say what to make, such as a poster, a video or a deck, or attach a file and ask about it."


def select_by_rules(typed: str, situation: Situation) -> Selection:
    if len(typed) > LONGEST_REQUEST:
        return Selection(problems=[f"The request is over {LONGEST_REQUEST:,} characters. Attach long text as a file."])
    known = [*files.at_hand(situation), *files.attached(situation)]
    sources = files.attached(situation) or [*files.latest(known), *files.latest_uploads(situation)]
    request = parse(
        _SECOND_THOUGHT.sub("", typed), situation.catalogue, {one.type for one in sources}, [one.name for one in known]
    )
    if len(request.things) > situation.max_tasks:
        return Selection(problems=[too_many(situation.max_tasks)])
    if not situation.attached and len(request.of_kind("aside")) == len(request.clauses):
        return (
            Selection(reply=_GREETING) if typed.strip() else Selection(problems=[f"The request is empty. {_GREETING}"])
        )
    declined: list[Declined] = []
    try:
        plan = revision(request, situation) or new_plan(request, situation, declined)
    except Declined as refusal:
        plan, declined = None, [*declined, refusal]
    shown = files.attached(situation) or files.latest(known)
    dropped = [f"Left out from now on: {', '.join(plan.drop)}."] if plan and plan.drop else []
    return Selection(plan, problems=[one.message(typed, shown, situation) for one in declined], notices=dropped)
