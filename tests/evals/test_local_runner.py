import multiprocessing
from concurrent.futures.process import BrokenProcessPool

import pytest

from evals.local_runner import LocalRunner

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REQUEST = {"messages": [{"role": "user", "content": "Name a colour."}], "max_tokens": 4}


def children_since(before):
    return set(multiprocessing.active_children()) - before


def test_a_process_past_its_memory_is_ended_and_the_next_answers_the_same():
    before, runner = set(multiprocessing.active_children()), LocalRunner(MODEL, most_bytes=1)
    first = runner.complete(**REQUEST)
    assert not children_since(before)
    assert runner.complete(**REQUEST).text == first.text != ""


def test_a_killed_process_costs_one_call():
    before, runner = set(multiprocessing.active_children()), LocalRunner(MODEL)
    first = runner.complete(**REQUEST)
    (process,) = children_since(before)
    process.kill()
    with pytest.raises(BrokenProcessPool):
        runner.complete(**REQUEST)
    assert runner.complete(**REQUEST).text == first.text
