"""The cap holds over everything that one message sets off, and a turn says what it used."""

import asyncio
import json
import threading
from unittest.mock import ANY

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from omniio_langgraph import OmniMiddleware, ProviderError
from omniio_langgraph.serve.cli import main
from tests.support.echo import SKILL, Echo, ask, echo, plan_of, task, thread
from tests.support.mcp_client import connected
from tests.support.models import ScriptedModel

NOTHING = {"model_calls": 0, "input_tokens": 0, "output_tokens": 0, "paid_calls": 0}


def paid(name="studio", **arguments):
    provider = Echo(**arguments)
    provider.name, provider.billable = name, True
    return provider


def billed(job):
    return echo(job)


billed.billable = True


def plans(*names):
    calls = [{"name": "run_plan", "args": plan_of({name: []}), "id": name} for name in names]
    return AIMessage("", tool_calls=calls)


def using(reply, tokens_in, tokens_out):
    usage = {"input_tokens": tokens_in, "output_tokens": tokens_out, "total_tokens": tokens_in + tokens_out}
    return AIMessage(reply if isinstance(reply, str) else json.dumps(reply), usage_metadata=usage)


@pytest.fixture
def agent_of(tmp_path):
    def agent_of(replies, provider, tools=(), **config):
        middleware = OmniMiddleware(workspace=tmp_path, providers={SKILL: provider}, config=config)
        model = ScriptedModel(replies=[*replies, "Done."])
        return create_agent(model, tools, middleware=[middleware], checkpointer=InMemorySaver())

    return agent_of


@pytest.mark.parametrize("way", ["sync", "async"])
def test_four_plans_for_one_message_share_the_cap_and_the_next_message_has_its_own(agent_of, way):
    agent = agent_of([*map(plans, "abcd"), "Done.", plans("e")], studio := paid(), max_billable_calls=1)
    run = agent.invoke if way == "sync" else lambda *given: asyncio.run(agent.ainvoke(*given))
    first = run(ask(), thread("t"))
    assert (studio.calls, first["usage"]) == (["a"], NOTHING | {"paid_calls": 1, "turn_ids": [ANY] * 4})
    assert "the 1 already made for one message" in first["messages"][-2].text
    assert (run(ask(), thread("t"))["usage"]["paid_calls"], studio.calls) == (1, ["a", "e"])


def test_plans_that_all_pass_the_first_check_side_by_side_still_share_the_cap(agent_of):
    together = threading.Barrier(4, timeout=20)

    def down(job):
        together.wait()
        raise ProviderError("It is down.")

    state = agent_of([plans(*"abcd")], [down, studio := paid()], max_billable_calls=2).invoke(ask(), thread("t"))
    refused = [message for message in state["messages"] if "allows 2 for one message" in message.text]
    assert (len(studio.calls), len(refused), state["usage"]["paid_calls"]) == (2, 2, 2)


def test_a_graph_that_one_of_the_agents_own_tools_runs_shares_the_cap(agent_of, make_omni, tmp_path):
    inner = make_omni(workspace=tmp_path, providers={SKILL: (studio := paid())}, config={"max_billable_calls": 1})

    @tool
    def delegate() -> str:
        """Hand the work on."""
        return inner.run(plan=plan_of({"b": []})).reply

    handing_on = AIMessage("", tool_calls=[{"name": "delegate", "args": {}, "id": "1"}])
    agent_of([plans("a"), handing_on], studio, [delegate], max_billable_calls=1).invoke(ask(), thread("t"))
    assert studio.calls == ["a"]


@pytest.mark.slow
def test_a_sub_agent_shares_the_cap_and_adds_to_the_usage(tmp_path):
    from deepagents import create_deep_agent

    middleware = [
        OmniMiddleware(workspace=tmp_path, providers={SKILL: (studio := paid())}, config={"max_billable_calls": 2})
    ]
    maker = {"name": "maker", "description": "Makes things.", "system_prompt": "Make it.", "middleware": middleware}
    maker["model"] = ScriptedModel(replies=[plans("b"), plans("c"), "Made."])
    call = {"name": "task", "args": {"description": "Go.", "subagent_type": "maker"}, "id": "1"}
    model = ScriptedModel(replies=[plans("a"), AIMessage("", tool_calls=[call]), "Done."])
    state = create_deep_agent(model, middleware=middleware, subagents=[maker]).invoke(ask())
    assert (studio.calls, state["usage"]["paid_calls"]) == (["a", "b"], 2)


def test_waiting_for_approval_does_not_renew_the_cap(agent_of):
    agent = agent_of(map(plans, "ab"), studio := paid(), max_billable_calls=1, approval="billable")
    agent.invoke(ask(), thread("t"))
    state = agent.invoke(Command(resume="approve"), thread("t"))
    assert ("__interrupt__" in state, studio.calls) == (False, ["a"])


def test_a_plan_edited_at_a_later_stage_neither_renews_the_cap_nor_forgets_what_was_paid(make_omni):
    model = ScriptedModel(replies=[{"tasks": [task("a")], "then": [SKILL]}, {"tasks": [task("b", "a")]}])
    config = {"max_billable_calls": 2, "approval": "billable"}
    omni = make_omni(model=model, providers={SKILL: (studio := paid())}, config=config)
    omni.graph.invoke(ask(), omni.config)
    omni.graph.invoke(Command(resume="approve"), omni.config)
    state = omni.graph.invoke(Command(resume={"type": "edit", "plan": plan_of({"x": [], "y": []})}), omni.config)
    assert (studio.calls, state["usage"]["paid_calls"], state["usage"]["model_calls"]) == (["a"], 1, 2)


@pytest.mark.parametrize(("was_accepted", "fallbacks"), [(False, ["a"]), (True, [])])
def test_a_refused_call_leaves_room_for_a_paid_fallback_and_a_remote_job_that_failed_does_not(
    make_omni, was_accepted, fallbacks
):
    def submit(job):
        for handle in ["job-1", None] * was_accepted:
            job.remember_remote_job(handle)

    chain = [paid(failing="a", before=submit), spare := paid("spare")]
    turn = make_omni(providers={SKILL: chain}, config={"max_billable_calls": 1}).task(SKILL, "a")
    assert (spare.calls, turn.state["usage"]["paid_calls"]) == (fallbacks, 1)


@pytest.mark.parametrize(("cap", "calls"), [(1, 1), (2, 2), (None, 3)])
def test_rework_stops_at_the_cap(make_omni, cap, calls):
    def critic(job):
        return json.dumps({"faults": [{"message": "Dull.", "blame": SKILL}]})

    studio = paid()

    def rewriting(job):
        return f"{studio(job)} {job.feedback}"

    rewriting.billable = True
    omni = make_omni(providers={SKILL: rewriting, "review": critic}, config={"max_billable_calls": cap})
    turn = omni.run(plan={"tasks": [task("a"), {"id": "check", "skill": "review", "inputs": "a"}], "deliver": "a"})
    assert (turn.status, len(studio.calls), turn.state["usage"]["paid_calls"]) == ("done", calls, calls)


def test_a_turn_reports_its_own_calls_and_tokens_and_so_does_the_report(make_omni, tmp_path):
    tasks = [{"id": "words", "skill": "write", "prompt": "A motto"}, task("a", "words")]
    replies = [using({"tasks": tasks}, 1200, 30), using("Mind the gap.", 300, 5), using({"reply": "Bye."}, 9, 1)]
    omni = make_omni(model=ScriptedModel(replies=replies, structured=False), providers={SKILL: paid()})
    usage = {"model_calls": 2, "input_tokens": 1500, "output_tokens": 35, "paid_calls": 1}
    assert omni.run("Go.").state["usage"] == usage
    assert omni.run("Thanks.").state["usage"] == NOTHING | {"model_calls": 1, "input_tokens": 9, "output_tokens": 1}
    main(["report", "--workspace", str(omni.workspace), "--out", str(tmp_path)])
    assert "2 model calls (1,500 tokens in, 35 out), 1 paid call<" in (tmp_path / "report.html").read_text("utf-8")


def configure(folder):
    (folder / "omniio.toml").write_text(
        f'max_billable_calls = 1\nproviders.{SKILL} = "tests.harness.test_spending:billed"\n'
    )


@pytest.mark.slow
def test_the_command_line_says_what_was_paid_for_and_nothing_when_it_is_reused(tmp_path, monkeypatch, capfd):
    configure(tmp_path)
    monkeypatch.chdir(tmp_path)
    seen = []
    for _ in range(2):
        main(["call", SKILL, "a", "--thread", "t", "--json"])
        out, err = capfd.readouterr()
        seen.append((json.loads(out)["usage"]["paid_calls"], "Used: 0 model calls, 1 paid call\n" in err))
    assert seen == [(1, True), (0, False)]


@pytest.mark.slow
def test_over_mcp_the_cap_is_for_as_long_as_the_server_runs(tmp_path):
    async def session():
        async with connected(tmp_path) as call:
            return [await call("run_plan", plan=plan_of({name: []})) for name in "aba"]

    configure(tmp_path)
    results = asyncio.run(session())
    assert [(one["status"], one["usage"]["paid_calls"]) for one in results] == [
        ("done", 1),
        ("partial", 0),
        ("done", 0),
    ]
    assert "since this MCP server started" in results[1]["problems"][0]
