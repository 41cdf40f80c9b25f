import asyncio

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from examples.compact_subgraph import compact
from omniio_langgraph import OmniState, create_omni_graph
from tests.support.echo import SKILL, ask, echo, plan_of, task, thread

WHOOSH = "Make a 1-second whoosh sound effect."


def parent_of(node, state=OmniState):
    graph = StateGraph(state).add_node("before", lambda state: {}).add_node("omni", node)
    return graph.add_edge(START, "before").add_edge("before", "omni").compile(InMemorySaver())


@pytest.mark.parametrize("form", ["plain", "compact"])
@pytest.mark.parametrize("way", ["sync", "async"])
def test_assets_last_and_nothing_is_repeated_and_a_plan_holds_for_one_turn(tmp_path, way, form):
    options = {"providers": {SKILL: echo}, "workspace": tmp_path}
    parent = parent_of(create_omni_graph(**options) if form == "plain" else compact(**options))
    run = parent.invoke if way == "sync" else lambda *given: asyncio.run(parent.ainvoke(*given))
    state = run(ask(plan=plan_of({"t0": []})), thread("a"))
    for number in (1, 2):
        state = run(ask(plan={"tasks": [task(f"t{number}", *state["deliverables"])]}), thread("a"))
    assert (tmp_path / state["assets"][state["deliverables"][0]]["path"]).read_text() == "t2(t1(t0()))"
    stranger = run(ask(plan={"tasks": [task("copy", *state["deliverables"])]}), thread("b"))
    assert (stranger["status"], stranger["assets"]) == ("invalid", {})
    state = run({"messages": [("user", "Hello")]}, thread("a"))
    assert (state["tasks"], state["deliverables"]) == ([], [])
    stored = parent.get_state(thread("a")).values
    assert (len(stored["messages"]), len(stored["assets"])) == (8, 3)


@pytest.mark.parametrize("checkpointer", [True, None], ids=["the documented form", "the plain form"])
def test_a_parent_with_only_messages_keeps_the_registry(tmp_path, checkpointer):
    parent = parent_of(create_omni_graph(workspace=tmp_path, checkpointer=checkpointer), MessagesState)
    first = parent.invoke(ask(WHOOSH), thread("a"))["messages"][-1].text
    state = parent.invoke(ask("Convert it to MP3."), thread("a"))
    assert ".wav](asset:" in first
    assert ".mp3](asset:" in state["messages"][-1].text
    assert [message.type for message in state["messages"]] == ["human", "ai"] * 2
    assert "asset:" not in parent.invoke(ask("Convert it to MP3."), thread("b"))["messages"][-1].text
