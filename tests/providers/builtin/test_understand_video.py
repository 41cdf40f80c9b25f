import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.support.models import ScriptedModel
from tests.support.videos import (
    BLUE,
    GREEN,
    RED,
    coloured_clip,
    is_colour,
    photo,
    tone,
    write_clip,
)


def scene_starts(notes):
    return [float(row[1]) for row in notes["tables"][0]["rows"]]


def keyframes(turn):
    return [turn.workspace / asset["path"] for asset in turn.assets.values() if asset["subtype"] == "keyframe"]


def slide(*lines):
    picture = Image.new("RGB", (480, 270), "white")
    ImageDraw.Draw(picture).text((30, 30), "\n".join(lines), "black", ImageFont.load_default(40), spacing=25)
    return picture


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        *(
            pytest.param(*pair, marks=pytest.mark.slow)
            for pair in [("a.mov", "libx265"), ("a.mkv", "libx264"), ("a.webm", "libvpx"), ("a.avi", "mpeg4")]
        ),
    ],
)
def test_a_silent_video_gives_its_scenes_and_a_keyframe_of_each(omni, tmp_path, name, codec):
    clip = coloured_clip(tmp_path / name, [RED, RED, GREEN, BLUE, BLUE], codec=codec)
    turn = omni.task("understand-video", params={"detail": "brief"}, files=[clip])
    assert scene_starts(turn.json()) == pytest.approx([0, 2, 3], abs=0.21) and "silent" in turn.json()["summary"]
    assert [is_colour(Image.open(p), c) for p, c in zip(keyframes(turn), [RED, GREEN, BLUE], strict=True)] == [True] * 3


def test_facts_are_upright_and_take_no_frames(omni, tmp_path):
    clip = coloured_clip(tmp_path / "phone.mp4", [RED], sound=tone(1), prepare=lambda v: v.set_display_rotation(90))
    turn = omni.task("understand-video", params={"detail": "facts"}, files=[clip])
    assert turn.json()["facts"]["resolution"] == "64x96" and not keyframes(turn) and "passages" not in turn.json()


def test_asking_for_the_length_looks_at_nothing_and_listens_to_nothing(omni, tmp_path):
    turn = omni.run("How long is this video?", [coloured_clip(tmp_path / "talk.mp4", [RED, GREEN], sound=tone(2))])
    [notes] = (asset for asset in turn.assets.values() if asset["subtype"] == "notes")
    facts = json.loads((turn.workspace / notes["path"]).read_bytes())["facts"]
    assert "2 seconds" in turn.reply and not {"speech", "loudness", "scenes"} & set(facts) and not keyframes(turn)


def test_a_range_keeps_the_times_of_the_file(omni, tmp_path):
    clip = write_clip(tmp_path / "a.mp4", lambda t: [RED, GREEN, BLUE][int(t // 3)], [0, 0.05, 0.1, 3, 6, 8.9])
    notes = omni.task("understand-video", params={"detail": "brief", "start": 4, "end": 8}, files=[clip]).json()
    assert scene_starts(notes) == [4, 6] and "Only 0:04 to 0:08" in notes["caveats"][0]


@pytest.mark.slow
def test_motion_is_one_scene_and_a_dissolve_starts_another(omni, tmp_path):
    wide, other = photo((900, 180), (0.3, 0.2, 0.42, 0.8)), photo((320, 180), ground=BLUE)

    def paint(time):
        left = round(min(time, 4) * 130)
        return Image.blend(wide.crop((left, 0, left + 320, 180)), other, min(max((time - 5) / 0.8, 0), 1))

    clip = write_clip(tmp_path / "pan.mp4", paint, np.arange(80) / 10, size=(320, 180))
    notes = omni.task("understand-video", params={"detail": "brief"}, files=[clip]).json()
    assert scene_starts(notes) == pytest.approx([0, 5.4], abs=0.45)


@pytest.mark.slow
def test_slides_are_told_apart_read_and_shown_to_a_host_that_sees(make_omni, tmp_path):
    slides = [slide("Quarterly review"), slide("Quarterly review", "Revenue 4821")]
    clip = write_clip(tmp_path / "talk.mp4", lambda t: slides[int(t >= 2)], np.arange(40) / 10, size=(480, 270))
    model = ScriptedModel(replies=["A title.", "A figure.", "It is 4821."], profile={"image_inputs": True})
    notes = (
        make_omni(model=model)
        .task("understand-video", params={"question": "What is the revenue?"}, files=[clip])
        .json()
    )
    said = [(passage["kind"], passage["text"]) for passage in notes["passages"]]
    assert scene_starts(notes) == [0, 2]
    assert {
        ("lettering", "Quarterly review\nRevenue 4821"),
        ("caption", "A figure."),
        ("answer", "It is 4821."),
    } <= set(said)


@pytest.mark.corpus
def test_every_public_video_agrees_with_its_manifest(omni, test_data):
    manifest = json.loads((test_data / "corpus/manifest.json").read_text("utf-8"))
    videos = {entry["path"]: entry["facts"] for entry in manifest if entry["modality"] == "video"}
    assert videos
    for name, known in videos.items():
        files = [test_data / "corpus" / name]
        turn = omni.task("understand-video", params={"detail": "speech"}, files=files)
        facts, said = turn.json()["facts"], turn.json().get("passages", [])
        [measured] = (a["measured"] for a in turn.assets.values() if a["path"].endswith(files[0].name))
        assert all(measured[key] == known[key] for key in ("width", "height", "fps", "sample_rate", "channels")), name
        assert float(facts["duration"].split()[0]) == pytest.approx(known["duration_s"], abs=0.1), name
        wanted, text = known.get("transcript", "").lower().split(), " ".join(line["text"] for line in said).lower()
        assert sum(word.strip(".,") in text for word in wanted) >= 0.9 * len(wanted), name
        assert said[-1]["end"] > known["duration_s"] - 3 if wanted else not said, name
        watched = omni.task("understand-video", params={"detail": "brief"}, files=files).json()["facts"]
        assert watched["codec"].replace(".", "").lower() == known["video_codec"] and watched["scenes"] == 1, name
