"""understand-audio with the local model: its speed on unbroken speech, and how it grows from six minutes to an hour."""

import json
import re
import sys
import tempfile
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from evals.benchmarks.measuring import Figure, peak_megabytes, timed
from omniio_langgraph import create_omni_graph

TALK = """
The harbour wakes long before the town does. The first boats leave while it is still dark, and the lamps on the wall
show them the way out. By the time the bakery opens, the market is already washing its floor. Most of the catch goes
north by train, packed in ice, but the best of it stays here. Visitors often ask why the houses are painted in such
bright colours. The usual answer is that a sailor could find his own door from the sea. The true answer is that people
used whatever paint was left over from the boats. In winter the storms close the channel for days at a time. Then the
nets are mended, the engines are taken apart, and everybody complains about the weather.
"""
TALK_SECONDS = 180
# An hour of unbroken speech would take longer than all the other benchmarks together. So the long recordings are a
# programme in which the talk comes round every three minutes, with music between.
ROUND_SECONDS = 180
SHORT_SECONDS, LONG_SECONDS = 360, 3600


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        talk, unbroken, short, long = _recordings(Path(folder))
        (speech, _), (six, six_peak), (hour, hour_peak) = (_measured(path, talk) for path in (unbroken, short, long))
    said, heard = _words(TALK), _words(speech["text"])
    right = sum(block.size for block in SequenceMatcher(None, said, heard[: len(said)], False).get_matching_blocks())
    growth = LONG_SECONDS / SHORT_SECONDS
    return [
        Figure("transcription of unbroken speech", TALK_SECONDS / speech["seconds"], "times real time", at_least=8),
        Figure("words heard rightly", 100 * right / len(said), "%", at_least=90),
        Figure("six minutes, a quarter of it speech", six["seconds"], "s"),
        Figure("an hour, a quarter of it speech", hour["seconds"], "s"),
        Figure("time for an hour over that for six minutes", hour["seconds"] / six["seconds"], "times", at_most=growth),
        Figure(
            "words in an hour over those in six minutes",
            len(_words(hour["text"])) / len(_words(six["text"])),
            "times",
            at_least=0.95 * growth,
            at_most=1.05 * growth,
        ),
        Figure("peak memory for six minutes", six_peak, "MB"),
        Figure("peak memory for an hour over that for six minutes", hour_peak / six_peak, "times", at_most=1.25),
    ]


def _recordings(folder: Path) -> list[Path]:
    def edit(name: str, inputs: list[str], **params: Any) -> dict[str, Any]:
        return {"id": name, "skill": "edit-audio", "inputs": inputs, "params": {"format": "flac", **params}}

    tasks = [
        {"id": "talk", "skill": "generate-speech", "prompt": TALK, "params": {"format": "wav"}},
        {"id": "music", "skill": "generate-music", "params": {"duration_seconds": ROUND_SECONDS, "format": "wav"}},
        edit("round", ["talk", "music"], combine="join", channels="mono", duration_seconds=ROUND_SECONDS),
        edit("unbroken", ["talk"], loop=True, duration_seconds=TALK_SECONDS, format="mp3"),
        edit("short", ["round"], loop=True, duration_seconds=SHORT_SECONDS),
        edit("long", ["round"], loop=True, duration_seconds=LONG_SECONDS),
    ]
    return _deliver(folder, {"tasks": tasks, "deliver": ["talk", "unbroken", "short", "long"]})


def _deliver(workspace: Path, plan: dict[str, Any], *files: Path) -> list[Path]:
    out = create_omni_graph(workspace=workspace).invoke({"messages": [], "attachments": list(files), "plan": plan})
    if out["status"] != "done":
        raise RuntimeError(" ".join(out["problems"]))
    return [workspace / out["assets"][asset_id]["path"] for asset_id in out["deliverables"]]


def _measured(recording: Path, warm_up: Path) -> tuple[dict[str, Any], float]:
    """Each recording is heard in a process of its own, so that the peak is its own too."""
    result = recording.with_suffix(".json")
    peak = peak_megabytes([sys.executable, "-m", "evals.benchmarks.transcription", warm_up, recording, result])
    return json.loads(result.read_bytes()), peak


def _listen(warm_up: Path, recording: Path, result: Path) -> None:
    def notes_on(path: Path, **params: float) -> list[Path]:
        task = {"id": "notes", "skill": "understand-audio", "inputs": [path.name], "params": params}
        return _deliver(result.with_suffix(""), {"tasks": [task]}, path)

    notes_on(warm_up, end=3)
    notes: list[Path] = []
    seconds = timed(lambda: notes.extend(notes_on(recording)))
    text = " ".join(passage["text"] for passage in json.loads(notes[0].read_bytes())["passages"])
    result.write_text(json.dumps({"seconds": seconds, "text": text}))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower().replace("our", "or"))  # the model spells as Americans do


if __name__ == "__main__":
    _listen(*map(Path, sys.argv[1:]))
