import asyncio
import threading

import pytest
from langgraph.types import Command

from tests.support.echo import SKILL, Echo, ask, plan_of

PLAN = plan_of({"a": [], "b": ["a"]})


@pytest.fixture
def waiting(make_omni):
    """A graph that has stopped to ask, its question, and its billable provider."""
    provider = Echo()
    provider.billable = True
    omni = make_omni(providers={SKILL: provider}, config={"approval": "billable"})
    (question,) = omni.graph.invoke(ask(plan=PLAN), omni.config)["__interrupt__"]
    assert provider.calls == []
    return lambda answer: omni.graph.invoke(Command(resume=answer), omni.config), question.value, provider


def test_the_question_holds_the_expanded_plan_and_its_paid_calls_and_yes_runs_it(waiting):
    answer, question, provider = waiting
    assert [(call["id"], call["provider"]) for call in question["billable_calls"]] == [("a", "echo"), ("b", "echo")]
    assert "not understood" in answer("perhaps")["__interrupt__"][0].value["help"]
    assert (answer("approve")["status"], provider.calls) == ("done", ["a", "b"])


def test_a_rejected_plan_runs_nothing(waiting):
    answer, _, provider = waiting
    state = answer({"type": "reject", "message": "Too dear."})
    assert (state["status"], provider.calls) == ("partial", [])
    assert "Too dear." in state["messages"][-1].text


def test_an_edited_plan_runs_in_its_place(waiting):
    answer, question, provider = waiting
    question["plan"]["tasks"][1]["prompt"] = "edited"
    assert (answer({"type": "edit", "plan": question["plan"]})["status"], provider.calls) == ("done", ["a", "edited"])


def test_free_work_is_not_asked_about_unless_approval_is_always(make_omni):
    for approval, asks in (("billable", False), ("always", True)):
        omni = make_omni(providers={SKILL: Echo()}, config={"approval": approval})
        assert ("__interrupt__" in omni.graph.invoke(ask(plan=PLAN), omni.config)) == asks


@pytest.mark.parametrize("schedule", ["waves", "eager"])
@pytest.mark.parametrize("then", ["resume", "ask again", "change", "new subject"])
def test_a_cancelled_run_keeps_what_had_finished(make_omni, schedule, then):
    began, release = threading.Event(), threading.Event()
    provider = Echo(before=lambda job: job.prompt == "b" and not began.is_set() and (began.set(), release.wait(20)))
    omni = make_omni(providers={SKILL: provider}, config={"schedule": schedule})

    async def cancelled():
        run = asyncio.create_task(omni.graph.ainvoke(ask(plan=PLAN), omni.config))
        await asyncio.to_thread(began.wait, 20)
        run.cancel()
        await asyncio.wait([run])

    asyncio.run(cancelled())
    given, again = {
        "resume": (None, ["b"]),
        "ask again": (ask(plan=PLAN), ["b"]),
        "change": (ask(plan=plan_of({"a": [], "c": ["a"]})), ["c"]),
        "new subject": (ask(plan=plan_of({"z": []})), ["z"]),
    }[then]
    state = omni.graph.invoke(given, omni.config)
    release.set()
    assert (state["status"], provider.calls) == ("done", ["a", "b", *again])
