"""`isolation = "process"`: the same results, from workers whose loss costs one task."""

import asyncio
import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest
from blockbuster import blockbuster_ctx
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.messages import AIMessage
from PIL import Image

from omniio_langgraph import create_omni_graph
from omniio_langgraph.config import Settings, load_settings
from omniio_langgraph.execution import worker_pool
from omniio_langgraph.execution.isolation import for_a_server, isolated
from omniio_langgraph.harness.attachments import uploads
from omniio_langgraph.harness.sight import previews
from omniio_langgraph.registry import previews as stored_previews
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace
from tests.support.children import FORKS
from tests.support.echo import SKILL, ask, task
from tests.support.models import ScriptedModel, StreamingModel
from tests.support.processes import environment
from tests.support.troubles import built_in, eventually, hoard, is_running, own_id, segfault, seize

pytestmark = pytest.mark.slow
ISOLATED = {"isolation": "process"}
CROP = {"id": "crop", "skill": "edit-image", "params": {"aspect_ratio": "1:1"}, "inputs": ["wide.png"]}


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (80, 40), "teal").save(tmp_path / "wide.png")
    return tmp_path / "wide.png"


def test_only_servers_isolate_unasked_and_their_configuration_can_turn_it_off():
    chosen = [Settings(), for_a_server(Settings()), for_a_server(load_settings({"isolation": "thread"}))]
    assert [settings.isolation for settings in chosen] == ["thread", "process", "thread"]


def test_a_worker_makes_the_same_file_and_blocks_no_event_loop(make_omni, tmp_path, picture):
    graph = create_omni_graph(workspace=tmp_path / "isolated", config=ISOLATED)

    async def run():
        with blockbuster_ctx():
            return await graph.ainvoke(ask(plan={"tasks": [CROP]}, attachments=[picture]))

    state, here = asyncio.run(run()), make_omni().run(files=[picture], plan={"tasks": [CROP]})
    assert state["assets"][state["deliverables"][0]]["sha256"] == here.deliverables[0]["sha256"]


def test_built_in_work_stays_in_one_warm_worker_and_a_users_provider_with_the_caller(make_omni):
    ours, theirs = (make_omni(providers={SKILL: one}, config=ISOLATED) for one in (built_in(own_id), own_id))
    first, second, users = (
        int(one.task(SKILL, p).files[0].read_text()) for one, p in [(ours, "a"), (ours, "b"), (theirs, "c")]
    )
    assert first == second != users == os.getpid()
    os.kill(first, signal.SIGKILL)
    assert eventually(lambda: not is_running(first))
    assert ours.task(SKILL, "After an idle worker's death").status == "done"


@pytest.mark.parametrize(
    ("trouble", "cause"), [(segfault, "crashed (SIGSEGV)"), (hoard, "needed over 350 MB of memory")]
)
def test_a_lost_worker_fails_one_task_and_names_its_file(make_omni, picture, trouble, cause):
    omni = make_omni(providers={SKILL: built_in(trouble)}, config={**ISOLATED, "limits": {"worker_megabytes": 350}})
    turn = omni.run(files=[picture], plan={"tasks": [task("bad", "wide.png"), CROP]})
    assert turn.statuses == {"bad": "failed", "crop": "done"}
    assert f"The worker process {cause} while it worked on wide.png." in turn.reply


def test_a_crash_in_measuring_or_previewing_costs_only_that_file(make_omni, picture, monkeypatch):
    omni = make_omni(config=ISOLATED)
    made = omni.run(files=[picture], plan={"tasks": [CROP]}).deliverables
    thread = Thread.named(Workspace(omni.workspace), omni.config["configurable"]["thread_id"])
    with monkeypatch.context() as patch:
        patch.setattr(uploads, "measure", segfault)
        patch.setattr(stored_previews, "_drawn", segfault)
        assert "wide.png: The worker process crashed" in omni.run(files=[picture], plan={"tasks": [CROP]}).reply
        assert "The worker process crashed" in previews(thread, made, Settings(**ISOLATED))[0].label
    assert previews(thread, made, Settings(**ISOLATED))[0].base64


def test_the_models_calls_repairs_usage_and_callbacks_stay_with_the_caller(tmp_path, picture):
    used = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    replies = [
        AIMessage(text, usage_metadata=used, response_metadata={"model_name": "scripted"})
        for text in ("Not JSON", '{"headline": "Fresh bread"}')
    ]
    model, heard = ScriptedModel(replies=replies), UsageMetadataCallbackHandler()
    graph = create_omni_graph(model, workspace=tmp_path, config=ISOLATED)
    plan = {"tasks": [{"id": "a", "skill": "write", "prompt": "Fresh bread", "params": {"form": "copy"}}]}
    state = graph.invoke(ask(plan=plan), {"callbacks": [heard]})
    assert [(one["status"], one["provider"]) for one in state["tasks"]] == [("done", "host")]
    assert "not one JSON object" in model.prompts[1]
    assert (
        state["messages"][-1].usage_metadata["total_tokens"] == heard.usage_metadata["scripted"]["total_tokens"] == 30
    )


def test_a_worker_has_the_model_look_and_hears_of_its_failure(make_omni, picture):
    model = ScriptedModel(replies=["A teal field."], profile={"image_inputs": True})
    assert "A teal field." in make_omni(model=model, config=ISOLATED).task("understand-image", files=[picture]).reply
    assert [block["type"] for block in model.calls[0][0].content] == ["image", "text"]
    down = make_omni(model=ScriptedModel(replies=[TimeoutError()]), config=ISOLATED)
    assert "The model scripted did not answer in time" in down.task("generate-code", "A script").reply


def test_an_answer_streams_from_a_worker(tmp_path):
    graph = create_omni_graph(StreamingModel(replies=["Tides follow the moon."]), workspace=tmp_path, config=ISOLATED)
    plan = {"tasks": [{"id": "a", "skill": "write", "prompt": "Why tides?", "params": {"form": "answer"}}]}
    words = [message.text for message, _ in graph.stream(ask(plan=plan), stream_mode="messages")]
    assert words[:4] == ["Tides", " follow", " the", " moon."]


def test_progress_arrives_and_cancelling_ends_native_code_and_its_programs(tmp_path, temporary):
    graph = create_omni_graph(providers={SKILL: built_in(seize)}, workspace=tmp_path, config=ISOLATED)
    worker_pool.POOL.close()  # so that the worker's scratch is in this test's folder

    async def cancel_at_progress():
        async for event in graph.astream(ask(plan={"tasks": [task("a")]}), stream_mode="custom"):
            if event["type"] == "omniio.progress":
                return list(map(int, event["message"].split()))
        return []

    worker, program = asyncio.run(cancel_at_progress())
    assert eventually(lambda: not (is_running(worker) or is_running(program) or list(temporary.iterdir())), 5)


def test_idle_workers_end(make_omni, monkeypatch):
    worker = int(make_omni(providers={SKILL: built_in(own_id)}, config=ISOLATED).task(SKILL, "a").files[0].read_text())
    monkeypatch.setattr(worker_pool, "IDLE_SECONDS", 0)
    assert eventually(lambda: not psutil.pid_exists(worker))


def test_a_child_of_multiprocessing_that_has_workers_can_exit():
    (child := FORKS.Process(target=isolated, args=[Settings(**ISOLATED), "nothing", partial(os.getpid)])).start()
    child.join(30)
    child.kill()
    assert child.exitcode == 0


SCRIPT = """
from omniio_langgraph import create_omni_graph
from tests.support.echo import SKILL, ask, task
from tests.support.troubles import built_in, seize

graph = create_omni_graph(providers={SKILL: built_in(seize)}, config={"isolation": "process"})
for event in graph.stream(ask(plan={"tasks": [task("a")]}), stream_mode="custom"):
    if event["type"] == "omniio.progress":
        print(event["message"], flush=True)
"""


def test_the_workers_of_a_script_with_no_main_guard_die_with_it(tmp_path, temporary):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    options = {"cwd": tmp_path, "env": environment(), "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script], **options) as parent:
        try:
            worker, program = map(int, parent.stdout.readline().split())
        finally:
            parent.kill()
        assert eventually(lambda: not (is_running(worker) or is_running(program)), 5)
        assert parent.stdout.read() == ""
