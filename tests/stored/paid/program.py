"""A user's program with paid providers of every kind. Each archive here is the folder that one release left after it.

To add one, put that release's code and this repository on PYTHONPATH, and in an empty folder run
`python -m tests.stored.paid.program`.
"""

import io
import json
import wave
from functools import partial
from importlib import import_module
from pathlib import Path

from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from PIL import Image

from omniio_langgraph import create_omni_graph, tool_provider
from omniio_langgraph.media.content import Storyboard

PAID = []
SKILLS = {
    "jingle/SKILL.md": "---\nname: jingle\ndescription: Writes a jingle.\n---\nMake it rhyme.\n",
    "jingle/skill.yaml": "level: atomic\noutput: {type: text, subtype: jingle}\nparams:\n  style: {type: string}\n",
    "jingle/words.yaml": "asks:\n  - say: jingle\n",
    "badge/SKILL.md": "---\nname: badge\ndescription: Draws a badge.\n---\nKeep it round.\n",
    "badge/skill.yaml": "level: atomic\noutput: {type: image, subtype: badge}\nparams:\n  style: {type: string}\n",
}
TASKS = [
    {"id": "story", "skill": "write", "prompt": "story", "params": {"form": "storyboard"}},
    {"id": "scene", "skill": "generate-speech", "prompt": "scene", "inputs": ["story#scenes.1"]},
    {"id": "whole", "skill": "generate-speech", "prompt": "whole", "inputs": ["story"], "params": {"speed": 1.5}},
    {"id": "art", "skill": "generate-image", "prompt": "art", "params": {"aspect_ratio": "1:1"}},
    {"id": "memo", "skill": "generate-markdown", "prompt": "memo", "params": {"content": {"blocks": [{"text": "A"}]}}},
    {"id": "jingle", "skill": "jingle", "prompt": "jingle"},
    {"id": "badge", "skill": "badge", "prompt": "badge"},
    {"id": "code", "skill": "generate-code", "prompt": "code"},
]
PATCH = {"id": "memo", "prompt": "patched", "patch": [{"op": "replace", "path": "/blocks/0/text", "value": "B"}]}


def writer(job):
    PAID.append(job.prompt)
    return Storyboard(scenes=[{"narration": "One."}, {"narration": "Two."}]).model_dump_json()


class Voice:
    billable = True

    def __init__(self, rate):
        self.rate = rate

    def __call__(self, job):
        PAID.append(job.prompt)
        with wave.open(packed := io.BytesIO(), "wb") as sound:
            sound.setparams((1, 2, self.rate, 0, "NONE", ""))
            sound.writeframes(b"\x00\x10" * 800)
        (job.out / "voice.wav").write_bytes(packed.getvalue())
        return job.out / "voice.wav"


def paint(job, colour):
    PAID.append(job.prompt)
    Image.new("RGB", (8, 8), colour).save(job.out / "art.png")
    return job.out / "art.png"


def typist(quality):
    def type_up(job):
        PAID.append(job.prompt)
        return f"{quality} {job.prompt}"

    return type_up


@tool
def coder(prompt: str) -> str:
    """Write a program."""
    PAID.append(prompt)
    return "print(1)"


def run(folder, quality="cheap"):
    """The prompts of the calls that it paid for."""
    painter, versioned = partial(paint, colour="teal"), typist("any")
    providers = {"write": writer, "generate-speech": Voice(8000), "generate-image": painter, "badge": painter}
    providers |= {"jingle": typist(quality), "generate-markdown": versioned}
    versioned.version = "2"
    for provider in providers.values():
        provider.billable = True
    graph = create_omni_graph(
        providers=providers | {"generate-code": tool_provider(coder, billable=True)},
        skills=[folder / "my-skills"],
        workspace=folder / "workspace",
        checkpointer=InMemorySaver(),
    )
    PAID.clear()
    config = {"configurable": {"thread_id": "kept"}}
    state = graph.invoke({"messages": [], "plan": {"tasks": TASKS}}, config)
    assert state["status"] == "done", state["problems"]
    if "patch" in import_module("omniio_langgraph.planning.plan").Task.model_fields:
        state = graph.invoke({"messages": [], "plan": {"revises": state["messages"][-1].id, "tasks": [PATCH]}}, config)
        assert state["status"] == "done", state["problems"]
    return sorted(PAID)


def write_skills(folder):
    for name, text in SKILLS.items():
        (path := folder / "my-skills" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    write_skills(Path())
    Path("paid.json").write_text(json.dumps(import_module(__spec__.name).run(Path())), "utf-8")
