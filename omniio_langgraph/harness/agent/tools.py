"""The three tools that an agent gets."""

import asyncio
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain.tools import ToolRuntime
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, ToolException
from langgraph.types import Command

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import COMPANION
from omniio_langgraph.harness.agent import prompts, reading
from omniio_langgraph.harness.agent.multimodal import to_preview
from omniio_langgraph.harness.attachments.messages import request_in
from omniio_langgraph.harness.context import HARNESS, THREAD, Harness
from omniio_langgraph.harness.conversation import CONVERSATION, AgentConversation
from omniio_langgraph.harness.graph import compile_graph
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.providers.model.wrappers import Model, configured
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.copies import ticket_of
from omniio_langgraph.registry.previews import has_preview, preview_label, preview_of
from omniio_langgraph.registry.thread import Thread

Runtime = ToolRuntime[Any, Any]
_OFFICE = ("docx", "pptx", "xlsx")
_NAMES = ("read_skill", "run_plan", "look_up_assets")


@dataclass(frozen=True)
class Caller:
    """The agent, as it was in the model call that asked for a tool."""

    model: Model
    system_prompt: str


def agent_tools(harness: Harness, caller_of: Callable[[str], Caller | None]) -> list[BaseTool]:
    """`caller_of` takes a thread's key."""
    # Finished tasks are found again in the workspace, so only a wait for approval needs checkpoints.
    graph = compile_graph(harness, False if harness.settings.approval == "never" else None)

    def read_skill(runtime: Runtime, name: str) -> str:
        """Read a skill's parameters, procedure and rules for its `content`. Name several with commas between."""
        assets = runtime.state.get("assets") or {}
        if name not in harness.catalogue and (name in assets or name in map(name_of, assets.values())):
            raise ToolException(f"{name} is a file, not a skill. To read it, make it an input of a task in `run_plan`.")
        return str(_or_tool_error(prompts.skill_text, harness, name))

    def look_up_assets(
        runtime: Runtime, query: str = "", offset: int = 0, page: int | None = None, seconds: float | None = None
    ) -> tuple[str, Any]:
        """List this conversation's assets, newest first, or those with all the words of `query`. Given an asset's id,
        show its record, its text from `offset`, and its preview: whole, of one `page`, or at `seconds`."""
        assets, thread = runtime.state.get("assets") or {}, _thread(harness, runtime)
        if (asset_id := query.strip().removeprefix("asset:")) not in assets:
            return reading.assets_text(assets, query), None
        if page is None and seconds is None:
            text = _or_tool_error(reading.asset_text, thread, asset_id, offset)
        else:  # made now, so that a wrong page is this tool's error
            asset = _or_tool_error(thread.record, asset_id)
            _or_tool_error(
                partial(preview_of, browser=harness.settings.fetch),
                thread.workspace,
                asset,
                harness.settings.limits,
                page,
                seconds,
            )
            text = f"{preview_label(asset, page, seconds)}."
        return text, to_preview([asset_id] if has_preview(assets[asset_id]) else [], page, seconds)

    def call(runtime: Runtime, plan: dict[str, Any]) -> tuple[Any, RunnableConfig]:
        thread, messages = _thread(harness, runtime), runtime.state["messages"]
        request = next((request_in(message) for message in reversed(messages) if message.type == "human"), "")
        caller, chosen = caller_of(thread.key), {}
        if caller and not (harness.host or harness.model_for):
            chosen[HARNESS] = harness.hosted_by(configured(caller.model, runtime.config))
        system = [SystemMessage(caller.system_prompt)] if caller and caller.system_prompt else []
        looks = bool(chosen and (host := chosen[HARNESS].host) and host.accepts("image"))
        heard = AgentConversation([*system, *_for_writers(messages)], runtime.state.get("deliverables") or (), looks)
        ours = {THREAD: thread, CONVERSATION: heard, **chosen}
        plan = _with_its_readings(plan)
        given = {"messages": [HumanMessage(request)], "assets": runtime.state.get("assets") or {}, "plan": plan}
        return given, {"configurable": {**runtime.config["configurable"], **ours}}

    def run_plan(runtime: Runtime, **plan: Any) -> Command[Any]:
        return _update(graph.invoke(*call(runtime, plan)), runtime, _thread(harness, runtime))

    async def arun_plan(runtime: Runtime, **plan: Any) -> Command[Any]:
        state = await graph.ainvoke(*await asyncio.to_thread(call, runtime, plan))
        return await asyncio.to_thread(_update, state, runtime, _thread(harness, runtime))

    about = "Run tasks of skills, and get what they made. A wrong plan runs nothing, and comes back with its problems."
    return [
        StructuredTool.from_function(read_skill, handle_tool_error=True),
        StructuredTool.from_function(run_plan, arun_plan, description=about, args_schema=prompts.plan_schema(harness)),
        StructuredTool.from_function(
            look_up_assets,
            description=" ".join(str(look_up_assets.__doc__).split()),
            handle_tool_error=True,
            response_format="content_and_artifact",
        ),
    ]


def _or_tool_error(read: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return read(*arguments)
    except (MediaError, OSError) as error:
        raise ToolException(str(error)) from None


def _thread(harness: Harness, runtime: Runtime) -> Thread:
    return Thread(harness.workspace, runtime.state["omni_thread"])


def _for_writers(messages: list[BaseMessage]) -> list[BaseMessage]:
    """With what the agent's other tools found, and without its use of ours, so that a plan sent twice is reused."""
    return [m for m in messages if not getattr(m, "tool_calls", None) and not (m.type == "tool" and m.name in _NAMES)]


def _with_its_readings(plan: dict[str, Any]) -> dict[str, Any]:
    """A reading that no task takes can only be for the agent, whatever `deliver` says. The plan is still unchecked."""
    tasks, deliver = plan.get("tasks"), plan.get("deliver")
    if not (deliver and isinstance(deliver, list) and isinstance(tasks, list)):
        return plan
    tasks = [task for task in tasks if isinstance(task, dict)]
    used = json.dumps([deliver, *(task.get("inputs") for task in tasks)], ensure_ascii=False)
    read = [str(task["id"]) for task in tasks if "id" in task and task.get("skill") in READERS.values()]
    return plan | {"deliver": [*deliver, *(one for one in read if not re.search(rf'"{re.escape(one)}["#.]', used))]}


def _to_be_seen(results: list[Asset], assets: Mapping[str, Asset]) -> list[str]:
    """Notes come with their file's preview if they leave its looks to the agent. A PDF stands for its Office twin."""

    def is_left_to_be_seen(one: Asset) -> bool:
        if one["subtype"] != "notes" or not one["sources"] or one["sources"][0] not in assets:
            return False
        is_office = assets[one["sources"][0]]["measured"].get("format") in _OFFICE
        return one["params"].get("look") is False or (is_office and "for_caller" in one["params"])

    shown = [assets[one["sources"][0]] if is_left_to_be_seen(one) else one for one in results]
    exported = {source for one in shown if one["measured"].get("format") == "pdf" for source in one["sources"]}
    twins = {one["asset_id"] for one in results if one["measured"].get("format") in _OFFICE} & exported
    return list(dict.fromkeys(one["asset_id"] for one in shown if has_preview(one) and one["asset_id"] not in twins))


def _update(state: Mapping[str, Any], runtime: Runtime, thread: Thread) -> Command[Any]:
    """Only new records are written, so parallel calls neither repeat nor lose any."""
    known, assets = runtime.state.get("assets") or {}, state["assets"]
    results = [assets[asset_id] for asset_id in state["deliverables"]]
    message = ToolMessage(
        reading.result_text(state, thread),
        tool_call_id=runtime.tool_call_id,
        name="run_plan",
        status="error" if state["status"] == "invalid" else "success",
        artifact=to_preview(_to_be_seen(results, assets)),
    )
    # Notes were for the agent to read, and a version that it has revised was never shown to the user.
    made = [one for one in results if one["subtype"] != "notes"]
    names = {name_of(one) for one in made if one["type"] not in ("text", "3d") and one["subtype"] != COMPANION}
    namesakes = [one for one in runtime.state.get("deliverables") or () if name_of(assets[one]) in names]
    superseded = [*(one["source_asset_id"] for one in made), *namesakes]
    delivered = {"add": [one["asset_id"] for one in made], "remove": superseded}
    new = {asset_id: asset for asset_id, asset in assets.items() if asset_id not in known}
    more = {"assets": new, "omni_ticket": ticket_of(thread)} if new else {}
    usage = {**state["usage"], "turn_ids": [state["messages"][-1].id]}
    return Command(update={"messages": [message], "deliverables": delivered, "usage": usage, **more})
