"""Threads that release c99a531 stored go on under today's code, and nothing that it paid for is paid for again.

unfinished/format-1.zip holds the script that made them. Each has the tasks a, b and c(a, b).
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

from omniio_langgraph import create_omni_graph
from omniio_langgraph.harness.context import DRY_RUN, build_harness
from tests.support.built_in import copy_of_built_in_skills, set_param
from tests.support.children import texts_of
from tests.support.echo import SKILL, ask, echo, task, thread
from tests.support.models import ScriptedModel

HERE = Path(__file__).parent
FINISHED = {"tasks": [task("a", skill="house-note"), task("b"), task("c", "a", "b")]}


class Studio:
    """The billable provider of the stored threads."""

    name, version, billable = "studio", "1", True

    def __init__(self):
        self.paid, self.picked_up = [], []

    def __call__(self, job):
        self.picked_up.append(job.remote_job) if job.remote_job else self.paid.append(job.prompt)
        return echo(job)


@pytest.fixture
def studio():
    return Studio()


@pytest.fixture
def reopen(tmp_path, studio):
    with zipfile.ZipFile(HERE / "unfinished/format-1.zip") as stored:
        stored.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "threads.sqlite", check_same_thread=False)) as database:
        yield lambda **config: create_omni_graph(
            providers={SKILL: studio, "write": studio, "generate-code": echo},
            skills=[tmp_path / "my-skills"],
            workspace=tmp_path / "workspace",
            config=config,
            checkpointer=SqliteSaver(database),
        )


@pytest.fixture
def later_skills(tmp_path, monkeypatch):
    """The built-in skills with other words, and with a new parameter that has a default."""
    skills = copy_of_built_in_skills(tmp_path / "later", monkeypatch)
    for name in (SKILL, "write"):
        with (skills / name / "words.yaml").open("a") as words:
            words.write("\n# Reworded.\n")
        set_param(skills / name, "margin", type="integer", default=2)
    return skills


@pytest.fixture(params=["today's skills", "later skills"])
def any_skills(request):
    if request.param == "later skills":
        request.getfixturevalue("later_skills")


@pytest.mark.parametrize(
    ("name", "config", "given", "paid", "picked_up"),
    [
        ("approval", {"approval": "billable"}, Command(resume="approve"), ["a", "b", "c"], []),
        ("waves", {}, None, ["c"], []),  # a had finished, and b, which is free, was running
        ("eager", {"schedule": "eager"}, None, ["c"], []),  # the same, with c sent and waiting
        ("paid", {}, None, ["c"], []),  # b's result was in the workspace, and not yet in a checkpoint
        ("remote", {}, None, ["c"], ["job-b"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unfinished_thread_resumes_and_pays_only_for_what_had_not_begun(
    any_skills, reopen, studio, tmp_path, name, config, given, paid, picked_up
):
    state = reopen(**config).invoke(given, thread(name))
    assert (state["status"], texts_of(state, tmp_path / "workspace")) == ("done", ["c(a(),b())"])
    assert (sorted(studio.paid), studio.picked_up) == (paid, picked_up)


def test_a_call_that_was_cut_off_before_it_answered_is_not_repeated(any_skills, reopen, studio):
    state = reopen().invoke(None, thread("claimed"))
    assert ([task["status"] for task in state["tasks"]], studio.paid) == (["done", "failed", "skipped"], [])
    assert "may have been billed" in state["problems"][0]


def test_a_remote_job_that_was_picked_up_is_then_forgotten(later_skills, reopen, studio, tmp_path):
    graph = reopen()
    for asset in graph.invoke(None, thread("remote"))["assets"].values():
        (tmp_path / "workspace" / asset["path"]).unlink()
    graph.invoke(ask(plan={"tasks": [task("b")]}), thread("remote"))
    assert (studio.paid, studio.picked_up) == (["c", "b"], ["job-b"])


def test_paid_results_are_found_by_the_forecast_by_a_run_and_by_a_revision(any_skills, reopen, studio):
    graph = reopen(max_billable_calls=1)
    dry = graph.invoke(ask(plan=FINISHED), {"configurable": {"thread_id": "finished", DRY_RUN: True}})
    assert [task["notices"] for task in dry["tasks"]] == [["A stored result would be reused."]] * 3
    again = graph.invoke(ask(plan=FINISHED), thread("finished"))
    assert ({task["status"] for task in again["tasks"]}, studio.paid) == ({"reused"}, [])
    revision = {"revises": again["deliverables"][0], "tasks": [{"id": "c", "prompt": "d"}]}
    assert (graph.invoke(ask(plan=revision), thread("finished"))["status"], studio.paid) == ("done", ["d"])


@pytest.mark.parametrize(
    ("default", "stated", "paid"),
    [
        (None, {"margin": 2}, []),
        (None, {"margin": 3}, ["b"]),
        (None, {"headline": "Tides"}, ["b"]),
        ("Tides", {}, ["b"]),
    ],
    ids=["the new default stated", "a new parameter set", "an old parameter set", "an old default changed"],
)
def test_only_the_same_call_matches_a_released_result(later_skills, reopen, studio, default, stated, paid):
    set_param(later_skills / SKILL, "headline", type="string", default=default)
    state = reopen().invoke(ask(plan={"tasks": [task("b", params=stated)]}), thread("finished"))
    assert (state["status"], studio.paid) == ("done", paid)


def test_a_users_edit_to_a_guide_or_a_copy_of_our_skill_still_takes_effect(later_skills, reopen, studio, tmp_path):
    (later_skills / SKILL).rename(tmp_path / "my-skills" / SKILL)
    with (tmp_path / "my-skills/house-note/SKILL.md").open("a") as advice:
        advice.write("Sign it.\n")
    reopen().invoke(ask(plan=FINISHED), thread("finished"))
    assert sorted(studio.paid) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("case", "model", "config"),
    [
        ("no model", None, {}),
        ("a model", ScriptedModel(replies=[""]), {"host": {"accepts": ["image", "audio", "pdf"]}}),
        (
            "services",
            None,
            {
                "providers": {"all": ["gemini", "openai", "elevenlabs", "fal", "tripo", "tavily"]},
                "embedded_fallback": False,
            },
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_providers_have_the_names_and_versions_under_which_results_were_signed(case, model, config, tmp_path):
    released = (HERE / "provider-versions.json").read_text("utf-8")
    expected, chains = json.loads(released)[case], build_harness(model, None, [], tmp_path, config, None).chains
    assert {name: [f"{one.name} {one.version}".strip() for one in chains[name]] for name in expected} == expected
