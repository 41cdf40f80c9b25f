"""The agent's three tools."""

from collections.abc import Callable, Mapping
from typing import Any

from langchain.tools import ToolRuntime
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, ToolException
from langgraph.types import Command

from omniio_langgraph.errors import MediaError
from omniio_langgraph.harness.agent import prompts
from omniio_langgraph.harness.attachments.messages import request_in
from omniio_langgraph.harness.context import THREAD, Harness
from omniio_langgraph.harness.graph import OmniGraph
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.thread import Thread

Runtime = ToolRuntime[Any, Any]


def agent_tools(harness: Harness, graph_for: Callable[[str], OmniGraph]) -> list[BaseTool]:
    """`graph_for` gives the graph that serves a thread, by its key."""

    def read_skill(runtime: Runtime, name: str) -> str:
        """Read a skill's parameters and procedure."""
        assets = runtime.state.get("assets") or {}
        if name not in harness.catalogue and (name in assets or name in map(name_of, assets.values())):
            raise ToolException(f"{name} is a file, not a skill. To read it, make it an input of a task in `run_plan`.")
        return _or_tool_error(prompts.skill_text, harness, name)

    def look_up_assets(runtime: Runtime, query: str = "", offset: int = 0) -> str:
        """List this conversation's assets, newest first, or those with all the words of `query`. Given an asset's id,
        show its record, and its text from `offset`."""
        assets = runtime.state.get("assets") or {}
        if (asset_id := query.strip().removeprefix("asset:")) in assets:
            return _or_tool_error(prompts.asset_text, _thread(harness, runtime), asset_id, offset)
        return prompts.assets_text(assets, query)

    def run_plan(runtime: Runtime, **plan: Any) -> Command[Any]:
        return _update(graph_for(runtime.state["omni_thread"]).invoke(*_call(harness, runtime, plan)), runtime)

    async def arun_plan(runtime: Runtime, **plan: Any) -> Command[Any]:
        return _update(await graph_for(runtime.state["omni_thread"]).ainvoke(*_call(harness, runtime, plan)), runtime)

    about = "Run tasks of skills, and get what they made. A wrong plan runs nothing, and comes back with its problems."
    return [
        StructuredTool.from_function(read_skill, handle_tool_error=True),
        StructuredTool.from_function(run_plan, arun_plan, description=about, args_schema=prompts.plan_schema(harness)),
        StructuredTool.from_function(
            look_up_assets, description=" ".join(str(look_up_assets.__doc__).split()), handle_tool_error=True
        ),
    ]


def _or_tool_error(read: Callable[..., str], *arguments: Any) -> str:
    try:
        return read(*arguments)
    except (MediaError, OSError) as error:
        raise ToolException(str(error)) from None


def _thread(harness: Harness, runtime: Runtime) -> Thread:
    return Thread(harness.workspace, runtime.state["omni_thread"])


def _call(harness: Harness, runtime: Runtime, plan: dict[str, Any]) -> tuple[dict[str, Any], RunnableConfig]:
    request = next((request_in(m) for m in reversed(runtime.state["messages"]) if m.type == "human"), "")
    given = {"messages": [HumanMessage(request)], "assets": runtime.state.get("assets") or {}, "plan": plan}
    return given, {"configurable": {**runtime.config["configurable"], THREAD: _thread(harness, runtime)}}


def _update(state: Mapping[str, Any], runtime: Runtime) -> Command[Any]:
    """Only new records are written, so parallel calls neither repeat nor lose any."""
    known, status = runtime.state.get("assets") or {}, "error" if state["status"] == "invalid" else "success"
    message = ToolMessage(prompts.result_text(state), tool_call_id=runtime.tool_call_id, name="run_plan", status=status)
    new = {asset_id: asset for asset_id, asset in state["assets"].items() if asset_id not in known}
    return Command(
        update={"messages": [message], "deliverables": state["deliverables"]} | ({"assets": new} if new else {})
    )
