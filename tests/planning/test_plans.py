import copy
import json
import random

import pytest

from tests.support.echo import SKILL, Echo, echo, plan_of, task


def test_every_problem_is_reported_at_once_and_nothing_runs_and_the_next_turn_works(make_omni):
    provider = Echo()
    omni = make_omni(providers={SKILL: provider})
    tasks = [
        task("fine"),
        task("fine"),
        task("x", "y"),
        task("y", "x"),
        task("lost", "/etc/hostname"),
        {"id": "typo", "skill": "generate-musik"},
        {"id": "tune", "skill": "generate-music", "params": {"duration": 3, "loop": "sometimes"}},
        {"id": "look", "skill": "understand-image", "inputs": ["tune"]},
    ]
    turn = omni.run(plan={"tasks": tasks})
    assert (turn.status, turn.tasks, provider.calls) == ("invalid", [], [])
    for words in (
        "Duplicate id 'fine'",
        "x > y > x",
        "'/etc/hostname' is unknown",
        "Did you mean 'generate-music'",
        "no parameter 'duration'",
        "parameter 'loop'",
        "has type audio",
    ):
        assert any(words in problem for problem in turn.problems), (words, turn.problems)
    assert omni.run(plan=plan_of({"a": []})).status == "done"


def test_a_plan_over_max_tasks_is_refused_also_when_a_recipe_makes_it_so(make_omni):
    omni = make_omni(config={"max_tasks": 3})
    for plan in (plan_of({name: [] for name in "abcd"}), {"tasks": [{"id": "p", "skill": "product-promotion"}]}):
        assert "raise `max_tasks`" in omni.run(plan=plan).problems[0]


def test_deliver_defaults_to_what_nothing_consumes_and_identical_tasks_run_once(make_omni):
    provider = Echo()
    plan = {"tasks": [task("a"), task("same", prompt="a"), task("b", "a"), task("c", "same")]}
    turn = make_omni(providers={SKILL: provider}).run(plan=plan)
    assert sorted(provider.calls) == ["a", "b", "c"]
    assert [file.read_text() for file in turn.files] == ["b(a())", "c(a())"]


def test_only_the_selected_part_of_typed_content_is_passed_and_hashed(make_omni):
    def write(job):
        return json.dumps({"scenes": [{"title": job.prompt}, {"title": "Fixed"}]})

    omni = make_omni(providers={SKILL: echo, "write": write})
    for prompt, status in (("One", "done"), ("Two", "reused")):
        story = {"id": "story", "skill": "write", "prompt": prompt, "params": {"form": "storyboard"}}
        turn = omni.run(plan={"tasks": [story, task("use", "story#scenes.1.title")]})
        assert (turn.files[0].read_text(), turn.statuses["use"]) == ("use(Fixed)", status)


def test_an_experts_extras_are_an_input_only_when_they_are_named(make_omni):
    omni = make_omni(config={"approval": "always"})
    takers = [{"id": skill, "skill": skill, "inputs": ["v"]} for skill in ("compose-card", "edit-video")]
    plan = {"tasks": [{"id": "v", "skill": "video-production", "prompt": "Tides"}, *takers]}
    question = omni.graph.invoke({"messages": [], "plan": plan}, omni.config)["__interrupt__"][0].value
    assert "understand-document" not in [task["skill"] for task in question["tasks"]]
    assert question["plan"]["tasks"][1]["inputs"] == ["v"]


def test_a_skill_with_no_provider_fails_alone_and_names_its_setting(make_omni):
    plan = {"tasks": [task("a"), {"id": "web", "skill": "search", "prompt": "tides"}]}
    turn = make_omni(providers={SKILL: echo}).run(plan=plan)
    assert (turn.status, turn.statuses) == ("partial", {"a": "done", "web": "failed"})
    assert "providers.search" in turn.reply


def test_a_declare_graph_of_the_papers_release_is_a_plan(make_omni):
    omni = make_omni(providers={SKILL: lambda job: " ".join(item.asset["type"] for item in job.inputs)})
    earlier = omni.task("generate-sfx", "A click").deliverables[0]["asset_id"]
    sheet = {"sheets": [{"name": "Stock", "headers": ["Item", "Count"], "rows": [["Cup", 3]]}]}
    nodes = [
        {"id": "old", "type": "sfx", "asset_ref": earlier},
        {"id": "xls1", "type": "excel", "prompt": "Stock", "params": {"structure": sheet, "style": "professional"}},
        {"id": "sfx1", "type": "sfx", "prompt": "A whoosh", "params": {"duration_seconds": 1}, "depends_on": "xls1"},
        {"id": "md1", "type": "markdown", "prompt": "An index", "depends_on": ["old", "xls1", "sfx1"]},
    ]
    turn = omni.run(plan=f"<declare>{json.dumps({'tasks': nodes})}</declare>")
    assert [file.suffix for file in turn.files] == [".xlsx", ".wav", ".md"]
    assert turn.files[2].read_text() == "audio document audio"


ODD = [
    None,
    True,
    -1,
    1e308,
    "",
    "#",
    "a#0",
    "a.b",
    "$x",
    "\0",
    "\ud800",
    [],
    [[]],
    {},
    {"a": {}},
    "x" * 5000,
    ["a"],
    0.5,
]


@pytest.mark.parametrize("seed", range(4))
def test_no_mutation_of_a_plan_raises(make_omni, seed):
    chance = random.Random(seed)
    omni = make_omni(providers={SKILL: echo}, checkpointer=None)
    ours = {"tasks": [task("a", params={"headline": "A"}, take=1), task("b", "a")], "deliver": ["b"], "revises": None}
    nodes = [{"id": "a", "type": "markdown", "prompt": "A", "params": {"structure": None}, "asset_ref": None}]
    theirs = {"tasks": [*nodes, {"id": "b", "type": "markdown", "depends_on": "a"}]}
    statuses = set()
    for _ in range(30):
        place = plan = copy.deepcopy(chance.choice([ours, theirs]))
        while True:
            key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key]) or chance.random() < 0.1:
                break
            place = place[key]
        place[key] = chance.choice(ODD)
        turn = omni.run(plan=plan)
        assert bool(turn.problems) == (turn.status != "done")
        statuses.add(turn.status)
    assert "invalid" in statuses
