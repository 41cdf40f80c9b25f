"""A limit on an output holds whether a parameter, `content`, a `patch` or a writer asks for the size."""

import json
import wave

import pytest

from tests.support.videos import coloured_clip

CHART = {"labels": ["a"] * 1001, "series": [{"values": [1] * 1001}] * 100}
WIDE = {"columns": [], "rows": [[1] * 16_000, *[[1]] * 2000]}


@pytest.mark.parametrize(
    ("skill", "params", "said"),
    [
        ("generate-ppt", {"content": {"slides": [{"title": "A"}] * 10_000}}, "10,000 slides, and the limit is 100"),
        ("generate-ppt", {"content": {"slides": [{"bullets": ["A"] * 10_000}]}}, "10,000 bullets and rows"),
        ("compose-video", {"content": {"scenes": [{"title": "A"}] * 10_000}}, "10,000 scenes, and the limit is 100"),
        ("video-production", {"content": {"scenes": [{"title": "A"}] * 101}}, "101 scenes"),
        ("write", {"form": "deck", "content": {"slides": [{}] * 101}}, "101 slides"),
        ("compose-card", {"content": {"cards": [{"title": "A"}] * 51}}, "51 cards, and the limit is 50"),
        ("compose-card", {"content": {"cards": [{"items": [{"text": "A"}] * 51}]}}, "51 items on a card"),
        ("poster-design", {"content": {"headline": "A", "points": ["B"] * 51}}, "51 points"),
        ("draw-chart", {"content": CHART}, "100,100 values"),
        ("generate-excel", {"content": {"sheets": [{"columns": []}] * 256}}, "256 sheets"),
        ("generate-excel", {"content": {"sheets": [WIDE]}}, "32,016,000 cells"),
        ("edit-video", {"times": [1] * 101}, "at most 100 entries"),
        ("compose-page", {"hotspots": ["lid"] * 51}, "at most 50 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_plan_that_asks_for_too_much_runs_nothing(omni, skill, params, said):
    turn = omni.task(skill, "Go.", params)
    assert (turn.status, turn.tasks, said in " ".join(turn.problems)) == ("invalid", [], True), turn.problems


def test_a_patch_may_reach_the_limit_and_not_pass_it(omni):
    first = omni.task("write", params={"form": "deck", "content": {"slides": [{"title": "A"}] * 99}})
    one_more = {"op": "copy", "from": "/slides/0", "path": "/slides/-"}
    revisions = ({"id": "task", "patch": [one_more] * more} for more in (1, 2))
    full, past = (omni.run(plan={"revises": first.state["messages"][-1].id, "tasks": [one]}) for one in revisions)
    assert (len(full.json()["slides"]), past.status, "101 slides" in past.problems[0]) == (100, "invalid", True)


def test_a_writer_cannot_pass_it(make_omni):
    omni = make_omni(providers={"write": lambda job: json.dumps({"slides": [{"title": "A"}] * 101})})
    turn = omni.task("generate-ppt", "Go.")
    assert (turn.files, "101 slides" in turn.problems[0]) == ([], True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("skill", "content", "said"),
    [
        ("compose-video", {"scenes": [{"title": "A", "seconds": 600}] * 7}, "4,200 seconds of video"),
        ("generate-pdf", {"blocks": [{"text": "A word. " * 400}] * 1000}, "pages or so, and the limit is 500"),
        ("generate-pdf", {"blocks": [{"html": "<b>A</b> word. " * 1000}] * 300}, "pages or so"),
        ("generate-word", {"blocks": [{"kind": "table", "table": {"rows": [["A"]] * 30_000}}]}, "789 pages or so"),
        ("generate-ppt", {"slides": [{"title": "A", "bullets": ["B"] * 2900}]}, "101 slides or more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nor_can_content_that_would_run_on_past_it(omni, skill, content, said):
    turn = omni.task(skill, params={"content": content})
    assert (turn.files, said in turn.problems[0]) == ([], True), turn.problems


@pytest.mark.slow
def test_nor_can_a_recording_that_is_slowed_or_repeated_or_a_long_text_to_speak(make_omni, tmp_path):
    with wave.open(str(sound := tmp_path / "hum.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\x00\x10" * 24_000)
    clip, omni = (
        coloured_clip(tmp_path / "clip.mp4", [(0, 128, 128)] * 2),
        make_omni(config={"limits": {"duration_seconds": 10}}),
    )
    assert "12 seconds, and the limit is 10" in omni.task("edit-audio", "", {"speed": 0.25}, [sound]).problems[0]
    assert "20 seconds, and the limit is 10" in omni.task("edit-video", "", {"keep": ["0-1"] * 20}, [clip]).problems[0]
    assert (
        "characters to speak" in omni.task("generate-speech", "Mind the gap and the doors too. " * 12_000).problems[0]
    )
