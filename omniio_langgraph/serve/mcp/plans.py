"""The tools that the paper's own release lacks: reading a skill, and validating and running a whole plan."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mcp.server.fastmcp.exceptions import ToolError

from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.serve.mcp.previews import Shown, with_previews
from omniio_langgraph.serve.mcp.records import as_record, url_of
from omniio_langgraph.serve.mcp.session import Call, Session

Tools = list[Callable[..., Any]]
Json = dict[str, Any]


def plan_tools(session: Session) -> Tools:
    async def read_skill(name: str = "") -> str:
        """Read a skill's parameters and procedure, or those of several with commas between. With no name: how to write
        a plan, and the list of skills."""

        def read() -> str:
            from omniio_langgraph.harness.agent import prompts

            return prompts.skill_text(session.harness, name) if name else prompts.planning_guide(session.harness)

        return await asyncio.to_thread(read)

    async def validate_plan(plan: Json | str, call: Call, files: Sequence[str] = ()) -> Json:
        """Check a plan and show its expanded tasks, their providers and its billable calls. Nothing is made."""
        state = await session.run(plan, files, call, dry=True)
        return {"valid": state["status"] != "invalid", "problems": state["problems"], "tasks": state["tasks"]}

    async def run_plan(plan: Json | str, call: Call, files: Sequence[str] = ()) -> Shown:
        """Run a plan, {"tasks": [{"id", "skill", "prompt", "params", "inputs"}], "deliver": [ids]}. `files` are
        paths or URLs to attach; `inputs` name them by file name. A wrong plan comes back with every problem. The
        result shows a preview of each file."""
        state = await session.run(plan, files, call)
        made = [state["assets"][asset_id] for asset_id in state["deliverables"]]
        return await asyncio.to_thread(lambda: with_previews(_result(session, state), made, session))

    return [read_skill, validate_plan, run_plan]


async def run_alone(session: Session, task: Mapping[str, Any], call: Call) -> tuple[list[Asset], Json]:
    """A plan of one task, whose inputs are assets, addresses or paths. Gives its results and the final state."""
    sources = list(task.get("inputs", ()))
    inputs = [(await asyncio.to_thread(session.attach, source))[0] for source in sources]
    state = await session.run({"tasks": [{**task, "id": "task", "inputs": inputs}]}, sources, call)
    if not state["deliverables"]:
        raise ToolError(" ".join(state["problems"]))
    return [state["assets"][asset_id] for asset_id in state["deliverables"]], state


def notices_in(state: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys([*state["problems"], *(line for task in state["tasks"] for line in task["notices"])]))


def _result(session: Session, state: Mapping[str, Any]) -> Json:
    from omniio_langgraph.harness.agent.reading import result_text
    from omniio_langgraph.harness.reply.links import relink

    assets, text = state["assets"], result_text(state, session.thread)
    if state["status"] == "invalid":
        raise ToolError(text)
    urls = {asset_id: url_of(asset, session.thread) for asset_id, asset in assets.items()}
    return {
        "turn_id": state["messages"][-1].id,
        "status": state["status"],
        "reply": relink(text, lambda label, id_: f"[{label}](<{urls[id_]}>)" if id_ in urls else None),
        "problems": state["problems"],
        "usage": state["usage"],
        "assets": [as_record(assets[asset_id], session.thread) for asset_id in state["deliverables"]],
        "failed": [
            {key: task[key] for key in ("id", "skill", "status", "error")} for task in state["tasks"] if task["error"]
        ],
    }
