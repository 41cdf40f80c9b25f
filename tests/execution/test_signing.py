"""What was stored before an upgrade is still looked for."""

import json
from pathlib import Path

from omniio_langgraph.execution import signing
from omniio_langgraph.planning.skills import released
from omniio_langgraph.planning.skills.catalogue import load_catalogue
from tests.support.models import ScriptedModel


def test_every_signed_default_of_a_release_is_still_the_default():
    newest = next(iter(json.loads(Path(released.__file__).with_suffix(".json").read_bytes()).values()))
    for name, skill in newest["skills"].items():
        if (today := load_catalogue()[name]).level == "atomic":
            assert {key: today.defaults[key] for key in skill["defaults"]} == skill["defaults"], name


def test_writing_that_was_stored_with_no_shape_is_still_looked_for(make_omni, monkeypatch, tmp_path):
    entries, entry = [], signing.CacheEntry
    monkeypatch.setattr(signing, "CacheEntry", lambda *parts: entries.append(entry(*parts)) or entries[-1])
    for folder, shape in (("before", {}), ("now", {"aspect_ratio": "4:5"})):
        omni = make_omni(model=ScriptedModel(replies=[{"cards": [{"title": "Tides"}]}]), workspace=tmp_path / folder)
        omni.task("write", "Tides", {"form": "cards", **shape})
        del entries[1 + (folder == "now") :]  # the host is asked first
    before, now = entries[0], entries[-1]
    assert (now.signatures[1:], now.released.signatures) == (before.signatures, before.released.signatures)
