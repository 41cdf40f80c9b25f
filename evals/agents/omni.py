"""The product's two forms: the graph, and an agent with the middleware."""

import hashlib
from collections.abc import Mapping
from typing import Any

from evals.agents.interface import Question, Response, tagged
from evals.agents.loop import run_loop
from omniio_langgraph import OmniMiddleware, create_omni_graph


def graph(question: Question) -> Response:
    built = create_omni_graph(question.model, workspace=question.folder, config=question.config)
    state = built.invoke({"messages": [("user", question.request)], "attachments": [*question.files.values()]})
    return _response(question, state, state["messages"][-1].text, state["problems"])


def harness(question: Question) -> Response:
    middleware = OmniMiddleware(workspace=question.folder, config=question.config)
    given = {"messages": [("user", question.request)], "attachments": [*question.files.values()]}
    return _response(question, *run_loop(question, given, middleware=[middleware]))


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
