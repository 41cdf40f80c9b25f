import pytest
from PIL import Image, ImageSequence

pytestmark = pytest.mark.slow
MILLISECONDS = [50, 100, 150, 200]


def moving(path, **options):
    """A red square that crosses a clear ground."""
    frames = [Image.new("RGBA", (80, 40)) for _ in MILLISECONDS]
    for at, frame in enumerate(frames):
        frame.paste((255, 0, 0, 250), (20 * at, 10, 20 * at + 20, 30))
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=MILLISECONDS, **options)
    return path


def frames_of(path):
    with Image.open(path) as picture:
        return [(frame.convert("RGBA"), frame.info.get("duration")) for frame in ImageSequence.Iterator(picture)]


@pytest.mark.parametrize(("was", "becomes"), [("gif", "gif"), ("webp", "webp"), ("png", "png"), ("gif", "webp")])
def test_a_resized_animation_keeps_its_frames_its_timing_and_its_clear_ground(omni, tmp_path, was, becomes):
    source = moving(tmp_path / f"a.{was}", loop=0, **({"disposal": 2} if was == "gif" else {}))
    turn = omni.task("edit-image", params={"width": 40, "format": becomes}, files=[source])
    frames = frames_of(turn.files[0])
    assert [(frame.size, lasts) for frame, lasts in frames] == [((40, 20), lasts) for lasts in MILLISECONDS]
    for at, (frame, _) in enumerate(frames):
        assert [frame.getpixel((10 * place + 5, 10))[3] > 128 for place in range(4)] == [n == at for n in range(4)]
    assert (turn.notices, Image.open(turn.files[0]).info["loop"]) == ([], 0)


def test_a_gif_that_plays_once_still_does(omni, tmp_path):
    turn = omni.task("edit-image", params={"rotate": 90}, files=[moving(tmp_path / "a.gif", disposal=2)])
    assert "loop" not in Image.open(turn.files[0]).info


def test_a_tiff_keeps_its_pages_and_a_jpeg_says_that_it_holds_one(omni, tmp_path):
    turn = omni.task("edit-image", params={"scale": 0.5}, files=[moving(tmp_path / "a.tiff")])
    assert len(frames_of(turn.files[0])) == 4
    turn = omni.task("edit-image", params={"format": "jpg"}, files=[moving(tmp_path / "a.gif")])
    assert "Only the first was edited" in turn.notices[-1]
