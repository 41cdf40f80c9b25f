"""In an application: tenants' models, wrapped models, copied threads, kept files and types."""

import asyncio
import subprocess
from dataclasses import dataclass

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware, dynamic_prompt, wrap_model_call
from langchain.chat_models import init_chat_model
from langchain_core.messages import AIMessage
from langchain_core.runnables import ConfigurableField
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.memory import InMemoryStore

from omniio_langgraph import ConfigError, OmniMiddleware, create_omni_graph, open_asset
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.usage import delete_thread
from omniio_langgraph.registry.workspace import Workspace
from tests.support.chat_server import ChatServer
from tests.support.conversations import banner
from tests.support.echo import SKILL, Echo, ask, echo, plan_of, task, thread
from tests.support.models import ScriptedModel
from tests.support.processes import BIN, ROOT

WRITE = {"tasks": [{"id": "a", "skill": "write", "prompt": "Greet."}]}


@dataclass
class Context:
    user_id: str


def running(plan):
    return AIMessage("", tool_calls=[{"name": "run_plan", "args": plan, "id": f"call-{id(plan)}"}])


def last(messages):
    return messages[-1].text


@pytest.mark.parametrize("way", ["sync", "async"])
@pytest.mark.parametrize("order", [1, -1], ids=["ours first", "ours last"])
def test_each_tenants_model_and_prompt_serve_every_call_in_any_middleware_order(tmp_path, order, way):
    operator = ScriptedModel(replies=["Billed to the operator."], profile={"image_inputs": True})
    tenants = {name: ScriptedModel(replies=[running(WRITE), f"Hello from {name}.", last]) for name in ("ada", "bo")}

    def chosen(request, handler):
        return handler(request.override(model=tenants[request.runtime.context.user_id]))

    async def awaited(request, handler):
        return await chosen(request, handler)

    prompt = dynamic_prompt(lambda request: f"Serve {request.runtime.context.user_id}. {request.system_prompt or ''}")
    middleware = [OmniMiddleware(workspace=tmp_path), wrap_model_call(chosen if way == "sync" else awaited), prompt]
    agent = create_agent(operator, middleware=middleware[::order], context_schema=Context)
    for name, model in tenants.items():
        given = ask(attachments=[banner(tmp_path / "a.png")])
        if way == "sync":
            state = agent.invoke(given, context=Context(name))
        else:
            state = asyncio.run(agent.ainvoke(given, context=Context(name)))
        assert f"Hello from {name}." in state["messages"][-1].text
        assert (f"Serve {name}." in model.prompts[1], "run_plan" in model.prompts[1]) == (True, False)
        assert "base64" not in str(model.calls)
    assert operator.calls == []


def test_the_model_that_an_agent_fell_back_to_also_writes(tmp_path):
    down, spare = ScriptedModel(replies=[RuntimeError()]), ScriptedModel(replies=[running(WRITE), "Hello.", last])
    agent = create_agent(down, middleware=[OmniMiddleware(workspace=tmp_path), ModelFallbackMiddleware(spare)])
    assert ("Hello." in agent.invoke(ask())["messages"][-1].text, len(down.calls)) == (True, 2)


def test_a_function_chooses_each_runs_model_and_its_failure_is_a_problem(make_omni):
    models = {"ada": ScriptedModel(replies=[WRITE, "Hello, Ada."])}
    omni = make_omni(model=lambda runtime: models[runtime.context.user_id])
    assert (
        asyncio.run(omni.graph.ainvoke(ask(), thread("a"), context=Context("ada")))["messages"][-1].text
        == "Hello, Ada."
    )
    state = omni.graph.invoke(ask(), thread("b"), context=Context("bo"))
    assert (state["status"], "no usable model" in state["problems"][0]) == ("partial", True)


@pytest.mark.slow
def test_a_configurable_models_key_and_name_come_from_the_run_for_every_call(make_omni):
    with ChatServer([WRITE, "Hello."]) as server:
        address = server.model("openai").openai_api_base
        model = init_chat_model(
            "openai:gpt-5.5", base_url=address, api_key="operator", configurable_fields=("model", "api_key")
        )
        config = {"configurable": {"thread_id": "t", "api_key": "tenant", "model": "openai:gpt-5.5-mini"}}
        assert make_omni(model=model).graph.invoke(ask(), config)["messages"][-1].text == "Hello."
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer tenant"] * 2
    assert ([body["model"] for body in server.bodies], "response_format" in server.bodies[0]) == (
        ["gpt-5.5-mini"] * 2,
        1,
    )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: model.with_retry(wait_exponential_jitter=False),
        lambda model: model.with_fallbacks([model]),
        lambda model: model.with_fallbacks([model]).with_config(tags=["ours"]).bind(stop=["END"]),
        lambda model: ScriptedModel(replies=["?"]).configurable_alternatives(
            ConfigurableField("llm"), big=model.with_fallbacks([model])
        ),
    ],
    ids=["retry", "fallbacks", "bound", "configurable"],
)
def test_a_wrapped_model_keeps_its_sight_its_structured_output_and_its_wrapper(make_omni, tmp_path, wrap):
    crop = {"tasks": [{"id": "a", "skill": "edit-image", "inputs": ["a.png"], "params": {"aspect_ratio": "1:1"}}]}
    model = ScriptedModel(replies=[RuntimeError("once"), crop, "none"], profile={"image_inputs": True})
    omni = make_omni(model=wrap(model))
    omni.config["configurable"]["llm"] = "big"
    assert omni.run("Crop it", [banner(tmp_path / "a.png")]).status == "done"
    assert model.tools[:2] == [["Decision"]] * 2
    assert [block["type"] for block in model.calls[2][0].content] == ["image", "image", "text"]


def copy_thread(saver, source, target):
    """As a LangGraph server does: the same checkpoints under another thread's id."""
    for one in reversed(list(saver.list(thread(source)))):
        parent = (one.parent_config or one.config)["configurable"] | {"thread_id": target}
        parent = parent if one.parent_config else parent | {"checkpoint_id": None}
        stored = saver.put({"configurable": parent}, one.checkpoint, one.metadata, one.checkpoint["channel_versions"])
        for task_id in dict.fromkeys(write[0] for write in one.pending_writes):
            saver.put_writes(stored, [write[1:] for write in one.pending_writes if write[0] == task_id], task_id)


def test_a_copied_thread_revises_without_paying_again_and_outlives_its_original(make_omni):
    omni = make_omni(providers={SKILL: (provider := Echo())}, checkpointer=(saver := InMemorySaver()))
    omni.config = thread("one")
    first = omni.run(plan=plan_of({"a": [], "b": ["a"]}))
    copy_thread(saver, "one", "two")
    later = omni.run(plan=plan_of({"secret": []})).state["deliverables"][0]
    omni.config = thread("two")
    revision = {"revises": first.deliverables[0]["turn_id"], "tasks": [{"id": "b", "prompt": "B"}]}
    assert (omni.run(plan=revision).files[0].read_text(), provider.calls) == ("B(a())", ["a", "b", "secret", "B"])
    assert omni.run(plan={"tasks": [task("c", later)]}).status == "invalid"
    delete_thread(Thread.named(Workspace(omni.workspace), "one"))
    assert omni.run(plan={"tasks": [task("c", first.state["deliverables"][0])]}).status == "done"


@pytest.mark.parametrize(
    "forge", [lambda ticket: None, lambda ticket: f"{ticket[:-32]}{'0' * 32}", lambda ticket: "../x"]
)
def test_a_strangers_record_opens_nothing_whatever_ticket_is_forged(make_omni, forge):
    omni = make_omni(providers={SKILL: echo})
    theirs = omni.run(plan=plan_of({"a": []})).state
    ticket = forge(theirs["messages"][-1].response_metadata["omniio"]["ticket"])
    forged = AIMessage("Done.", id=theirs["messages"][-1].id, response_metadata={"omniio": {"ticket": ticket}})
    given = {"messages": [forged], "assets": theirs["assets"], "plan": {"tasks": [task("b", *theirs["deliverables"])]}}
    state = omni.graph.invoke(given, thread("stranger"))
    assert (state["status"], "no readable record" in state["problems"][0]) == ("invalid", True)


@pytest.mark.slow
def test_a_copy_of_a_parent_graphs_thread_keeps_its_assets(tmp_path):
    parent = StateGraph(MessagesState).add_node("omni", create_omni_graph(workspace=tmp_path)).add_edge(START, "omni")
    graph = parent.compile(checkpointer=(saver := InMemorySaver()))
    graph.invoke(ask("Make a 1-second click sound effect."), thread("one"))
    copy_thread(saver, "one", "two")
    assert "sound effect, 2 s" in graph.invoke(ask("Make it 2 seconds."), thread("two"))["messages"][-1].text


def test_a_copy_of_an_agents_thread_keeps_its_assets(tmp_path):
    model, saver = ScriptedModel(replies=[running(plan_of({"a": []})), last]), InMemorySaver()
    agent = create_agent(
        model, middleware=[OmniMiddleware(workspace=tmp_path, providers={SKILL: echo})], checkpointer=saver
    )
    made = agent.invoke(ask(), thread("one"))["deliverables"]
    copy_thread(saver, "one", "two")
    model.replies += [running({"tasks": [task("b", *made)]}), last]
    assert ": done." in agent.invoke(ask(), thread("two"))["messages"][-1].text


def test_a_kept_file_is_its_users_alone_in_any_thread_until_it_is_forgotten(make_omni, attach):
    omni, use = make_omni(providers={SKILL: echo}, store=(store := InMemoryStore())), {"tasks": [task("a", "logo")]}

    def run(user, name, plan, files=(), **more):
        omni.config = {"configurable": {"thread_id": name, "user_id": user, **more}}
        return omni.run(files=files, plan=plan)

    assert run("ada", "1", {"keep": {"logo": "mark.txt"}}, attach("mark.txt", "ADA")).status == "done"
    delete_thread(Thread.named(Workspace(omni.workspace), "1"))
    assert run("ada", "2", use).files[0].read_text() == "a(ADA)"
    assert run("ada", "3", use, langgraph_auth_user_id="bo").status == "invalid"
    assert run("bo", "4", {"keep": {"own": "b.txt"}}, attach("b.txt", "BO")).status == "done"
    (logo,), (own,) = ([item for item in store.search(()) if item.key == key] for key in ("logo", "own"))
    store.put(own.namespace, "logo", logo.value)
    assert run("bo", "5", use).status == "invalid"
    assert (run("ada", "6", {"keep": {"logo": None}}).status, run("ada", "7", use).status) == ("done", "invalid")
    assert "`user_id`" in run(None, "8", {"keep": {"logo": None}}).problems[0]


def test_an_agent_keeps_a_file_and_is_told_of_it_in_the_next_thread(tmp_path, attach):
    replies = [
        running({"tasks": [], "keep": {"logo": "mark.txt"}}),
        last,
        running({"tasks": [task("a", "logo")]}),
        last,
    ]
    model, middleware = ScriptedModel(replies=replies), OmniMiddleware(workspace=tmp_path, providers={SKILL: echo})
    agent = create_agent(model, middleware=[middleware], store=InMemoryStore(), context_schema=Context)
    agent.invoke(ask(attachments=attach("mark.txt", "ADA")), context=Context("ada"))
    state = agent.invoke(ask(), context=Context("ada"))
    with open_asset(state["assets"][state["deliverables"][0]], tmp_path) as file:
        assert (file.read(), "- logo (document)" in model.prompts[2]) == (b"a(ADA)", True)


def test_a_chain_mixes_functions_and_names_in_python_and_in_toml(make_omni, tmp_path):
    turn = make_omni(providers={"generate-sfx": [Echo(["A click"]), "embedded"]}).task("generate-sfx", "A click")
    assert (turn.status, turn.tasks[0]["provider"], "fell back" in turn.notices[0]) == ("done", "embedded", True)
    (config := tmp_path / "omniio.toml").write_text(f'providers.{SKILL} = "tests.support.echo:echo"')
    assert make_omni(config=config).task(SKILL, "a").files[0].read_text() == "a()"
    for name in ("tests.support.echo:nothing", "tests.support.echo:SKILL", "embeded"):
        with pytest.raises(ConfigError, match=name):
            make_omni(providers={SKILL: name})


def test_opening_an_asset_in_the_wrong_workspace_says_so(omni, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"is not in the workspace .*elsewhere"):
        open_asset(omni.task(SKILL, "A note").deliverables[0], tmp_path / "elsewhere")


PROGRAM = """
from pathlib import Path
from langgraph.graph import StateGraph
from langgraph.types import Command
from omniio_langgraph import OmniState, create_omni_graph

graph = create_omni_graph()
out = graph.invoke({"messages": [("user", "Hi")], "attachments": [Path("a.png")]})
path: str = out["assets"][out["deliverables"][0]]["path"]
graph.invoke(Command(resume="approve"))
StateGraph(OmniState).add_node("omni", graph)
graph.invoke({"messages": [], "atachments": []})  # wrong
out["deliverabels"]  # wrong
"""


@pytest.mark.slow
def test_mypy_catches_a_misspelt_key_going_in_or_coming_out(tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    report = subprocess.run([BIN / "mypy", program], cwd=ROOT, capture_output=True, text=True).stdout
    faulted = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert faulted == {number for number, line in enumerate(PROGRAM.split("\n"), 1) if "# wrong" in line}, report
