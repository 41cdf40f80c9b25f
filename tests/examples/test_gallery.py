"""The gallery's plans run as the page gives them, with no fault of layout."""

import json
import re

import pytest

from tests.support.processes import ROOT

COMMANDS = re.findall(r"omniio run --plan (\S+)(.*)", (ROOT / "docs/gallery.md").read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(("plan", "flags"), COMMANDS)
def test_each_plan_is_done(omni, plan, flags):
    files = [ROOT / name for name in flags.split()[1::2]]
    turn = omni.run(files=files, plan=json.loads((ROOT / plan).read_bytes()))
    assert (turn.status, turn.notices, len(turn.files)) == ("done", [], 1)
