"""The harness as middleware: an agent keeps its own reasoning, and gains every modality."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, NotRequired, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest
from langchain.agents.middleware.types import PrivateStateAttr, ToolCallRequest
from langchain_core.messages import BaseMessage, SystemMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.config import get_config

from omniio_langgraph.harness.agent.multimodal import with_attachments, with_previews
from omniio_langgraph.harness.agent.prompts import catalogue_prompt, kept_prompt
from omniio_langgraph.harness.agent.requests import FollowedRequest
from omniio_langgraph.harness.agent.tools import Caller, agent_tools
from omniio_langgraph.harness.attachments.messages import ingest_attachments, reference_to, refusal_of
from omniio_langgraph.harness.attachments.uploads import attached_files
from omniio_langgraph.harness.context import Location, build_harness, is_remembered
from omniio_langgraph.harness.keeping import library_for
from omniio_langgraph.harness.models import ModelChoice
from omniio_langgraph.harness.spending import open_budget, sharing
from omniio_langgraph.harness.state import Usage
from omniio_langgraph.providers.chains import Overrides
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.wrappers import configured
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.copies import inherit, ticket_of
from omniio_langgraph.registry.reducer import merge_assets
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import new_turn_id

_OF_THE_ACCOUNT = ("api_key", "extra_headers", "user")  # the model settings that say who is billed
THREADS_KEPT = 4096  # the most recently seen; a thread needs its entry only until its tools have run
# Each turn reads every checkpoint back to the registry's last snapshot, and an agent's hold its whole conversation.
SNAPSHOT_WRITES = 32


def _delivered(known: list[str], new: list[str] | dict[str, list[str]] | None) -> list[str]:
    if isinstance(new, dict):
        known, new = [asset_id for asset_id in known if asset_id not in new["remove"]], new["add"]
    return [] if new is None else list(dict.fromkeys(known + new))


def _latest(old: str, new: str) -> str:
    return new  # parallel tool calls may each write it


def _added(known: dict[str, Any], new: dict[str, Any] | None) -> dict[str, Any]:
    """The ids also make a sub-agent's total differ from its parent's, without which deepagents would drop it."""
    parts = [] if new is None else [known, new]
    totals = {name: sum(part.get(name, 0) for part in parts) for name in Usage.__annotations__}
    return {**totals, "turn_ids": [turn_id for part in parts for turn_id in part.get("turn_ids", ())]}


class OmniAgentState(AgentState[Any]):
    attachments: NotRequired[list[Path | str] | None]  # for one turn
    assets: NotRequired[Annotated[dict[str, Asset], DeltaChannel(merge_assets, snapshot_frequency=SNAPSHOT_WRITES)]]
    deliverables: NotRequired[Annotated[list[str], _delivered]]  # of this turn's plans
    usage: NotRequired[Annotated[dict[str, Any], _added]]  # of those plans, so without the agent's own calls
    omni_thread: NotRequired[Annotated[str, PrivateStateAttr]]
    omni_budget: NotRequired[Annotated[list[str], PrivateStateAttr]]  # that this message's paid calls share
    omni_ticket: NotRequired[
        Annotated[str, PrivateStateAttr, _latest]
    ]  # by which a copy of this thread gets its assets
    omni_kept: NotRequired[Annotated[dict[str, str] | None, PrivateStateAttr]]  # the user's kept files' types, by name


class OmniMiddleware(AgentMiddleware[Any, Any, Any]):
    """Lets an agent take in and make every modality: `create_agent(model, middleware=[OmniMiddleware()])`.

    The agent gets a catalogue in its prompt and three tools, and its state gains `attachments`, `assets`,
    `deliverables` and `usage`. The arguments are those of `create_omni_graph`. Without `model`, the agent's writes.
    """

    state_schema = OmniAgentState

    def __init__(
        self,
        model: ModelChoice | None = None,
        *,
        providers: Overrides | None = None,
        skills: Iterable[Location] = (),
        workspace: Location = ".omniio",
        config: Location | Mapping[str, Any] | None = None,
        executor: Executor | None = None,
    ) -> None:
        self._harness = build_harness(model, providers, skills, workspace, config, executor)
        self._prompt, self._lock = catalogue_prompt(self._harness), Lock()
        self._callers: dict[str, Caller] = {}  # by thread, the most recent last
        self.tools = agent_tools(self._harness, self._callers.get)

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        """Register what came with this turn, and leave references in the messages."""
        config, settings = get_config(), self._harness.settings
        thread, turn_id = self._harness.thread_for(config), new_turn_id()
        if state.get("assets") and is_remembered(config):
            inherit(thread, state.get("omni_ticket"), state["assets"])
        in_blocks = ingest_attachments([], state["messages"], thread, turn_id, settings)
        with attached_files(state.get("attachments"), settings, thread.workspace) as (paths, problems):
            by_path = ingest_attachments(paths, [], thread, turn_id, settings)
        messages = {message.id: message for message in in_blocks.messages}
        references = [*map(reference_to, by_path.assets), *map(refusal_of, [*problems, *by_path.refused.values()])]
        if references and (asking := next((m for m in reversed(state["messages"]) if m.type == "human"), None)):
            messages[asking.id] = _with_blocks(messages.get(asking.id, asking), references)
        assets = {asset["asset_id"]: asset for asset in in_blocks.assets + by_path.assets}
        new: dict[str, Any] = {"messages": [*messages.values()]} if messages else {}
        if assets or state.get("assets"):  # an empty write counts too, so turns of plain talk also reach a snapshot
            new["assets"] = assets
            new |= {"omni_ticket": ticket_of(thread)} if is_remembered(config) else {}
        library = library_for(thread.workspace, config)
        new["omni_kept"] = library and {name: asset["type"] for name, asset in library.assets().items()}
        new["omni_budget"] = open_budget(thread, turn_id)
        return {"omni_thread": thread.key, "attachments": None, "deliverables": None, "usage": None, **new}

    async def abefore_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.before_agent, state, runtime)

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        response = handler(followed := self._prepared(request))
        self._remember(followed.versions[-1])
        return response

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[Any]]
    ) -> Any:
        response = await handler(followed := await asyncio.to_thread(self._prepared, request))
        self._remember(followed.versions[-1])
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with sharing(request.state.get("omni_budget")):
            return handler(request)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Any]]
    ) -> Any:
        with sharing(request.state.get("omni_budget")):
            return await handler(request)

    def _prepared(self, request: ModelRequest[Any]) -> FollowedRequest:
        thread, settings = (
            Thread(self._harness.workspace, str(request.state.get("omni_thread"))),
            self._harness.settings,
        )
        own, ours = request.system_message, self._prompt_for(request)
        host = Host(configured(request.model, get_config()), settings)
        messages = with_previews(with_attachments(request.messages, thread, host, settings), thread, host, settings)
        system = SystemMessage(ours) if own is None else _with_text(own, ours)
        return FollowedRequest.of(request.override(system_message=system, messages=messages), settings)

    def _prompt_for(self, request: ModelRequest[Any]) -> str:
        kept = cast(OmniAgentState, request.state).get("omni_kept")
        return self._prompt if kept is None else f"{self._prompt}\n\n{kept_prompt(kept)}"

    def _remember(self, sent: ModelRequest[Any]) -> None:
        """A tool is not told which model called it, and other middleware may choose one for each call."""
        account = {key: value for key, value in sent.model_settings.items() if key in _OF_THE_ACCOUNT}
        own_prompt = (sent.system_prompt or "").replace(self._prompt_for(sent), "").strip()
        with self._lock:
            self._callers.pop(key := str(sent.state.get("omni_thread")), None)
            self._callers[key] = Caller(sent.model.bind(**account) if account else sent.model, own_prompt)
            if len(self._callers) > THREADS_KEPT:
                del self._callers[next(iter(self._callers))]


def _with_blocks(message: BaseMessage, blocks: list[Any]) -> BaseMessage:
    own = message.content if isinstance(message.content, list) else [{"type": "text", "text": message.content}]
    return message.model_copy(update={"content": [*(own if message.content else []), *blocks]})


def _with_text(message: SystemMessage, text: str) -> SystemMessage:
    content = message.content
    joined = f"{content}\n\n{text}" if isinstance(content, str) else [*content, {"type": "text", "text": text}]
    return message.model_copy(update={"content": joined})
