import numpy as np
import pytest
from av.stream import Disposition

from omniio_langgraph.media.audio.io import read_audio
from omniio_langgraph.media.audio.tracks import heard_tracks, tracks_left_out
from tests.support.sounds import RATE, decibels, tone, with_tracks

LOW, HIGH = tone(0.5, 300), tone(0.5, 700)


def test_tracks_of_any_length_sound_together_at_their_own_level(tmp_path):
    path = with_tracks(tmp_path / "a.mkv", {"sound": LOW[:9000]}, {"sound": HIGH})
    both = HIGH + np.pad(LOW[:9000], (0, len(HIGH) - 9000))
    assert read_audio(path, channels=1)[:, 0] == pytest.approx(both, abs=1e-3)
    assert tracks_left_out(path, "a.mkv") == []


def test_loud_tracks_do_not_clip(tmp_path):
    path = with_tracks(tmp_path / "a.mkv", {"sound": 3 * LOW}, {"sound": 3 * HIGH})
    assert 0.9 < np.abs(read_audio(path)).max() <= 1


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"language": "eng"}, {"language": "fra"}, "another language (fra)"),
        ({}, {"disposition": Disposition.comment}, "a commentary"),
        ({"layout": "5.1"}, {}, "surround"),
        ({}, {"sound": np.pad(LOW, (1024, 0))[: len(LOW)] / 2}, "repeats"),
    ],
)
def test_an_alternative_is_left_out_and_named(tmp_path, first, second, reason):
    path = with_tracks(tmp_path / "a.mkv", {"sound": LOW, **first}, {"sound": HIGH, **second})
    (sentence,) = tracks_left_out(path, "film.mkv")
    assert sentence.startswith("Sound track 2 of film.mkv was left out") and reason in sentence
    assert heard_tracks(path) == [0]


def test_the_default_track_is_the_one_kept(tmp_path):
    french = {"sound": HIGH, "language": "fra", "disposition": Disposition.default}
    assert heard_tracks(with_tracks(tmp_path / "a.mkv", {"sound": LOW, "language": "eng"}, french)) == [1]


def test_a_mix_beside_its_sources_does_not_double_them(tmp_path):
    path = with_tracks(tmp_path / "a.mkv", {"sound": LOW + HIGH}, {"sound": LOW}, {"sound": HIGH})
    assert decibels(read_audio(path, RATE)) == pytest.approx(decibels(LOW + HIGH), abs=0.1)
