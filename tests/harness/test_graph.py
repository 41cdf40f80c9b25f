import asyncio
import json
import random
import threading

import pytest
from blockbuster import blockbuster_ctx
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from PIL import Image

from omniio_langgraph import Asset, ConfigError, create_omni_graph, open_asset
from tests.support.echo import SKILL, Echo, ask, echo, expected, plan_of, random_graph, task, thread

SCHEDULES = pytest.mark.parametrize("schedule", ["waves", "eager"])


@SCHEDULES
@pytest.mark.parametrize("seed", range(8))
def test_each_task_runs_once_after_its_inputs_and_receives_its_own(make_omni, schedule, seed):
    needs, provider = random_graph(seed), Echo()
    turn = make_omni(providers={SKILL: provider}, config={"schedule": schedule}).run(plan=plan_of(needs))
    assert turn.status == "done"
    assert sorted(provider.calls) == sorted(needs)
    assert [file.read_text() for file in turn.files] == [expected(name, needs) for name in needs]
    reports = {report["id"]: report for report in turn.tasks}
    for name, inputs in needs.items():
        assert reports[name]["wave"] == 1 + max((reports[other]["wave"] for other in inputs), default=0)
        assert all(reports[other]["finished"] <= reports[name]["started"] for other in inputs)


@SCHEDULES
@pytest.mark.parametrize("seed", range(8))
def test_a_failure_reaches_exactly_its_dependants_and_a_retry_runs_only_those(make_omni, schedule, seed):
    needs = random_graph(seed)
    broken = random.Random(seed).choice(sorted(needs))
    lost = {name for name in needs if f"{broken}(" in expected(name, needs)}
    provider = Echo(failing=[broken])
    omni = make_omni(providers={SKILL: provider}, config={"schedule": schedule})
    turn = omni.run(plan=plan_of(needs))
    assert turn.statuses == {n: "failed" if n == broken else "skipped" if n in lost else "done" for n in needs}
    assert (turn.status, len(turn.assets)) == ("partial", len(needs) - len(lost))
    assert f"{broken} went wrong" in turn.reply
    provider.failing.clear()
    provider.calls.clear()
    assert omni.run(plan=plan_of(needs)).status == "done"
    assert sorted(provider.calls) == sorted(lost)


def test_the_tasks_of_a_wave_overlap(make_omni):
    barrier = threading.Barrier(6, timeout=20)
    omni = make_omni(providers={SKILL: Echo(before=lambda job: barrier.wait())})
    assert omni.run(plan=plan_of({f"t{n}": [] for n in range(6)})).status == "done"


def test_an_eager_task_does_not_wait_for_the_rest_of_its_inputs_wave(make_omni):
    second_began = threading.Event()

    def before(job):
        if job.prompt == "second":
            second_began.set()
        assert job.prompt != "slow" or second_began.wait(20)

    omni = make_omni(providers={SKILL: Echo(before=before)}, config={"schedule": "eager"})
    assert omni.run(plan=plan_of({"slow": [], "first": [], "second": ["first"]})).status == "done"


@SCHEDULES
def test_max_concurrency_holds_provider_calls_apart(make_omni, schedule):
    alone = threading.Lock()

    def provider(job):
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.005)
        alone.release()
        return job.prompt

    omni = make_omni(providers={SKILL: provider}, config={"max_concurrency": 1, "schedule": schedule})
    assert omni.run(plan=plan_of(random_graph(1))).status == "done"


@SCHEDULES
def test_all_four_ways_of_calling_agree_and_stream_progress(tmp_path, schedule):
    async def provider(job):
        job.progress("Halfway", 0.5)
        return await asyncio.to_thread(echo, job)

    graph = create_omni_graph(providers={SKILL: provider}, workspace=tmp_path, config={"schedule": schedule})
    given = ask(plan=plan_of({"a": [], "b": ["a"]}))

    async def asynchronously():
        inside_a_loop = graph.invoke(given)
        return [inside_a_loop, await graph.ainvoke(given)], [
            e async for e in graph.astream(given, stream_mode="custom")
        ]

    states, events = asyncio.run(asynchronously())
    for state in [graph.invoke(given), *states]:
        with open_asset(state["assets"][state["deliverables"][1]], tmp_path) as file:
            assert file.read() == b"b(a())"
        assert [report["status"] for report in state["tasks"]] == ["done", "done"]  # each call is a fresh thread
    for seen in (events, list(graph.stream(given, stream_mode="custom"))):
        assert seen[0]["type"] == "omniio.plan"
        assert [event["id"] for event in seen if event["type"] == "omniio.task"] == ["a", "b"]
        assert [event["fraction"] for event in seen if event["type"] == "omniio.progress"] == [0.5, 0.5]


@pytest.mark.slow
@SCHEDULES
def test_a_whole_async_run_blocks_no_event_loop(tmp_path, schedule):
    Image.new("RGB", (320, 240), "teal").save(photo := tmp_path / "cup.png")
    graph = create_omni_graph(workspace=tmp_path / "w", config={"schedule": schedule}, checkpointer=InMemorySaver())

    async def two_turns():
        with blockbuster_ctx():
            first = await graph.ainvoke(ask('Make a landing page for "Cup".', attachments=[photo]), thread("t"))
            return first, await graph.ainvoke(ask("Make the page darker."), thread("t"))

    for state in asyncio.run(two_turns()):
        assert (state["status"], state["problems"], len(state["deliverables"])) == ("done", [], 1)


def test_a_thread_continues_from_a_reopened_database_with_a_strict_serializer(tmp_path):
    def turn(plan):
        with SqliteSaver.from_conn_string(str(tmp_path / "db")) as saver:
            saver.serde = JsonPlusSerializer(allowed_msgpack_modules=None)
            graph = create_omni_graph(providers={SKILL: echo}, workspace=tmp_path / "w", checkpointer=saver)
            return graph.invoke(ask(plan=plan), thread("t"))

    first = turn(plan_of({"a": []}))
    second = turn({"tasks": [task("renamed", prompt="a"), task("b", first["deliverables"][0])]})
    assert [report["status"] for report in second["tasks"]] == ["reused", "done"]
    assert (len(second["messages"]), len(second["assets"])) == (4, 2)
    plain = {key: value for key, value in second.items() if key != "messages"}
    assert json.loads(json.dumps(plain)) == plain
    assert all(asset.keys() == Asset.__required_keys__ for asset in second["assets"].values())


def test_a_revision_reruns_what_changed_and_its_dependants_however_long_ago(make_omni):
    provider = Echo()
    omni = make_omni(providers={SKILL: provider})
    first = omni.run(plan=plan_of({"a": [], "b": ["a"], "c": []}))
    omni.run(plan=plan_of({"other": []}))
    provider.calls.clear()
    turn = omni.run(plan={"revises": first.deliverables[1]["asset_id"], "tasks": [{"id": "a", "prompt": "A"}]})
    assert provider.calls == ["A", "b"]
    assert [file.read_text() for file in turn.files] == ["A()", "b(A())"]
    assert [asset["source_asset_id"] for asset in turn.deliverables] == first.state["deliverables"][:2]


@pytest.mark.parametrize(("reuse", "status"), [("thread", "done"), ("workspace", "reused")])
def test_results_cross_threads_only_when_configured(make_omni, reuse, status):
    for _ in range(2):
        turn = make_omni(providers={SKILL: echo}, config={"reuse": reuse}).run(plan=plan_of({"a": []}))
    assert turn.statuses == {"a": status}


def test_another_take_or_provider_version_is_made_anew(make_omni):
    provider, saver = Echo(), InMemorySaver()
    omni = make_omni(providers={SKILL: provider}, checkpointer=saver)
    omni.run(plan=plan_of({"a": []}))
    assert omni.run(plan={"tasks": [task("a", take=2)]}).statuses == {"a": "done"}
    provider.version = "2"
    later = make_omni(providers={SKILL: provider}, checkpointer=saver)
    later.config = omni.config
    assert later.run(plan=plan_of({"a": []})).statuses == {"a": "done"}


def test_a_forged_record_opens_nothing(make_omni, tmp_path):
    theirs = make_omni(providers={SKILL: echo}).run(plan=plan_of({"secret": []})).deliverables[0]
    (tmp_path / "private.md").write_text("private")
    forged = theirs | {"asset_id": "doc_" + "0" * 20, "path": "../private.md"}
    provider = Echo()
    omni = make_omni(providers={SKILL: provider})
    for record in (theirs, forged):
        given = ask(assets={record["asset_id"]: record}, plan={"tasks": [task("copy", record["asset_id"])]})
        assert omni.graph.invoke(given, omni.config)["status"] == "invalid"
    assert provider.calls == []
    with pytest.raises(ValueError, match="not the path of an asset"):
        open_asset(forged, omni.workspace)


@pytest.mark.parametrize(
    ("config", "message"),
    [({"max_task": 3}, "Did you mean 'max_tasks'"), ({"schedule": "fast"}, "'waves' or 'eager'"), ("no.toml", "path")],
)
def test_a_bad_configuration_names_the_cause(tmp_path, config, message):
    with pytest.raises(ConfigError, match=message):
        create_omni_graph(workspace=tmp_path, config=config)
