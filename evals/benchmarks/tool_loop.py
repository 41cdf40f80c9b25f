"""The product promotion against `create_agent` over the same providers, with simulated latencies.

The providers sleep and then replay one real run's files. The loop makes that run's calls and no other, writes its words
into their arguments at no extra call, and stores and measures nothing.
"""

import json
import tempfile
import time
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from langchain.agents import create_agent

from evals.agents.flat import as_tool, atomic_skills
from evals.benchmarks.demo import BRIEF, PHOTO
from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import Calls, SimulatedModel
from omniio_langgraph import Job, OmniInput, create_omni_graph

LATENCIES = {"2:1": (1.0, 0.5), "1:4": (0.4, 1.6), "1:24": (0.25, 6.0)}  # seconds for the model, and for a provider
TURN = OmniInput(messages=[("user", BRIEF)], attachments=[PHOTO])
DECISION = {"tasks": [{"id": "launch", "skill": "product-promotion", "prompt": BRIEF, "inputs": [PHOTO.name]}]}


class Recording:
    def __init__(self, folder: Path) -> None:
        state = create_omni_graph(workspace=folder).invoke(TURN)
        self.folder, self.assets = folder, state["assets"]
        made = [(task, self.assets[task["asset_ids"][0]]) for task in state["tasks"]]
        self.written = {asset["subtype"]: self.text(asset) for task, asset in made if task["skill"] == "write"}
        self.work = sorted((pair for pair in made if pair[0]["skill"] != "write"), key=lambda pair: pair[0]["wave"])

    def text(self, asset: Mapping[str, Any]) -> str:
        return str((self.folder / asset["path"]).read_text("utf-8"))

    def result(self, seconds: float, skill: str, params: Mapping[str, Any]) -> Path | str:
        time.sleep(seconds)
        made = [asset for task, asset in self.work if task["skill"] == skill]
        asset = max(made, key=lambda asset: asset["params"].get("aspect_ratio") == params.get("aspect_ratio"))
        return self.text(asset) if asset["type"] == "text" else self.folder / asset["path"]

    def call(self, task: Mapping[str, Any], asset: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        sources = [self.assets[source] for source in asset["sources"]]
        words = [self.written[source["subtype"]] for source in sources if source["subtype"] in self.written]
        files = [Path(source["path"]).name for source in sources if source["type"] != "text"]
        prompt = "".join(words) if task["skill"].startswith("compose") else ""
        return task["skill"], {"prompt": prompt, "files": files, **asset["params"]}


def run() -> list[Figure]:
    figures, times = [], []
    with tempfile.TemporaryDirectory() as folder:
        recording = Recording(Path(folder))
        waves = [
            [recording.call(*pair) for pair in wave]
            for _, wave in groupby(recording.work, lambda pair: pair[0]["wave"])
        ]
        loops = {"one call at a time": [[call] for wave in waves for call in wave], "with parallel calls": waves}
        ours = _graph(recording, 0, 0)[1]
        figures += [Figure("The graph's model calls", len(ours), ""), Figure("Its input tokens", sum(ours), "")]
        for name, steps in loops.items():
            theirs = _loop(recording, steps, 0, 0)[1]
            figures += [
                Figure(f"The loop's model calls, {name}", len(theirs), ""),
                Figure("The graph's input tokens over that loop's", sum(ours) / sum(theirs), "times", at_most=0.5),
            ]
        for ratio, latencies in LATENCIES.items():
            seconds = _graph(recording, *latencies)[0]
            for name, steps in loops.items():
                share = seconds / _loop(recording, steps, *latencies)[0]
                times.append(Figure(f"Time at {ratio} over the loop, {name}", share, "times", at_most=1))
    return figures + times


def _graph(recording: Recording, thinking: float, making: float) -> tuple[float, list[int]]:
    def answer(messages: list[Any], tools: list[str]) -> Calls:
        written = recording.written.get(tools[0].lower())
        return [(tools[0], json.loads(written) if written else DECISION)]

    def replay(job: Job) -> Path | str:
        return recording.result(making, job.skill, job.params)

    model, providers = SimulatedModel(answer=answer, seconds=thinking), {t["skill"]: replay for t, _ in recording.work}
    graph, state = create_omni_graph(model, providers=providers, workspace=recording.folder), dict[str, Any]()
    seconds = timed(lambda: state.update(graph.invoke(TURN)))
    if state["status"] != "done" or len(state["deliverables"]) != 3:
        raise RuntimeError(state["problems"])
    return seconds, model.input_tokens


def _loop(recording: Recording, steps: list[Calls], thinking: float, making: float) -> tuple[float, list[int]]:
    def tool(skill: dict[str, Any]) -> Any:
        def replay(**params: Any) -> str:
            result = recording.result(making, skill["name"], params)
            return result.name if isinstance(result, Path) else result

        return as_tool(skill, replay)

    script = iter(steps)
    model = SimulatedModel(answer=lambda *_: next(script, "Here they are."), seconds=thinking)
    agent: Any = create_agent(model, list(map(tool, atomic_skills())))
    return timed(lambda: agent.invoke({"messages": TURN["messages"]})), model.input_tokens
