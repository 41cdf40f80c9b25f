"""Callables that differ share no results, and the same program made again pays for nothing."""

import logging
import subprocess
import sys
import threading
from dataclasses import dataclass
from functools import partial, wraps
from types import SimpleNamespace

import httpx
import pytest
from langchain_core.tools import tool

from omniio_langgraph import tool_provider
from tests.support.echo import SKILL
from tests.support.models import ScriptedModel
from tests.support.processes import environment


def closure(quality, calls):
    def run(job):
        calls.append(job.prompt)
        return quality

    return run


def named(quality, calls):
    (run := closure(quality, calls)).name = "studio"
    return run


def counting(quality, calls):
    number, by_prompt, lock, log = 0, {}, threading.Lock(), logging.getLogger("studio")

    async def run(job):
        nonlocal number
        with lock:
            number += 1
            by_prompt[job.prompt] = number
        log.debug("called")
        calls.extend([job.prompt])
        return quality

    return run


def by_default(quality, calls):
    return lambda job, quality=quality: calls.append(job.prompt) or quality


def by_settings(quality, calls):
    settings = {"models": [quality], "api_key": f"rotated-{len(calls)}"}
    return lambda job: calls.append(job.prompt) or settings["models"][0]


def by_client(quality, calls):
    client = SimpleNamespace(model=ScriptedModel(replies=[], model_name=quality), calls=calls, http=httpx.Timeout(5))
    return lambda job: client.calls.append(job.prompt) or client.model.model_name


def by_code(quality, calls):
    def run(job):
        calls.append(job.prompt)
        return "cheap"

    cheap = run

    def run(job):
        calls.append(job.prompt)
        return "best"

    return cheap if quality == "cheap" else run


def decorated(quality, calls):
    inner = closure(quality, calls)
    return wraps(inner)(lambda job: inner(job))


@dataclass
class Grade:
    quality: str


def graded(grade, job, calls):
    calls.append(job.prompt)
    return grade.quality


class Studio:
    def __init__(self, quality, calls):
        self._quality, self.calls, self.last = quality, calls, calls[-1:]

    def __call__(self, job):
        self.calls.append(prompt := job.prompt)
        self.last = prompt
        return self._quality


def as_tool(quality, calls):
    @tool
    def studio(prompt: str) -> str:
        """Make it."""
        calls.append(prompt)
        return quality

    return tool_provider(studio)


MAKERS = {
    **{one.__name__: one for one in (closure, named, counting, by_default, by_settings, by_client, by_code, decorated)},
    "partial": lambda quality, calls: partial(graded, Grade(quality), calls=calls),
    "object": Studio,
    "method": lambda quality, calls: Studio(quality, calls).__call__,
    "tool": as_tool,
}


@pytest.fixture
def text_from(make_omni):
    def text_from(provider):
        return (
            make_omni(providers={SKILL: provider}, config={"reuse": "workspace"}).task(SKILL, "a").files[0].read_text()
        )

    return text_from


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_one_made_with_other_values_is_called_and_one_made_with_the_same_is_not(text_from, make):
    calls = []
    assert [text_from(make(quality, calls)) for quality in ("cheap", "best", "cheap")] == ["cheap", "best", "cheap"]
    assert len(calls) == 2


def test_a_stated_version_alone_says_which_are_the_same(text_from):
    cheap, best = closure("cheap", []), closure("best", [])
    cheap.version = best.version = "1"
    assert [text_from(cheap), text_from(best)] == ["cheap", "cheap"]


def test_values_that_hold_themselves_or_raise_when_read_do_no_harm(text_from):
    class Lazy:
        __slots__ = ("value",)

        def __getattr__(self, name):
            raise RuntimeError(name)

    tangle = [Lazy(), 10**5000]
    for _ in range(200):
        tangle = [tangle, tangle]
    tangle.append(tangle)
    assert text_from(lambda job: str(len(tangle))) == "3"


@pytest.mark.slow
def test_another_process_gives_each_the_same_version():
    program = (
        "from tests.execution.test_identity import MAKERS, closure\n"
        "from omniio_langgraph.execution.provider import as_provider\n"
        "print([as_provider(make('best', [])).version for make in MAKERS.values()])\n"
        "print(as_provider(closure({'a', 'b', 'c', object()}, [])).version)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=environment(PYTHONHASHSEED=seed)) for seed in "12"
    )
    assert first == second
