from threading import Barrier

import numpy as np
import pytest
from PIL import Image

from tests.support.videos import (
    BLUE,
    GREEN,
    MAGENTA,
    coloured_clip,
    decoded,
    heard,
    photo,
    saved,
    strength,
    tone,
    where,
    write_wav,
)

pytestmark = pytest.mark.slow

BRIEF = 'Launch this ball, called "Bounce". It is natural rubber, floats and costs $9.'


@pytest.fixture
def ball(tmp_path):
    return saved(photo((640, 480), (0.38, 0.3, 0.62, 0.62)), tmp_path / "ball.png")


def produce(omni, files, **params):
    turn = omni.task("video-production", BRIEF, {"resolution": 144, "duration_seconds": 8, **params}, files)
    assert turn.status == "done", turn
    return turn


def test_services_make_art_shots_and_sound_side_by_side_and_the_video_holds_them(make_omni, ball):
    together, first_frames = Barrier(5, timeout=60), []

    def service(make):
        def provider(job):
            together.wait()
            return make(job)

        return provider

    def shot(job):
        first_frames.append(job.inputs[0].path.read_bytes())
        return coloured_clip(
            job.out / "shot.mp4", [[GREEN, BLUE][job.take - 1]] * 5, size=(256, 144), sound=tone(5, 900)
        )

    providers = {
        "generate-image": service(lambda job: saved(Image.new("RGB", (256, 144), "grey"), job.out / "art.png")),
        "generate-video": service(shot),
        "generate-music": service(lambda job: write_wav(job.out / "music.wav", tone(8, 200))),
        "generate-sfx": service(lambda job: write_wav(job.out / "accent.wav", tone(1.5, 1500))),
    }
    turn = produce(make_omni(providers=providers, config={"max_concurrency": 8}), [ball])
    frames, sound = decoded(turn.files[0]), heard(turn.files[0])
    assert len({task["wave"] for task in turn.tasks if task["skill"] in providers}) == 1
    assert first_frames == [ball.read_bytes()] * 2
    seen = [np.argmax([where(frame, colour).mean() for frame in frames[::6]]) for colour in (GREEN, BLUE)]
    assert seen[0] < seen[1] and where(frames[-1], MAGENTA).any()
    assert strength(sound, 900, 0.5, 1.5) < 0.005 < 0.1 < strength(sound, 200, 0.5, 1.5)  # the shots' own is left out
    assert strength(sound, 1500, 5, 8) > 0.003


def test_with_no_service_the_photo_is_filmed_to_music_and_a_new_shape_keeps_the_sound(omni, ball):
    turn = produce(omni, [ball], duration_seconds=4)
    assert "generate-video" not in {task["skill"] for task in turn.tasks} and heard(turn.files[0]).std() > 0.03
    assert all(where(frame, MAGENTA).any() for frame in decoded(turn.files[0])[:: 4 * 30 - 1])
    again = produce(omni, [ball], duration_seconds=4, aspect_ratio="9:16")
    remade = {task["skill"] for task in again.tasks if task["status"] == "done"}
    assert remade == {"generate-image", "compose-video", "review"}


@pytest.mark.parametrize(("narrated", "spoken"), [(None, True), (False, False)])
def test_narration_in_given_content_is_spoken_unless_that_is_refused(make_omni, narrated, spoken):
    omni = make_omni(providers={"generate-speech": lambda job: write_wav(job.out / "voice.wav", tone(0.6, 900))})
    params = {"content": {"scenes": [{"title": "Tea", "narration": "Pour it."}]}, "music": False, "narrated": narrated}
    turn = omni.task("video-production", params=params | {"resolution": 144, "duration_seconds": 1.5})
    assert (heard(turn.files[0]) is not None) == spoken == ("is not spoken" not in turn.reply)
