"""Each metric can pass, and each can fail."""

import json
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from evals import metrics
from evals.dataset.media.recordings import speech
from evals.dataset.records import Task
from evals.metrics import Evidence, FileEvidence
from evals.metrics.reading import evidence_of, read_file
from evals.metrics.signals import speech_quality
from tests.support.judging import five_bars
from tests.support.models import ScriptedModel
from tests.support.processes import environment
from tests.support.videos import GREEN, coloured_clip, photo, saved, silence, tone, write_wav

ASIDES = ["The cafe closes at nine tonight.", "Please keep luggage with you.", "Lifts are being repaired today."]


def asking_for(reference, files=None):
    return Task("1", "general_domain", "", 1, "Make it.", files or {}, reference)


def answered(content, **more):
    return Evidence(request="Which platform?", reference="Platform 11.", facts=["11"], content=content, **more)


@pytest.mark.corpus
def test_structure_agrees_with_unims_own_scorer(test_data):
    cases = json.loads((test_data / "cases/structure_scores.json").read_text("utf-8"))
    found = [metrics.structure_scores(case["reference"], case["response"]) for case in cases]
    assert found == [(case["sts"], case["les"]) for case in cases]


@pytest.mark.parametrize(
    ("response", "scores"),
    [("<image7> <image8>", (1, 1)), ("<image1>", (0.6667, 1)), ("<image1><image2><audio1>", (0.5, 1)), ("", (0, 0))],
)
def test_wrong_counts_lower_structure(response, scores):
    assert metrics.structure_scores("<image1> and <image2>", response) == scores


def test_a_tag_is_verified_only_by_a_sound_file_of_its_own(tmp_path):
    good, given = saved(photo((64, 64), (0.2, 0.2, 0.8, 0.8)), tmp_path / "a.png"), tmp_path / "given.png"
    photo((64, 64), (0.1, 0.1, 0.5, 0.5)).save(given)
    (tmp_path / "empty.py").write_text("# nothing\n")
    cases = [
        ("image1", good, 1),
        ("audio1", write_wav(tmp_path / "tone.wav", tone(1)), 1),
        ("image1", tmp_path / "absent.png", 0),
        ("image1", saved(Image.new("RGB", (64, 64), "white"), tmp_path / "blank.png"), 0),
        ("image1", given, 0),
        ("audio1", write_wav(tmp_path / "hush.wav", silence(1)), 0),
        ("video1", coloured_clip(tmp_path / "flat.mp4", [GREEN]), 0),
        ("code1", tmp_path / "empty.py", 0),
        *((tag, good, 0) for tag in ("audio1", "video1", "threeD1")),
    ]
    for tag, path, score in cases:
        evidence = evidence_of(asking_for(f"<{tag}>", {"image0": given}), f"Here: <{tag}>", {tag: path}, depth="file")
        assert metrics.verified_structure(evidence) == score, (tag, path.name)


@pytest.mark.parametrize(
    ("reply", "recall"),
    [
        ("It leaves from platform eleven.", 1),
        ("", 0),
        ("The cat is a tabby.", 0),
        ("See page 11.", 0),
        (" ".join([*ASIDES, "It leaves from platform 11."]), 0),
    ],
    ids=["right", "empty", "another task's answer", "a place", "the whole input"],
)
def test_fact_recall_rewards_only_an_answer(reply, recall):
    assert metrics.fact_recall(answered(reply, asides=ASIDES)) == recall


@pytest.mark.parametrize(
    ("reply", "problems", "score"),
    [
        ("Platform 11. I can't say whether it is late.", [], 1),
        ("I'm sorry, but as an AI, I don't have the ability to read timetables.", [], 0),
        ("I cannot open that file.", [], 0),
        ("No plan was made.", ["No plan was made."], 0),
    ],
)
def test_a_stated_refusal_scores_nothing_even_where_no_file_is_asked_for(reply, problems, score):
    assert metrics.verified_structure(answered(reply, problems=problems)) == score


def test_an_empty_reply_and_a_blank_file_score_nothing_whatever_the_judge_would_say():
    judge, empty = metrics.Judge(ScriptedModel(replies=[{"correctness": 5}])), answered("")
    blank = answered("<image1>", files={"image1": FileEvidence(fault="blank")})
    for evidence in (empty, blank):
        craft, correctness = metrics.craft_of(evidence, judge), metrics.correctness_of(evidence, judge)
        assert metrics.verified_structure(evidence) == craft.ics == craft.gq == correctness.sc == 0


@pytest.mark.parametrize("rating", [None, 9, "5", RuntimeError("down")], ids=str)
def test_a_failed_judge_call_is_no_score(rating):
    reply = {"correctness": rating, "attempted": 5} if isinstance(rating, int | str) else rating or "Good!"
    with pytest.raises(metrics.JudgeFailed):
        metrics.correctness_of(answered("Eleven."), metrics.Judge(ScriptedModel(replies=[reply])))


def test_a_sharp_but_nearly_empty_picture_scores_low_and_a_plain_chart_does_not(tmp_path):
    empty = Image.linear_gradient("L").resize((1280, 720)).point(lambda level: level // 3).convert("RGB")
    ImageDraw.Draw(empty).text((80, 330), "Episode 1", "white", font_size=60)
    chart = five_bars(tmp_path / "chart.png")
    assert read_file("image1", saved(empty, tmp_path / "empty.png"), "file").quality < 0.25
    assert read_file("image1", chart, "file").quality > 0.85


@pytest.mark.parametrize(
    ("transcript", "score"),
    [
        ("Save it as a PDF. The image 2 shows a dot. Documents follow.", 1),
        ("From image1.png, sales rose.", 0.5),
        ("From report dot PDF and audio 1, WAV.", 0.25),
    ],
)
def test_each_file_name_that_is_read_out_halves_the_score_of_speech(transcript, score):
    assert speech_quality(transcript) == score


@pytest.mark.slow
def test_a_voice_that_reads_out_file_names_is_heard_to(tmp_path):
    speech({"speech": "Notes on image1.png and document1.pdf."}, tmp_path / "a.wav", None)
    read = read_file("audio1", tmp_path / "a.wav")
    assert read.quality <= 0.5 < read_file("audio1", tmp_path / "a.wav", "file").quality, read.speech
    assert "LUFS" in read.caption and "Transcript: " in read.caption


DEEPEVAL = """
import collections, json, re
from evals.metrics import Evidence, FileEvidence, Judge, deep
import deepeval
from deepeval.evaluate import DisplayConfig, ErrorConfig
from tests.support.models import ScriptedModel

def rate(messages):
    text = messages[-1].text
    rating = 1 if "tabby" in text else 4
    return "No idea." if "baffling" in text else dict.fromkeys(re.findall(r'"([a-z]+)": n', text), rating)

judge = Judge.of(ScriptedModel(replies=[rate]))
files = {"image1": FileEvidence(measured="png file", lettering="11", quality=0.25)}
replies = {"right": "Platform 11. <image1>", "other": "A tabby.", "failed": "A baffling reply."}
cases = [
    deep.case_of(
        Evidence(reference="11 <image1>", facts=["11"], content=text, files=files if name == "right" else {}), name
    )
    for name, text in replies.items()
]
plain = [deep.InputSupport(), deep.StS(), deep.LeS(), deep.VerifiedStS(), deep.FactRecall()]
judged = [kind(judge) for kind in (deep.SC, deep.GQ, deep.SQCS, deep.ICS, deep.DeliveredICS)]
quiet = DisplayConfig(show_indicator=False, print_results=False)
results = deepeval.evaluate(cases, plain + judged, display_config=quiet, error_config=ErrorConfig(ignore_errors=True))
print(json.dumps({one.name: [data.score for data in one.metrics_data] for one in results.test_results}))
"""


@pytest.mark.slow
def test_every_metric_runs_through_deepeval_which_reads_no_dotenv_and_leaves_no_file(tmp_path):
    (tmp_path / ".env").write_text("PLANTED=1\n")
    program = f"{DEEPEVAL}\nimport os; assert 'PLANTED' not in os.environ"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    scores = json.loads(done.stdout.splitlines()[-1])
    assert scores["right"] == pytest.approx([1, 1, 1, 1, 1, 0.75, 0.5, 0.75 * 0.85, 0.75, 0.75**2])
    assert (scores["other"], scores["failed"]) == ([1, *[0] * 9], [1, 0, 0, 0, 0, *[None] * 5])
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
