import av
import numpy as np
import pysubs2
import pytest
from PIL import Image

from tests.support.talks import Talk, presenter, slide
from tests.support.videos import (
    BLUE,
    MAGENTA,
    RED,
    coloured_clip,
    composed,
    decoded,
    heard,
    is_colour,
    saved,
    strength,
    tone,
    where,
    write_clip,
    write_wav,
)

pytestmark = pytest.mark.slow

SAID = "We met on Monday. _ The budget is higher. _ Shivon agreed."
SIZE, SKIN = (320, 180), (218, 166, 134)


@pytest.fixture
def captioned(make_omni, tmp_path):
    def run(files=(), paint=lambda time: (90, 110, 130), size=SIZE, **params):
        talk = Talk(SAID)
        files = [talk.clip(tmp_path / "talk.mp4", paint, size), *files]
        turn = make_omni(providers=talk.providers).task("edit-video", params=params, files=files)
        assert turn.status == "done", turn
        return talk, turn

    return run


def cues(path):
    return [(cue.plaintext, cue.start / 1000, cue.end / 1000) for cue in pysubs2.load(str(path))]


def plate(frame):
    """The rows in which a subtitle's plate lies, as shares of the height."""
    rows = np.flatnonzero((frame.max(axis=2) < 45).mean(axis=1) > 0.12)
    return (rows[0] / len(frame), rows[-1] / len(frame)) if len(rows) else None


def test_subtitle_files_follow_cuts_and_speed(captioned):
    params = {"remove_words": ["on Monday"], "speed": 1.25, "spellings": {"shivon": "Siobhán"}}
    talk, turn = captioned(subtitles="srt", subtitle_formats=["srt", "vtt"], **params)
    video, srt, vtt = turn.files
    starts = {word: start for word, start, _ in talk.heard_in(heard(video))}
    assert [text for text, _, _ in cues(srt)] == ["We met", "The budget is higher.", "Siobhán agreed."]
    assert [start for _, start, _ in cues(srt)] == pytest.approx(
        [starts[word] for word in ("We", "The", "Shivon")], abs=0.05
    )
    assert cues(vtt) == cues(srt) and vtt.read_text("utf-8").startswith("WEBVTT")
    assert not any(map(plate, decoded(video)))


def test_a_spelling_may_run_over_two_sentences_and_burnt_words_are_quoted(captioned):
    _, turn = captioned(subtitles="burnt", spellings={"Monday. The": "Monday, and the"})
    assert "We met on Monday, and the budget is higher. Shivon agreed." in turn.reply and "not heard" not in turn.reply


def test_each_word_is_lit_in_the_brand_as_it_is_said(captioned):
    talk, turn = captioned(subtitles="burnt", subtitle_style="words", brand={"colours": ["#e614dc"]})
    frames = decoded(turn.files[0])
    places = [np.nonzero(where(frames[round(30 * (start + 0.1))], MAGENTA))[1].mean() for _, start, _ in talk.words[:4]]
    assert np.diff(places).min() > 10 and not plate(frames[5]) and not plate(frames[round(30 * 2.4)])


def test_subtitles_leave_a_face_and_a_phones_buttons_clear(captioned):
    low = presenter(SIZE, y=0.76, ground=Image.new("RGB", SIZE, (90, 110, 130)))
    _, turn = captioned(paint=lambda time: low if time < 2.5 else (90, 110, 130), subtitles="burnt")
    frames = decoded(turn.files[0])
    assert plate(frames[30][: SIZE[1] // 3]) and plate(frames[105])[0] > 0.75
    _, turn = captioned(size=(180, 320), subtitles="burnt")
    assert 0.6 < plate(decoded(turn.files[0])[30])[1] < 0.8


def test_a_headline_leaves_once_it_is_read_and_the_logo_stays(captioned, tmp_path):
    logo = saved(Image.new("RGB", (90, 30), RED), tmp_path / "logo.png")
    _, turn = captioned([logo], headline="Budget up", brand={"logo": "logo.png", "colours": ["#e614dc"]})
    frames = decoded(turn.files[0])
    assert where(frames[0], MAGENTA).sum() > 400 and not where(frames[-1], MAGENTA).any()
    assert where(frames[0], RED).sum() > 100 < where(frames[-1], RED).sum()


def test_the_users_subtitle_file_keeps_its_words_and_times_and_nothing_is_transcribed(captioned, tmp_path):
    own = tmp_path / "de.srt"
    own.write_text(
        "1\n00:00:00,300 --> 00:00:01,500\nAm Montag.\n\n2\n00:00:03,000 --> 00:00:04,200\nMehr Geld.\n", "utf-8"
    )
    talk, turn = captioned([own], subtitles="both", remove=["0-2"])
    assert cues(turn.files[1]) == [("Mehr Geld.", 1, 2.2)] and not talk.calls
    assert [bool(plate(frame)) for frame in decoded(turn.files[0])[15:90:30]] == [False, True, False]


def test_the_users_script_is_shown_at_the_times_of_the_heard_words(captioned, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("We met on Monday!\n\nThe budget is far higher. Siobhán agreed.\n", "utf-8")
    talk, turn = captioned([script], subtitles="srt")
    expected = [("We met on Monday!", 0), ("The budget is far higher.", 4), ("Siobhán agreed.", 8)]
    assert [cue[:2] for cue in cues(turn.files[1])] == [(text, talk.words[at][1]) for text, at in expected]


def test_markup_in_narration_stays_words_in_the_subtitle_file(omni):
    turn = composed(omni, [{"title": "Tags", "narration": r"Type <b> or {\an8} if a < b."}], subtitles="srt")
    assert cues(turn.files[1])[0][0] == r"Type ‹b› or ｛\an8｝ if a < b."


def test_a_vertical_cut_follows_the_face_and_shows_a_slide_whole(omni, tmp_path):
    shots = [presenter(SIZE, x=0.2), slide(SIZE), presenter(SIZE, x=0.82)]
    clip = write_clip(tmp_path / "talk.mp4", lambda time: shots[int(time / 1.2)], np.arange(35) / 10, size=SIZE)
    turn = omni.task("edit-video", params={"aspect_ratio": "9:16"}, files=[clip])
    frames = decoded(turn.files[0])
    assert frames[0].shape[:2] == (320, 180) and "shown whole" in turn.reply
    assert all(where(frame, RED).sum() > 300 < where(frame, BLUE).sum() for frame in frames[36:72])
    for frame in (*frames[:36], *frames[73:]):
        assert np.nonzero(where(frame, SKIN))[1].mean() == pytest.approx(90, abs=14)
    assert (
        "may cut through" in omni.task("edit-video", params={"aspect_ratio": "9:16", "fit": "crop"}, files=[clip]).reply
    )


@pytest.mark.corpus
def test_a_real_face_at_the_side_of_the_frame_is_kept(omni, tmp_path, test_data):
    picture = Image.effect_noise(SIZE, 60).convert("RGB")
    picture.paste(Image.open(test_data / "corpus/image/hopper.png").resize((100, 100)), (215, 40))
    picture.paste(MAGENTA, (20, 50, 100, 130))
    clip = write_clip(tmp_path / "a.mp4", lambda _: picture, [0, 0.5], size=SIZE)
    frame = decoded(omni.task("edit-video", params={"aspect_ratio": "9:16"}, files=[clip]).files[0])[0]
    assert not where(frame, MAGENTA).any() and np.ptp(frame.astype(int), axis=2)[70:250].mean() > 30


def packets(path):
    with av.open(str(path)) as media:
        return [bytes(packet) for packet in media.demux(video=0) if packet.size]


@pytest.mark.parametrize("source", ["a.mp4", "a.mkv"])
def test_a_new_container_a_mute_or_a_new_sound_copies_the_picture(omni, tmp_path, source):
    clip, hum = (
        coloured_clip(tmp_path / source, [RED, BLUE], sound=tone(2)),
        write_wav(tmp_path / "b.wav", tone(2, 900)),
    )
    for files, params, hertz in (
        ([clip], {"format": "mov"}, 440),
        ([clip], {"sound": "mute"}, 0),
        ([clip, hum], {}, 900),
    ):
        turn = omni.task("edit-video", params=params, files=files)
        assert packets(turn.files[0]) == packets(clip) and is_colour(decoded(turn.files[0])[10], BLUE), turn
        assert strength(heard(turn.files[0]), hertz, 0.2, 1.8) > 0.15 if hertz else heard(turn.files[0]) is None


@pytest.mark.parametrize(("name", "codec"), [("a.mov", "libx265"), ("a.webm", "libvpx-vp9"), ("a.mp4", "libx264")])
def test_a_copied_picture_stays_upright(omni, tmp_path, name, codec):
    turned = None if codec == "libvpx-vp9" else lambda stream: stream.set_display_rotation(90)
    clip = coloured_clip(tmp_path / name, [RED], codec=codec, prepare=turned, sound=tone(1))
    turn = omni.task("edit-video", params={"sound": "mute", "format": "mp4" if turned else "webm"}, files=[clip])
    assert packets(turn.files[0]) == packets(clip)
    assert turn.deliverables[0]["measured"]["width"] == (64 if turned else 96)


def test_the_spaces_of_a_script_that_has_few_are_kept(captioned, tmp_path):
    own = tmp_path / "mixed.srt"
    own.write_text("1\n00:00:00,300 --> 00:00:01,500\nสวัสดี ครับ 堆肥 is 好的\n", "utf-8")
    assert cues(captioned([own], subtitles="srt")[1].files[1])[0][0] == "สวัสดี ครับ 堆肥 is 好的"
