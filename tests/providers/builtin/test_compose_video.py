import json

import cv2
import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.media.canvas.theme import contrast
from tests.support.videos import (
    BLUE,
    GREEN,
    MAGENTA,
    RATE,
    RED,
    YELLOW,
    coloured_clip,
    composed,
    decoded,
    heard,
    is_colour,
    lengths,
    photo,
    saved,
    silence,
    strength,
    tone,
    tune,
    where,
    write_wav,
)

slow = pytest.mark.slow


def moves(frames):
    changes = [np.abs(a.astype(int) - b).mean() for a, b in zip(frames[::12], frames[12::12], strict=False)]
    return min(changes) > 0.05


@pytest.mark.slow
def test_a_photo_and_music_give_a_moving_video_of_the_exact_shape_and_length(omni, tmp_path):
    files = [
        saved(photo((353, 265), (0.4, 0.3, 0.6, 0.6)), tmp_path / "a.png"),
        write_wav(tmp_path / "a.wav", tune(3)),
    ]
    turn = composed(omni, [{"title": "One"}, {"title": "Two"}], files, aspect_ratio="4:5", duration_seconds=4.3)
    frames = decoded(turn.files[0])
    assert turn.status == "done" and frames[0].shape == (180, 144, 3) and moves(frames)
    assert lengths(turn.files[0]) == pytest.approx([4.3, 4.3], abs=0.001)
    assert strength(heard(turn.files[0]), 440, 3.1, 3.5) > 0.03  # the music was repeated


@slow
@pytest.mark.parametrize("ratio", ["9:16", "1:1", "16:9"])
@pytest.mark.parametrize(
    ("size", "box"),
    [((900, 600), (0.62, 0.5, 0.82, 0.8)), ((500, 1000), (0.2, 0.15, 0.7, 0.4)), ((180, 120), (0.3, 0.2, 0.7, 0.8))],
)
def test_the_subject_stays_whole_and_uncovered_in_every_framing(omni, tmp_path, ratio, size, box):
    scenes = [{"title": "A title of several words", "caption": "and more", "picture": 0}] * 4
    files = [saved(photo(size, box), tmp_path / "ball.png")]
    turn = composed(omni, scenes, files, aspect_ratio=ratio, duration_seconds=7.2, transition="cut", style="green")
    frames, places = decoded(turn.files[0]), set()
    for frame in frames[::9]:
        ball = where(frame, MAGENTA)
        x, y, across, down = cv2.boundingRect(ball.astype(np.uint8))
        assert abs(across - down) <= max(3, 0.06 * across) and ball.sum() > 0.7 * across * down > 0
        places.add((x // 12, y // 12, across // 12))
    assert len(places) >= 3


@slow
@pytest.mark.parametrize("ratio", ["9:16", "16:9", "21:9"])
@pytest.mark.parametrize("title", ["Hi", "many long words " * 12, "x" * 90, "冬の思い出" * 9, '#read("a") $x$ *b*'])
def test_words_fit_inside_the_margins_with_contrast(omni, ratio, title):
    turn = composed(omni, [{"title": title}], aspect_ratio=ratio, duration_seconds=1, resolution=240, style="dark")
    grey = cv2.cvtColor(decoded(turn.files[0])[-1], cv2.COLOR_RGB2GRAY)
    x, y, across, down = cv2.boundingRect((grey > 140).astype(np.uint8))
    assert across and min(x, y, grey.shape[1] - x - across, grey.shape[0] - y - down) >= 12
    assert contrast("#" + f"{grey.max():02x}" * 3, "#" + f"{int(np.median(grey)):02x}" * 3) > 7


@slow
def test_the_words_can_be_read_back_over_a_white_photograph(omni, tmp_path):
    from omniio_langgraph.media.image.ocr import read_lettering

    files = [saved(photo((1300, 900), (0.45, 0.1, 0.6, 0.3), ground=(240, 240, 235)), tmp_path / "snow.png")]
    turn = composed(
        omni, [{"title": "Winter Keepsake", "caption": "Solid brass"}], files, resolution=360, duration_seconds=2
    )
    assert [line.text for line in read_lettering(Image.fromarray(decoded(turn.files[0])[-1]))] == [
        "Winter Keepsake",
        "Solid brass",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("style", "light"), [("light", True), ("dark", False)])
def test_a_ground_that_the_user_chose_holds_in_every_scene(omni, style, light):
    scenes = [{"title": "One"}, {"title": "Two"}, {"title": "Three", "action": "Go"}]
    frames = decoded(composed(omni, scenes, duration_seconds=3.9, style=style, transition="cut").files[0])
    assert {np.median(frame) > 128 for frame in frames[::10]} == {light}


@pytest.mark.slow
def test_the_first_frame_already_has_the_title(omni):
    frames = decoded(composed(omni, [{"title": "One"}, {"title": "Two"}], duration_seconds=2.6, style="dark").files[0])
    assert (frames[0] > 180).sum() == pytest.approx((frames[25] > 180).sum(), rel=0.1) and frames[0].max() > 180


@pytest.mark.slow
def test_a_missing_glyph_and_a_scene_that_does_not_fit_are_reported(omni):
    turn = composed(omni, [{"title": "Gift Ꮳ"}, {"title": "Second"}], duration_seconds=1)
    assert "U+13E3" in turn.reply and "“Second”" in turn.reply and turn.status == "partial"


@slow
def test_every_picture_is_shown_even_if_no_scene_names_it(omni, tmp_path):
    colours = [RED, GREEN, BLUE, YELLOW]
    files = [saved(photo((301, 201), ground=colour), tmp_path / f"{n}.png") for n, colour in enumerate(colours)]
    frames = decoded(
        composed(omni, [{"title": "Trip", "picture": 1}], files, duration_seconds=3, style="grey").files[0]
    )
    assert all(max(where(frame, colour).mean() for frame in frames[::5]) > 0.2 for colour in colours)


@slow
def test_stills_and_clips_with_and_without_sound_keep_their_own_moments(omni, tmp_path):
    files = [
        coloured_clip(tmp_path / "mute.mkv", [GREEN, GREEN], size=(479, 271), layout="yuv444p"),
        saved(photo((320, 180), ground=YELLOW), tmp_path / "still.png"),
        coloured_clip(
            tmp_path / "loud.mp4",
            [RED, RED, *[BLUE] * 3],
            size=(480, 270),
            sound=np.concatenate([tone(2, 300), tone(3, 900)]),
        ),
    ]
    path = composed(
        omni, [{"picture": 0}, {"picture": 1}, {"picture": 2, "start": 2}], files, duration_seconds=6
    ).files[0]
    frames, sound = decoded(path), heard(path)
    assert is_colour(frames[30], GREEN) and where(frames[90], YELLOW).mean() > 0.3 and is_colour(frames[150], BLUE)
    assert np.abs(sound[: 3 * RATE]).max() < 0.01 and strength(sound, 300, 3, 6) < 0.005 < strength(
        sound, 900, 4.5, 5.5
    )


@pytest.fixture
def narrate(make_omni):
    """Composes with a voice whose three sentences are pitches of 2 s each, over music at 200 Hz."""

    def speak(job):
        lines = [{"text": f"Line {n}.", "start": 2.2 * n, "end": 2.2 * n + 2, "scene": min(n, 1)} for n in range(3)]
        (job.out / "timings.json").write_text(json.dumps(lines))
        job.add_output(job.out / "timings.json", "Timings", subtype="timings")
        return write_wav(
            job.out / "voice.wav", np.concatenate([np.r_[tone(2, hz), silence(0.2)] for hz in (600, 900, 1200)])
        )

    omni = make_omni(
        providers={"generate-speech": speak, "generate-music": lambda job: write_wav(job.out / "m.wav", tone(30, 200))}
    )

    def compose(**params):
        params = {"content": {"scenes": [{"title": "A"}, {"title": "B"}]}, "resolution": 144, **params}
        tasks = [
            {"id": "voice", "skill": "generate-speech", "prompt": "Words."},
            {"id": "music", "skill": "generate-music"},
            {"id": "video", "skill": "compose-video", "params": params, "inputs": ["voice", "voice#timings", "music"]},
        ]
        turn = omni.run(plan={"tasks": tasks, "deliver": ["video", "video#subtitles"]})
        assert turn.status == "done", turn
        return turn

    return compose


def spoken_seconds(sound, hertz):
    return (
        sum(strength(sound, hertz, at, at + 0.05) > 0.05 for at in np.arange(0, len(sound) / RATE - 0.05, 0.05)) * 0.05
    )


@slow
def test_narration_that_overruns_loses_a_whole_sentence_and_says_so(narrate):
    turn = narrate(duration_seconds=5.2)
    assert [spoken_seconds(heard(turn.files[0]), hz) for hz in (600, 900, 1200)] == pytest.approx([2, 2, 0], abs=0.11)
    assert "1 of the voice's 3 sentences" in turn.reply


@slow
def test_music_gives_way_to_the_voice_and_subtitles_follow_it(narrate):
    turn = narrate(duration_seconds=16, subtitles="srt")
    sound, cues = heard(turn.files[0]), turn.files[1].read_text("utf-8").strip().split("\n\n")
    starts = [float(cue.splitlines()[1][6:12].replace(",", ".")) for cue in cues]
    assert [cue.splitlines()[2] for cue in cues] == ["Line 0.", "Line 1.", "Line 2."]
    for start, hertz in zip(starts, (600, 900, 1200), strict=True):
        assert strength(sound, hertz, start - 0.2, start - 0.05) < 0.01 < strength(sound, hertz, start, start + 0.15)
    assert strength(sound, 200, 1, 2) < strength(sound, 200, 3.6, 4.6) / 3 and np.abs(sound).max() < 0.95


@slow
def test_burnt_subtitles_show_only_while_their_words_are_spoken(narrate):
    frames = decoded(narrate(duration_seconds=16, subtitles="burnt", style="dark", resolution=240).files[0])
    assert frames[45][-40:].min(axis=2).max() > 150 > frames[120][-40:].min(axis=2).max()


@slow
@pytest.mark.parametrize("kind", ["flow", "cycle", "bars", "vectors"])
@pytest.mark.parametrize("count", [1, 3, 11])
def test_a_diagram_is_built_up_part_by_part(omni, kind, count):
    diagram = {"kind": kind, "labels": [f"Part {n}" for n in range(count)], "values": [2 - n for n in range(count)]}
    frames = decoded(composed(omni, [{"diagram": diagram}], duration_seconds=1.5, style="dark").files[0])
    early, late = ((frames[at].max(axis=2) > 110).sum() for at in (6, -1))
    assert late > early


@slow
def test_a_take_repeats_exactly_and_the_next_looks_different(make_omni, tmp_path):
    files = [saved(photo((600, 400), (0.4, 0.2, 0.6, 0.5)), tmp_path / "a.png")]
    first, again, other = (
        composed(make_omni(), [{"title": "One"}], files, take=take, duration_seconds=1).files[0] for take in (1, 1, 2)
    )
    assert first != again and first.read_bytes() == again.read_bytes()
    assert np.abs(decoded(first)[-1].astype(int) - decoded(other)[-1]).mean() > 10
