"""Model calls and input tokens for four kinds of turn. The model is scripted to make no needless call."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from langchain_core.messages import BaseMessage
from langgraph.checkpoint.memory import InMemorySaver

from evals.benchmarks.measuring import Figure
from evals.benchmarks.stand_ins import Calls, SimulatedModel
from omniio_langgraph import create_omni_graph

FIRST_CALL_TOKENS = 6000
MINUTES = "The committee approved the night market on Mill Green, for 12 June from 6 pm."
POSTER = {"id": "poster", "skill": "poster-design", "prompt": "Night market on Mill Green, 12 June from 6 pm"}
COPY = {"headline": "Night Market", "details": [{"value": "12 June"}, {"value": "Mill Green"}]}
READING = {"tasks": [{"id": "read", "skill": "understand-document", "inputs": ["minutes.txt"]}]}
# By name: the thread, the request, and the model's replies in order.
TURNS: dict[str, tuple[str, str, list[dict[str, Any]]]] = {
    "Small talk": ("a", "Thanks!", [{"reply": "You are welcome."}]),
    "A poster": ("b", f"A poster: {POSTER['prompt']}", [{"tasks": [POSTER]}, COPY]),
    "A revision of its words": (
        "b",
        "Call it Moonlight Market.",
        [
            {"revises": "TURN", "tasks": [{"id": "poster", "change": "Call it Moonlight Market."}]},
            COPY | {"headline": "Moonlight Market"},
        ],
    ),
    "A staged request": (
        "c",
        "A poster if the market was approved, otherwise a memo.",
        [READING | {"then": ["poster-design", "generate-word"]}, {"tasks": [POSTER]}, COPY],
    ),
}


def run() -> list[Figure]:
    figures, script = [], list[dict[str, Any]]()

    def answer(messages: list[BaseMessage], tools: list[str]) -> Calls:
        earlier = "".join(re.findall(r"turn_\w{20}", messages[-1].text)[:1])
        return [(tools[0], json.loads(json.dumps(script.pop(0)).replace("TURN", earlier)))]

    with tempfile.TemporaryDirectory() as folder:
        (minutes := Path(folder, "minutes.txt")).write_text(MINUTES)
        model = SimulatedModel(answer=answer, profile={"max_input_tokens": 200_000})
        graph = create_omni_graph(model, workspace=folder, checkpointer=InMemorySaver())
        for name, (thread, request, replies) in TURNS.items():
            script[:], model.input_tokens[:] = replies, []
            files = [minutes] if "then" in replies[0] else []
            state = graph.invoke({"messages": [request], "attachments": files}, {"configurable": {"thread_id": thread}})
            if state["status"] != "done":
                raise RuntimeError(state["problems"])
            figures += [
                Figure(f"{name}: model calls", len(model.input_tokens), ""),
                Figure("Input tokens", sum(model.input_tokens), ""),
                Figure("Of those, in the first call", model.input_tokens[0], "", at_most=FIRST_CALL_TOKENS),
            ]
    return figures
