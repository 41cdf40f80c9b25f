"""A provider whose result spells out everything that it was given, and plans that use it."""

import random
import threading

from omniio_langgraph import ProviderError

SKILL = "generate-markdown"


class Echo:
    """Gives "prompt(input,input)". It fails for a prompt in `failing`, and `before` is called with each job."""

    name = "echo"

    def __init__(self, failing=(), before=lambda job: None):
        self.failing, self.before, self.calls = set(failing), before, []
        self._lock = threading.Lock()

    def __call__(self, job):
        with self._lock:
            self.calls.append(job.prompt)
        self.before(job)
        if job.prompt in self.failing:
            raise ProviderError(f"{job.prompt} went wrong.")
        return echo(job)


def echo(job):
    return f"{job.prompt}({','.join(item.path.read_text() for item in job.inputs)})"


def task(name, *inputs, **keys):
    return {"id": name, "skill": SKILL, "prompt": name, "inputs": list(inputs), **keys}


def plan_of(needs):
    """From {task: [its inputs]}. Everything is delivered."""
    return {"tasks": [task(name, *inputs) for name, inputs in needs.items()], "deliver": list(needs)}


def random_graph(seed, most=10):
    chance = random.Random(seed)
    names = [f"t{number}" for number in range(chance.randint(3, most))]
    needs = [(name, chance.sample(names[:n], min(n, chance.randint(0, 3)))) for n, name in enumerate(names)]
    chance.shuffle(needs)
    return dict(needs)


def expected(name, needs):
    return f"{name}({','.join(expected(other, needs) for other in needs[name])})"


def ask(words="Go.", **keys):
    return {"messages": [{"role": "user", "content": words}], **keys}


def thread(name):
    return {"configurable": {"thread_id": name}}
