"""Work that nobody waits for ends, or is capped, and its scratch goes."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import wave
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from omniio_langgraph import ProviderError, create_omni_graph
from omniio_langgraph.execution import abandoned
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.media.audio.io import write_audio
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.media.stopping import Stop, run_program
from tests.support.children import FORKS
from tests.support.echo import SKILL, Echo, ask, echo, plan_of
from tests.support.processes import environment
from tests.support.troubles import built_in, eventually, jobs_in, segfault, spin

SIX_HOURS = {"loop": True, "duration_seconds": 6 * 3600, "format": "mp3"}
ISOLATIONS = pytest.mark.parametrize("isolation", ["thread", "process"])


@pytest.fixture
def tone(tmp_path):
    with wave.open(str(path := tmp_path / "tone.wav"), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(96000) / 20) * 9000).astype("<i2").tobytes())
    return path


def job_threads():
    return {thread for thread in threading.enumerate() if thread.name == "omniio-job"}


def has_mp3(folder):
    """Unlike rglob, os.walk passes over a folder that is deleted meanwhile."""
    return any(name.endswith(".mp3") for *_, names in os.walk(folder) for name in names)


@pytest.mark.slow
@ISOLATIONS
def test_cancelling_six_hours_of_sound_ends_the_work_and_frees_its_disk(tmp_path, temporary, tone, isolation):
    graph, before = create_omni_graph(workspace=tmp_path, config={"isolation": isolation}), job_threads()
    plan = {"tasks": [{"id": "a", "skill": "edit-audio", "inputs": ["tone.wav"], "params": SIX_HOURS}]}

    async def cancel_once_it_writes():
        running = asyncio.create_task(graph.ainvoke(ask(plan=plan, attachments=[tone])))
        assert await asyncio.to_thread(eventually, lambda: has_mp3(temporary), 60)
        running.cancel()
        await asyncio.wait([running])

    asyncio.run(cancel_once_it_writes())
    assert eventually(lambda: job_threads() <= before and not jobs_in(temporary), 5)
    assert not list(tmp_path.rglob("*.mp3"))


@pytest.mark.slow
@ISOLATIONS
def test_a_time_limit_ends_built_in_work_that_never_reports_progress(make_omni, temporary, isolation):
    before, config = job_threads(), {"isolation": isolation, "timeout_seconds": 0.5}
    turn = make_omni(providers={SKILL: built_in(spin)}, config=config).task(SKILL, "Go")
    assert "gave no result in 0.5 s" in turn.reply
    assert not jobs_in(temporary)
    assert eventually(lambda: job_threads() <= before, 5)


@pytest.mark.slow
def test_a_time_limit_ends_a_query(make_omni, attach):
    before, sql = job_threads(), "SELECT count(*) FROM t1, range(1000000000000) r WHERE r.range % 7 = t1.a"
    omni = make_omni(config={"timeout_seconds": 1.5, "limits": {"query_seconds": 600}})
    assert "gave no result" in omni.task("query-table", "", {"sql": sql}, attach("t.csv", "a,b\n1,2\n3,4\n")).reply
    assert eventually(lambda: job_threads() <= before, 5)


def test_writing_sound_ends_with_its_job(tmp_path):
    def endless():
        while True:
            yield np.zeros((48000, 1), np.float32)
            stop.cause = Stopped()

    with (stop := Stop()).heeded(), pytest.raises(Stopped):
        write_audio(tmp_path / "a.wav", endless())


def test_a_program_ends_with_its_job():
    def give():
        eventually(lambda: stop._actions)
        stop.cause = Stopped()
        stop.end_waits()

    with (stop := Stop()).heeded(), pytest.raises(Stopped):
        threading.Thread(target=give).start()
        run_program(["sleep", "600"], 600)


@pytest.mark.slow
def test_a_provider_that_hangs_keeps_no_more_threads_than_max_concurrency_and_is_used_again_once_free(
    make_omni, temporary, monkeypatch
):
    monkeypatch.setattr(abandoned, "GRACE_SECONDS", 0.1)
    release, before = threading.Event(), job_threads()
    hangs = Echo(before=lambda job: release.wait(60))
    hangs.name = "hangs"
    omni = make_omni(providers={SKILL: [hangs, echo]}, config={"max_concurrency": 2, "timeout_seconds": 0.5})
    omni.run(plan=plan_of({"a": [], "b": []}))
    turn = omni.run(plan=plan_of({name: [] for name in "cdef"}))
    assert (turn.status, len(hangs.calls), len(jobs_in(temporary))) == ("done", 2, 2)
    assert eventually(lambda: len(job_threads() - before) == 2)
    assert "still busy with calls that were stopped (2)" in turn.reply
    release.set()
    assert eventually(lambda: job_threads() <= before and not jobs_in(temporary))
    assert omni.task(SKILL, "Again").tasks[0]["provider"] == "hangs"


@pytest.mark.slow
def test_a_broken_executor_is_reported_as_that(make_omni):
    with ProcessPoolExecutor(1, FORKS) as pool:
        omni = make_omni(providers={SKILL: segfault}, executor=pool)
        replies = [omni.task(SKILL, prompt).reply for prompt in ("It breaks", "It is broken")]
    assert all("The executor that was given to the graph is broken" in reply for reply in replies)


def test_the_failure_of_a_provider_that_is_set_up_does_not_say_that_there_is_none(make_omni):
    def engine(job):
        raise ProviderError("the index is down.")

    failed = make_omni(providers={"search": [engine, "embedded"]}).task("search", "Tides").reply
    configured = make_omni(config={"providers": {"search": "math:sqrt"}}).task("search", "Tides").reply
    assert "the index is down" in failed
    assert "Nothing serves it" not in failed + configured
    assert "Nothing serves it" in make_omni().task("search", "Tides").reply


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_scratch_goes_with_its_process_or_else_with_the_next_ones_first_job(make_omni, tmp_path, temporary, tone, how):
    command = ["omniio", "call", "edit-audio", "-f", tone, "-p", "loop=true", "-p", "duration_seconds=21600"]
    with subprocess.Popen([*command, "-p", "format=mp3"], cwd=tmp_path, env=environment()) as process:
        try:
            assert eventually(lambda: has_mp3(temporary), 60)
            process.send_signal(how)
            process.wait(20)
        finally:
            process.kill()
    if how == signal.SIGKILL:
        assert jobs_in(temporary)
        assert make_omni(providers={SKILL: echo}).task(SKILL, "Go").status == "done"
    assert not list(temporary.iterdir())


@pytest.mark.slow
def test_a_sweep_leaves_scratch_that_is_in_use_and_folders_that_are_not_ours(temporary):
    (other := temporary / "omniio-notes" / "work").mkdir(parents=True)
    with scratch_folder() as folder:
        sweep = "from omniio_langgraph.media.scratch import sweep_scratch; sweep_scratch()"
        subprocess.run([sys.executable, "-c", sweep], check=True)
        assert (folder.is_dir(), other.is_dir()) == (True, True)
