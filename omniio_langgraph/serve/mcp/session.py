"""The thread that an MCP host works in. Its registry is read from the workspace, so it outlives the process."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from mcp.server.fastmcp import Context
from mcp.shared.exceptions import McpError
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.isolation import warm_up
from omniio_langgraph.registry.asset import Asset, former_id
from omniio_langgraph.registry.spending import budget_key
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.serve.mcp.records import label_turn, url_of
from omniio_langgraph.serve.terminal import graph_text

if TYPE_CHECKING:
    from omniio_langgraph.harness.context import Harness

Call = Context[Any, Any, Any]


class Consent(BaseModel):
    # Codex refuses a form that has a title or a description, and with full access accepts one with no field unasked.
    model_config = ConfigDict(json_schema_extra=lambda schema: schema.pop("title"))

    approve: StrictBool = Field(title="Run this plan")


class Session:
    def __init__(
        self, thread: Thread, settings: Settings, config: Path | None, model: str | None, skills: Sequence[Path]
    ) -> None:
        self.thread, self.settings, self.label = thread, settings, ""
        self.config_files = [config] if config else []
        self._model, self._skills = model, skills
        self._assets: dict[str, Asset] = {}
        self._lock = Lock()
        # A server sees no user's messages, and a cap for each tool call would not stop a host that loops.
        self._budget = [budget_key(thread, f"server_{secrets.token_hex(8)}"), "since this MCP server started"]

    @cached_property
    def harness(self) -> "Harness":
        """Built at the first call, so that the server answers its host at once."""
        warm_up(self.settings)
        from omniio_langgraph.harness.context import build_harness

        config = self.settings.model_dump(exclude_unset=True)
        harness = build_harness(self._model, None, self._skills, str(self.thread.workspace), config, None)
        return replace(harness, public_url=None)  # its host is given paths

    def assets(self) -> dict[str, Asset]:
        """Oldest first. Another process may have added or deleted some."""
        with self._lock:
            found = (
                self._assets.get(id_) or read_record(self.thread.workspace, id_) for id_ in self.thread.asset_ids()
            )
            self._assets = {a["asset_id"]: a for a in sorted(filter(None, found), key=lambda a: a["turn_id"])}
            return dict(self._assets)

    def find(self, name: str) -> Asset | None:
        """By its id, the id that it was imported with, or the `url` that its record shows."""
        return next(
            (a for a in self.assets().values() if name in (a["asset_id"], former_id(a), url_of(a, self.thread))), None
        )

    def attach(self, source: str, number: int = 1) -> tuple[str, dict[str, Any] | None]:
        """The name by which a plan knows an asset, address or path, and the block that brings an address in."""
        from omniio_langgraph.harness.attachments.blocks import block_name

        if asset := self.find(source):
            return asset["asset_id"], None
        if source.lower().startswith(("http://", "https://", "data:")):
            block = {"type": "file", "url": source}
            return block_name(block, number), block | {"filename": block_name(block, number)}
        return Path(source).name, None

    async def run(self, plan: Any, files: Sequence[str], call: Call, *, dry: bool = False) -> dict[str, Any]:
        """One turn of the graph. Cancelling the call cancels it."""
        from omniio_langgraph.harness.spending import sharing

        with sharing(self._budget):
            turn = asyncio.create_task(self._turn(plan, files, call, dry))
        try:
            return await asyncio.shield(turn)
        except asyncio.CancelledError:
            turn.cancel()  # once: the server's cancel scope repeats itself, which would cut the graph's clean-up short
            raise

    async def _turn(self, plan: Any, files: Sequence[str], call: Call, dry: bool) -> dict[str, Any]:
        graph, given, config = await asyncio.to_thread(self._prepare, plan, files, dry)
        from langgraph.types import Command

        total = done = 0
        state: dict[str, Any] = {}
        while True:
            question = None
            async for mode, event in graph.astream(given, config, stream_mode=["custom", "values"]):
                if mode == "values":
                    state, question = event, event.get("__interrupt__") or question
                elif event["type"] in ("omniio.plan", "omniio.rework"):
                    total += len(event["tasks"])
                elif event["type"] == "omniio.task":
                    await call.report_progress(done := done + 1, total, f"{event['id']}: {event['status']}")
            if not question:
                break
            given = Command(resume=await _approval(question[0].value, call))
        if self.label and state["tasks"] and not dry:
            await asyncio.to_thread(label_turn, self.thread, state["messages"][-1].id, self.label)
        return state

    def _prepare(self, plan: Any, files: Sequence[str], dry: bool) -> tuple[Any, Any, Any]:
        from langgraph.checkpoint.memory import InMemorySaver

        from omniio_langgraph.harness.context import DRY_RUN, THREAD
        from omniio_langgraph.harness.graph import compile_graph

        attached = {source: self.attach(source, number) for number, source in enumerate(files, 1)}
        assets = self.assets()
        blocks = [block for _, block in attached.values() if block]
        paths = [source for source, (name, block) in attached.items() if not block and name not in assets]
        given = {"messages": [{"role": "user", "content": blocks or ""}], "attachments": paths, "assets": assets}
        config = {"configurable": {THREAD: self.thread, DRY_RUN: dry, "thread_id": secrets.token_hex(8)}}
        saver = None if self.settings.approval == "never" else InMemorySaver()
        return compile_graph(self.harness, saver), given | {"plan": plan}, config


async def _approval(question: Mapping[str, Any], call: Call) -> dict[str, str]:
    """The person is asked, never the host's model."""
    text = f"Run this plan, with {len(question['billable_calls'])} billable calls?\n{graph_text(question['tasks'])}"
    try:
        answer = await call.elicit(text, Consent)
    except McpError:
        return {"type": "reject", "message": "Approval is on, and this MCP host cannot put a question to its user."}
    except ValueError:  # the form came back without its answer
        return {"type": "reject", "message": "Approval is on, and the MCP host did not say that its user approved."}
    return {"type": "approve" if answer.action == "accept" and answer.data.approve else "reject"}
