import random

import numpy as np
import pytest

from tests.support.talks import GAP, WORD, Talk
from tests.support.videos import RATE, decoded, heard, lengths, tone, write_clip, write_wav

SAID = "We met on Monday. The budget is 20% higher. We met the mayor. Everyone agreed to the plan."
slow = pytest.mark.slow


@pytest.fixture
def cut(make_omni, tmp_path):
    def run(text=SAID, language="English", **params):
        talk = Talk(text, language)
        turn = make_omni(providers=talk.providers).task(
            "edit-audio", params=params, files=[talk.wav(tmp_path / "a.wav")]
        )
        return talk, turn

    return run


@pytest.mark.parametrize(
    ("params", "left"),
    [
        (
            {"remove_words": "the BUDGET, is twenty percent higher"},
            "We met on Monday. We met the mayor. Everyone agreed to the plan.",
        ),
        pytest.param({"keep_words": ["every one agreed", "on Monday"]}, "Everyone agreed on Monday.", marks=slow),
        pytest.param(
            {"keep_words": ["The budget … mayor"], "remove_words": ["20%"]},
            "The budget is higher. We met the mayor.",
            marks=slow,
        ),
        pytest.param({"keep_words": ["We met the major"]}, "We met the mayor.", marks=slow),
        pytest.param({"keep_words": ["Folks agreed to the plan"]}, None, marks=slow),
        pytest.param({"keep_words": ["I met the mayor"]}, "We met the mayor.", marks=slow),
        pytest.param(
            {"remove_words": ["we met @0:04", "The budget … higher"], "end": 5.3},
            "We met on Monday. the mayor.",
            marks=slow,
        ),
        pytest.param(
            {"remove_words": ["we met @all"], "end": 5.3}, "on Monday. The budget is 20% higher. the mayor.", marks=slow
        ),
        pytest.param({"remove_words": ["we met"], "end": 1.7}, "on Monday.", marks=slow),
    ],
)
def test_a_quotation_is_cut_in_the_gaps_between_words(cut, params, left):
    talk, turn = cut(**params)
    assert turn.status == "done", turn
    sound = heard(turn.files[0])
    assert talk.text_of(sound) == (left or "Everyone agreed to the plan.")


@pytest.mark.parametrize(
    ("quotation", "shown"),
    [
        ("we met", ["said 2 times", "0:00.3", "0:03.8", "the mayor"]),
        pytest.param("the budgie is far too tired", ["was not heard", "0:01.9", "The budget is"], marks=slow),
        pytest.param("the plan … Monday", ["only before", "0:01.3"], marks=slow),
        pytest.param("?!", ["is no quotation"], marks=slow),
    ],
)
def test_a_quotation_that_is_missing_or_said_twice_fails_with_the_nearest_passages(cut, quotation, shown):
    _, turn = cut(remove_words=[quotation])
    assert turn.status == "partial" and not turn.files
    assert all(part in turn.reply for part in shown), turn


@slow
def test_any_run_of_words_can_be_cut_and_leaves_the_rest_whole(cut):
    words, chance = "alpha bravo charlie. delta echo foxtrot golf. hotel india juliet kilo.".split(), random.Random(1)  # noqa: SIM905
    for _ in range(6):
        first = chance.randrange(len(words))
        last = chance.randint(first + 1, min(first + 4, len(words)))
        talk, turn = cut(" ".join(words), remove_words=[" ".join(words[first:last])])
        assert talk.text_of(heard(turn.files[0])).split() == words[:first] + words[last:]


@slow
def test_a_cut_through_a_hum_makes_no_click(make_omni, tmp_path):
    talk = Talk(SAID)
    path = write_wav(tmp_path / "a.wav", talk.sound * 0.01 + tone(talk.seconds, 53, 0.5))
    turn = make_omni(providers=talk.providers).task(
        "edit-audio", params={"remove_words": ["budget", "agreed"]}, files=[path]
    )
    assert np.abs(np.diff(heard(turn.files[0]))).max() < 0.01


@slow
def test_tightening_shortens_pauses_and_drops_fillers_but_no_word(cut):
    talk, turn = cut("_ So, um, we met. _ _ It is 5 mm wide. Uh, _ we left the ER early. _", tighten=True)
    sound = heard(turn.files[0])
    assert talk.text_of(sound) == "So, we met. It is 5 mm wide. we left the ER early."
    gaps = np.diff([start for _, start, _ in talk.heard_in(sound)]) - WORD
    assert gaps.min() > GAP - 0.02 and gaps.max() < 0.56 and "2 fillers" in turn.reply


@slow
def test_a_word_of_another_language_is_no_filler(cut):
    talk, turn = cut("Er kommt ähm um acht.", "German", tighten=True)
    assert talk.text_of(heard(turn.files[0])) == "Er kommt um acht."


@slow
def test_a_second_edit_transcribes_nothing_and_nor_does_an_edit_of_an_edit(make_omni, tmp_path):
    talk = Talk(SAID)
    omni = make_omni(providers=talk.providers)
    omni.task("understand-video", files=[talk.clip(tmp_path / "talk.mp4")])
    omni.task("edit-video", params={"remove_words": ["on Monday"]}, inputs=["talk.mp4"])
    second = omni.task("edit-video", params={"keep_words": ["The budget … mayor"]}, inputs=["talk.mp4"])
    third = omni.task(
        "edit-audio", params={"remove_words": ["20% higher"]}, inputs=[second.deliverables[0]["asset_id"]]
    )
    assert talk.calls == 1 and talk.text_of(heard(third.files[0])) == "The budget is We met the mayor."


@slow
def test_fifty_cuts_in_footage_of_a_varying_rate_leave_a_flash_and_a_beep_within_one_frame(make_omni, tmp_path):
    talk = Talk(" ".join(f"word{letter}{other} drop" for letter in "abcde" for other in "fghijklmno") + " beep.")
    beep, chance = talk.words[-1][1], np.random.default_rng(0)
    times = np.cumsum(chance.uniform(0.012, 0.09, 900)).round(3)
    times = sorted({0, beep, *times[(times < talk.seconds) & (abs(times - beep) > 0.005)]})
    path = write_clip(tmp_path / "a.mp4", lambda time: (255 * (time >= beep),) * 3, times, sound=talk.sound)
    turn = make_omni(providers=talk.providers).task("edit-video", params={"remove_words": ["drop @all"]}, files=[path])
    said = talk.heard_in(heard(turn.files[0]))
    flash = [frame.mean() > 128 for frame in decoded(turn.files[0])].index(True) / 30
    assert len(said) == 51 and flash == pytest.approx(said[-1][1], abs=1 / 30)
    assert lengths(turn.files[0])[0] == pytest.approx(lengths(turn.files[0])[1], abs=0.002)


@slow
@pytest.mark.parametrize("skill", ["edit-audio", "edit-video"])
def test_denoise_lowers_the_noise_and_moves_no_word(omni, tmp_path, skill):
    talk = Talk(SAID)
    talk.sound += np.random.default_rng(1).normal(0, 0.02, len(talk.sound)).astype(np.float32)
    sound = heard(
        omni.task(skill, params={"denoise": True, "format": "wav"}, files=[talk.clip(tmp_path / "a.mp4")]).files[0]
    )
    assert sound[: RATE // 5].std() < 0.3 * heard(tmp_path / "a.mp4")[: RATE // 5].std()
    assert [start for _, start, _ in talk.heard_in(sound)] == pytest.approx([word[1] for word in talk.words], abs=0.02)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("params", "left"),
    [
        (
            {"remove_words": ["my fellow Americans"]},
            "and so ask not what your country can do for you ask what you can do for your country",
        ),
        (
            {"remove_words": ["ask not what your country can do for you"]},
            "and so my fellow americans ask what you can do for your country",
        ),
        ({"keep_words": ["ask what you can do for your country"]}, "ask what you can do for your country"),
        (
            {"remove_words": ["fellow"]},
            "and so my americans ask not what your country can do for you ask what you can do for your country",
        ),
    ],
)
def test_real_speech_loses_the_quoted_words_and_keeps_their_neighbours(omni, test_data, params, left):
    edit = omni.task("edit-audio", params=params, files=[test_data / "corpus/audio/jfk.flac"])
    notes = omni.task("understand-audio", inputs=[edit.deliverables[0]["asset_id"]]).json()
    assert " ".join(word.strip(",.!?").lower() for one in notes["passages"] for word in one["text"].split()) == left
