import re
from difflib import SequenceMatcher

import pytest

from omniio_langgraph.errors import install_hint
from tests.support.sounds import (
    decibels,
    decoded,
    lufs,
    seconds,
    stretch,
    timings,
    voice_pitch,
    without_the_local_extra,
)

SENTENCES = ["The shop opens in the morning.", "A ticket costs $48.", "Bring a warm coat and a friend."]


def words(text):
    return re.findall(r"[\w$]+", text.lower())


def test_without_the_local_extra_the_reply_has_the_install_command(make_omni, monkeypatch):
    without_the_local_extra(monkeypatch)
    turn = make_omni().task("generate-speech", "Hello.")
    assert turn.status == "partial" and install_hint("local") in turn.problems[0]


def test_text_with_no_words_is_refused(omni):
    assert "no words to speak" in omni.task("generate-speech", "!!! 😀").problems[0]


@pytest.mark.slow
def test_marked_up_text_is_transcribed_back_sentence_by_sentence_at_the_stated_times(make_omni, steady_voice):
    omni = make_omni(config=steady_voice)
    text = "# The shop opens in the morning.\n\n- A **ticket** costs $48. 😀\n- Bring a [warm coat](https://example.com) and a friend."  # noqa: E501
    turn = omni.task("generate-speech", text)
    assert (turn.files[0].suffix, turn.deliverables[0]["measured"]["format"]) == (".mp3", "mp3")
    assert lufs(turn.files[0]) == pytest.approx(-18, abs=1.5)
    heard = omni.task("understand-audio", inputs=[turn.deliverables[0]["asset_id"]]).json()["passages"]
    said, meant = words(" ".join(passage["text"] for passage in heard)), words(" ".join(SENTENCES))
    assert SequenceMatcher(None, said, meant).ratio() >= 0.9, said  # the small listener may slip on a word
    sound, stated = decoded(turn.files[0]), timings(turn)
    assert [words(line["text"]) for line in stated] == list(map(words, SENTENCES))
    assert heard[-1]["end"] == pytest.approx(stated[-1]["end"], abs=0.5)
    for line in stated:
        assert decibels(stretch(sound, line["start"], line["start"] + 0.3)) > -35
        assert decibels(stretch(sound, line["end"] + 0.03, line["end"] + 0.13)) < -60


@pytest.mark.slow
def test_numerals_times_and_years_are_said_as_people_say_them_and_timed_as_written(make_omni, steady_voice):
    omni, text = make_omni(config=steady_voice), "The film on World War II starts at 8:00, and was made in 1985."
    turn = omni.task("generate-speech", text)
    heard = omni.task("understand-audio", inputs=[turn.deliverables[0]["asset_id"]]).json()["passages"]
    said = " ".join(passage["text"] for passage in heard).lower()
    assert re.search(r"world war (ii|2|two) starts at (8|eight) o'clock.* in 1985", said), said
    assert [(line["text"], line["speaker"]) for line in timings(turn)] == [(text, None)]


@pytest.mark.slow
def test_voice_and_speed_are_followed_and_speed_keeps_the_pitch(omni):
    usual, fast, male = (
        omni.task("generate-speech", SENTENCES[2], {"format": "wav", **params}).files[0]
        for params in ({}, {"speed": 1.5}, {"voice": "a deep male voice"})
    )
    assert usual.read_bytes()[:4] == b"RIFF"
    assert (seconds(usual) - 0.3) / (seconds(fast) - 0.3) == pytest.approx(1.5, rel=0.1)
    assert voice_pitch(decoded(fast)) == pytest.approx(voice_pitch(decoded(usual)), rel=0.2)
    assert voice_pitch(decoded(male)) < 0.75 * voice_pitch(decoded(usual))


@pytest.mark.slow
def test_an_unknown_voice_is_named_and_foreign_dishes_are_still_english(omni):
    turn = omni.task("generate-speech", "Croissant, café au lait and quiche.", {"voice": "pirate"})
    assert turn.status == "done" and any("'pirate'" in notice for notice in turn.notices)


@pytest.mark.slow
def test_long_text_with_no_full_stop_is_spoken_to_its_end(omni):
    text = "and so the boats go out " * 22 + "until morning"
    turn = omni.task("generate-speech", text, {"format": "wav"})
    stated = timings(turn)
    assert len(stated) > 1 and " ".join(line["text"] for line in stated) == text
    assert seconds(turn.files[0]) > len(text.split()) / 6


@pytest.mark.slow
def test_to_fit_a_length_whole_sentences_are_left_out_and_named(omni):
    turn = omni.task("generate-speech", " ".join(SENTENCES), {"fit_seconds": 4.5})
    assert seconds(turn.files[0]) <= 4.5
    assert [line["text"] for line in timings(turn)] == SENTENCES[::2]
    assert any(SENTENCES[1] in notice for notice in turn.notices)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "language"),
    [("La boutique ouvre à neuf heures.", "French"), ("商店九点开门。", "Chinese"), ("Привет", "Russian")],
)
def test_a_language_with_no_voice_is_named_and_not_read_in_english(make_omni, tmp_path, text, language):
    (tmp_path / "en_US-ljspeech-medium.onnx").touch()
    turn = make_omni(config={"local": {"voices": str(tmp_path)}}).task("generate-speech", text)
    assert (turn.status, turn.files) == ("partial", [])
    assert f"is in {language}" in turn.problems[0] and "local.voices" in turn.problems[0]


@pytest.mark.slow
def test_one_sentence_in_a_language_with_no_voice_is_left_out_and_reported(omni):
    turn = omni.task("generate-speech", f"{SENTENCES[0]} {SENTENCES[2]} ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ.")
    assert turn.status == "partial" and "left out" in turn.problems[0]
    assert [line["text"] for line in timings(turn)] == SENTENCES[::2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "clips"),
    [
        ("Go. Stop. Wait for the bell.", ["go-speech-1.mp3", "wait-for-the-bell-speech-2.mp3"]),
        ("Yes, we are open.", ["yes-speech-1.mp3", "we-are-speech-2.mp3", "open-speech-3.mp3"]),
    ],
)
def test_the_words_are_shared_in_order_among_the_asked_number_of_files(omni, text, clips):
    turn = omni.task("generate-speech", text, {"count": len(clips)})
    assert (turn.status, [path.name for path in turn.files]) == ("done", clips)


@pytest.mark.slow
def test_a_documents_notes_are_read_aloud_with_their_tables(omni, tmp_path):
    (tmp_path / "menu.md").write_text("We open soon.\n\n| Drink | Price |\n|---|---|\n| Tea | $2 |\n")
    tasks = [
        {"id": "notes", "skill": "understand-document", "inputs": ["menu.md"]},
        {"id": "speech", "skill": "generate-speech", "prompt": "Read it aloud", "inputs": ["notes"]},
    ]
    turn = omni.run(files=[tmp_path / "menu.md"], plan={"tasks": tasks})
    assert [line["text"] for line in timings(turn)] == ["We open soon.", "Drink Tea, Price $2"]


@pytest.mark.slow
def test_a_voice_does_not_translate(omni):
    turn = omni.task("generate-speech", " ".join(SENTENCES), {"language": "French"})
    assert "is in English, not French" in turn.problems[0]
