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
