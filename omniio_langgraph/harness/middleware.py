"""The harness as middleware: an agent keeps its own reasoning, and gains every modality."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, SystemMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.config import get_config

from omniio_langgraph.harness.agent.multimodal import with_attachments
from omniio_langgraph.harness.agent.prompts import catalogue_prompt
from omniio_langgraph.harness.agent.tools import agent_tools
from omniio_langgraph.harness.attachments.messages import ingest_attachments, reference_to, refusal_of
from omniio_langgraph.harness.attachments.uploads import attached_files
from omniio_langgraph.harness.context import Harness, Location, build_harness
from omniio_langgraph.harness.graph import OmniGraph, compile_graph
from omniio_langgraph.providers.chains import Overrides
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.reducer import merge_assets
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import new_turn_id

MODELS_KEPT, THREADS_KEPT = 8, 4096  # the most recently seen; a thread needs its entry only until its tools have run
# Each turn reads every checkpoint back to the registry's last snapshot, and an agent's hold its whole conversation.
SNAPSHOT_WRITES = 32


def _delivered(known: list[str], new: list[str] | None) -> list[str]:
    return [] if new is None else list(dict.fromkeys(known + new))


class OmniAgentState(AgentState[Any]):
    attachments: NotRequired[list[Path | str] | None]  # for one turn
    assets: NotRequired[Annotated[dict[str, Asset], DeltaChannel(merge_assets, snapshot_frequency=SNAPSHOT_WRITES)]]
    deliverables: NotRequired[Annotated[list[str], _delivered]]  # of this turn's plans
    omni_thread: NotRequired[Annotated[str, PrivateStateAttr]]


class OmniMiddleware(AgentMiddleware[Any, Any, Any]):
    """Lets an agent take in and make every modality: `create_agent(model, middleware=[OmniMiddleware()])`.

    The agent gets a catalogue in its prompt and three tools, and its state gains `attachments`, `assets` and
    `deliverables`. The arguments are those of `create_omni_graph`. Without `model`, the agent's own model writes.
    """

    state_schema = OmniAgentState

    def __init__(
        self,
        model: BaseChatModel | str | None = None,
        *,
        providers: Overrides | None = None,
        skills: Iterable[Location] = (),
        workspace: Location = ".omniio",
        config: Location | Mapping[str, Any] | None = None,
        executor: Executor | None = None,
    ) -> None:
        self._harness = build_harness(model, providers, skills, workspace, config, executor)
        self._prompt, self._graph = catalogue_prompt(self._harness), _inner_graph(self._harness)
        self._lock = Lock()
        self._by_model: dict[int, OmniGraph] = {}  # each graph holds its model, so no id is used twice
        self._by_thread: dict[str, OmniGraph] = {}
        self.tools = agent_tools(self._harness, self._graph_for)

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        """Register what came with this turn, and leave references in the messages."""
        thread, settings = self._harness.thread_for(get_config()), self._harness.settings
        turn_id = new_turn_id()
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
        return {"omni_thread": thread.key, "attachments": None, "deliverables": None, **new}

    async def abefore_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.before_agent, state, runtime)

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        return handler(self._briefed(request))

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[Any]]
    ) -> Any:
        return await handler(await asyncio.to_thread(self._briefed, request))

    def _briefed(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        thread = Thread(self._harness.workspace, str(request.state.get("omni_thread")))
        if not self._harness.host:
            self._remember(thread, request.model)
        own = request.system_message
        system = SystemMessage(self._prompt) if own is None else _with_text(own, self._prompt)
        messages = with_attachments(request.messages, thread, Host(request.model, self._harness.settings))
        return request.override(system_message=system, messages=messages)

    def _graph_for(self, thread_key: str) -> OmniGraph:
        with self._lock:
            return self._by_thread.get(thread_key) or self._graph

    def _remember(self, thread: Thread, model: BaseChatModel) -> None:
        """A tool is not told which model called it, and other middleware may choose one for each call."""
        with self._lock:
            graph = self._by_model.get(id(model)) or _inner_graph(self._harness.hosted_by(model))
            _keep(self._by_model, id(model), graph, MODELS_KEPT)
            _keep(self._by_thread, thread.key, graph, THREADS_KEPT)


def _keep(recent: dict[Any, OmniGraph], key: Any, graph: OmniGraph, most: int) -> None:
    recent.pop(key, None)
    recent[key] = graph
    if len(recent) > most:
        del recent[next(iter(recent))]


def _inner_graph(harness: Harness) -> OmniGraph:
    """Finished tasks are found again in the workspace, so only a wait for approval needs checkpoints."""
    return compile_graph(harness, False if harness.settings.approval == "never" else None)


def _with_blocks(message: BaseMessage, blocks: list[Any]) -> BaseMessage:
    own = message.content if isinstance(message.content, list) else [{"type": "text", "text": message.content}]
    return message.model_copy(update={"content": [*(own if message.content else []), *blocks]})


def _with_text(message: SystemMessage, text: str) -> SystemMessage:
    content = message.content
    joined = f"{content}\n\n{text}" if isinstance(content, str) else [*content, {"type": "text", "text": text}]
    return message.model_copy(update={"content": joined})
