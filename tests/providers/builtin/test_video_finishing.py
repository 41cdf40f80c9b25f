import numpy as np
import pysubs2
import pytest
from PIL import Image, ImageDraw, ImageFont

from omniio_langgraph.media.video.scenes import find_scenes
from tests.support.videos import (
    BLUE,
    GREEN,
    MAGENTA,
    RED,
    coloured_clip,
    decoded,
    heard,
    is_colour,
    photo,
    saved,
    sounding,
    tone,
    where,
    write_clip,
)

pytestmark = pytest.mark.slow

SIZE, NAVY = (480, 270), (20, 40, 70)


def screen(*lines, ground="white", size=20):
    """Each line is its place, its words and their colour."""
    picture = Image.new("RGB", SIZE, ground)
    for place, words, colour in lines:
        ImageDraw.Draw(picture).text(place, words, colour, ImageFont.load_default(size))
    return picture


def edited(omni, files, **params):
    turn = omni.task("edit-video", params=params, files=files)
    assert turn.status == "done", turn.problems
    return turn


def test_words_are_covered_on_every_frame_as_they_are_typed_moved_and_flashed(omni, tmp_path):
    secret = "ZK-4471-MWPX"

    def paint(time):
        step = round(time * 10)
        typed, top = secret[: 5 if step < 2 else None], 150 - 37 * max(step - 5, 0)
        shown = [((40, top), "Token", BLUE), ((120, top), typed, RED)] if step < 7 else []
        return screen(((40, 220), "Account settings", "black"), *shown, *[((250, 60), secret, RED)] * (step == 7))

    clip = write_clip(tmp_path / "screen.mp4", paint, np.arange(10) / 10, size=SIZE)
    turn = edited(omni, [clip], cover=[secret])
    before, after = decoded(clip), decoded(turn.files[0])

    def redness(frame):
        return (frame[..., 0].astype(int) - frame[..., 1] > 60).sum()

    assert sum(redness(frame) > 20 for frame in before) == 8
    assert max(map(redness, after)) == 0
    assert (after[12][145:180, 35:95, 2].astype(int) - after[12][145:180, 35:95, 0] > 60).sum() > 50
    assert np.abs(after[-1].astype(int) - before[-1]).mean() < 2
    assert "The covers hold" in turn.notices[-1]
    assert secret not in turn.reply


def test_a_box_is_covered_for_its_time_in_the_footage_and_the_crop_follows(omni, tmp_path):
    clip = coloured_clip(tmp_path / "clip.mp4", [RED, GREEN, BLUE])
    cover = {"box": [48, 0, 96, 64], "start": 1.25, "end": "0:02", "colour": "#e614dc"}
    frames = decoded(edited(omni, [clip], start=1, cover=[cover], box=[0.5, 0, 1, 0.5]).files[0])
    assert frames[0].shape == (32, 48, 3)
    assert [number for number, frame in enumerate(frames) if is_colour(frame, MAGENTA)] == list(range(6, 30))


def test_cards_count_in_the_length_and_move_the_sound_the_subtitles_and_the_overlays(omni, tmp_path):
    clip = coloured_clip(tmp_path / "clip.mp4", [RED, GREEN, BLUE], sound=tone(3))
    logo = saved(Image.new("RGB", (60, 30), MAGENTA), tmp_path / "logo.png")
    (cues := tmp_path / "words.srt").write_text("1\n00:00:01,100 --> 00:00:01,600\nHello\n")
    turn = edited(
        omni,
        [clip, logo, cues],
        start=1,
        duration_seconds=2,
        subtitles="srt",
        opening={"title": "Hi", "seconds": 0.5, "background": "#1e32dc"},
        closing={"picture": "logo.png", "seconds": 0.5},
        overlays=[{"picture": "logo.png", "start": 1.5, "seconds": 0.2, "box": [0, 0, 40, 20]}],
    )
    frames = decoded(turn.files[0])
    assert (len(frames), where(frames[0], BLUE).mean() > 0.8, is_colour(frames[15], GREEN)) == (60, True, True)
    assert [at for at, frame in enumerate(frames) if where(frame, MAGENTA).sum() > 100] == [
        *range(30, 36),
        *range(45, 60),
    ]
    assert sounding(heard(turn.files[0]), 440) == [pytest.approx([0.5, 1.5], abs=0.06)]
    assert pysubs2.load(str(turn.files[1]))[0].start == 600


def test_a_slide_in_a_vertical_frame_is_enlarged_to_its_words_on_its_own_colour(omni, tmp_path):
    slide = screen(((30, 40), "Rainfall by month", "white"), ((30, 80), "Wettest in March", "white"), ground=NAVY)
    clip = write_clip(tmp_path / "talk.mp4", lambda time: slide, [0, 0.1, 0.2], size=SIZE)
    frame = decoded(edited(omni, [clip], aspect_ratio="9:16").files[0])[0]
    lettered = np.flatnonzero((frame.min(axis=2) > 180).any(axis=0)) / frame.shape[1]
    assert 0.04 < lettered[0] < 0.2
    assert 0.8 < lettered[-1] < 0.96
    assert np.abs(frame[[0, -1]].astype(int) - NAVY).max() < 8
    padded = decoded(edited(omni, [clip], aspect_ratio="1:1", fit="pad", brand={"colours": ["#1ec83c"]}).files[0])[0]
    assert is_colour(padded[:20], GREEN)


def test_a_video_is_brought_under_a_file_size(omni, tmp_path):
    clip = write_clip(
        tmp_path / "busy.mp4", lambda time: photo(SIZE, seed=round(time * 10)), np.arange(20) / 10, size=SIZE
    )
    assert edited(omni, [clip], max_mb=0.05).files[0].stat().st_size <= 50_000 < clip.stat().st_size


@pytest.mark.parametrize(
    ("params", "problem"),
    [
        ({"box": [0, 0, 500, 20]}, "no part of a 96x64 picture"),
        ({"cover": [{"start": 1}]}, "needs `words` or else `box`"),
        ({"overlays": [{"text": "Late", "start": 9}]}, "outside what is kept"),
        ({"overlays": [{"txt": "Hi"}]}, "Unknown key 'txt'"),
        ({"closing": {}}, "would be blank"),
        ({"background": "dusk"}, "is no colour"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(omni, tmp_path, params, problem):
    turn = omni.task("edit-video", params=params, files=[coloured_clip(tmp_path / "clip.mp4", [RED])])
    assert problem in turn.reply
    assert not turn.files


def test_slides_that_differ_in_one_word_are_scenes_that_start_on_their_first_frame(tmp_path):
    slides = [screen(((30, 40), f"Chapter {word}", "white"), ground=NAVY) for word in ("five", "six", "ten")]
    clip = write_clip(
        tmp_path / "talk.mp4", lambda time: slides[int(time > 1.25) + int(time > 2.65)], np.arange(40) / 10, size=SIZE
    )
    assert [scene.start for scene in find_scenes(clip, 0, 4, lambda share: None)] == pytest.approx([0, 1.3, 2.7])


def test_a_slow_drift_over_fine_detail_is_one_scene(tmp_path):
    speckled = np.full((216, 400, 3), 90, np.uint8)
    speckled[2::12, 1::12] = 200

    def paint(time):
        return Image.fromarray(speckled[:, int(time > 1.5) :][:, :384])

    clip = write_clip(tmp_path / "drift.mp4", paint, np.arange(30) / 10, size=(384, 216))
    assert len(find_scenes(clip, 0, 3, lambda share: None)) == 1


def test_words_on_a_frame_that_is_held_from_before_their_time_are_covered(omni, tmp_path):
    held = screen(((120, 100), "ZK-4471-MWPX", RED))
    times = [0, 0.1, 0.3, *np.arange(20, 26) / 10]
    clip = write_clip(tmp_path / "a.mp4", lambda time: held if 0.2 < time < 2 else screen(), times, size=SIZE)
    frames = decoded(edited(omni, [clip], cover=[{"words": "ZK-4471-MWPX", "start": 1}]).files[0])
    assert not any((frame[..., 0].astype(int) - frame[..., 1] > 60).any() for frame in frames[len(frames) // 2 :])
