"""Runs with a scripted model, for a fresh process. `python -m tests.support.imports` prints what each had imported."""

import json
import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain_core.messages import AIMessage

from omniio_langgraph import OmniMiddleware, create_omni_graph
from omniio_langgraph.harness.context import DRY_RUN
from tests.support.models import ScriptedModel

ANSWER = {"id": "answer", "skill": "write", "prompt": "When is high water?", "inputs": ["tides.md"]}
MEMO = {"id": "memo", "skill": "generate-word", "prompt": "A memo on the tides", "inputs": ["tides.md"]}
DOCUMENT = {"title": "Tides", "blocks": [{"text": "High water is at noon."}]}
SAID = "High water is at noon."


def given():
    return {"messages": [{"role": "user", "content": "Tell me of the tides."}], "attachments": [Path("tides.md")]}


def by_graph(task, written, **configurable):
    graph = create_omni_graph(ScriptedModel(replies=[{"tasks": [task]}, written]))
    return graph.invoke(given(), {"configurable": configurable})


def by_agent():
    call = AIMessage("", tool_calls=[{"name": "run_plan", "args": {"tasks": [ANSWER]}, "id": "1"}])
    return create_agent(ScriptedModel(replies=[call, SAID]), middleware=[OmniMiddleware()]).invoke(given())


RUNS = {
    "planning": lambda: by_graph(MEMO, None, **{DRY_RUN: True}),
    "an answer": lambda: by_graph(ANSWER, SAID),
    "a document": lambda: by_graph(MEMO, DOCUMENT),
    "the middleware": by_agent,
    "a failed writer": lambda: by_graph(ANSWER, RuntimeError("The model is down.")),
}

if __name__ == "__main__":
    Path("tides.md").write_text(f"# Tides\n\n{SAID}\n")
    seen = {}
    for name, run in RUNS.items():
        state = run()
        made = {asset["subtype"]: asset["provider"] for asset in state["assets"].values()}
        seen[name] = {"made": made, "problems": state.get("problems", []), "modules": list(sys.modules)}
    print(json.dumps(seen))
