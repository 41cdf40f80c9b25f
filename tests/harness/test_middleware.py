import asyncio
import base64
import io
import json
import re

import pytest
from blockbuster import blockbuster_ctx
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from PIL import Image

from omniio_langgraph import OmniMiddleware
from tests.support.chat_server import ChatServer
from tests.support.echo import SKILL, Echo, ask, echo, plan_of, task, thread
from tests.support.models import ScriptedModel
from tests.support.snapshots import assert_matches


def calls(*named):
    return AIMessage(
        "", tool_calls=[{"name": n, "args": a, "id": f"{n}-{i}-{id(a)}"} for i, (n, a) in enumerate(named)]
    )


def relay(messages):
    return messages[-1].text


def building_on_the_last(messages):
    made = re.findall(r"asset:(\w+)", "".join(message.text for message in messages if message.type == "tool"))
    return calls(("run_plan", {"tasks": [task("later", made[-1])]}))


def picture():
    Image.new("RGB", (64, 48), "teal").save(data := io.BytesIO(), "PNG")
    return {"type": "image", "mime_type": "image/png", "base64": base64.b64encode(data.getvalue()).decode()}


@pytest.fixture
def agent_of(tmp_path):
    def agent_of(model, factory=create_agent, system_prompt=None, **options):
        middleware = OmniMiddleware(**{"workspace": tmp_path / "w", "providers": {SKILL: echo}, **options})
        return factory(model, middleware=[middleware], system_prompt=system_prompt, checkpointer=InMemorySaver())

    return agent_of


def deep_agent(*arguments, **options):
    from deepagents import create_deep_agent

    return create_deep_agent(*arguments, **options)


@pytest.mark.parametrize("factory", [create_agent, pytest.param(deep_agent, marks=pytest.mark.slow)])
@pytest.mark.parametrize("way", ["sync", "async"])
def test_parallel_calls_lose_no_record_and_the_next_turn_builds_on_them(agent_of, tmp_path, way, factory):
    both = calls(("run_plan", plan_of({"a": []})), ("run_plan", plan_of({"b": []})))
    agent = agent_of(ScriptedModel(replies=[both, relay, building_on_the_last, relay]), factory)
    run = agent.invoke if way == "sync" else lambda *given: asyncio.run(agent.ainvoke(*given))
    first = run(ask(), thread("t"))
    assert sorted(first["deliverables"]) == sorted(first["assets"])
    assert len(first["assets"]) == 2
    second = run(ask(), thread("t"))
    assert (len(second["assets"]), len(second["deliverables"])) == (3, 1)
    assert (tmp_path / "w" / second["assets"][second["deliverables"][0]]["path"]).read_text() == "later(b())"


def test_a_wrong_plan_comes_back_as_a_tool_message_with_every_problem(agent_of):
    wrong = {"tasks": [{"id": "a", "skill": "generate-musik"}, task("b", "nothing", params={"colour": 1})]}
    state = agent_of(ScriptedModel(replies=[calls(("run_plan", wrong)), "Sorry."])).invoke(ask(), thread("t"))
    answer = state["messages"][-2]
    assert (answer.type, answer.status) == ("tool", "error")
    assert all(words in answer.text for words in ("Did you mean 'generate-music'", "'nothing' is unknown", "'colour'"))


@pytest.mark.parametrize("sees", [False, True])
def test_a_model_is_shown_only_the_attachments_that_it_takes_and_the_state_keeps_references(agent_of, tmp_path, sees):
    (table := tmp_path / "sales.csv").write_text("month,sales\nMay,3\n")
    model = ScriptedModel(replies=["Fine."], profile={"image_inputs": sees})
    state = agent_of(model).invoke(ask([{"type": "text", "text": "See."}, picture()], attachments=[table]), thread("t"))
    sent = model.calls[0][-1]
    assert [block["type"] for block in sent.content].count("image") == sees
    assert len(state["assets"]) == 2
    assert all(asset_id in sent.text for asset_id in state["assets"])
    assert {block["type"] for block in state["messages"][0].content} == {"text"}


def test_the_agents_own_model_writes_from_a_file_that_it_could_not_take(agent_of, tmp_path):
    (table := tmp_path / "sales.csv").write_text("month,sales\nMay,314\n")
    plan = {"tasks": [{"id": "q", "skill": "write", "prompt": "What were the sales?", "inputs": ["sales.csv"]}]}
    model = ScriptedModel(replies=[calls(("run_plan", plan)), "Sales in May were 314.", relay])
    state = agent_of(model).invoke(ask(attachments=[table]), thread("t"))
    assert "314" in model.prompts[1]
    assert "Sales in May were 314." in state["messages"][-1].text


def test_skills_and_assets_can_be_looked_up(agent_of):
    looking = calls(("read_skill", {"name": "draw-chart"}), ("read_skill", {"name": "chart"}), ("look_up_assets", {}))
    agent = agent_of(ScriptedModel(replies=[calls(("run_plan", plan_of({"a": []}))), looking, "Done."]))
    state = agent.invoke(ask(), thread("t"))
    skill, unknown, listed = state["messages"][-4:-1]
    assert "`content` as chart, in JSON" in skill.text
    assert (unknown.status, "draw-chart" in unknown.text) == ("error", True)
    assert listed.text.startswith(state["deliverables"][0])


def test_a_model_that_takes_a_file_for_a_skill_is_told_how_to_read_it(agent_of, tmp_path):
    (table := tmp_path / "sales.csv").write_text("month,sales\nMay,314\n")
    model = ScriptedModel(replies=[calls(("read_skill", {"name": "sales.csv"})), "Done."])
    result = agent_of(model).invoke(ask(attachments=[table]), thread("t"))["messages"][-2]
    assert result.status == "error"
    assert "sales.csv is a file" in result.text
    assert "`run_plan`" in result.text


def test_approval_pauses_the_agent_before_any_work(agent_of):
    provider = Echo()
    model = ScriptedModel(replies=[calls(("run_plan", plan_of({"a": []}))), relay])
    agent = agent_of(model, providers={SKILL: provider}, config={"approval": "always"})
    assert agent.invoke(ask(), thread("t"))["__interrupt__"][0].value["type"] == "omniio.approval"
    assert provider.calls == []
    assert len(agent.invoke(Command(resume="approve"), thread("t"))["deliverables"]) == 1


def test_an_async_agent_blocks_no_event_loop(agent_of):
    agent = agent_of(ScriptedModel(replies=[calls(("run_plan", plan_of({"a": []}))), relay]))

    async def turn():
        with blockbuster_ctx():
            return await agent.ainvoke(ask([picture()]), thread("t"))

    assert len(asyncio.run(turn())["assets"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_the_real_clients_send_the_tools_and_no_block_that_they_cannot_take(agent_of, vendor):
    model = {"type": "file", "mime_type": "model/obj", "filename": "a.obj"}
    model["base64"] = base64.b64encode(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").decode()
    with ChatServer(["Seen."]) as server:
        state = agent_of(server.model(vendor, profile={"image_inputs": True})).invoke(
            ask([picture(), model]), thread("t")
        )
    assert (server.refusals, state["messages"][-1].text, len(server.bodies[0]["tools"])) == ([], "Seen.", 3)
    kinds = [block["type"] for block in server.bodies[0]["messages"][-1]["content"]]
    assert [kind.removesuffix("_url") for kind in kinds] == ["text", "image", "text"]


def test_the_prompt_follows_the_agents_own_and_matches_its_snapshot(agent_of, tmp_path):
    model = ScriptedModel(replies=["Hello."])
    agent_of(model, system_prompt="You are terse.").invoke(ask(), thread("t"))
    own, ours = model.calls[0][0].text.split("\n\n", 1)
    assert own == "You are terse."
    assert_matches("middleware-prompt.md", f"{ours}\n")
    tools = [convert_to_openai_tool(tool)["function"] for tool in OmniMiddleware(workspace=tmp_path).tools]
    assert_matches("middleware-tools.json", json.dumps(tools, indent=1) + "\n")
