import numpy as np
import pytest

from tests.support.sounds import RATE, assert_no_seam, decibels, decoded, pitch, seconds, stretch


def test_a_whoosh_of_three_seconds_swells_and_dies_away(omni):
    turn = omni.task("generate-sfx", "A whoosh for my dog video", {"duration_seconds": 3})
    sound = decoded(turn.files[0])
    assert (turn.status, len(sound)) == ("done", 3 * RATE)
    assert decibels(stretch(sound, 1.2, 1.8)) > max(decibels(sound[: RATE // 4]), decibels(sound[-RATE // 4 :])) + 15


@pytest.mark.parametrize("prompt", ["An elephant trumpeting", "A dog barking for the doorbell advert"])
def test_what_cannot_be_synthesised_fails_and_names_the_setting(omni, prompt):
    turn = omni.task("generate-sfx", prompt)
    assert (turn.status, turn.files) == ("partial", [])
    assert prompt in turn.problems[0] and "providers.generate-sfx" in turn.problems[0]


def test_the_part_that_cannot_be_synthesised_is_named_and_the_rest_is_made(omni):
    turn = omni.task("generate-sfx", "A beep, a cat, and then a zebra")
    assert turn.status == "partial" and "cat" in turn.problems[0]
    assert any("'a zebra'" in notice for notice in turn.notices)
    assert seconds(turn.files[0]) == pytest.approx(0.3)


@pytest.mark.slow
def test_every_effect_on_offer_is_made_by_its_name_audible_and_unclipped(omni):
    names = omni.task("generate-sfx", "zebra").problems[0].split("it makes: ")[1].rstrip(".").split(", ")
    tasks = [
        {"id": f"sound{number}", "skill": "generate-sfx", "prompt": name, "params": {"duration_seconds": 1}}
        for number, name in enumerate(names)
    ]
    turn = omni.run(plan={"tasks": tasks})
    assert turn.status == "done" and len(names) >= 50
    for name, asset, path in zip(names, turn.deliverables, turn.files, strict=True):
        sound = decoded(path)
        assert asset["description"].endswith(f": {name}")
        assert len(sound) == RATE and decibels(sound) > -45 and np.abs(sound).max() < 0.9, name


@pytest.mark.slow
def test_sounds_come_in_the_order_asked_and_go_the_way_their_names_say(omni):
    sound = decoded(omni.task("generate-sfx", "A power-up followed by a power down").files[0])
    low, high, falling, fallen = (pitch(stretch(sound, at, at + 0.1)) for at in (0, 0.7, 0.95, 1.85))
    assert high > 1.5 * low and falling > 1.5 * fallen


@pytest.mark.slow
@pytest.mark.parametrize("prompt", ["rain", "wind", "ocean waves", "a campfire and crickets", "engine", "siren"])
def test_an_ambience_loops_with_no_seam(omni, prompt):
    assert_no_seam(decoded(omni.task("generate-sfx", prompt, {"loop": True, "duration_seconds": 4}).files[0]))


@pytest.mark.slow
def test_variations_of_one_sound_differ(omni):
    turn = omni.task("generate-sfx", "coin", {"count": 3})
    assert len({asset["sha256"] for asset in turn.deliverables}) == 3
