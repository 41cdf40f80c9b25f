"""Words' times and speakers. The voices are synthetic, but for the corpus's."""

import json
import re

import numpy as np
import pytest

from omniio_langgraph.media.audio.voices import FEMALE, MALE
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.media.local_models.loading import fetch
from tests.support.omni import Omni
from tests.support.reading import notes_from
from tests.support.sounds import RATE, decoded, tone, wav, with_tracks

pytestmark = pytest.mark.slow
TALK = [
    "Welcome back, this week we talk about the garden.",
    "Thank you, I have worked there since my school days.",
    "Which flowers do you like best in the summer?",
    "Roses, probably, although they need a lot of water.",
]


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    """In voices with no random grain, and with no silence at their ends."""
    folder = tmp_path_factory.mktemp("voices")
    for voice in (FEMALE, MALE):
        name = f"en/en_US/{voice.split('-')[1]}/medium/{voice}.onnx"
        model = fetch("rhasspy/piper-voices", [name, f"{name}.json"]) / name
        settings = json.loads(model.with_suffix(".onnx.json").read_bytes())
        settings["inference"]["noise_scale"] = 0
        (folder / model.name).symlink_to(model)
        (folder / f"{model.name}.json").write_text(json.dumps(settings))
    omni, sounds = Omni(tmp_path_factory.mktemp("made"), config={"local": {"voices": str(folder)}}), []
    for text, voice in zip(TALK, [FEMALE, MALE] * 2, strict=True):
        sound = decoded(omni.task("generate-speech", text, {"format": "wav", "voice": voice}).files[0]).mean(axis=1)
        sounds.append(sound[slice(*np.flatnonzero(np.abs(sound) > 0.02)[[0, -1]])] / 2)
    return sounds


def placed(lines, starts):
    sound = np.zeros(round((max(starts) + 5) * RATE))
    for line, start in zip(lines, starts, strict=True):
        sound[round(start * RATE) :][: len(line)] += line
    return sound


def in_turn(lines, pause):
    return 1 + np.cumsum([0, *(len(line) / RATE + pause for line in lines)])[:-1]


def test_two_voices_are_labelled_and_each_turn_is_timed_to_its_sound(omni, tmp_path, lines):
    starts = in_turn(lines, 0.5)
    turn = omni.task("understand-audio", files=[wav(tmp_path / "talk.wav", placed(lines, starts))])
    notes = notes_from(turn)
    assert notes.facts["speakers"] == 2
    for number, (line, start) in enumerate(zip(lines, starts, strict=True)):
        end = start + len(line) / RATE
        said = [passage for passage in notes.passages if passage.start < end and passage.end > start]
        assert {passage.speaker for passage in said} == {f"Speaker {number % 2 + 1}"}
        assert (said[0].words[0].start, said[-1].words[-1].end) == pytest.approx((start, end), abs=0.12)
    assert all(" ".join(word.text for word in one.words) == one.text for one in notes.passages)
    assert re.search(r"Speaker 1 said \((0\.9|1\.0)-\d\.\d s\): Welcome", turn.reply)
    assert len(as_markdown(notes)) < 1000

    assert "Speaker 2: Thank" in omni.run("Transcribe talk.wav").reply
    saved = omni.task("generate-markdown", inputs=[turn.deliverables[0]["asset_id"]]).files[0].read_text()
    assert re.findall(r"\*\* Speaker (\d): ", saved) == ["1", "2", "1", "2"]


def test_one_voice_has_no_label_and_a_parts_words_are_listed_on_request(omni, tmp_path, lines):
    path = wav(tmp_path / "memo.wav", placed([lines[0], lines[0], lines[2]], [0, 5, 10]))
    notes = notes_from(omni.task("understand-audio", params={"detail": "words", "start": 4.5}, files=[path]))
    (table,) = notes.tables
    assert (table.header, table.rows[0][0]) == (["Word", "Start (s)", "End (s)"], "Welcome")
    assert float(table.rows[0][1]) == pytest.approx(5, abs=0.1)
    assert "speakers" not in notes.facts and not any(passage.speaker for passage in notes.passages)


def test_people_who_speak_at_once_on_two_microphones_are_each_heard_once(omni, tmp_path, lines):
    """The second microphone also picks up the first speaker, faintly and late."""
    first = placed([lines[0], lines[2]], [1, 8])
    second = placed([lines[1]], [8]) + np.roll(first, 200) / 10
    tracks = [{"sound": first, "language": "eng"}, {"sound": second}, {"sound": tone(1), "language": "fra"}]
    turn = omni.task("understand-audio", files=[with_tracks(tmp_path / "talk.mka", *tracks)])
    passages = notes_from(turn).passages
    who = [[one.speaker for one in passages if word in one.text] for word in ("garden", "flowers", "school")]
    assert who == [["Speaker 1"], ["Speaker 1"], ["Speaker 2"]]
    assert "Sound track 3 of talk.mka was left out" in turn.notices[0]


@pytest.mark.corpus
def test_the_answer_on_an_interviews_second_track_is_heard(omni, test_data):
    path = test_data / "cases/awkward/interview.mp4"
    asked, answer = notes_from(omni.task("understand-video", params={"detail": "speech"}, files=[path])).passages
    assert (asked.speaker, answer.speaker) == ("Speaker 1", "Speaker 2")
    assert re.search("seven|7", answer.text)


@pytest.mark.corpus
def test_a_real_speakers_words_leave_his_pauses_empty(omni, test_data):
    notes = notes_from(omni.task("understand-audio", files=[test_data / "corpus/audio/jfk.flac"]))
    words = [word for passage in notes.passages for word in passage.words]
    after_pauses = [words[number].start for number in (0, 5, 6, 7, 14)]
    assert after_pauses == pytest.approx([0.32, 3.28, 4.0, 5.41, 8.18], abs=0.1)  # where the level jumps
    assert not any(passage.speaker for passage in notes.passages)
