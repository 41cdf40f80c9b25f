import re

import numpy as np
import pytest

from omniio_langgraph.errors import install_hint
from tests.support.omni import Omni
from tests.support.reading import manifest, notes_from, texts
from tests.support.sounds import RATE, decoded, encoded, lufs, tone, wav, without_the_local_extra

SAID = "The garden gate is open."
FORMATS = {
    "wav": ("wav", "pcm_s24le", 96000),
    "phone.wav": ("wav", "pcm_mulaw", 8000),
    "mp3": ("mp3", "libmp3lame", 22050),
    "flac": ("flac", "flac", 44100),
    "m4a": ("ipod", "aac", 44100),
    "ogg": ("ogg", "vorbis", 44100),
    "opus": ("opus", "libopus", 48000),
    "webm": ("webm", "libopus", 48000),
    "aiff": ("aiff", "pcm_s16be", 44100),
}


@pytest.fixture(scope="module")
def made(tmp_path_factory, steady_voice):
    omni = Omni(tmp_path_factory.mktemp("made"), config=steady_voice)

    def samples(skill, prompt, **params):
        return decoded(omni.task(skill, prompt, {"format": "wav", **params}).files[0]).mean(axis=1)

    return samples


@pytest.fixture(scope="module")
def speech(made):
    return made("generate-speech", SAID)


@pytest.fixture
def unheard(make_omni, tmp_path):
    """A graph whose hearing model is an empty folder, so that any transcription fails."""
    return make_omni(config={"local": {"hearing": str(tmp_path)}})


def listen(omni, path, **params):
    turn = omni.task("understand-audio", params=params, files=[path])
    assert turn.status == "done", turn.problems
    return notes_from(turn)


def words(text):
    numbers = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
    return [numbers.get(word, word) for word in re.findall(r"\w+", text.lower())]


def test_silence_gives_no_words_and_needs_no_model(unheard, tmp_path):
    notes = listen(unheard, wav(tmp_path / "mute.wav", np.zeros(RATE)))
    assert (notes.facts["kind"], notes.facts["duration"], notes.passages) == ("silence", "1 second", [])


def test_without_the_local_extra_the_measured_facts_come_with_the_install_command(make_omni, tmp_path, monkeypatch):
    without_the_local_extra(monkeypatch)
    path = wav(tmp_path / "tone.wav", tone(2))
    turn = make_omni().task("understand-audio", files=[path])
    facts = turn.json()["facts"]
    assert float(facts["loudness"].removesuffix(" LUFS")) == pytest.approx(lufs(path), abs=0.2)
    assert (facts["peak level"], facts["sample rate"], facts["channels"]) == ("-12.0 dBFS", "48000 Hz", "1 (mono)")
    assert turn.status == "done" and install_hint("local") in turn.reply


@pytest.mark.slow
@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_is_read_whatever_its_name_and_cheap_facts_transcribe_nothing(unheard, tmp_path, speech, suffix):
    notes = listen(unheard, encoded(tmp_path / "memo.dat", speech, *FORMATS[suffix], "stereo"), detail="facts")
    assert (notes.facts["format"], notes.facts["kind"]) == (suffix.split(".")[-1].upper(), "speech")
    assert float(notes.facts["duration"].split()[0]) == pytest.approx(len(speech) / RATE, abs=0.1)
    assert (notes.passages, notes.caveats) == ([], ["The speech was not transcribed."])


@pytest.mark.slow
def test_quiet_speech_late_in_a_browsers_recording_is_heard_once_and_at_its_time(omni, tmp_path, speech):
    sound = np.concatenate([np.zeros(59 * RATE), speech / 50, np.zeros(RATE)])
    path = encoded(tmp_path / "memo.webm", sound, "webm", "libopus", live="1")
    notes = listen(omni, path)
    assert (words(" ".join(texts(notes))), notes.facts["language"]) == (words(SAID), "English")
    assert (notes.passages[0].start, notes.passages[-1].end) == pytest.approx((59, len(sound) / RATE - 1.2), abs=0.5)
    assert "whisper-base" in notes.caveats[0]
    assert omni.task("understand-audio", inputs=[path.name]).statuses == {"task": "reused"}


@pytest.mark.slow
def test_a_range_is_heard_alone_under_music_and_its_times_count_from_the_start(omni, tmp_path, made, speech):
    sound = made("generate-music", "calm", duration_seconds=12) / 3
    for at in (0, 7 * RATE):
        sound[at : at + len(speech)] += speech
    notes = listen(omni, wav(tmp_path / "advert.wav", sound), start=4, language="English")
    assert (words(" ".join(texts(notes))), notes.facts["kind"]) == (words(SAID), "speech and music")
    assert notes.passages[0].start == pytest.approx(7.1, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("extra", [True, False])
def test_speech_music_and_other_sound_are_told_apart(unheard, tmp_path, made, speech, monkeypatch, extra):
    sounds = [("speech", speech)]
    sounds += [("music", made("generate-music", mood, duration_seconds=6)) for mood in ("calm", "rock")]
    sounds += [
        ("other sound", made("generate-sfx", name, duration_seconds=6))
        for name in ("rain", "engine", "clock", "bell", "siren")
    ]
    if not extra:
        without_the_local_extra(monkeypatch)
    for number, (kind, sound) in enumerate(sounds):
        notes = listen(unheard, wav(tmp_path / f"{number}.wav", sound), detail="facts" if kind == "speech" else "full")
        assert (notes.facts["kind"], notes.passages) == (kind, []), number


@pytest.mark.slow
def test_a_model_that_does_not_load_is_named_and_the_facts_still_come(unheard, tmp_path, speech):
    turn = unheard.task("understand-audio", files=[wav(tmp_path / "memo.wav", speech)])
    assert turn.status == "partial" and f"{tmp_path} has no config.json" in turn.problems[0]
    assert turn.json()["facts"]["kind"] == "speech"


@pytest.mark.corpus
def test_every_corpus_recording_agrees_with_its_manifest(omni, test_data):
    recordings = manifest(test_data, "audio")
    assert recordings
    for path, facts in recordings:
        notes = listen(omni, path)
        assert words(" ".join(texts(notes))) == words(facts["transcript"]), path.name
        assert float(notes.facts["duration"].split()[0]) == pytest.approx(facts["duration_s"], abs=0.05)
        assert notes.facts["sample rate"] == f"{facts['sample_rate']} Hz"
        assert notes.facts["channels"].startswith(str(facts["channels"]))
        assert (notes.facts["kind"], notes.facts["language"]) == ("speech", "English")
