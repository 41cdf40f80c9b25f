"""Scenes that are written in HTML, presets of the user's own, and a brand in a video."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from omniio_langgraph.media.canvas.layout.sheet import Sheet
from tests.support.videos import (
    BLUE,
    GREEN,
    MAGENTA,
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
    strength,
    tone,
    where,
    write_wav,
)

slow = pytest.mark.slow

CSS = f"""
.box {{ position: absolute; left: 0; top: 260px; width: 200px; height: 200px; background: rgb{MAGENTA} }}
.crossing {{ animation: cross 1s linear }}
.late {{ animation: cross 1s 4s linear }}
@keyframes cross {{ to {{ transform: translateX(1000px) }} }}
"""
CROSSING = '<div class="box crossing"></div>'
NAVY = (11, 40, 93)


def film(omni, scenes, files=(), **params):
    return composed(omni, scenes, files, content={"scenes": scenes, "css": CSS}, **params)


def left_of(frame, colour=MAGENTA):
    """In CSS pixels."""
    return cv2.boundingRect(where(frame, colour).astype(np.uint8))[0] * 720 / len(frame)


def logo_file(tmp_path, colour=NAVY):
    logo = Image.new("RGBA", (300, 100))
    ImageDraw.Draw(logo).rounded_rectangle((0, 0, 299, 99), 40, outline=colour, width=34)
    return saved(logo, tmp_path / "mark.png")


def test_keyframes_play_from_the_start_of_their_scene_among_typed_ones(omni):
    turn = film(omni, [{"title": "One", "seconds": 0.5}, {"html": CROSSING, "seconds": 1.5}], transition="cut")
    frames = decoded(turn.files[0])
    assert turn.status == "done" and len(frames) == 60 and not where(frames[14], MAGENTA).any()
    assert [left_of(frames[at]) for at in (15, 30, 45, 59)] == pytest.approx([0, 500, 1000, 1000], abs=12)


def test_a_page_is_drawn_only_while_something_on_it_moves(omni, monkeypatch):
    drawn, frames = [], Sheet.frames
    monkeypatch.setattr(Sheet, "frames", lambda page, times, scale: drawn.extend(times) or frames(page, times, scale))
    html = '<div class="box" style="animation: cross .2s, cross .2s 1.5s reverse"></div>'
    assert len(decoded(film(omni, [{"html": html, "seconds": 2.5}]).files[0])) == 75
    assert 12 <= len(drawn) <= 16


@slow
def test_a_scene_with_no_length_waits_for_its_motion_and_its_reader(omni):
    waits, wordy = ({"html": html} for html in ('<div class="box late"></div>', f"<p>{'seven letters ' * 8}</p>"))
    assert 5.5 < lengths(film(omni, [waits]).files[0])[0] < 7 < lengths(film(omni, [wordy]).files[0])[0]


@slow
def test_an_exact_length_scales_the_scenes_and_their_motion_still_ends(omni):
    scenes = [{"html": '<div class="box late"></div>', "seconds": 6}, {"html": "<h1>Two</h1>", "seconds": 3}]
    turn = film(omni, scenes, duration_seconds=3, transition="cut")
    frames = decoded(turn.files[0])
    assert len(frames) == 90 and left_of(frames[59]) == pytest.approx(1000, abs=12)
    assert not where(frames[60], MAGENTA).any() and "scene 1 plays faster" in turn.reply


@slow
def test_narration_lengthens_a_written_scene_and_is_subtitled(make_omni):
    def speak(job):
        (job.out / "t.json").write_text(json.dumps([{"text": "Hello.", "start": 0, "end": 2, "scene": 0}]))
        job.add_output(job.out / "t.json", "Timings", subtype="timings")
        return write_wav(job.out / "voice.wav", tone(2, 600))

    scenes = [{"html": CROSSING, "seconds": 1}, {"html": "<h1>Two</h1>", "seconds": 1}]
    params = {"content": {"scenes": scenes, "css": CSS}, "resolution": 144, "subtitles": "burnt", "style": "light"}
    tasks = [
        {"id": "voice", "skill": "generate-speech", "prompt": "Words."},
        {"id": "video", "skill": "compose-video", "params": params, "inputs": ["voice", "voice#timings"]},
    ]
    [path] = make_omni(providers={"generate-speech": speak}).run(plan={"tasks": tasks, "deliver": ["video"]}).files
    frames = decoded(path)
    assert lengths(path)[0] == pytest.approx(3.9, abs=0.05) and strength(heard(path), 600, 1, 2) > 0.05
    assert frames[45][-20:].min() < 80 and frames[-1][-20:].min() > 200


@slow
@pytest.mark.parametrize("ratio", ["16:9", "9:16", "4:5"])
def test_a_page_covers_the_frame_in_its_own_colour(omni, ratio):
    html = f"<style>body {{background: rgb{GREEN}}}</style>"
    frame = decoded(film(omni, [{"html": html, "seconds": 0.2}], aspect_ratio=ratio, resolution=250).files[0])[-1]
    assert np.abs(frame.astype(int) - GREEN).max() <= 5


@slow
def test_a_page_lies_over_the_footage_that_it_names_and_its_contrast_is_measured_throughout(omni, tmp_path):
    clip = coloured_clip(tmp_path / "clip.mp4", [BLUE, BLUE, YELLOW], size=(160, 90))
    html = f'{CROSSING}<h1 style="color: white; margin: 40px">Bright words</h1>'
    short, whole = (film(omni, [{"html": html, "picture": 0, "seconds": length}], [clip]) for length in (1.5, 3))
    frame = decoded(short.files[0])[-1]
    assert short.status == "done" and is_colour(frame, BLUE) and where(frame, MAGENTA).any()
    assert whole.status == "partial" and "scene 1: “Bright words” is too faint" in whole.reply


@slow
def test_a_picture_is_shown_where_a_page_puts_it_and_one_that_is_left_out_is_named(omni, tmp_path):
    files = [saved(photo((400, 400), ground=colour), tmp_path / f"{n}.png") for n, colour in enumerate([RED, GREEN])]
    turn = film(omni, [{"html": '<img src="1.png" style="margin-left: 600px">', "seconds": 0.5}], files, style="grey")
    frame = decoded(turn.files[0])[-1]
    assert left_of(frame, GREEN) == pytest.approx(600, abs=12) and not where(frame, RED).any()
    assert [notice for notice in turn.notices if "No scene shows 0.png." in notice]


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"html": '<p style="filter: blur(2px)">Hi</p>'}, "`filter`"),
        ({"html": '<img src="absent.png">'}, "absent.png"),
        ({"title": "Hi", "preset": "titel"}, "title"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_scene(omni, scene, cause):
    turn = omni.task("compose-video", params={"content": {"scenes": [{"title": "One"}, scene]}})
    assert not turn.files and "Scene 2" in turn.reply and cause in turn.reply


def test_words_that_come_in_after_their_scene_are_reported(omni):
    turn = film(omni, [{"html": '<h1 style="animation: cross 1s 3s reverse">Too late</h1>', "seconds": 0.5}])
    assert turn.status == "partial" and "“Too late” comes in at 3 s" in turn.reply


@slow
def test_subtitles_give_way_to_a_pages_words_and_say_when_they_cannot(omni):
    low, high = (f'<h1 style="position: absolute; left: 500px; {side}: 40px">{side}</h1>' for side in ("bottom", "top"))
    moved, stuck = (
        film(omni, [{"html": html, "narration": "Some words.", "seconds": 0.5}], subtitles="burnt", style="light")
        for html in (low, low + high)
    )
    assert moved.status == "done" and decoded(moved.files[0])[5][:24].min() < 80
    assert stuck.status == "partial" and "The subtitles cover “bottom”" in stuck.reply


@slow
def test_a_user_overrides_a_preset_and_adds_one(make_omni, tmp_path):
    (folder := tmp_path / "skills/compose-video/templates").mkdir(parents=True)
    for name, colour in (("end", GREEN), ("quote", YELLOW)):
        page = f"<style>body {{ background: rgb{colour}; color: black; padding: 60px }}</style><p>{{{{ title }}}}</p>"
        (folder / f"{name}.html").write_text(page)
    scenes = [{"title": "<b>So</b>", "preset": "quote"}, {"title": "Bye", "action": "Go"}]
    turn = composed(make_omni(skills=[tmp_path / "skills"]), scenes, duration_seconds=2.6)
    frames = decoded(turn.files[0])
    assert turn.status == "done" and is_colour(frames[5], YELLOW) and is_colour(frames[-1], GREEN)


@slow
@pytest.mark.parametrize("ratio", ["9:16", "16:9"])
def test_an_end_card_keeps_an_address_on_one_line(omni, ratio):
    from omniio_langgraph.media.image.ocr import read_lettering

    address = "www.harbourmuseum.org/winter-kettles"
    scenes = [{"title": "Visit", "caption": f"Tickets are at {address}", "preset": "end", "seconds": 1}]
    turn = composed(omni, scenes, aspect_ratio=ratio, resolution=720)
    lines = [line.text for line in read_lettering(Image.fromarray(decoded(turn.files[0])[-1]))]
    assert turn.status == "done" and any(address in line for line in lines), lines


def reviewed(omni, scenes, **asked):
    tasks = [
        {"id": "story", "skill": "write", "params": {"form": "storyboard", "content": {"scenes": scenes, "css": CSS}}},
        {"id": "video", "skill": "compose-video", "params": {"resolution": 144}, "inputs": ["story"]},
        {"id": "check", "skill": "review", "params": asked, "inputs": ["video", "story"]},
    ]
    turn = omni.run(plan={"tasks": tasks, "deliver": ["check", "video"]})
    return turn, [fault["message"] for fault in turn.json()["faults"]]


@slow
def test_an_address_that_no_line_can_hold_is_reported_and_fails_its_review(omni):
    turn, faults = reviewed(omni, [{"title": "Visit", "caption": f"{'w' * 150}.org", "preset": "end", "seconds": 1}])
    assert "broken mid-word" in turn.reply and len(decoded(turn.files[1])) == 30
    assert len(faults) == 1 and "words of scene 1 are broken" in faults[0]


@slow
def test_a_review_reads_a_written_scenes_words_and_not_its_markup(omni):
    scenes = [{"html": f"{CROSSING}<h1>Open <b>late</b> &amp; free</h1>", "seconds": 2}]
    _, faults = reviewed(omni, scenes, wording=["Open late & free", "crossing"], max_words=4)
    assert faults == ['The wording "crossing" is missing.']


@slow
def test_a_brand_colours_every_scene_and_its_logo_is_legible_in_each(omni, tmp_path):
    scenes = [{"title": "One"}, {"html": "<h1>Two</h1>"}, {"title": "Three", "action": "Go"}]
    brand = {"colours": ["#0b285d"], "logo": logo_file(tmp_path, (20, 20, 20)).name}
    params = {"content": {"scenes": [scene | {"seconds": 1} for scene in scenes]}, "brand": brand, "resolution": 360}
    turn = omni.task("compose-video", params=params, files=[tmp_path / "mark.png"], inputs=[])
    deep, light, end = (decoded(turn.files[0])[at] for at in (15, 45, -1))
    assert turn.status == "done" and where(deep, NAVY).mean() > 0.6
    for place in (deep[10:45, -110:], light[10:45, -110:], end[40:130, 230:410]):
        assert place.max(axis=2).min() < 45 and place.min(axis=2).max() > 225


@slow
def test_a_written_scene_has_no_logo_over_its_shapes(omni, tmp_path):
    bar = '<div style="position: absolute; left: 0; {}: 0; width: 100%; height: 120px; background: #0b285d"></div>'
    scenes = [{"html": html, "seconds": 1} for html in (bar.format("top"), bar.format("top") + bar.format("bottom"))]
    params = {"content": {"scenes": scenes}, "brand": {"logo": logo_file(tmp_path, MAGENTA).name}, "resolution": 240}
    turn = omni.task("compose-video", params=params, files=[tmp_path / "mark.png"], inputs=[])
    first, last = (where(decoded(turn.files[0])[at], MAGENTA) for at in (5, -1))
    assert first[120:].any() and not first[:120].any() and not last.any()
    assert turn.status == "done" and "no logo" in turn.reply


@slow
def test_the_stand_in_for_generated_video_has_the_logo(omni, tmp_path):
    params = {"brand": {"logo": logo_file(tmp_path, YELLOW).name}, "duration_seconds": 1, "resolution": 240}
    turn = omni.task("generate-video", '"Hello"', params, [tmp_path / "mark.png"], inputs=[])
    assert where(decoded(turn.files[0])[-1][:30, -80:], YELLOW).any()


@slow
def test_an_edit_has_the_configured_logo_unless_the_plan_declines_it(make_omni, tmp_path):
    omni = make_omni(config={"brand": {"logo": str(logo_file(tmp_path, YELLOW))}})
    clip = coloured_clip(tmp_path / "clip.mp4", [BLUE], size=(320, 180))
    usual, declined, still = (
        omni.task("edit-video", params=params, files=[clip])
        for params in ({"rotate": 90}, {"brand": {"logo": None}}, {"format": "png"})
    )
    assert where(decoded(usual.files[0])[-1][:40, -60:], YELLOW).any() and "logo" in usual.reply
    assert not where(decoded(declined.files[0])[-1], YELLOW).any() and not declined.notices
    assert not where(Image.open(still.files[0]), YELLOW).any()


def test_an_edit_puts_the_logo_on_a_plate_if_any_of_the_footage_would_swallow_it(omni, tmp_path):
    files = [coloured_clip(tmp_path / "clip.mp4", [YELLOW, NAVY], size=(320, 180)), logo_file(tmp_path)]
    turn = omni.task("edit-video", params={"brand": {"logo": "mark.png"}}, files=files, inputs=["clip.mp4"])
    assert where(decoded(turn.files[0])[-1][:30, -60:], (255, 255, 255)).any() and "logo" in turn.reply
