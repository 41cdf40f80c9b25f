import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

WHOOSH = "Make a 1-second whoosh sound effect."


def test_json_is_one_object_with_progress_apart_and_a_thread_continues(omniio):
    status, out, err = omniio("run", WHOOSH, "--thread", "t", "--json", "--out", "out")
    first = json.loads(out)
    assert (status, list(first)) == (0, ["reply", "status", "problems", "deliverables", "assets", "tasks", "usage"])
    assert "wave 1" in err
    (copy,) = Path("out").iterdir()
    assert str(copy) in first["reply"]
    second = json.loads(omniio("run", "Convert it to MP3.", "--thread", "t", "--json")[1])
    assert second["assets"][second["deliverables"][0]]["source_asset_id"] == first["deliverables"][0]
    assert json.loads(omniio("assets", "--thread", "t", "--json")[1]) == second["assets"]


def test_a_dry_run_shows_the_expanded_graph_and_makes_nothing(omniio):
    status, out, _ = omniio("run", "Launch this.", "-f", ROOT / "examples" / "espresso.jpg", "--dry-run")
    assert status == 0
    assert out.index("understand-image") < out.index("generate-music") < out.index("compose-page")
    assert [path.name for path in Path(".omniio/files").glob("*/*")] == ["espresso.jpg"]


@pytest.mark.parametrize(
    ("files", "arguments", "status", "words"),
    [
        ({}, ["What is it?", "-f", "absent.png"], 2, "absent.png does not exist. Check the path"),
        ({"a.png": ""}, ["What is it?", "-f", "a.png"], 1, "a.png: "),
        ({"a.pdf": "%PDF-1.7 and no more"}, ["What is it?", "-f", "a.pdf"], 1, "export it again"),
        ({"p.json": '{"tasks": [{"id": "a", "skill": "write", "inputs": ["a"]}]}'}, ["--plan", "p.json"], 2, "a > a"),
        ({"p.json": '{"tasks": [{"id": "a", "skill": "writ"}]}'}, ["--plan", "p.json"], 2, "Did you mean 'write'"),
        ({"p.json": "{"}, ["--plan", "p.json"], 2, "not plain JSON"),
        ({"c.toml": "shedule = 1"}, [WHOOSH, "--config", "c.toml"], 2, "Did you mean 'schedule'"),
        ({}, [WHOOSH, "--model", "nobody:nothing"], 2, "provider:name"),
        ({}, [WHOOSH, "--checkpoints", "postgres:secret@x y"], 2, "Write it as postgresql://"),
        ({}, ["Flibber the gastropod."], 1, "not understood"),
        ({}, [], 2, "no stopped run"),
    ],
)
def test_a_mistake_gives_its_cause_and_exit_status_and_the_thread_goes_on(omniio, files, arguments, status, words):
    for name, text in files.items():
        Path(name).write_text(text)
    given, out, err = omniio("run", *arguments, "--thread", "t")
    assert (given, words in out + err, "secret" in out + err) == (status, True, False), out + err
    assert omniio("run", WHOOSH, "--thread", "t")[0] == 0


@pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("no\n", 1), ("", 1), ("what\ne\ny\n", 0)])
def test_approval_is_asked_in_the_terminal(omniio, monkeypatch, typed, status):
    Path("omniio.toml").write_text('approval = "always"')
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    given, _, err = omniio("run", WHOOSH)
    assert (given, "generate-sfx (embedded)" in err, Path(".omniio/files").exists()) == (status, True, status == 0)


def test_deleting_a_thread_takes_its_checkpoints_and_only_its_own_files(omniio):
    Path("omniio.toml").write_text('reuse = "workspace"')
    Image.new("RGB", (64, 48)).save("cup.png")
    omniio("run", WHOOSH, "--thread", "Kept")
    omniio("run", WHOOSH, "--thread", "gone")
    omniio("run", "Convert this to JPG.", "-f", "cup.png", "--thread", "gone")
    usage = {row["thread"]: row for row in json.loads(omniio("assets", "--usage", "--json")[1])["threads"]}
    assert (usage["gone"]["turns"], usage["gone"]["assets"], usage["gone"]["shared_bytes"] > 40_000) == (2, 3, True)
    assert "gone" in omniio("assets", "--usage")[1]
    assert "Add --yes" in omniio("assets", "--thread", "gone", "--delete")[2]
    assert len(list(Path(".omniio/files").iterdir())) == 3
    assert omniio("assets", "--thread", "gone", "--delete", "--yes")[0] == 0
    assert [path.suffix for path in Path(".omniio/files").glob("*/*")] == [".wav"]
    assert json.loads(omniio("run", "Hello", "--thread", "gone", "--json")[1])["assets"] == {}
    assert omniio("run", "Convert it to MP3.", "--thread", "Kept")[0] == 0
    assert omniio("assets", "--thread", "..", "--delete", "--yes")[0] == 2


def test_skills_are_listed_and_the_reference_page_is_current(omniio):
    assert len(json.loads(omniio("skills", "--json")[1])) == 47
    assert "aspect_ratio" in omniio("skills", "poster-design")[1]
    assert omniio("skills", "--markdown")[1] == (ROOT / "docs/skill-reference.md").read_text("utf-8"), "make reference"


def test_help_loads_no_heavy_library():
    program = "import sys, omniio_langgraph.serve.cli as c; c.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"langgraph", "langchain_core", "pydantic", "numpy"} & set(loaded)


def test_a_second_model_of_the_same_name_keeps_its_own_materials(omniio):
    for colour in ("#ff0000", "#0000ff"):
        content = {"title": "Box", "parts": [{"shape": "box", "size": [1, 1, 1], "colour": colour}]}
        tasks = [
            {"id": "box", "skill": "generate-3d", "params": {"content": content}},
            {"id": "obj", "skill": "edit-3d", "inputs": ["box"], "params": {"format": "obj"}},
        ]
        Path("plan.json").write_text(json.dumps({"tasks": tasks}))
        assert omniio("run", "--plan", "plan.json", "--out", "out")[0] == 0
    models = list(Path("out").rglob("*.obj"))
    materials = {model.with_name(model.read_text().split("mtllib ")[1].split()[0]).read_text() for model in models}
    assert len(materials) == 2


def test_two_attachments_of_one_name_are_both_read_and_a_plan_must_tell_them_apart(omniio):
    for folder, text in (("a", "The cat is asleep."), ("b", "The dog is awake.")):
        Path(folder).mkdir()
        Path(folder, "notes.txt").write_text(text)
    files = ["-f", "a/notes.txt", "-f", "b/notes.txt"]
    reply = omniio("run", "Summarise these files.", *files)[1]
    assert "asleep" in reply and "awake" in reply
    Path("plan.json").write_text('{"tasks": [{"id": "a", "skill": "understand-document", "inputs": ["notes.txt"]}]}')
    assert "the name of 2 attached files" in omniio("run", "--plan", "plan.json", *files)[1]
