"""What the judge is asked, what a run records of it, and a run that is packed."""

import json
import shutil
from pathlib import Path

import pytest
from langchain_core.messages import AIMessage

from evals import metrics
from evals.__main__ import main
from evals.agents.interface import Response
from evals.metrics import Evidence, Judge
from evals.metrics.reading import read_file
from evals.recording import pack
from tests.support.judging import five_bars, judge_model, pictures_in
from tests.support.models import ScriptedModel


def charting(question):
    words = question.model.invoke(question.content).text
    return Response(f"{words} <image1>", {"image1": five_bars(question.folder / "chart.png")})


twin = charting


@pytest.fixture
def evals(tmp_path, monkeypatch):
    """Runs a command on two tasks, with models by name. Gives the first agent's scores."""
    labels = {"facts": ["Thu", "penguin"]}
    records = [
        {"id": n, "input": {"content": f"Chart the rain {n}."}, "output": {"content": "Wet <image1>"}, "omniio": labels}
        for n in (1, 2)
    ]
    (tmp_path / "tasks.json").write_text(json.dumps(records))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("evals.metrics.reading._notes", lambda looks, _: [noted(look) for look in looks])
    monkeypatch.setattr("evals.commands.tasks.model_named", lambda name, *_: command.models[name])

    def noted(look):
        return {"passages": [{"text": "Mon Thu" if look[2] == "lettering" else "two bars and a penguin"}]}

    def command(*arguments):
        agents = f"{__name__}:charting,{__name__}:twin"
        run = ["run", "--dataset", "tasks.json", "--agents", agents, "--model", "host", "--out", "run"]
        assert main([*run, *arguments[1:]] if arguments[0] == "run" else list(arguments)) == 0
        return [json.loads(line) for line in min(tmp_path.glob("run/*/scores.jsonl")).read_text().splitlines()]

    command.models = {"host": host("host-1"), "sighted": judge_model(), "blind": judge_model(3, sees=False, name="b-1")}
    return command


def host(name):
    return ScriptedModel(replies=[AIMessage("Here.", response_metadata={"model_name": name})])


def test_a_judge_that_sees_gets_the_picture_and_no_caption_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("evals.metrics.judge.local_caption", None)
    chart = read_file("image1", five_bars(tmp_path / "a.png"), "file").model_copy(update={"lettering": "M0n"})
    judge = Judge.of(model := judge_model(image1=2))
    evidence = judge.viewing(Evidence(reference="<image1>", content="<image1>", files={"image1": chart}))
    assert metrics.craft_of(evidence, judge).parts == {"image1": 0.25}
    assert metrics.correctness_of(evidence, judge).sc == 1
    assert [len(pictures_in(call)) for call in model.calls] == [1, 1]
    assert "M0n" not in "".join(model.prompts)


@pytest.mark.parametrize(
    ("reply", "attempted", "delivered"),
    [("I can't make videos.", 5, 0), ("Sadly, video is beyond me. Try an editor.", 1, 0), ("It is 11.", 5, 1)],
)
def test_a_fluent_refusal_keeps_the_papers_ics_and_gets_no_delivered_ics(reply, attempted, delivered):
    evidence, judge = Evidence(reference="11", content=reply), Judge(judge_model(attempted=attempted))
    craft, correctness = metrics.craft_of(evidence, judge), metrics.correctness_of(evidence, judge)
    assert (craft.ics, metrics.delivered_ics(evidence, correctness, craft)) == (1, delivered)


@pytest.mark.slow
def test_identical_material_is_asked_about_once_and_blind_before_any_request_or_reference_is_shown(evals):
    evals("run", "--judge", "sighted", "--jobs", "4")
    evals("score", "run", "--judge", "sighted")
    told = [("Chart the rain" in prompt, "Wet" in prompt) for prompt in evals.models["sighted"].prompts]
    assert told == [(False, False), (True, True), (True, True)]  # of four responses, to two tasks


@pytest.mark.slow
def test_fact_recall_is_the_same_with_any_judge_or_none(evals):
    runs = [evals("run"), *(evals("score", "run", "--judge", name) for name in ("blind", "sighted"))]
    assert [rows[0]["facts"] for rows in runs] == [0.5] * 3
    blind = evals.models["blind"]
    assert "penguin" in blind.prompts[0] and not pictures_in(blind.calls[0])


@pytest.mark.slow
def test_the_tables_name_what_really_served_after_a_resumed_run_and_another_judge(evals):
    evals("run", "--tasks", "1", "--judge", "sighted")
    evals.models["host"] = host("host-2")
    assert [(row["judges"], row["sc"]) for row in evals("run", "--judge", "blind")] == [(["b-1"], 0.5)] * 2
    table = Path("run/table.md").read_text("utf-8")
    assert "| host-1 (1); host-2 (1) | b-1 (2) |" in table
    assert "| SQCS abs. | SQCS rel. | ICS abs. | ICS rel. | StS abs. | StS rel. | LeS abs. | LeS rel. |" in table
    assert "| 50.0 (50–50) | 50.0 (50–50) | 100.0 (100–100) |" in table


@pytest.mark.slow
def test_a_packed_run_gives_the_same_tables_with_no_model_and_no_files(evals):
    evals("run", "--judge", "sighted")
    pack(Path("run"), Path("run.tar.xz"), {})
    shutil.rmtree(next(Path("run").glob("*/files")))
    evals.models.clear()
    evals("score", "run.tar.xz")
    (rebuilt,) = Path().glob("eval-runs/recorded/*/table.md")
    assert rebuilt.read_text("utf-8") == Path("run/table.md").read_text("utf-8")

    evals.models["blind"] = judge_model(sees=False)
    evals("score", "run.tar.xz", "--judge", "blind")
    row = json.loads(min(rebuilt.parent.glob("*/scores.jsonl")).read_text().splitlines()[0])
    assert "sc" not in row and "Replay the run" in row["judge_failures"][0]
