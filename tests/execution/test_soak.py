"""Twenty conversations at once, with providers that misbehave at random. `OMNIIO_SOAK_SEED` gives another run."""

import asyncio
import gc
import os
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from langgraph.checkpoint.memory import InMemorySaver

from omniio_langgraph import ProviderError, create_omni_graph
from omniio_langgraph.execution.isolation import end_workers
from tests.support.echo import SKILL, ask, echo, task, thread
from tests.support.troubles import as_prompted, built_in, eventually

SEED = int(os.environ.get("OMNIIO_SOAK_SEED", 1))
THREADS, TURNS, CAP, SECONDS = 20, 10, 2, 1
FREE = "generate-code"
PAID_FATES = {"work": 12, "refuse": 2, "raise": 2, "exit": 2, "interrupt": 1, "block": 1}
FREE_FATES = {"work": 60, "raise": 6, "crash": 2, "spin": 1}


class Paid:
    billable = True

    def __init__(self, name, ledger):
        self.name, self.ledger = name, ledger

    def __call__(self, job):
        return self.awaited(job) if job.prompt.endswith("async") else self.act(job)

    async def awaited(self, job):
        await asyncio.sleep(0)
        return self.act(job)

    def act(self, job):
        fate = job.prompt.split()[0] if self.name == "first" else "work"
        if fate == "refuse":
            raise ProviderError("it was refused, and not billed.")
        self.ledger.append(job.prompt)
        if fate == "block":
            time.sleep(1.5 * SECONDS)
        if fate == "exit":
            sys.exit(1)
        if error := {"raise": ValueError, "interrupt": KeyboardInterrupt}.get(fate):
            raise error
        return echo(job)


def plan_for(turn, chance):
    """A prompt is a fate, the turn, the task, and how a paid provider is called."""

    def one(name, fates, **keys):
        (fate,) = chance.choices(list(fates), list(fates.values()))
        return task(name, prompt=f"{fate} {turn} {name} {chance.choice(['sync', 'async'])}", **keys)

    paid = [one(f"paid{number}", PAID_FATES) for number in range(chance.choice([1, 1, 2, 2, CAP + 1]))]
    return {"tasks": [*paid, one("free", FREE_FATES, skill=FREE)]}


def held(temporary):
    end_workers()
    gc.collect()
    process = psutil.Process()
    threads = [one for one in threading.enumerate() if not one.name.startswith("asyncio_")]  # a loop's bounded pool
    return len(threads), len(process.children(recursive=True)), process.num_fds(), list(temporary.iterdir())


@pytest.mark.slow
def test_two_hundred_troubled_turns_are_all_answered_within_the_cap_and_leave_nothing(tmp_path, temporary):
    ledger = []
    graph = create_omni_graph(
        providers={SKILL: [Paid("first", ledger), Paid("second", ledger)], FREE: built_in(as_prompted)},
        workspace=tmp_path,
        config={"isolation": "process", "timeout_seconds": SECONDS, "max_billable_calls": CAP},
        checkpointer=InMemorySaver(),
    )

    def converse(number):
        chance, turns = random.Random(f"{SEED} {number}"), []
        for turn in range(TURNS):
            given = ask(plan=(plan := plan_for(f"{number}.{turn}", chance))), thread(str(number))
            turns.append((plan, asyncio.run(graph.ainvoke(*given)) if number % 2 else graph.invoke(*given)))
        return turns

    graph.invoke(ask(plan={"tasks": [task("work", skill=FREE)]}), thread("warm"))
    before = held(temporary)
    with ThreadPoolExecutor(THREADS) as pool:
        turns = [turn for some in pool.map(converse, range(THREADS)) for turn in some]

    assert [state["messages"][-1].type for _, state in turns] == ["ai"] * THREADS * TURNS
    ends = Counter()
    for plan, state in turns:
        prompts = {one["id"]: one["prompt"] for one in plan["tasks"]}
        for report in state["tasks"]:
            fate = prompts[report["id"]].split()[0]
            ends[fate, report["status"]] += 1
            if fate == "work" and len(prompts) <= CAP + 1:  # on a busy machine even this can run out of time
                assert report["status"] == "done" or "gave no result" in report["error"]
        for asset in map(state["assets"].get, state["deliverables"]):
            assert (tmp_path / asset["path"]).read_text().removesuffix("()") in prompts.values()
    troubles = {"raise", "exit", "interrupt", "block", "crash", "spin"}
    assert {end for end in ends if end[0] in troubles} == {(fate, "failed") for fate in troubles}
    assert ends["work", "done"] > THREADS * TURNS
    assert ends["refuse", "done"] > 0
    assert max(Counter(ledger).values()) == 1
    assert max(Counter(prompt.split()[1] for prompt in ledger).values()) == CAP
    eventually(lambda: held(temporary) == before, 10)
    assert held(temporary) == before
