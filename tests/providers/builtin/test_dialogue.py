"""A voice for each speaker, and the podcast that is made from them."""

import json
import subprocess
import tarfile
from itertools import pairwise

import numpy as np
import pytest
from langchain_core.tools import tool

from omniio_langgraph import tool_provider
from tests.support.models import ScriptedModel
from tests.support.sounds import decibels, decoded, lufs, pitch, stretch, timings, tone, voice_pitch, wav

pytestmark = pytest.mark.slow
HERTZ = {"female": 400, "male": 200, "british": 600}


def talk(*lines, **more):
    return {"lines": [dict(zip(("speaker", "text"), line.split(": "), strict=True)) for line in lines], **more}


def sentences(turn):
    sound = decoded(turn.files[0])
    return [stretch(sound, line["start"], line["end"]) for line in timings(turn)]


def hum(job):
    """A user's provider, written for one text and one voice. Its man is quiet."""
    voice = job.params["voice"]
    sound = tone(0.4 + len(job.prompt) / 40, HERTZ[voice], 0.03 if voice == "male" else 0.4)
    return job.add_output(wav(job.out / "said.wav", sound), "A hum")


async def hum_later(job):
    return hum(job)


@pytest.fixture(scope="session")
def kokoro_voices(tmp_path_factory):
    """From the makers' own package, fetched as the manual says."""
    folder = tmp_path_factory.mktemp("kokoro")
    subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=folder, check=True, timeout=300)
    with tarfile.open(folder / "kokoro-js-1.2.1.tgz") as package:
        package.extractall(folder, filter="data")
    return {"local": {"voices": str(folder / "package" / "voices")}}


def test_two_speakers_get_a_woman_and_a_man_who_are_equally_loud(omni):
    turn = omni.task("generate-speech", params={"content": talk("A: Are we open now?", "B: We are open all day.")})
    woman, man = sentences(turn)
    assert (turn.status, turn.notices) == ("done", [])
    assert [(line["speaker"], line["scene"]) for line in timings(turn)] == [("A", None), ("B", None)]
    assert voice_pitch(man) < 0.75 * voice_pitch(woman)
    assert decibels(man) == pytest.approx(decibels(woman), abs=2.5)


@pytest.mark.parametrize(
    "choice",
    [{"voices": ["male"]}, {"voices": {"b": "female"}}, {"voice": "en_US-john-medium"}, {}],
    ids=["in order", "by name", "the first speaker's", "in the content"],
)
def test_a_chosen_voice_is_kept_and_the_other_speaker_gets_one_unlike_it(omni, choice):
    content = talk("A: Yes.", "B: No.", speakers=[] if choice else [{"name": "A", "voice": "male"}])
    turn = omni.task("generate-speech", params={"content": content, **choice})
    assert turn.deliverables[0]["description"].endswith("en_US-john-medium and en_US-ljspeech-medium")


def test_a_voice_for_someone_with_no_line_is_refused_with_the_speakers_names(omni):
    turn = omni.task("generate-speech", params={"content": talk("Ana: Yes.", "Bo: No."), "voices": {"Cy": "male"}})
    assert "'Cy'" in turn.problems[0] and "Ana and Bo" in turn.problems[0]


def test_with_one_voice_for_two_speakers_the_reply_says_so(make_omni, steady_voice):
    turn = make_omni(config=steady_voice).task("generate-speech", params={"content": talk("A: Yes.", "B: No.")})
    assert turn.status == "partial" and turn.files and "One voice read all 2 speakers' lines" in turn.problems[0]


@pytest.mark.parametrize("provider", [hum, hum_later])
def test_a_users_provider_is_called_for_each_line_and_its_voices_are_levelled(make_omni, provider):
    content = talk("Ana: Hello.", "Bo: Hello. Come in.", "ANA: Thanks.")
    turn = make_omni(providers={"generate-speech": provider}).task("generate-speech", params={"content": content})
    assert [round(pitch(one), -1) for one in sentences(turn)] == [400, 200, 200, 400]
    assert np.ptp([decibels(one) for one in sentences(turn)]) < 1
    assert "female for Ana and male for Bo" in turn.notices[0] and "one voice read" in turn.notices[0]


def test_a_tool_whose_words_are_called_content_still_gets_words(make_omni, tmp_path):
    heard = []

    @tool
    def speak(content: str) -> str:
        """Says the words."""
        heard.append(content)
        return str(wav(tmp_path / "said.wav", tone(0.5)))

    omni = make_omni(providers={"generate-speech": tool_provider(speak)})
    omni.task("generate-speech", "Plain.", {"format": "wav"})
    omni.task("generate-speech", params={"content": talk("A: Yes.", "B: No.")})
    assert heard == ["Plain.", "Yes.", "No."]


def test_pauses_follow_the_talk_and_no_two_are_alike(make_omni):
    content = talk(
        "A: The wall fell down in the night.",
        "B: That must have been quite a storm.",
        "A: Nobody in the town heard a thing.",
        "B: Really?",
        "A: They all thought that it was—",
        "B: The thunder, I would have to guess.",
        "A: Now for the price of it.",
    )
    content["lines"][-1]["pause"] = 1.5
    turn = make_omni(providers={"generate-speech": hum}).task("generate-speech", params={"content": content})
    usual, another, reaction, reply, cut_in, asked = (b["start"] - a["end"] for a, b in pairwise(timings(turn)))
    assert cut_in < 0.05 < min(reaction, reply) <= max(reaction, reply) < 0.2 < 0.3 < min(usual, another) < 0.55
    assert abs(usual - another) > 0.005 and asked == pytest.approx(1.5, abs=0.01)


def test_kokoro_speaks_every_part_when_it_is_named_and_is_understood(make_omni, kokoro_voices):
    omni, content = make_omni(config=kokoro_voices), talk("A: We opened in 1985.", "B: Good morning.")
    turn = omni.task("generate-speech", params={"content": content, "voices": ["bf_emma", "kokoro"]})
    assert (turn.status, turn.notices) == ("done", [])
    assert turn.deliverables[0]["description"].endswith("bf_emma and am_michael")
    heard = omni.task("understand-audio", inputs=[turn.deliverables[0]["asset_id"]]).json()["passages"]
    said = " ".join(passage["text"] for passage in heard).lower()
    assert "opened in 1985" in said and "good morning" in said


def test_an_unchanged_sentence_sounds_the_same_in_a_revision(omni):
    texts = ("Good morning. Come in.", "Good morning. Sit down.")
    first, second = (omni.task("generate-speech", text, {"format": "wav"}).files[0].read_bytes() for text in texts)
    assert first[1000:60000] == second[1000:60000] and first != second


def test_a_missing_kokoro_voice_is_described_for_the_nearest_to_speak(make_omni, steady_voice):
    turn = make_omni(config=steady_voice).task("generate-speech", "Hello.", {"voice": "bf_emma"})
    assert turn.status == "done" and "“female british”" in turn.notices[0]


def test_where_kokoros_voices_are_missing_piper_speaks_and_the_notice_says_where_they_are(make_omni, steady_voice):
    turn = make_omni(config=steady_voice).task("generate-speech", "Hello.", {"voice": "kokoro"})
    assert turn.status == "done" and "Piper speaks" in turn.notices[0] and "kokoro-js" in turn.notices[0]


def test_a_podcast_keeps_to_its_source_and_a_patched_line_rewrites_nothing(make_omni, attach):
    lines = ["Ana: The harbour wall cost $48 a metre.", "Bo: And did it hold through the winter?", "Ana: It held."]
    right = talk(*lines, title="The wall", music="calm piano")
    wrong = talk("Ana: [laughs] The harbour wall cost $95 a metre.", *lines[1:])
    model = ScriptedModel(replies=[wrong, right])
    omni = make_omni(model=model, providers={"generate-speech": hum})
    source = attach("wall.md", "The harbour wall cost $48 a metre, and held through the winter.")
    turn = omni.task("podcast", "About the wall", files=source)
    assert "$95" in model.calls[1][-1].text and "[laughs]" in model.calls[1][-1].text
    assert turn.status == "done" and lufs(turn.files[0]) == pytest.approx(-16, abs=0.7)
    sound, spoken = decoded(turn.files[0]), timings(turn)
    assert sound.shape[1] == 2 and decibels(stretch(sound, 0.5, 3)) > -26
    assert decibels(stretch(sound, 4 + spoken[0]["end"] + 0.15, 4 + spoken[1]["start"] - 0.05)) < -60
    assert round(pitch(stretch(sound, 4 + spoken[1]["start"], 4 + spoken[1]["end"])), -1) == HERTZ["male"]
    assert turn.files[1].read_text("utf-8").split("\n\n") == [
        "# The wall",
        "**Ana** (0:04): The harbour wall cost $48 a metre.",
        "**Bo** (0:05): And did it hold through the winter?",
        "**Ana** (0:07): It held.\n",
    ]

    patch = [{"op": "replace", "path": "/lines/2/text", "value": "Just about."}]
    again = omni.run(plan={"revises": turn.deliverables[0]["turn_id"], "tasks": [{"id": "task", "patch": patch}]})
    assert (len(model.calls), again.statuses["task.music"]) == (2, "reused")
    assert again.files[1].read_text("utf-8").endswith("Just about.\n")
    jazz = {"revises": again.deliverables[0]["turn_id"], "tasks": [{"id": "task", "params": {"mood": "jazz"}}]}
    assert omni.run(plan=jazz).statuses["task.speech"] == "reused"


def test_with_no_model_a_podcast_needs_its_lines(make_omni, attach):
    omni = make_omni(providers={"generate-speech": hum})
    declined = omni.task("podcast", "About tides", files=attach("tides.md", "Where: here\nWhen: noon\nWho: all"))
    assert (declined.status, declined.files) == ("partial", []) and "needs a model" in declined.problems[0]
    script = attach("talk.txt", "Ana: Is it high tide?\nBo: At 8:00.\n\nAna: Good.")
    turn = omni.task("podcast", params={"music": False}, files=script)
    assert [line["speaker"] for line in timings(turn)] == ["Ana", "Bo", "Ana"]
    assert "**Ana** (0:00): Is it high tide?" in turn.files[1].read_text("utf-8")


def test_timings_that_an_edit_has_made_untrue_give_no_transcript(make_omni):
    tasks = [
        {
            "id": "speech",
            "skill": "generate-speech",
            "params": {"content": talk("A: Yes, it is.", "B: No, it is not.")},
        },
        {"id": "cut", "skill": "edit-audio", "inputs": ["speech", "speech#timings"], "params": {"start": 0.8}},
    ]
    turn = make_omni(providers={"generate-speech": hum}).run(plan={"tasks": tasks})
    assert "no transcript" in turn.problems[0] and "transcript" not in json.dumps(list(turn.assets.values()))
