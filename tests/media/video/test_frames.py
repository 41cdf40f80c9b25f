import av
import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.video.encode import encode_video
from omniio_langgraph.media.video.frames import frames_at
from tests.support.videos import BLUE, GREEN, RED, YELLOW, coloured_clip, decoded, is_colour, lengths, tone, write_clip


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        pytest.param("a.mov", "libx265", marks=pytest.mark.slow),
        ("a.mkv", "libx264"),
        pytest.param("a.webm", "libvpx", marks=pytest.mark.slow),
        ("a.avi", "mpeg4"),
        ("a.avi", "libx264"),
        ("a.ts", "libx264"),
    ],
)
def test_frames_are_found_by_time_in_any_container(tmp_path, name, codec):
    colours = [RED, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, BLUE, YELLOW]
    clip = coloured_clip(tmp_path / name, colours, codec=codec)
    assert all(map(is_colour, frames_at(clip, [7.5, 0, 99, 0.7]), [BLUE, RED, YELLOW, RED]))


def test_a_frame_of_variable_rate_video_stays_until_the_next(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", lambda time: RED if time < 6 else BLUE, [0, 0.02, 0.04, 0.06, 6, 6.5])
    assert all(map(is_colour, frames_at(clip, [5.9, 6.0]), [RED, BLUE]))


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_rotated_and_mirrored_video_is_read_upright(tmp_path, degrees, mirrored):
    stored = Image.new("RGB", (96, 64), BLUE)
    stored.paste(RED, (0, 0, 48, 32))
    clip = write_clip(
        tmp_path / "a.mp4",
        lambda _: stored,
        [0, 0.1],
        prepare=lambda v: v.set_display_rotation(degrees, hflip=mirrored),
    )
    shown = np.asarray(stored.rotate(degrees, expand=True), int)[:, :: -1 if mirrored else 1]
    assert np.abs(np.asarray(frames_at(clip, [0])[0]) - shown).mean() < 10


@pytest.mark.slow
def test_high_dynamic_range_video_is_brought_to_ordinary_colours(tmp_path):
    def as_hlg(video):
        video.codec_context.color_trc, video.codec_context.color_primaries, video.codec_context.colorspace = 18, 9, 9

    clip = write_clip(
        tmp_path / "a.mov",
        lambda _: (170, 110, 90),
        np.arange(10) / 10,
        codec="libx265",
        layout="yuv420p10le",
        prepare=as_hlg,
    )
    red, green, blue = frames_at(clip, [0])[0].getpixel((40, 30))
    assert red - green > 65 and green > blue > 20  # read as it is stored, it would be duller


def test_a_file_that_is_no_video_is_named(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    with pytest.raises(MediaError, match=r"notes\.mp4 is not a readable video"):
        frames_at(tmp_path / "notes.mp4", [0])


def test_an_odd_size_is_encoded_evenly_with_true_colours_and_its_index_first(tmp_path):
    path = encode_video(tmp_path / "a.mp4", [Image.new("RGB", (1058, 793), GREEN)] * 3, sound=tone(5))
    frames = decoded(path)
    assert [frame.shape for frame in frames] == [(794, 1058, 3)] * 3
    assert np.abs(frames[0].astype(int) - GREEN).max() <= 3
    assert lengths(path) == pytest.approx([0.1, 0.1], abs=0.001)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(str(path)) as media:
        codec = media.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, media.streams.audio[0].codec_context.name) == ("h264", "yuv420p", "aac")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
