"""From an atomic task and its inputs' results to the JobSpec that execution takes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from omniio_langgraph.config import BrandSettings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job_spec import InputSpec, JobSpec, input_spec
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.briefs import read_brief, text_of
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.task_results import assets_along
from omniio_langgraph.planning.skills.released import versions_of
from omniio_langgraph.planning.task_graph import AtomicTask, Edge
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.spending import Budget
from omniio_langgraph.registry.thread import Thread, digest_of


def spec_for(
    harness: Harness,
    task: AtomicTask,
    outcomes: Mapping[str, TaskResult],
    thread: Thread,
    turn_id: str,
    replaces: list[str],
    revision: bool,
    last_take: Sequence[str] = (),
    budget: Budget | None = None,
) -> JobSpec:
    """Reads the workspace. Raises MediaError for an input that is gone."""
    skill = harness.catalogue[task["skill"]]
    inputs: list[InputSpec] = []
    for edge in task["inputs"]:
        ids = assets_along(edge, outcomes)
        if not ids and edge["pick"].isdecimal():
            raise MediaError(f"{edge['source']} has no result number {edge['pick']}. Results count from 0.")
        maker, made_by = _maker(harness, edge, outcomes), edge["source"] if edge["is_task"] else ""
        found = (input_spec(thread, asset_id, edge["part"], maker, made_by) for asset_id in ids)
        inputs += (replace(one, role=edge.get("role", "")) for one in found)
    if skill.needs and not inputs:
        lacking = ", ".join(f"{edge['source']}#{edge['pick']}" for edge in task["inputs"])
        raise MediaError(f"There is nothing to work on, because {lacking} was not made. Name another input.")
    # Only writers get the advice of the skills above them: for any other provider it would be noise.
    guides = [harness.catalogue[name] for name in task["guides"]] if skill.name == "write" or "brief" in task else []
    return JobSpec(
        task["id"],
        turn_id,
        task["wave"],
        skill.name,
        versions_of(skill, guides, task["params"]),
        skill.defaults,
        "\n\n".join([skill.body, *(guide.body for guide in guides)]),
        task["prompt"],
        task["params"],
        task["take"],
        inputs,
        task["type"],
        task["subtype"],
        tuple(task["feedback"]),
        replaces,
        skill.fresh,
        revision,
        read_brief(task, thread),
        text_of(last_take, thread) if task["feedback"] and "brief" in task else "",
        _digest_of(harness.settings.brand) if "brand" in skill.parameters else "",
        skill.templates,
        skill.hints,
        budget,
        task.get("naming"),
    )


def _digest_of(brand: BrandSettings) -> str:
    files = [digest_of(path.open("rb")) for path in (brand.logo, *brand.fonts) if path]
    return signature_of(brand.colours, files) if brand.colours or files else ""


def _maker(harness: Harness, edge: Edge, outcomes: Mapping[str, TaskResult]) -> str:
    """Nobody for an extra, or for a render or an edit, since another take of those is the same."""
    if not edge["is_task"] or (edge["pick"] and not edge["pick"].isdecimal()):
        return ""
    skill = harness.catalogue.get(outcomes[edge["source"]]["report"]["skill"])
    return skill.name if skill and "result" in (skill.mends or ()) else ""
