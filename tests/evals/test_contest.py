"""`python -m evals contest`, on a tiny job of its own."""

import json
import zipfile

import pytest
from docx import Document

from evals.__main__ import main
from evals.agents.coder.kit import Kit
from evals.contest.exhibits import exhibits_of
from evals.contest.figures import ratio
from evals.contest.judging import order_of
from evals.contest.records import Contest
from evals.jobs.records import Job, Turn
from evals.setting import model_named
from tests.support.models import ScriptedModel
from tests.support.processes import ROOT
from tests.support.videos import tone, write_wav

SAYS_PLUMS = {"names the plums": {"of": "md", "says": ["plums"]}}
TURNS = (Turn("Note the fruit.", ("fruit.txt",), SAYS_PLUMS), Turn("Again, with pears.", (), SAYS_PLUMS))
JOB = Job("fruit", "food", "dev", TURNS, ("It is short.",), recipes={"fruit.txt": {"text": "Seven plums."}})


def call(name, **args):
    return json.dumps({"tool_calls": [{"name": name, "args": args}]})


def note(words):
    return call("python", code=f"open('out/telltale.md', 'w').write({words!r})")


def plan(words):
    return call("run_plan", tasks=[{"id": "n", "skill": "generate-markdown", "prompt": words}])


ANSWERS = {
    "harness": [plan("Seven plums."), "<b>The harness</b> did it.", plan("Seven plums, and pears."), "Done."],
    "coder": [note("Plums: 7"), "The coder did it.", note("Pears only"), "Done."],
}


@pytest.fixture
def judge():
    first = "AB"[order_of(JOB.id, 0).index("coder")]
    verdict = {"cause": "It is terser.", "a_is_fit_to_send": first == "A", "b_is_fit_to_send": first == "B"}
    return ScriptedModel(replies=[{"preferred": "C"}, {**verdict, "preferred": first}])


@pytest.fixture
def contest(tmp_path, monkeypatch, judge):
    for agent, answers in ANSWERS.items():
        (tmp_path / "relay" / agent).mkdir(parents=True)
        for number, answer in enumerate(answers, 1):
            (tmp_path / "relay" / agent / f"fruit.agent-{number}.answer.md").write_text(answer)
    monkeypatch.setattr("evals.commands.contest.load_jobs", lambda: [JOB])
    monkeypatch.setattr("evals.commands.contest.kit_here", Kit)
    monkeypatch.setattr("evals.commands.contest.model_named", lambda name: judge if name == "it" else model_named(name))
    monkeypatch.setattr("evals.relay.RelayModel._answer", unless_missing)
    return ["contest", "--model", f"relay:{tmp_path}/relay", "--out", str(tmp_path / "run")]


def unless_missing(model, request, *_):
    """Nobody is there to answer, so waiting would never end."""
    return (model.folder / f"{request.name}.answer.md").read_text()


@pytest.mark.slow
def test_a_contest_is_run_judged_blind_resumed_recorded_and_replayed(contest, judge, tmp_path, capsys, monkeypatch):
    for _ in range(2):
        assert main([*contest, "--allow-code", "--judge", "it"]) == 0
        tables = capsys.readouterr().out.rpartition("\n\nEach pair")[0]
    assert "| Dev | harness | 1 | 100 | 100 | 1 | 0 | 0 | 0 |" in tables
    assert "| Dev | coder | 1 | 50 | 0 | 1 | 100 | 0 | 100 |" in tables
    assert "**fruit** (dev). Lost, as" in tables and "It is terser." in tables
    assert len(judge.calls) == 2 and Contest(tmp_path / "run").results("coder")["fruit"].model_calls == 4
    seen = judge.prompts[0]
    assert all(part in seen for part in ("It is short.", "Again, with pears.", "Pears only", "plums, and pears"))
    assert not any(part in seen.lower() for part in ("harness", "coder", "telltale", "omni", "names the plums"))
    page = (tmp_path / "run/report.html").read_text("utf-8")
    assert "&lt;b&gt;The harness" in page and "✗ names the plums" in page and "It is terser." in page

    archive = tmp_path / "run.tar.xz"
    assert main(["record", str(tmp_path / "run"), str(archive)]) == main(["score", str(archive)]) == 0
    assert tables in capsys.readouterr().out
    replay = ["replay", str(archive), "--agents", "harness,coder", "--out"]
    assert main([*replay, str(tmp_path / "a")]) == 2
    assert main([*replay, str(tmp_path / "a"), "--allow-code"]) == 0
    assert (tmp_path / "a/coder/files/fruit/turn-2/telltale.md").read_text() == "Pears only"
    monkeypatch.setattr("evals.commands.demo.load_jobs", lambda: [JOB])
    demo, _ = ["--archive", str(archive), "--out", str(tmp_path / "demo")], capsys.readouterr()
    assert (main(["demo", "fruit", *demo]), main(["demo", "nuts", *demo])) == (0, 2)
    said, [made] = capsys.readouterr(), (tmp_path / "demo/fruit/turn-2").iterdir()
    assert said.out.startswith("THIS IS A REPLAY") and "> run_plan: generate-markdown" in said.out
    assert "pears" in made.read_text() and made.name in said.out and "Give one of fruit" in said.err
    monkeypatch.setattr("evals.agents.omni.copy_out", lambda *_: {})
    assert main(["replay", str(archive), "--out", str(tmp_path / "b")]) == 1
    assert "harness, fruit, turn 2: names the plums now fails" in capsys.readouterr().out


@pytest.mark.slow
def test_a_job_that_raises_keeps_its_first_turn_and_is_resumed_and_again_drops_its_answers(contest, tmp_path):
    def result(*more):
        assert main([*contest, "--agents", "harness", *more]) == 0
        one = Contest(tmp_path / "run").results("harness")["fruit"]
        return bool(one.error), [check.passed for check in one.checks]

    (third := tmp_path / "relay/harness/fruit.agent-3.answer.md").unlink()
    assert result() == (True, [True, False])
    third.write_text(ANSWERS["harness"][2])
    assert result() == (False, [True, True])
    assert result("--again") == (True, [False, False])


def test_a_wrong_command_runs_nothing_and_says_why(contest, tmp_path, capsys):
    def refusal(*more):
        assert main([*contest, *more]) == 2
        return capsys.readouterr().err

    assert "no sandbox" in refusal()
    assert "no job 'veg'" in refusal("--tasks", "fruit,veg")
    assert "no contestant 'graph'" in refusal("--agents", "graph")
    assert "folder of its own" in refusal("--allow-code", "--judge", f"relay:{tmp_path}/relay/coder")
    assert not (tmp_path / "run").exists()
    (tmp_path / "relay/harness/run").write_text("elsewhere")
    assert "answers of the run elsewhere" in refusal("--agents", "harness")
    assert "another seed" in refusal("--agents", "harness", "--seed", "1")
    assert main(["score", str(tmp_path / "relay/harness/run")]) == 2


def test_each_agent_comes_first_about_half_the_time_and_the_seed_changes_which():
    firsts = [[order_of(f"job-{number}", seed)[0] for number in range(200)] for seed in (0, 1)]
    assert 80 < firsts[0].count("harness") < 120 and firsts[0] != firsts[1]


def test_an_interval_resamples_whole_jobs_and_a_ratio_is_of_the_totals():
    assert ratio([(50, 50), (0, 50)], "{:.0%}".format) == ("50", "0–100")
    assert ratio([(1, 10), (90, 90)], "{:.2f}".format) == ("0.91", "0.10–1.00")
    assert ratio([], str) == ("not measured", "")


@pytest.mark.slow
def test_the_judge_reads_tracked_changes_levels_and_archives_and_no_authors_name(tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr("evals.contest.exhibits.previews_of", lambda path, _: drawn.append(path.read_bytes()) or [])
    document = Document()
    paragraph = document.add_paragraph("Pay in ")
    document.add_comment(paragraph.runs, "Omni-IO asks why.", author="Omni-IO")
    added = paragraph.add_run("45 days")._r
    paragraph._p.append(change := added.makeelement(added.tag[:-1] + "ins"))
    change.append(added)
    document.save(tmp_path / "terms.docx")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("broken.pdf", "%PDF-1.4 and no more")
    files = [write_wav(tmp_path / "a.wav", tone(1)), tmp_path / "all.zip", tmp_path / "terms.docx"]
    word, pdf, sound = exhibits_of(files, tmp_path / "store")
    assert word.texts[0].endswith("Pay in [+45 days+]") and word.texts[1] == "Comments:\nAuthor asks why."
    assert b"Omni-IO" not in drawn[0] and b"asks why" in drawn[0]
    assert pdf.measured == "does not open"
    assert "LUFS" in sound.texts[0] and "longest pause 0.0 s" in sound.texts[0]


def test_the_manuals_figures_are_those_of_the_recorded_contest(capsys):
    assert main(["score", str(ROOT / "evals/recorded/contest.tar.xz")]) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith(("| Dev |", "| Test |"))]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    manual = (ROOT / "docs/figures.md").read_text("utf-8")
    assert len(rows) == 8
    for quality, cost in zip(rows[:4], rows[4:], strict=True):
        means = " | ".join(cell.split()[0] for cell in cost[2:5])
        [row] = [line for line in manual.splitlines() if line.endswith(f"| {means} |")]
        assert f"`{quality[1]}` | {quality[3]} |" in row and quality[6] in row
