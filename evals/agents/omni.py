"""The product's two forms: the graph, and an agent with the middleware."""

import getpass
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel

from evals.agents.interface import ASSET_LINK, Question, Response, tagged
from evals.agents.loop import Conversation, run_loop
from evals.jobs.records import Delivery
from evals.templating import render
from omniio_langgraph import OmniMiddleware, create_omni_graph
from omniio_langgraph.registry.asset import companion_ids
from omniio_langgraph.registry.workspace import Workspace
from omniio_langgraph.serve.copying import copy_out


def graph(question: Question) -> Response:
    built = create_omni_graph(question.model, workspace=question.folder, config=question.config)
    state = built.invoke({"messages": [("user", question.request)], "attachments": [*question.files.values()]})
    return _response(question, state, state["messages"][-1].text, state["problems"])


def harness(question: Question) -> Response:
    middleware = OmniMiddleware(workspace=question.folder, config=question.config)
    given = {"messages": [("user", question.request)], "attachments": [*question.files.values()]}
    return _response(question, *run_loop(question, given, middleware=[middleware]))


class Harness:
    """The agent with the middleware, as a contestant."""

    def __init__(self, model: BaseChatModel, folder: Path, max_steps: int) -> None:
        self._folder, prompt = folder, render("contest_brief.md", max_steps=max_steps)
        config = {"fetch": {"chromium_sandbox": False}} if getpass.getuser() == "root" else {}  # root can start none
        parts = {"middleware": [OmniMiddleware(workspace=folder, config=config)], "system_prompt": prompt}
        self._conversation = Conversation(model, max_steps, **parts)

    def turn(self, request: str, files: Sequence[Path], target: Path) -> Delivery:
        """It delivers the files that its reply links, or if that links none, all that its plans delivered."""
        state = self._conversation.say({"messages": [("user", request)], "attachments": list(files)})
        reply, assets = state["messages"][-1].text, state.get("assets") or {}
        chosen = [name for name in ASSET_LINK.findall(reply) if name in assets] or list(state.get("deliverables") or ())
        chosen += [companion for name in chosen for companion in companion_ids(assets[name]) if companion in assets]
        target.mkdir(parents=True, exist_ok=True)
        places = copy_out([assets[name] for name in dict.fromkeys(chosen)], Workspace(self._folder), target)
        return Delivery(reply, tuple(map(Path, dict.fromkeys(places.values()))))


def _response(question: Question, state: Mapping[str, Any], reply: str, problems: list[str]) -> Response:
    """An input counts as taken in once it is a registered asset, which it becomes only if it opens."""
    assets = state.get("assets") or {}
    uploads = {asset["sha256"] for asset in assets.values() if asset["provider"] == "upload"}
    supported = all(hashlib.sha256(path.read_bytes()).hexdigest() in uploads for path in question.files.values())
    made = {
        name: (asset["type"], question.folder / asset["path"])
        for name, asset in assets.items()
        if asset["type"] != "text" and asset["provider"] != "upload"
    }
    return Response(*tagged(question, reply, made, state.get("deliverables") or ()), supported, problems)
