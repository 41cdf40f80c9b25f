"""What the earlier stages found, as the planner of the next one is shown it."""

from collections.abc import Iterator, Sequence

from langchain_core.messages import BaseMessage

from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.conversation import whole
from omniio_langgraph.harness.sight import as_blocks, previews
from omniio_langgraph.harness.state import GraphState
from omniio_langgraph.media.content import FORMS, Notes
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.rework import REVIEW
from omniio_langgraph.planning.selector.prompting import Question
from omniio_langgraph.planning.stages import Stage, addresses_in
from omniio_langgraph.planning.task_graph import AtomicTask
from omniio_langgraph.providers.shared.table_sources import RESULT
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.thread import Thread

SHOWN_ROWS = 50  # of a query's result


def later_question(harness: Harness, state: GraphState, messages: Sequence[BaseMessage]) -> Question:
    turn, task_graph, outcomes = state["turn"], state["work"], state["outcomes"]
    assert task_graph
    thread, conversation = harness.thread_of(turn), whole(messages)
    tasks = [task for task in task_graph["tasks"] if task["subtype"] != REVIEW]
    made = {task["id"]: [thread.record(one) for one in outcomes[task["id"]]["outputs"]] for task in tasks}
    results = [(task["id"], "\n\n".join(_findings(task, state, made[task["id"]], thread))) for task in tasks]
    said = [turn["request"], *(text for role, text in conversation if role in ("human", "system"))]
    found = (asset for task in tasks if harness.catalogue[task["skill"]].fresh for asset in made[task["id"]])
    sources = [
        Notes.model_validate_json(thread.read(one["asset_id"])).source for one in found if one["subtype"] == "notes"
    ]
    so_far, addresses = Plan.model_validate(turn["so_far"]), addresses_in("\n".join([*said, *sources]))
    read = [edge["source"] for task in tasks for edge in task["inputs"] if edge["source"] in state["assets"]]
    files = [*(one for assets in made.values() for one in assets), *map(thread.record, dict.fromkeys(read))]
    sees = harness.host and harness.host.accepts("image")
    pictures = as_blocks(previews(thread, files, harness.settings)) if sees else []
    stage = Stage(turn.get("stage", 1) + 1, so_far, addresses, task_graph["tasks"])
    return Question(turn["request"], conversation, stage, results, pictures)


def _findings(task: AtomicTask, state: GraphState, assets: Sequence[Asset], thread: Thread) -> Iterator[str]:
    report = state["outcomes"][task["id"]]["report"]
    for asset in assets:
        if asset["subtype"] == RESULT:
            lines = thread.read(asset["asset_id"]).splitlines()
            yield "\n".join([f"{asset['description']}, which starts:", *lines[: SHOWN_ROWS + 1]])
        elif asset["type"] != "text":
            yield f"Made {name_of(asset)}: {asset['measured']}"
        elif form := FORMS.get(asset["subtype"]):
            yield as_markdown(form.model_validate_json(thread.read(asset["asset_id"])))
        else:
            yield thread.read(asset["asset_id"])
    yield from filter(None, [report["error"] and f"Failed: {report['error']}", *report["notices"]])
