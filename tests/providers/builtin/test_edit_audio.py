import numpy as np
import pytest

from tests.support.reading import recording
from tests.support.sounds import (
    RATE,
    assert_no_seam,
    decibels,
    decoded,
    encoded,
    lufs,
    pitch,
    seconds,
    spectrum,
    stretch,
    tone,
    wav,
    without_the_local_extra,
)


@pytest.fixture
def steps(tmp_path):
    """A second each at 300, 500 and 700 Hz."""
    return wav(tmp_path / "steps.wav", np.concatenate([tone(1, hertz) for hertz in (300, 500, 700)]))


@pytest.fixture
def edit(omni):
    def edited(*files, **params):
        turn = omni.task("edit-audio", params=params, files=files)
        assert turn.status == "done", turn.problems
        return turn.files[0]

    return edited


def pitches(path):
    sound = decoded(path)
    return [round(pitch(stretch(sound, at + 0.3, at + 0.7)), -1) for at in range(round(len(sound) / RATE))]


@pytest.mark.slow
def test_trimming_keeps_the_very_samples_and_counts_back_from_the_end(edit, steps):
    assert decoded(edit(steps, start=0.5, end=-1)) == pytest.approx(stretch(decoded(steps), 0.5, 2), abs=1e-4)
    assert pitches(edit(steps, start=-1)) == [700]


@pytest.mark.slow
def test_silence_is_trimmed_from_the_ends_and_a_pause_stays(edit, omni, tmp_path):
    note, quiet = tone(1, 440), tone(1, 100) / 200
    padded = wav(tmp_path / "padded.wav", np.concatenate([quiet, quiet, note, quiet, note, quiet]))
    assert decoded(edit(padded, trim_silence=True)) == pytest.approx(stretch(decoded(padded), 1.9, 5.1), abs=1e-4)
    nothing = omni.task("edit-audio", params={"trim_silence": True}, files=[wav(tmp_path / "empty.wav", note * 0)])
    assert "all silence" in nothing.problems[0]


@pytest.mark.slow
def test_equal_parts_add_up_to_the_whole_and_divide_a_trimmed_stretch(edit, steps):
    parts = [decoded(edit(steps, part=f"{at}/3")) for at in (1, 2, 3)]
    assert np.concatenate(parts) == pytest.approx(decoded(steps), abs=1e-4)
    assert pitches(edit(steps, start=1, part="1/2")) == [500]


@pytest.mark.parametrize(
    ("params", "cause"),
    [({"start": 9}, "lasts 3.0 s"), ({"combine": "mix"}, "at least two"), ({"part": "4/3"}, "not one of several")],
)
def test_an_edit_that_cannot_be_made_names_the_cause(omni, steps, params, cause):
    assert cause in omni.task("edit-audio", params=params, files=[steps]).problems[0]


def test_fades_touch_only_the_ends(edit, steps):
    sound = decoded(edit(steps, fade_in=0.5, fade_out=1))
    assert max(decibels(sound[:1000]), decibels(sound[-1000:])) < -55
    assert decibels(stretch(sound, 0.5, 2)) == pytest.approx(decibels(decoded(steps)), abs=0.1)


def test_a_quiet_sound_with_one_loud_click_is_normalised_without_clipping(edit, tmp_path):
    quiet = tone(2, level=0.01)
    quiet[RATE] = 0.9
    path = edit(wav(tmp_path / "quiet.wav", quiet), normalise=True, lufs=-14)
    assert lufs(path) == pytest.approx(-14, abs=0.5) and np.abs(decoded(path)).max() < 0.9


@pytest.mark.slow
@pytest.mark.parametrize("speed", [0.25, 0.8, 3])
def test_speed_changes_the_length_and_not_the_pitch(edit, tmp_path, speed):
    sound = decoded(edit(wav(tmp_path / "tone.wav", tone(1.5)), speed=speed))
    assert len(sound) == pytest.approx(1.5 * RATE / speed, abs=1) and pitch(sound) == pytest.approx(440, abs=3)


@pytest.mark.slow
def test_unlike_files_are_joined_in_order(edit, steps, tmp_path):
    phone = encoded(tmp_path / "phone.mp3", tone(2, 900), "mp3", "libmp3lame", 22050, "stereo")
    assert pitches(edit(phone, steps, combine="join")) == [900, 900, 300, 500, 700]
    assert seconds(edit(steps, phone, combine="join", crossfade=0.5)) == pytest.approx(4.5, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["wav", "mp3", "m4a", "ogg"])
@pytest.mark.parametrize("length", [None, 0.9, 4])
def test_a_loop_has_no_click_within_it_or_at_its_ends(edit, tmp_path, length, format):
    clip = wav(tmp_path / "clip.wav", tone(1.3012, 211))
    sound = decoded(edit(clip, loop=True, format=format, **{"duration_seconds": length} if length else {}))
    assert len(sound) / RATE == pytest.approx(length or 1.2, abs=0.025 if length else 0.11)
    assert np.abs(np.diff(sound[:, 0])).max() < 0.03
    assert_no_seam(sound)


@pytest.mark.slow
def test_loud_sounds_are_mixed_without_clipping(edit, tmp_path, monkeypatch):
    without_the_local_extra(monkeypatch)
    files = [wav(tmp_path / f"{hertz}.wav", tone(length, hertz, 0.8)) for hertz, length in ((300, 1), (750, 2))]
    sound = decoded(edit(*files, combine="mix"))
    hertz, power = spectrum(stretch(sound, 0, 1))
    assert len(sound) == 2 * RATE and np.abs(sound).max() < 0.9
    assert sorted(hertz[np.argsort(power)[-2:]]) == [300, 750]


@pytest.mark.slow
def test_a_bed_is_repeated_under_a_voice_and_gives_way_while_it_speaks(omni, edit, tmp_path):
    said = decoded(omni.task("generate-speech", "Welcome to the harbour market.", {"format": "wav"}).files[0])[:, 0]
    voice = wav(tmp_path / "voice.wav", np.concatenate([np.zeros(3 * RATE), said, np.zeros(RATE)]))
    sound = decoded(edit(wav(tmp_path / "bed.wav", tone(1, 14000)), voice, combine="mix"))

    def bed(start):
        hertz, power = spectrum(stretch(sound, start, start + 0.5))
        return 10 * np.log10(power[np.abs(hertz - 14000) < 50].sum())

    assert len(sound) == len(decoded(voice)) and bed(1.5) - bed(3.7) == pytest.approx(15, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["mp3", "flac", "m4a", "ogg", "opus", "aiff"])
@pytest.mark.parametrize("rate", [8000, 96000])
def test_conversion_keeps_length_pitch_and_level(edit, tmp_path, format, rate):
    path = edit(wav(tmp_path / "tone.wav", tone(1, rate=rate), rate), format=format, channels="stereo")
    sound = decoded(path)
    assert (path.suffix, sound.shape[1]) == (f".{format}", 2)
    assert (len(sound) / RATE, pitch(sound) / 440) == pytest.approx((1, 1), abs=0.05)
    assert decibels(sound) == pytest.approx(decibels(tone(1)), abs=0.7)


@pytest.mark.slow
def test_sound_is_taken_out_of_a_video_and_a_silent_one_is_named(omni, edit, tmp_path):
    path = edit(recording(tmp_path / "clip.mp4", "mp4", "aac", "libx264", seconds=1))
    assert path.suffix == ".mp3" and seconds(path) == pytest.approx(1, abs=0.05)
    silent = recording(tmp_path / "silent.mp4", "mp4", video="libx264", seconds=1)
    assert "silent.mp4 has no sound track" in omni.task("edit-audio", files=[silent]).problems[0].lower()


@pytest.mark.slow
def test_silence_is_not_normalised_and_each_file_is_edited_apart(omni, steps, tmp_path):
    turn = omni.task("edit-audio", params={"normalise": True}, files=[steps, wav(tmp_path / "mute.wav", tone(1) * 0)])
    assert [path.name for path in turn.files] == ["steps-edited.wav", "mute-edited.wav"]
    assert any("mute.wav is silent" in notice for notice in turn.notices)
