import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import pytest
from langchain_core.messages import AIMessage

from evals.__main__ import main
from evals.agents.interface import Question, Response
from evals.answering.folder import Claim, RelayFolder
from evals.recording import pack
from evals.setting import agent_named
from tests.support.chat_server import ChatServer
from tests.support.models import ScriptedModel
from tests.support.videos import photo, saved, tone, write_wav

AGENT = f"{__name__}:moody"
asked = []


def moody(question):
    asked.append(question.content)
    if asked.count("Two <b>?") == 1 and question.content == "Two <b>?":
        raise RuntimeError("Out of sorts.")
    return Response("<script>alert(1)</script>")


def stuck(question):
    return Response("Nothing was done.", problems=["It needs a model."])


@pytest.fixture
def dataset(tmp_path):
    asked.clear()
    sides = [("One?", "Yes."), ("Two <b>?", "No."), ("Three?", "<image1>")]
    records = [{"id": n, "input": {"content": a}, "output": {"content": b}} for n, (a, b) in enumerate(sides)]
    (tmp_path / "tasks.json").write_text(json.dumps(records))
    return ["run", "--dataset", str(tmp_path / "tasks.json"), "--agents", AGENT, "--out", str(tmp_path / "run")]


@pytest.mark.slow
def test_a_run_survives_a_failing_task_resumes_with_it_alone_and_is_rescored_without_running(dataset, tmp_path, capsys):
    assert main(dataset) == 0
    assert "| 3 | 66.7 (" in capsys.readouterr().out
    assert main(dataset) == 0
    assert main(["score", str(tmp_path / "run"), "--at-least", "90"]) == 1
    said = capsys.readouterr()
    assert (len(asked), "not measured" in said.out, "verified StS is 66.7" in said.err) == (4, True, True)
    page = (tmp_path / "run/report.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)" in page and "<script>alert" not in page


def test_an_agents_reported_problem_reaches_its_score(dataset, tmp_path):
    assert main([*dataset, "--agents", f"{__name__}:stuck", "--tasks", "0"]) == 0
    (row,) = map(json.loads, next(tmp_path.glob("run/*/scores.jsonl")).read_text().splitlines())
    assert (row["sts"], row["verified"]) == (1, 0)


def test_a_judges_failures_are_counted_and_give_no_score(dataset, tmp_path, monkeypatch):
    monkeypatch.setattr("evals.commands.tasks.model_named", lambda *_: ScriptedModel(replies=["No idea."]))
    assert main([*dataset, "--judge", "scripted", "--tasks", "0"]) == 0
    (row,) = map(json.loads, next(tmp_path.glob("run/*/scores.jsonl")).read_text().splitlines())
    assert (len(row["judge_failures"]), row.keys() & {"sc", "gq", "sqcs", "ics"}) == (2, set())


def test_an_agent_is_given_no_reference():
    assert {field.name for field in fields(Question)} == {"content", "files", "folder", "model", "config", "max_steps"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harness", "flat", "graph"])
def test_each_agent_with_tools_delivers_a_tagged_file(tmp_path, name):
    task = {"id": "crop", "skill": "edit-image", "inputs": ["image1.png"], "params": {"aspect_ratio": "1:1"}}
    calls = {
        "harness": ("run_plan", {"tasks": [task]}),
        "flat": ("edit-image", {"files": task["inputs"], **task["params"]}),
        "graph": ("Decision", {"tasks": [task]}),
    }
    call = AIMessage("", tool_calls=[{"name": calls[name][0], "args": calls[name][1], "id": "1"}])
    files = {"image1": saved(photo((90, 60)), tmp_path / "image1.png")}
    question = Question("Crop <image1>.", files, tmp_path / "work", ScriptedModel(replies=[call, "Done."]))
    response = agent_named(name)(question)
    assert (response.supported, "<image2>" in response.content, response.files["image2"].is_file()) == (True,) * 3


@pytest.mark.slow
@pytest.mark.parametrize(("tag", "supported"), [("image1", True), ("audio1", False)])
def test_a_block_that_the_base_model_cannot_take_is_unsupported(tmp_path, tag, supported):
    path = saved(photo((9, 9)), tmp_path / "a.png") if supported else write_wav(tmp_path / "a.wav", tone(0.1))
    with ChatServer(["Fine."]) as server:
        question = Question(f"What is <{tag}>?", {tag: path}, tmp_path, server.model("anthropic"))
        assert agent_named("base")(question).supported == supported


@pytest.mark.slow
def test_a_recorded_task_is_replayed_with_no_key_and_fails_when_it_fares_worse(dataset, tmp_path, capsys):
    run, relay, archive = tmp_path / "run", tmp_path / "relay", tmp_path / "run.tar.xz"
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(main, [*dataset, "--agents", "base", "--tasks", "0", "--model", f"relay:{relay}"])
        while not ((waiting := RelayFolder(relay).waiting()) or done.done()):
            time.sleep(0.02)
        RelayFolder(relay).claim(waiting[0].conversation, Claim("reader", "big-1"))
        RelayFolder(relay).answer_path(waiting[0].name).write_text("Yes.")
    assert "| base | big-1, through the relay (1) | none |" in capsys.readouterr().out
    for out, status in (("same", 0), ("worse", 1)):
        pack(run, archive, {"host": relay})
        assert main(["replay", str(archive), "--agents", "base", "--out", str(tmp_path / out)]) == status
        next(relay.glob("*.answer.md")).write_text("I cannot say.")
    assert "base, task 0: verified StS fell from 100% to 0%." in capsys.readouterr().out
