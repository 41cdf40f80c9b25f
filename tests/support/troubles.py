"""Providers that are treated as built in, and misbehave as native code on a hostile file might."""

import ctypes
import faulthandler
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

import psutil

from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.media.scratch import scratch_folder


def built_in(function):
    return Provider(function, function.__name__, built_in=True)


def segfault(*_):
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def hoard(job):
    held = b"x" * 400_000_000
    time.sleep(60)
    return str(len(held))


def spin(job):
    """Python that never reports progress."""
    (job.out / "large").write_text("...")
    while True:
        sum(range(1000))


def seize(job):
    """Native code that holds the interpreter's lock, with a program and a folder of its own."""
    with scratch_folder():
        program = subprocess.Popen(["sleep", "120"])
        job.progress(f"{os.getpid()} {program.pid}")
        print("Noise from a library.", file=sys.stdout, flush=True)
        re.fullmatch("(a+)+b", "a" * 100)


def own_id(job):
    return str(os.getpid())


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def jobs_in(folder):
    """The scratch folders of jobs."""
    return list(Path(folder).glob("omniio-*/work/out"))


def as_prompted(job):
    acts = {"crash": segfault, "spin": spin, "raise": lambda job: 1 / 0}
    return acts.get(job.prompt.split()[0], lambda job: job.prompt)(job)
