"""An async provider shares its caller's event loop, and can neither stall nor end it."""

import asyncio
import contextvars
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp
import anyio
import httpx
import pytest
import uvloop
from blockbuster import blockbuster_ctx
from langchain_core.tools import tool

from omniio_langgraph import create_omni_graph, tool_provider
from omniio_langgraph.execution.async_step import HOLD_SECONDS
from tests.support.echo import SKILL, ask, echo, plan_of

ONE, THREE = ask(plan=plan_of({"a": []})), ask(plan=plan_of({"a": [], "b": [], "c": []}))
PATIENCE = 20
LONG = 1.3 * HOLD_SECONDS  # the loop goes on without a step that takes this long
WAYS = {
    "invoke": lambda graph, given: graph.invoke(given),
    "ainvoke": lambda graph, given: asyncio.run(graph.ainvoke(given)),
}
LOOPS = pytest.mark.parametrize("run", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])


class Strange(BaseException):
    pass


@pytest.fixture
def graph_with(tmp_path):
    def build(provider, **config):
        return create_omni_graph(providers={SKILL: provider}, workspace=tmp_path, config=config)

    return build


@pytest.fixture
def release():
    yield (event := threading.Event())
    event.set()


async def directly(act):
    act()


async def in_a_task(act):
    await asyncio.gather(directly(act))


async def in_a_thread(act):
    await asyncio.gather(*(asyncio.to_thread(act) for _ in range(32)))  # as many as a loop can have


PLACES = pytest.mark.parametrize("place", [directly, in_a_task, in_a_thread])


@PLACES
@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("kind", [SystemExit, KeyboardInterrupt, Strange])
def test_whatever_an_async_provider_raises_fails_only_its_own_try(graph_with, kind, way, place):
    def fail():
        raise kind

    async def provider(job):
        await place(fail)

    state = way(graph_with([provider, echo]), ONE)
    assert state["status"] == "done"
    assert f"it stopped with {kind.__name__}" in state["messages"][-1].text


@pytest.mark.parametrize("kind", [KeyboardInterrupt, GeneratorExit, StopIteration, asyncio.CancelledError, Strange])
def test_whatever_a_sync_provider_raises_fails_only_its_own_try(graph_with, kind):
    def provider(job):
        raise kind

    state = graph_with([provider, echo]).invoke(ONE)
    assert state["status"] == "done"
    assert f"it stopped with {kind.__name__}" in state["messages"][-1].text


def test_a_callback_that_exits_does_not_end_the_loop_of_sync_calls(graph_with):
    async def provider(job):
        asyncio.get_running_loop().call_soon(sys.exit)
        await asyncio.sleep(0.01)
        return "made"

    assert graph_with(provider).invoke(ONE)["status"] == "done"


@pytest.mark.slow
@PLACES
@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_provider_that_blocks_runs_out_of_time_while_it_still_blocks(graph_with, release, way, place):
    returned = []

    async def provider(job):
        await place(lambda: returned.append(release.wait(PATIENCE)))

    state = way(graph_with(provider, timeout_seconds=0.3), ONE)
    assert ("gave no result in 0.3 s" in state["messages"][-1].text, returned) == (True, [])


@PLACES
def test_another_graph_on_the_same_loop_finishes_while_a_provider_blocks(graph_with, release, place):
    began = threading.Event()

    async def blocks(job):
        await place(lambda: began.set() or release.wait(PATIENCE))
        return "released" if release.is_set() else ""

    async def quick(job):
        return await asyncio.sleep(0, "quick")

    async def both():
        blocked = asyncio.create_task(graph_with(blocks).ainvoke(ONE))
        await asyncio.to_thread(began.wait, PATIENCE)
        other = await graph_with(quick).ainvoke(THREE)
        release.set()
        return other["status"], (await blocked)["status"]

    assert asyncio.run(both()) == ("done", "done")


def test_an_async_tool_that_blocks_does_not_stall_other_sync_calls(graph_with, release):
    began = threading.Event()

    @tool
    async def write(prompt: str) -> str:
        """Writes."""
        began.set()
        return "released" if release.wait(PATIENCE) else ""

    with ThreadPoolExecutor(1) as pool:
        blocked = pool.submit(graph_with(tool_provider(write)).invoke, ONE)
        assert began.wait(PATIENCE)
        assert graph_with(echo).invoke(ONE)["status"] == "done"
        release.set()
        assert blocked.result()["status"] == "done"


def test_the_servers_watch_for_blocking_calls_finds_none_of_ours(graph_with):
    async def provider(job):
        return (await asyncio.gather(asyncio.to_thread(echo, job), asyncio.sleep(0.01)))[0]

    async def watched(graph):
        with blockbuster_ctx():
            return await graph.ainvoke(ONE)

    assert asyncio.run(watched(graph_with(provider)))["status"] == "done"


@pytest.fixture(scope="module")
def site():
    class Pong(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\npong")

    with ThreadingHTTPServer(("127.0.0.1", 0), Pong) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.slow
@LOOPS
@pytest.mark.parametrize("pause", [0, LONG], ids=["well behaved", "blocking"])
def test_clients_locks_and_variables_of_the_callers_loop_work_in_a_provider(graph_with, site, run, pause):
    user, heard = contextvars.ContextVar("user"), []

    async def main():
        loop, lock, queue = asyncio.get_running_loop(), asyncio.Lock(), asyncio.Queue()
        async with httpx.AsyncClient(trust_env=False) as client, aiohttp.ClientSession() as session:

            async def fetch():
                time.sleep(pause)
                return (await client.get(site)).text

            async def provider(job):
                task = asyncio.current_task()
                async with lock, asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
                    fetched = group.create_task(fetch())
                    time.sleep(pause)
                    with anyio.fail_after(PATIENCE):
                        async with session.get(site) as response:
                            words = await response.text()
                time.sleep(pause)
                same = asyncio.current_task() is task and asyncio.get_running_loop() is loop
                queue.put_nowait((words, fetched.result(), user.get(), same))
                return "made"

            await client.get(site)  # so that its connection is this loop's
            user.set("ada")
            running = asyncio.create_task(graph_with(provider).ainvoke(THREE))
            heard.extend([await asyncio.wait_for(queue.get(), PATIENCE) for _ in range(3)])
            assert (loop.get_task_factory(), "run_in_executor" in vars(loop)) == (None, False)
            return await running

    assert run(main(), debug=not pause)["status"] == "done"
    assert heard == [("pong", "pong", "ada", True)] * 3


@pytest.mark.slow
def test_a_providers_own_timeout_that_passes_while_it_blocks_cancels_only_what_it_encloses(graph_with):
    async def provider(job):
        async with asyncio.timeout(0.01):
            time.sleep(LONG)
        await asyncio.sleep(0.01)
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.01):
                time.sleep(LONG)
                await asyncio.sleep(PATIENCE)
        return "made"

    assert graph_with(provider).invoke(ONE)["status"] == "done"


@pytest.mark.slow
@LOOPS
def test_a_provider_that_ran_out_of_time_while_blocking_gives_back_the_callers_lock(graph_with, release, run):
    async def main():
        lock = asyncio.Lock()

        async def provider(job):
            async with lock:
                release.wait(PATIENCE)
                await asyncio.sleep(PATIENCE)

        state = await graph_with(provider, timeout_seconds=0.2).ainvoke(ONE)
        assert (state["status"], lock.locked()) == ("partial", True)
        release.set()
        return await asyncio.wait_for(lock.acquire(), PATIENCE / 2)

    assert run(main())
