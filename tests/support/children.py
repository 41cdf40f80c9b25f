"""Work for other processes. They are forked from a server that has the imports, so each starts in milliseconds."""

import gc
import multiprocessing
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from omniio_langgraph import create_omni_graph
from tests.support.echo import SKILL, ask, echo, plan_of, random_graph, task, thread

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__])


def graph_in(folder, provider=echo, **config):
    saver = SqliteSaver(sqlite3.connect(folder / "threads.sqlite", check_same_thread=False, timeout=60))
    return create_omni_graph(providers={SKILL: provider}, workspace=folder, config=config, checkpointer=saver)


def texts_of(state, folder):
    return [(folder / state["assets"][asset_id]["path"]).read_text() for asset_id in state["deliverables"]]


def run_or_resume(folder, seed, schedule, pipe):
    """Sends "ready", then ("called" or "finished", task) as it goes, then ("end", status, texts)."""
    lock = threading.Lock()

    def tell(*news):
        with lock:
            pipe.send(news)

    def slow(job):
        tell("called", job.prompt)
        time.sleep(random.Random(f"{seed}{job.prompt}").uniform(0, 0.08))
        return echo(job)

    graph = graph_in(folder, slow, schedule=schedule)
    given = None if graph.get_state(thread("a")).created_at else ask(plan=plan_of(random_graph(seed)))
    tell("ready")
    for event in graph.stream(given, thread("a"), stream_mode="custom"):
        if event["type"] == "omniio.task":
            tell("finished", event["id"])
    state = graph.get_state(thread("a")).values
    tell("end", state["status"], texts_of(state, folder), len(state["messages"]))


def converse(folder, names):
    """Two turns in each thread, all at once. Gives each one's last result and its assets."""
    graph = graph_in(folder)

    def turns(name):
        first = graph.invoke(ask(plan=plan_of({name: []})), thread(name))
        state = graph.invoke(ask(plan={"tasks": [task("again", *first["deliverables"])]}), thread(name))
        return name, (texts_of(state, folder), list(state["assets"]))

    with ThreadPoolExecutor(len(names)) as pool:
        return dict(pool.map(turns, names))


def held_after(folder, counts):
    """What this process holds after each number of turns. Some of the turns fail, and some read a file."""

    def flaky(job):
        return None if job.prompt == "bad" else echo(job)

    graphs, held = [graph_in(folder, flaky, schedule=name) for name in ("waves", "eager")], []
    (note := folder / "note.md").write_text("A note.")
    for number in range(1, max(counts) + 1):
        plan = plan_of({"bad" if number % 3 else f"t{number}": ["note.md"]})
        graphs[number % 2].invoke(ask(plan=plan, attachments=[note]), thread(str(number // 5)))
        if number in counts:
            gc.collect()
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            files = len(list(Path("/proc/self/fd").iterdir()))
            held.append((len(gc.get_objects()), pages * 4096 / 1e6, threading.active_count(), files))
    return held
