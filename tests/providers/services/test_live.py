"""One small, billed call for each skill of each hosted service, with the shipped models and your own key.

Run one service at a time: `pytest -m live -k gemini`. A service whose key is not set fails, and names the variable.
"""

import os

import pytest

from omniio_langgraph.providers.services.endpoint import shipped

pytestmark = pytest.mark.live
TASKS = {
    "generate-image": ("A red kite above a harbour", {"aspect_ratio": "4:5"}),
    "generate-video": ("A red kite above a harbour", {"duration_seconds": 4, "resolution": 360}),
    "generate-music": ("Calm piano", {"duration_seconds": 5}),
    "generate-sfx": ("A ship's bell", {"duration_seconds": 2}),
    "generate-speech": ("The tide turns at noon.", {}),
    "generate-3d": ("A wooden stool", {}),
    "search": ("Bay of Fundy tidal range", {}),
}


def served_by(skills):
    keyed = {name: service for name, service in shipped().items() if "key_variable" in service}
    return [(name, skill) for name, service in keyed.items() for skill in service["skills"] if skill in skills]


@pytest.fixture
def live(make_omni):
    return lambda skill, chain: make_omni(config={"providers": {skill: chain}, "embedded_fallback": False})


@pytest.mark.parametrize(("name", "skill"), served_by(TASKS))
def test_it_makes_what_was_asked(live, name, skill):
    turn = live(skill, name).task(skill, *TASKS[skill])
    assert (turn.status, turn.tasks[0]["provider"]) == ("done", name), turn


@pytest.mark.parametrize(("name", "skill"), served_by({"generate-image", "generate-video", "generate-3d"}))
def test_it_starts_from_a_picture(live, photo, name, skill):
    turn = live(skill, name).task(skill, *TASKS[skill], [photo])
    assert turn.status == "done", turn


@pytest.mark.parametrize(("name", "skill"), served_by({"understand-image"}))
def test_it_sees(live, photo, name, skill):
    notes = live(skill, name).task(skill, "", {"question": "What colour is the shape?"}, [photo]).json()
    assert any("red" in passage["text"].lower() for passage in notes["passages"])


@pytest.mark.parametrize(("name", "skill"), served_by({"understand-audio"}))
def test_it_hears(live, omni, name, skill):
    spoken = omni.task("generate-speech", *TASKS["generate-speech"]).files
    notes = live(skill, name).task(skill, files=spoken).json()
    assert any("noon" in passage["text"].lower() for passage in notes["passages"])


def test_searxng_finds_pages(live):
    turn = live("search", {"service": "searxng", "base_url": os.environ["SEARXNG_URL"]}).task(
        "search", *TASKS["search"]
    )
    assert turn.json()["source"].startswith("http")
