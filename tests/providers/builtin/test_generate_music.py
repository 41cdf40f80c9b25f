from itertools import combinations

import numpy as np
import pytest

from tests.support.sounds import RATE, assert_no_seam, decibels, decoded, lufs, spectrum, stretch

MOODS = "bright inspiring calm ambient warm elegant playful festive energetic rock epic sad tense mysterious lofi jazz retro"  # noqa: E501
KEYS = ["C", "D♭", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B"]
SCALES = {"major": [0, 2, 4, 5, 7, 9, 11], "minor": [0, 2, 3, 5, 7, 8, 10, 11]}


def music(omni, prompt="", take=1, **params):
    return omni.task("generate-music", prompt, {"format": "wav", "duration_seconds": 1, **params}, take=take)


def description(turn):
    return turn.deliverables[0]["description"]


@pytest.mark.slow
def test_music_has_the_exact_length_and_says_that_it_is_synthesised(omni):
    turn = music(omni, duration_seconds=1.37)
    assert (turn.status, len(decoded(turn.files[0]))) == ("done", round(1.37 * RATE))
    assert "synthesised" in turn.reply


@pytest.mark.slow
def test_the_mood_and_instrument_follow_the_words_and_not_what_they_turn_down(omni):
    made = description(music(omni, "Not sad: something relaxing on a flute"))
    assert "calm" in made and "led by flute" in made


@pytest.mark.slow
def test_singing_is_reported_as_missing(omni):
    turn = music(omni, "A pop song with vocals")
    assert turn.status == "partial" and turn.files and "Vocals cannot be synthesised" in turn.problems[0]


@pytest.mark.slow
def test_an_unknown_mood_is_named_and_no_vocals_is_no_shortfall(omni):
    turn = music(omni, "No vocals", mood="zydeco")
    assert turn.status == "done" and any("'zydeco'" in notice for notice in turn.notices)


@pytest.mark.slow
def test_every_mood_is_evenly_loud_unclipped_and_unlike_the_others(omni):
    profiles = {}
    for mood in MOODS.split():
        path = music(omni, mood=mood, duration_seconds=4).files[0]
        sound = decoded(path)
        assert lufs(path) == pytest.approx(-16, abs=0.7), mood
        assert np.abs(sound).max() < 0.9, mood
        assert np.ptp([decibels(stretch(sound, at, at + 1.5)) for at in (0, 0.75, 1.5)]) < 7, mood
        assert decibels(sound[-RATE // 50 :]) < -50, mood
        hertz, power = spectrum(sound)
        profiles[mood] = 10 * np.log10(np.histogram(hertz, np.geomspace(50, 16000, 10), weights=power)[0])
    for one, other in combinations(profiles, 2):
        assert np.abs(profiles[one] - profiles[other]).max() > 2, (one, other)
    assert profiles["energetic"][-1] > profiles["calm"][-1] + 10


@pytest.mark.slow
@pytest.mark.parametrize(("mood", "scale"), [("calm", "major"), ("sad", "minor")])
def test_the_notes_lie_in_the_key_that_is_stated(omni, mood, scale):
    turn = music(omni, mood=mood, duration_seconds=8)
    key, stated = description(turn).split(" in ")[1].split(",")[0].split()
    hertz, power = spectrum(decoded(turn.files[0]))
    heard = (hertz > 100) & (hertz < 2000)
    degrees = (np.round(12 * np.log2(hertz[heard] / 261.63)).astype(int) - KEYS.index(key)) % 12
    shares = np.bincount(degrees, power[heard]) / power[heard].sum()
    assert stated == scale and shares[SCALES[scale]].sum() > 0.9 and (shares > 0.02).sum() >= 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "mood"), [("wav", "epic"), ("mp3", "calm"), ("ogg", "lofi"), ("m4a", "bright"), ("flac", "retro")]
)
def test_a_loop_has_no_seam_after_encoding(omni, format, mood):
    sound = decoded(music(omni, mood=mood, loop=True, duration_seconds=5, format=format).files[0])
    assert len(sound) / RATE == pytest.approx(5, abs=0.011)
    assert np.abs(sound).max() < 1
    assert_no_seam(sound)


@pytest.mark.slow
def test_a_stated_tempo_is_the_one_that_is_measured(omni):
    made = music(omni, mood="energetic", tempo=140, duration_seconds=8)
    notes = omni.task("understand-audio", params={"detail": "facts"}, inputs=[made.deliverables[0]["asset_id"]])
    assert notes.json()["facts"]["tempo"] == "140 BPM"


@pytest.mark.slow
def test_the_same_request_gives_the_same_piece_and_another_take_another(make_omni):
    first, again, second = (music(make_omni(), "Jazz", take).deliverables[0]["sha256"] for take in (1, 1, 2))
    assert first == again != second
