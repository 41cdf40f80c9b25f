"""The gallery's plans and requests run as the page gives them, with no fault of layout."""

import json
import re

import pytest

from tests.support.processes import ROOT

PAGE = (ROOT / "docs/gallery.md").read_text("utf-8")
COMMANDS = re.findall(r"omniio run --plan (\S+)(.*)", PAGE)
REQUESTS = re.findall(r"""(?m)^omniio run (['"])(.+)\1((?: -f examples/\S+)*)$""", PAGE)


@pytest.mark.slow
@pytest.mark.parametrize(("plan", "flags"), COMMANDS)
def test_each_plan_is_done(omni, plan, flags):
    files = [ROOT / name for name in flags.split()[1::2]]
    turn = omni.run(files=files, plan=json.loads((ROOT / plan).read_bytes()))
    assert (turn.status, turn.notices, len(turn.files)) == ("done", [], 1)


@pytest.mark.slow
@pytest.mark.parametrize(("words", "flags"), [one[1:] for one in REQUESTS])
def test_each_request_is_done(omni, words, flags):
    turn = omni.run(words, files=[ROOT / name for name in flags.split()[1::2]])
    assert (turn.status, bool(turn.files)) == ("done", True)


@pytest.mark.slow
def test_the_talk_gives_three_clips_a_tightened_version_and_a_podcast(omni):
    plan = json.loads((ROOT / "examples/plans/talk.json").read_bytes())
    for task in plan["tasks"][:2]:
        task["params"]["resolution"] = 144
    turn = omni.run(files=[ROOT / "examples/compost-talk.mp4", ROOT / "examples/plot-nine.png"], plan=plan)
    assert turn.status == "done", turn
    assert [path.suffix for path in turn.files] == [".mp4"] * 4 + [".srt", ".mp3", ".md"]
    said = turn.files[4].read_text("utf-8")
    assert "whole method" in said and "budget" not in said and "fire exits" not in said
