"""One thread of the graph, driven as a program would drive it."""

import json
import uuid
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

from omniio_langgraph import create_omni_graph


class Turn:
    def __init__(self, state, workspace):
        self.state, self.workspace = state, workspace
        self.status, self.problems, self.tasks = state["status"], state["problems"], state["tasks"]
        self.assets, self.reply = state["assets"], state["messages"][-1].text
        self.deliverables = [self.assets[asset_id] for asset_id in state["deliverables"]]
        self.files = [workspace / asset["path"] for asset in self.deliverables]
        self.notices = [notice for task in self.tasks for notice in task["notices"]]
        self.statuses = {task["id"]: task["status"] for task in self.tasks}

    def json(self):
        assert self.files, self.problems
        return json.loads(self.files[0].read_text("utf-8"))

    def __repr__(self):
        return f"Turn({self.status}: {self.reply})"


class Omni:
    def __init__(self, workspace, **arguments):
        self.workspace = Path(workspace)
        self.graph = create_omni_graph(**{"workspace": self.workspace, "checkpointer": InMemorySaver(), **arguments})
        self.config = {"configurable": {"thread_id": str(uuid.uuid4())}}

    def run(self, request="", files=(), plan=None):
        """`request` is text, or a list of content blocks."""
        given = {
            "messages": [{"role": "user", "content": request}],
            "attachments": list(map(Path, files)),
            "plan": plan,
        }
        return Turn(self.graph.invoke(given, self.config), self.workspace)

    def task(self, skill, prompt="", params=None, files=(), take=1, inputs=None):
        """Run a plan of one task, whose inputs are the files unless `inputs` names others."""
        inputs = [Path(file).name for file in files] if inputs is None else inputs
        task = {"id": "task", "skill": skill, "prompt": prompt, "params": params or {}, "inputs": inputs, "take": take}
        return self.run(files=files, plan={"tasks": [task]})
