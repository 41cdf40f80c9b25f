"""The `respond` node: say what was made, what stood in, and what went wrong."""

import re
from contextlib import suppress
from typing import Any

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.context import DRY_RUN, Harness, is_remembered
from omniio_langgraph.harness.conversation import holds_outside_words, messages_for
from omniio_langgraph.harness.keeping import keep_assets
from omniio_langgraph.harness.reply.links import with_addresses
from omniio_langgraph.harness.reply.markdown import compose
from omniio_langgraph.harness.reply.message import reply_message, stream_rest
from omniio_langgraph.harness.reply.notes import configuration_advice, translated, under_heading, without_advice
from omniio_langgraph.harness.reply.outcome import SKIPPED, Outcome, made_by, outcome_of, tasks_behind
from omniio_langgraph.harness.spending import usage_of, with_model_calls
from omniio_langgraph.harness.state import GraphState, Status, Turn
from omniio_langgraph.planning.rework import reworks_of
from omniio_langgraph.providers.model.usage import counting_usage
from omniio_langgraph.registry.copies import ticket_of
from omniio_langgraph.registry.turns import write_turn_file


def respond(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn, task_graph, outcomes, assets = state["turn"], state["work"], state["outcomes"], state["assets"]
    thread, outcome, texts = harness.thread_of(turn), Outcome(), {}
    if task_graph and (turn.get("cleared") or turn.get("stage", 1) > 1):
        outcome = outcome_of(turn, task_graph, outcomes, assets)
        outcome.problems += keep_assets(task_graph, outcomes, thread, config)
    for asset_id in [asset_id for asset_id in outcome.shown if assets[asset_id]["type"] == "text"]:
        try:
            texts[asset_id] = thread.read(asset_id)
        except (MediaError, OSError) as error:
            outcome.problems.append(explain(error))
            outcome.shown.remove(asset_id)
    problems = list(dict.fromkeys([*turn["problems"], *outcome.problems]))
    status: Status = "invalid" if turn["invalid"] else "partial" if problems else "done"
    # The planner wrote its words before anything ran, so they stand only if it went as planned.
    is_as_planned = not outcome.is_unchanged and set(problems) <= {*turn.get("unable", problems)}
    opening, shown = turn.get("reply", "") if is_as_planned else "", [assets[name] for name in outcome.shown]
    planned = (
        [*turn.get("ran", ()), *(task["id"] for task in task_graph["plan"].get("tasks", ()))] if task_graph else []
    )
    body, deliverables = compose(opening, shown, texts, outcome.results, planned, captions=_is_english(turn))
    with counting_usage() as calls:
        notes = _notes(harness, state, outcome, problems)
    turn = with_model_calls(turn, len(calls), *calls)
    ran = [task["id"] for task in task_graph["tasks"] if task["id"] in outcomes] if task_graph else []
    reports = sorted((outcomes[name]["report"] for name in ran), key=lambda report: report["wave"])
    result, ticket = {"deliverables": deliverables, "tasks": reports, "status": status, "problems": problems}, ""
    result["usage"] = usage_of(harness, turn)
    if not config["configurable"].get(DRY_RUN):
        with suppress(OSError):  # the tasks have reported a workspace that cannot be written
            if task_graph:
                record: dict[str, Any] = {"reply": f"{body}\n\n{notes}".strip(), "results": outcome.results}
                if reworks := reworks_of(task_graph["tasks"], turn.get("changes", {})):
                    record["reworks"] = reworks
                write_turn_file(
                    thread, turn["id"], "outcome", result | record | {"made": made_by(task_graph, outcomes)}
                )
            ticket = ticket_of(thread) if assets and is_remembered(config) else ""
    body = body if harness.public_url is None else with_addresses(body, assets, harness.public_url)
    text = "\n\n".join(filter(None, [body, notes])) or "There was nothing to do."
    is_plain = not outcome.problems and all(configuration_advice(notice) for _, notice in outcome.notices)
    own_length = 0 if _quotes_files(harness, state, [*texts], config) else len(text if is_plain else body)
    usage = turn["usage"]
    message = reply_message(text, turn["id"], usage, own_length=own_length, notes_length=len(notes), ticket=ticket)
    stream_rest(message, turn.get("streamed", ""))
    return {**result, "messages": [message], "turn": {}, "work": None, "outcomes": {}}


def _is_english(turn: Turn) -> bool:
    return turn.get("language", "")[:2] in ("", "en")


def _notes(harness: Harness, state: GraphState, outcome: Outcome, problems: list[str]) -> str:
    """Where the host planned the turn, an end user reads them. Otherwise a programmer or an agent does."""
    turn, for_end_user = state["turn"], bool(harness.host) and not state["turn"]["from_caller"]
    stand_ins = {notice: said for name, notice in outcome.notices if (said := _stand_in(harness, state, name, notice))}
    if for_end_user:
        of_a_skill = re.compile(rf"^(?:(?:{'|'.join(harness.catalogue)}|host): )+")
        problems = [of_a_skill.sub("", problem) for problem in problems if not problem.startswith(SKIPPED)]

    def plain(lines: list[str]) -> list[str]:
        said = (stand_ins.get(line) or without_advice(line, for_end_user=for_end_user) for line in lines)
        return list(dict.fromkeys(filter(None, said)))

    notices = plain([*turn["notices"], *(notice for _, notice in outcome.notices)])
    problems = plain(problems) if harness.host else problems  # with no model, the way out is a setting
    if not for_end_user:
        return "\n\n".join(filter(None, [under_heading("Notes", notices), under_heading("Problems", problems)]))
    lines, theirs = [*problems, *notices], {*turn.get("unable", ()), *stand_ins.values()}
    if harness.host and not _is_english(turn) and (ours := [line for line in lines if line not in theirs]):
        in_theirs = dict(zip(ours, translated(ours, turn["language"], harness.host), strict=True))
        lines = [in_theirs.get(line, line) for line in lines]
    return "\n\n".join(lines)


def _stand_in(harness: Harness, state: GraphState, task_id: str, notice: str) -> str | None:
    """The planner's way of saying it in the user's language, if this is the notice that a stand-in served."""
    if _is_english(state["turn"]) or task_id not in state["outcomes"] or not configuration_advice(notice):
        return None
    report = state["outcomes"][task_id]["report"]
    is_one = any(one.stand_in and one.name == report["provider"] for one in harness.chains[report["skill"]])
    return state["turn"].get("stand_ins", {}).get(report["skill"]) if is_one else None


def _quotes_files(harness: Harness, state: GraphState, text_ids: list[str], config: RunnableConfig) -> bool:
    """Whether the words of a file, a page or a tool may be in the reply, however they got there."""
    if state["turn"].get("stage", 1) > 1:
        return True
    if not (text_ids and (task_graph := state["work"])):
        return False
    behind = tasks_behind(task_graph, state["outcomes"], text_ids)
    return (
        not {one for task in behind for one in state["outcomes"][task["id"]]["outputs"]}.issuperset(text_ids)
        or any(harness.catalogue[task["skill"]].fresh for task in behind)
        or any(not edge["is_task"] for task in behind for edge in task["inputs"])
        or holds_outside_words(messages_for(state, config))
    )
