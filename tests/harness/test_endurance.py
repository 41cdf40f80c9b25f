"""Crashes, crowds and long lives. `OMNIIO_KILL_RUNS=100` kills more runs."""

import hashlib
import json
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import pytest

from tests.support.children import FORKS, converse, graph_in, held_after, run_or_resume
from tests.support.echo import ask, expected, random_graph, task, thread

pytestmark = pytest.mark.slow
PATIENCE = 120


def news_of(folder, seed, schedule, kill_after=None):
    """`kill_after` is a number of messages, and then of seconds, so that the moment suits a machine of any speed."""
    ours, theirs = FORKS.Pipe(duplex=False)
    child = FORKS.Process(target=run_or_resume, args=(folder, seed, schedule, theirs))
    child.start()
    theirs.close()
    news = []
    try:
        with suppress(EOFError):
            while True:
                assert ours.poll(PATIENCE), "The run hangs."
                news.append(ours.recv())
                if kill_after and len(news) == kill_after[0]:
                    time.sleep(kill_after[1])
                    child.kill()
    finally:
        child.kill()
        child.join()
    return news


@pytest.mark.parametrize("seed", range(int(os.environ.get("OMNIIO_KILL_RUNS", 8))))
def test_a_killed_run_resumes_to_the_right_results_and_repeats_no_finished_task(tmp_path, seed):
    needs, chance, schedule = random_graph(seed), random.Random(seed), ("waves", "eager")[seed % 2]
    before = news_of(tmp_path, seed, schedule, (chance.randint(1, 2 * len(needs)), chance.uniform(0, 0.05)))
    for record in (json.loads(path.read_text()) for path in tmp_path.glob("registry/*.json")):
        assert hashlib.sha256((tmp_path / record["path"]).read_bytes()).hexdigest() == record["sha256"]
    after = news_of(tmp_path, seed, schedule)
    assert after[-1] == ("end", "done", [expected(name, needs) for name in needs], 2)
    finished = {news[1] for news in before if news[0] == "finished"}
    assert not finished & {news[1] for news in after if news[0] == "called"}


def test_fifty_threads_in_five_processes_lose_nothing_and_share_nothing(tmp_path):
    graph = graph_in(tmp_path)
    graph.checkpointer.setup()
    groups = [[f"thread-{process}-{number}" for number in range(10)] for process in range(5)]
    with ProcessPoolExecutor(5, FORKS) as pool:
        ends = {name: end for some in pool.map(converse, [tmp_path] * 5, groups) for name, end in some.items()}
    for name, (texts, asset_ids) in ends.items():
        assert (texts, len(asset_ids)) == ([f"again({name}())"], 2)
        assert list(graph.get_state(thread(name)).values["assets"]) == asset_ids
    assert len(list(tmp_path.glob("registry/*.json"))) == len({one for _, ids in ends.values() for one in ids}) == 100
    theft = graph.invoke(ask(plan={"tasks": [task("copy", ends["thread-0-0"][1][0])]}), thread("thread-4-9"))
    assert theft["status"] == "invalid"


def test_five_hundred_turns_leak_no_objects_memory_threads_or_files(tmp_path):
    with ProcessPoolExecutor(1, FORKS) as pool:
        early, late = pool.submit(held_after, tmp_path, (100, 500)).result()
    objects, megabytes, threads, files = (after - before for before, after in zip(early, late, strict=True))
    assert objects < 400  # less than one for each turn
    assert megabytes < 12
    assert threads <= 3  # a pool fills as it is needed
    assert files <= 0
