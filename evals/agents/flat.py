"""The same providers as ordinary tools, one for each atomic skill: no experts, no scenarios and no plan."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from langchain_core.tools import StructuredTool

from evals.agents.interface import Question, Response, tagged
from evals.agents.loop import run_loop
from evals.tags import modality_of
from evals.templating import render
from omniio_langgraph import create_omni_graph

_LONGEST_RESULT = 12_000  # characters, as for the middleware's tools
_JSON_TYPES = ("string", "integer", "number", "boolean")


def answer(question: Question) -> Response:
    desk = _Desk(question)
    tools = [desk.tool(skill) for skill in atomic_skills()]
    request = render("flat_request.md", request=question.request, files=[path.name for path in question.files.values()])
    _, reply, problems = run_loop(
        question, {"messages": [("user", request)]}, tools=tools, system_prompt=render("flat_system.md")
    )
    readable = {kind for skill in atomic_skills() if skill["output"] == "text" for kind in skill["inputs"]}
    supported = all(modality_of(tag).replace("threeD", "3d") in readable for tag in question.files)
    return Response(*tagged(question, reply, desk.made, list(desk.made)), supported, problems)


@cache
def atomic_skills() -> list[dict[str, Any]]:
    listing = subprocess.check_output([Path(sys.executable).with_name("omniio"), "skills", "--json"])
    return [skill for skill in json.loads(listing) if skill["level"] == "atomic"]


def as_tool(skill: dict[str, Any], call: Callable[..., str]) -> StructuredTool:
    shared = {"prompt": {"type": "string"}, "files": {"type": "array", "items": {"type": "string"}}}
    own = {name: _schema(param) for name, param in skill["params"].items() if name != "content"}
    schema = {"type": "object", "properties": shared | own}
    return StructuredTool(name=skill["name"], description=skill["description"], args_schema=schema, func=call)


class _Desk:
    """The files that one task's tools share. Each call is a plan of one task, on a thread of its own."""

    def __init__(self, question: Question) -> None:
        self.question, self.made = question, dict[str, tuple[str, Path]]()
        self._graph = create_omni_graph(question.model, workspace=question.folder, config=question.config)
        self._lock = threading.Lock()

    def tool(self, skill: dict[str, Any]) -> StructuredTool:
        def call(prompt: str = "", files: list[str] | None = None, **params: Any) -> str:
            return self._run(skill["name"], prompt, files or [], params)

        return as_tool(skill, call)

    def _run(self, skill: str, prompt: str, names: list[str], params: dict[str, Any]) -> str:
        with self._lock:
            known = {path.name: path for path in self.question.files.values()}
            known |= {name: path for name, (_, path) in self.made.items()}
        paths = [known.get(str(name).removeprefix("asset:")) for name in names]
        if not all(paths):
            return f"No such file. There are: {', '.join(known) or 'none'}."
        files = [path for path in paths if path]
        inputs = [path.name for path in files]
        task = {"id": "task", "skill": skill, "prompt": prompt, "params": params, "inputs": inputs}
        state = self._graph.invoke({"messages": [("user", prompt)], "attachments": files, "plan": {"tasks": [task]}})
        with self._lock:
            for asset in (state["assets"][name] for name in state["deliverables"]):
                if asset["type"] != "text":
                    self.made[asset["asset_id"]] = (asset["type"], self.question.folder / asset["path"])
        return str(state["messages"][-1].text[:_LONGEST_RESULT])


def _schema(param: dict[str, Any]) -> dict[str, Any]:
    kind = param["type"] if param["type"] in _JSON_TYPES else "array" if param["type"] == "list" else "string"
    choices = {"enum": param["choices"]} if "choices" in param else {}
    own = {"items": choices or {"type": ["string", "number"]}} if kind == "array" else choices
    return {"type": kind, "description": param.get("description", ""), **own}
