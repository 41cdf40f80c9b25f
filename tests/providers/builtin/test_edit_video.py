from itertools import permutations

import numpy as np
import pytest
from PIL import Image

from tests.support.videos import (
    BLUE,
    GREEN,
    MAGENTA,
    RATE,
    RED,
    coloured_clip,
    decoded,
    heard,
    is_colour,
    lengths,
    photo,
    silence,
    strength,
    tone,
    where,
    write_clip,
    write_wav,
)


@pytest.fixture
def clip(tmp_path):
    """Red, green and blue, a second each, with a pitch for each."""
    sound = np.concatenate([tone(1, hertz) for hertz in (300, 600, 900)])
    return coloured_clip(tmp_path / "trip.mp4", [RED, GREEN, BLUE], sound=sound)


def edited(omni, files, **params):
    turn = omni.task("edit-video", params=params, files=files)
    assert turn.status == "done", turn
    return turn.files[0]


@pytest.mark.parametrize(
    ("params", "seconds"),
    [
        ({"start": 1, "duration_seconds": 1}, [1]),
        pytest.param({"start": -1}, [2], marks=pytest.mark.slow),
        pytest.param({"part": "2/3"}, [1], marks=pytest.mark.slow),
        ({"remove": ["0:01-0:02"]}, [0, 2]),
        pytest.param({"keep": ["2-3", "0 to 1"]}, [2, 0], marks=pytest.mark.slow),
    ],
)
def test_a_trim_takes_picture_and_sound_from_the_same_moments(omni, clip, params, seconds):
    path = edited(omni, [clip], **params)
    frames, sound = decoded(path), heard(path)
    assert lengths(path) == pytest.approx([len(seconds)] * 2, abs=0.01)
    for at, second in enumerate(seconds):
        assert all(is_colour(frame, [RED, GREEN, BLUE][second]) for frame in frames[30 * at : 30 * at + 30])
        assert strength(sound, 300 * (second + 1), at + 0.05, at + 0.95) > 0.25


@pytest.mark.parametrize("speed", [2, pytest.param(0.4, marks=pytest.mark.slow)])
def test_a_change_of_speed_keeps_the_pitch_and_the_step(omni, clip, speed):
    path = edited(omni, [clip], speed=speed)
    assert lengths(path) == pytest.approx([3 / speed] * 2, abs=0.02)
    assert is_colour(decoded(path)[round(45 / speed)], GREEN)
    assert strength(heard(path), 600, 1.2 / speed, 1.8 / speed) > 0.2


@pytest.mark.slow
def test_variable_frame_rate_does_not_drift_from_its_sound(omni, tmp_path):
    times = [*np.arange(0, 0.5, 0.01), 1.2, 2, 2.3, 2.9]
    sound = np.concatenate([silence(2), tone(1)])
    source = write_clip(tmp_path / "screen.mp4", lambda time: BLUE if time >= 2 else RED, times, sound=sound)
    path = edited(omni, [source])
    flash = [is_colour(frame, BLUE) for frame in decoded(path)].index(True) / 30
    assert flash == pytest.approx(np.argmax(np.abs(heard(path)) > 0.1) / RATE, abs=0.035)
    assert lengths(path)[0] == pytest.approx(lengths(path)[1], abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize("voiced", [(0, 0, 0), *sorted(set(permutations((1, 0, 0)))), (1, 0, 1), (1, 1, 1)])
def test_clips_with_and_without_sound_join_in_any_order(omni, tmp_path, voiced):
    colours = [RED, GREEN, BLUE]
    files = [coloured_clip(tmp_path / f"{n}.mp4", [colours[n]], sound=tone(1) if voiced[n] else None) for n in range(3)]
    path = edited(omni, files)
    assert all(map(is_colour, decoded(path)[15::30], colours))
    sound = heard(path)
    assert (sound is None) == (not any(voiced))
    assert sound is None or tuple(strength(sound, 440, n + 0.1, n + 0.9) > 0.1 for n in range(3)) == voiced


def test_odd_and_mismatched_sizes_join_into_an_even_video_that_shows_each_whole(omni, tmp_path):
    odd = coloured_clip(tmp_path / "odd.mkv", [RED], size=(159, 119), layout="yuv444p")
    tall = write_clip(tmp_path / "tall.mp4", lambda _: photo((60, 120), (0.1, 0, 0.9, 0.4)), [0, 0.9], size=(60, 120))
    frames = decoded(edited(omni, [odd, tall]))
    assert frames[0].shape[0] % 2 == frames[0].shape[1] % 2 == 0
    assert where(frames[-1], MAGENTA).sum() == pytest.approx(np.pi * 24**2, rel=0.15)


@pytest.mark.slow
def test_reframing_follows_a_moving_subject(omni, tmp_path):
    def paint(time):
        left = 0.08 + 0.17 * time
        return photo((320, 180), (left, 0.4, left + 0.1125, 0.6))

    source = write_clip(tmp_path / "ball.mp4", paint, np.arange(40) / 10, size=(320, 180))
    frames = decoded(edited(omni, [source], aspect_ratio="9:16"))
    assert frames[0].shape[1] / frames[0].shape[0] == pytest.approx(9 / 16, rel=0.01)
    assert min(where(frame, MAGENTA).sum() for frame in frames) > 0.85 * np.pi * 18**2


def test_rotating_turns_clockwise(omni, tmp_path):
    picture = Image.new("RGB", (96, 64), BLUE)
    picture.paste(RED, (0, 0, 48, 64))
    frame = decoded(edited(omni, [write_clip(tmp_path / "a.mp4", lambda _: picture, [0, 0.1])], rotate=90))[0]
    assert frame.shape[:2] == (96, 64) and is_colour(frame[:44], RED)


@pytest.mark.slow
def test_sound_can_be_muted_replaced_mixed_or_taken_out(omni, clip, tmp_path):
    other = write_wav(tmp_path / "hum.wav", tone(2.5, 1500))
    assert heard(edited(omni, [clip], sound="mute")) is None
    replaced, both = heard(edited(omni, [clip, other])), heard(edited(omni, [clip, other], sound="mix"))
    assert strength(replaced, 300, 0.2, 0.8) < 0.01 < strength(replaced, 1500, 0.2, 0.8)
    assert strength(both, 300, 0.2, 0.8) > strength(both, 1500, 0.2, 0.8) > 0.01
    turn = omni.task("edit-video", params={"format": "wav", "start": 2}, files=[clip])
    assert turn.deliverables[0]["type"] == "audio" and strength(heard(turn.files[0]), 900, 0.1, 0.9) > 0.2


def test_frames_are_taken_evenly_or_at_named_times(omni, clip):
    evenly = omni.task("edit-video", params={"format": "png", "count": 3}, files=[clip])
    assert [is_colour(Image.open(p), c) for p, c in zip(evenly.files, [RED, GREEN, BLUE], strict=True)] == [True] * 3
    assert is_colour(Image.open(edited(omni, [clip], format="jpg", times=["0:02.5"])), BLUE)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["gif", "webm", "mov"])
def test_a_conversion_keeps_the_picture(omni, clip, format):
    path = edited(omni, [clip], format=format, duration_seconds=3)
    frames = decoded(path)
    assert path.suffix == f".{format}" and is_colour(frames[0], RED) and is_colour(frames[-1], BLUE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"start": 9}, "lasts 3.0 s"),
        ({"remove": ["0-3"]}, "leave nothing"),
        ({"keep": ["the middle"]}, "not a stretch of time"),
        ({"format": "png", "times": [8]}, "no frame at 8 s"),
        ({"sound": "replace"}, "Add an audio file"),
        ({"duration_seconds": 5}, "Only 3.0 s"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(omni, clip, params, cause):
    turn = omni.task("edit-video", params=params, files=[clip])
    assert turn.status == "partial" and cause in turn.reply


@pytest.mark.corpus
def test_a_real_clip_is_cut_and_made_vertical(omni, test_data):
    path = edited(omni, [test_data / "corpus/video/example.mp4"], duration_seconds=8, aspect_ratio="9:16")
    assert lengths(path) == pytest.approx([8, 8], abs=0.01) and heard(path).std() > 0.003
