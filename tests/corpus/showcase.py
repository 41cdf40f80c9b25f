"""A host that follows `showcase_plans.yaml`, and media that stand in for the paper's."""

import colorsys
import shutil
from pathlib import Path

import numpy as np
import yaml
from PIL import Image, ImageDraw

from tests.support.models import ScriptedModel
from tests.support.videos import write_clip

PLANS = yaml.safe_load(Path(__file__).with_name("showcase_plans.yaml").read_text("utf-8"))
FILMED = ("video-production", "compose-video", "model-showcase", "render-3d")
RESOLUTION = 144
LONGEST_SET = 5  # more pictures than this are a sequence, whose frames must be told apart
GROUPS = {"pictures": (".png", ".jpg"), "clip": (".mp4",), "voice": (".mp3",), "cloud": (".ply",)}


def colour_of(number, count):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(number / count, 1, 1 - 0.35 * (number % 2)))


def stand_ins(suffixes, corpus, folder):
    flower = Image.open(corpus / "image/flower.jpg")
    pictures = sum(suffix in GROUPS["pictures"] for suffix in suffixes)
    files = [folder / f"input-{number}{suffix}" for number, suffix in enumerate(suffixes)]
    for number, path in enumerate(files):
        if path.suffix == ".mp4":
            write_clip(
                path, lambda t: flower.crop((t * 12, 60, t * 12 + 320, 240)), np.arange(120) / 10, size=(320, 180)
            )
        elif path.suffix in (".mp3", ".ply"):
            shutil.copy(
                corpus / {".mp3": "audio/markitdown_speech.mp3", ".ply": "3d/points_emptyface.ply"}[path.suffix], path
            )
        elif pictures > LONGEST_SET:
            frame = Image.new("RGB", (480, 360), "grey")
            ImageDraw.Draw(frame).ellipse((120, 60, 360, 300), colour_of(number, pictures))
            frame.save(path)
        else:
            flower.crop((number * 10, 0, 430 + number * 10, 360)).save(path)
    return files


class Script:
    """The host's side of one case. `begin` moves it to a turn."""

    def __init__(self, files):
        self.files = files
        self.model = ScriptedModel(replies=[self.reply], profile={"image_inputs": True, "max_input_tokens": 200_000})

    def begin(self, entries, revises):
        tasks = [entry for entry in entries if "id" in entry]
        asked = [task["id"] for task in tasks if task.get("deliver", True)]
        self.written = {task["prompt"]: task["writes"] for task in tasks if "writes" in task}
        self.decision = {
            "revises": revises,
            "tasks": [self._planned(task) for task in tasks],
            "deliver": next((entry["deliver"] for entry in entries if "id" not in entry), asked),
        }

    def _planned(self, task):
        planned = {key: task[key] for key in ("id", "skill", "prompt", "take") if key in task}
        size = {"resolution": RESOLUTION} if task.get("skill") in FILMED else {}
        inputs = [name for given in task.get("inputs", []) for name in self._named(given)]
        return planned | {"params": task.get("params", {}) | size, "inputs": inputs}

    def _named(self, given):
        return [file.name for file in self.files if given == "all" or file.suffix in GROUPS.get(given, ())] or [given]

    def reply(self, messages):
        text = "\n".join(message.text for message in messages)
        if text.startswith("You plan the work"):
            return self.decision
        if any(block["type"] == "image" for block in messages[-1].content_blocks):
            return "none" if "## This result" in text else "A stand-in picture."
        request = next(message.text for message in messages if message.type == "human").rpartition("<request>")[2]
        (written,) = [written for prompt, written in self.written.items() if prompt in request]
        return written
