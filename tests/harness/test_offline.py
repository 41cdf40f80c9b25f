"""A process loads no renderer until a job needs it, and the no-model route only when a model is absent or fails."""

import json
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.support.models import ScriptedModel
from tests.support.processes import environment

RENDERERS = ("omniio_langgraph.providers.builtin.", "cv2", "docx", "pptx", "scipy", "trimesh", "typst")
OFFLINE = "omniio_langgraph.offline"


def loaded(run, prefixes):
    return [module for module in run["modules"] if module.startswith(prefixes)]


@pytest.mark.slow
def test_a_run_with_a_model_loads_the_no_model_route_only_when_the_model_fails(tmp_path):
    command = [sys.executable, "-m", "tests.support.imports"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    runs = json.loads(done.stdout)
    assert [problem for run in runs.values() for problem in run["problems"]] == []
    assert loaded(runs["planning"], RENDERERS) == []
    for name, written in [("an answer", "answer"), ("a document", "document"), ("the middleware", "answer")]:
        assert (runs[name]["made"][written], loaded(runs[name], OFFLINE)) == ("host", []), name
    assert runs["a failed writer"]["made"]["answer"] == "embedded"
    assert f"{OFFLINE}.write" in loaded(runs["a failed writer"], OFFLINE)


@pytest.mark.slow
def test_a_configured_chain_reaches_the_host_and_then_the_embedded_writer(make_omni, attach):
    omni = make_omni(model=ScriptedModel(replies=[RuntimeError("Down.")]), config={"providers": {"write": "embedded"}})
    turn = omni.task("write", "When is high water?", files=attach("tides.md", "High water is at noon."))
    assert (turn.tasks[-1]["provider"], "noon" in turn.reply, "host: " in turn.reply) == ("embedded", True, True)


@pytest.mark.slow
def test_the_embedded_writer_runs_in_a_worker_process_that_never_loads_langgraph(make_omni, attach):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        files = attach("tides.md", "High water is at noon.")
        turn = make_omni(executor=pool).task("write", "When is high water?", files=files)
        modules = pool.submit(eval, "list(__import__('sys').modules)").result()
    assert (turn.status, "noon" in turn.reply) == ("done", True)
    assert (f"{OFFLINE}.write" in modules, "langgraph" in modules) == (True, False)
