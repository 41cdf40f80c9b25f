"""Revising words: by `patch`, by `change`, and not at all."""

import copy
import json
import random

import pytest
from langgraph.types import Command

from tests.support.conversations import lettering, slides_of
from tests.support.echo import task
from tests.support.models import ScriptedModel

pytestmark = pytest.mark.slow

DECK = {
    "title": "Review",
    "slides": [{"layout": "title", "title": "Review"}, {"title": "Dangers", "bullets": ["Rain"]}, {"title": "Next"}],
}
RENAME = [{"op": "replace", "path": "/slides/1/title", "value": "Risks"}]
RENAMED = DECK | {"slides": [DECK["slides"][0], {"title": "Risks", "bullets": ["Rain"]}, DECK["slides"][2]]}


def revise(omni, turn, request="", **keys):
    return omni.run(request, plan={"revises": turn.state["messages"][-1].id, "tasks": [{"id": "task", **keys}]})


@pytest.mark.parametrize("written", [False, True], ids=["passed", "written"])
@pytest.mark.parametrize("patch", [RENAME, json.dumps(RENAME)], ids=["list", "text"])
def test_a_patch_changes_what_it_names_and_calls_no_model(make_omni, written, patch):
    omni = make_omni(model=(model := ScriptedModel(replies=[DECK])))
    first = omni.task("generate-ppt", "A review", {} if written else {"content": DECK})
    second = revise(omni, first, patch=patch)
    assert [text.replace("Dangers", "Risks") for text in slides_of(first.files[0])] == slides_of(second.files[0])
    assert (second.deliverables[0]["source_asset_id"], len(model.calls)) == (*first.state["deliverables"], written)


def test_a_patch_overrules_the_title_and_count_that_were_first_asked_for(omni):
    first = omni.task("generate-ppt", params={"content": DECK, "slides": 3, "headline": "Old"})
    patch = [{"op": "remove", "path": "/slides/2"}, {"op": "replace", "path": "/slides/0/title", "value": "New"}]
    second = revise(omni, first, patch=patch)
    assert (second.status, [text.split()[0] for text in slides_of(second.files[0])]) == ("done", ["New", "Dangers"])


def test_patches_build_on_each_other(omni):
    chance, points = random.Random(4), []
    turn = omni.task("write", params={"form": "copy", "content": {"headline": "Fair"}})
    for number in range(12):
        at = chance.randrange(len(points) + 1)
        if at < len(points) and chance.random() < 0.4:
            operation = {"op": "remove", "path": f"/points/{at}"}
            del points[at]
        else:
            operation = {"op": "add", "path": f"/points/{at}", "value": f"p{number}"}
            points.insert(at, f"p{number}")
        turn = revise(omni, turn, patch=[operation])
        assert turn.json()["points"] == points


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ([{"op": "replace", "path": "/slides/9/title", "value": "x"}], "slides (3)"),
        ([*RENAME, {"op": "test", "path": "/title", "value": "Other"}], "operation 2"),
        ([{"op": "add", "path": "/slides/0/colour", "value": "red"}], "colour"),
        ([{"op": "shout", "path": "/title"}], "shout"),
        ([{"path": "/title"}], "operation 1"),
        ([{"op": "replace", "path": "", "value": 3}], "content"),
        ([{"op": "copy", "from": "/slides", "path": "/slides/-"}] * 60, "longer than"),
        ("[{", "patch"),
    ],
)
def test_a_wrong_patch_runs_nothing_and_says_why(omni, patch, cause):
    turn = revise(omni, omni.task("generate-ppt", params={"content": DECK}), patch=copy.deepcopy(patch))
    assert (turn.status, turn.tasks) == ("invalid", [])
    assert cause in turn.problems[0]


def test_a_patch_needs_typed_content_and_an_earlier_task(omni):
    assert "nothing to `patch`" in revise(omni, omni.task("generate-sfx", "A click"), patch=RENAME).problems[0]
    assert "Set `revises`" in omni.run(plan={"tasks": [{"id": "a", "skill": "generate-ppt", "patch": RENAME}]}).reply


def test_an_expert_takes_finished_content_and_still_reviews_it(make_omni):
    omni = make_omni(model=(model := ScriptedModel(replies=[RuntimeError("called")])))
    turn = omni.task("poster-design", params={"content": {"headline": "Fair", "details": [{"value": "$9"}]}})
    assert (turn.status, turn.statuses["task.check"], model.calls) == ("done", "done", [])
    patched = revise(omni, turn, patch=[{"op": "replace", "path": "/details/0/value", "value": "$7"}])
    assert (lettering(turn.files[0]), lettering(patched.files[0])) == ("Fair $9", "Fair $7")


@pytest.mark.parametrize("keys", [{"change": "Call slide 2 Risks."}, {"prompt": "A review, with slide 2 as Risks."}])
@pytest.mark.parametrize("written", [False, True], ids=["passed", "written"])
def test_the_writer_gets_its_draft_and_the_change_and_a_restyle_then_rewrites_nothing(make_omni, keys, written):
    model = ScriptedModel(replies=[DECK] * written + [RENAMED])
    omni = make_omni(model=model)
    second = revise(
        omni, omni.task("generate-ppt", "A review", {} if written else {"content": DECK}), "Rename.", **keys
    )
    assert all(words in model.prompts[-1] for words in ("Dangers", *keys.values()))
    third = revise(omni, second, "Darker, please.", params={"style": "dark"})
    assert ("Risks" in slides_of(third.files[0])[1], len(model.calls)) == (True, written + 1)


def test_the_same_change_twice_is_made_twice_each_on_the_last_draft(make_omni):
    model = ScriptedModel(replies=["A long, long answer.", "A long answer.", "An answer."])
    omni = make_omni(model=model)
    turn = revise(omni, revise(omni, omni.task("write", "Explain."), change="Shorter."), change="Shorter.")
    assert (turn.reply, "<draft>\nA long answer.\n</draft>" in model.prompts[2]) == ("An answer.", True)


def test_a_change_to_one_piece_leaves_the_copy_of_the_other(make_omni):
    omni = make_omni(model=ScriptedModel(replies=[{"headline": "Fair"}, {"headline": "Fete"}]))
    tasks = [{"id": "task", "skill": "landing-page", "prompt": "A fair"}]
    tasks.append({"id": "other", "skill": "landing-page", "prompt": "A fair", "params": {"style": "dark"}})
    second = revise(omni, omni.run(plan={"tasks": tasks}), change="Call it Fete.")
    assert ([file.name for file in second.files], second.statuses["other.page"]) == (["fete-page.html"], "reused")


def test_a_revision_that_changes_nothing_says_so_in_place_of_the_planners_words(make_omni):
    model = ScriptedModel(replies=[DECK])
    omni = make_omni(model=model)
    first = omni.task("generate-ppt", "A review")
    decision = {"revises": first.deliverables[0]["turn_id"], "tasks": [{"id": "task", "change": "Fix it."}]}
    model.replies[:] = [DECK, decision | {"deliver": ["task"], "reply": "I fixed it: {task}"}, DECK]
    turn = omni.run("Fix it.")
    assert (turn.status, turn.files, "I fixed" in turn.reply) == ("partial", first.files, False)
    assert "changed nothing" in turn.reply


@pytest.mark.parametrize("keys", [{"prompt": "Say Risks."}, {"change": "Say Risks."}])
def test_with_no_model_finished_content_is_reworded_only_by_a_patch(omni, keys):
    turn = revise(omni, omni.task("generate-ppt", params={"content": DECK}), **keys)
    assert (turn.status, "`patch`" in turn.problems[0]) == ("invalid", True)


def test_a_failed_rewrite_does_not_fall_back_to_writing_afresh(make_omni):
    omni = make_omni(model=ScriptedModel(replies=[{"headline": "Fair"}, RuntimeError("down")]))
    turn = revise(omni, omni.task("landing-page", 'A page for "Fair"'), change="Add parking.")
    assert (turn.status, turn.files) == ("partial", [])


def test_a_change_for_a_task_with_no_words_is_refused(make_omni):
    omni = make_omni(model=ScriptedModel(replies=["No."]))
    assert "writes no words" in revise(omni, omni.task("generate-sfx", "A click"), change="Louder.").problems[0]


@pytest.mark.parametrize("keys", [{"change": "Shorter."}, {"prompt": "Shorter."}])
@pytest.mark.parametrize("word", ["Shorter.", "Briefer."], ids=["unaltered", "altered"])
def test_a_revision_that_is_edited_for_approval_keeps_its_draft(make_omni, keys, word):
    omni = make_omni(model=(model := ScriptedModel(replies=["Long", "Short"])), config={"approval": "always"})
    omni.graph.invoke({"messages": [], "plan": {"tasks": [task("a")]}}, omni.config)
    [old] = omni.graph.invoke(Command(resume="approve"), omni.config)["deliverables"]
    plan = {"revises": old, "tasks": [{"id": "a", **keys}]}
    shown = omni.graph.invoke({"messages": [], "plan": plan}, omni.config)["__interrupt__"][0].value["plan"]
    edit = {"type": "edit", "plan": json.loads(json.dumps(shown).replace("Shorter.", word))}
    out = omni.graph.invoke(Command(resume=edit), omni.config)
    assert (out["status"], out["assets"][out["deliverables"][0]]["source_asset_id"]) == ("done", old)
    assert all(words in model.prompts[-1] for words in ("<draft>\nLong", word))


@pytest.mark.parametrize(
    ("reply", "files"),
    [
        ("```python b.py\ny = 2\n```", {"a.py": "x = 1\n", "b.py": "y = 2\n"}),
        ("```python b.py\n```\n```python c.py\ny = 1\n```", {"a.py": "x = 1\n", "c.py": "y = 1\n"}),
    ],
    ids=["changed", "renamed"],
)
def test_a_revision_of_code_keeps_the_files_that_it_does_not_mention(make_omni, reply, files):
    omni = make_omni(model=ScriptedModel(replies=["```python a.py\nx = 1\n```\n```python b.py\ny = 1\n```", reply]))
    turn = revise(omni, omni.task("generate-code", "Two modules"), change="Alter b.")
    made = [turn.state["assets"][asset_id]["path"] for asset_id in turn.tasks[0]["asset_ids"]]
    assert {(file := omni.workspace / path).name: file.read_text() for path in made} == files


def test_a_change_that_reaches_only_one_of_two_tasks_is_partial_and_names_the_other(make_omni):
    def write(messages):
        return "Uno" if "<draft>\nOne" in messages[-1].text else "One" if "ALPHA" in messages[-1].text else "Two"

    omni = make_omni(model=ScriptedModel(replies=[write]))
    first = omni.run(plan={"tasks": [task("a", prompt="ALPHA"), task("b")]})
    changes = [{"id": name, "change": "In Spanish."} for name in "ab"]
    turn = omni.run(plan={"revises": first.state["deliverables"][0], "tasks": changes})
    assert (turn.status, ["“b”" in problem for problem in turn.problems]) == ("partial", [True])
