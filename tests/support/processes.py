"""Programs that tests start: the command line, and servers on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
START_SECONDS = 120


def environment(**more):
    return {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(ROOT), **more}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def serving(command, url, folder, **variables):
    """Runs a server in `folder` until the block ends. It is ready once `url` gives any answer."""
    with (folder / "server.log").open("w") as log:
        options = {"cwd": folder, "env": environment(**variables), "stdout": log, "stderr": log}
        process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(url):
            assert process.poll() is None and time.monotonic() < deadline, (folder / "server.log").read_text()
            time.sleep(0.1)
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).status_code < 500
    return False


def run_example(name, *arguments, folder, typed="", **variables):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    done = subprocess.run(
        command, cwd=folder, env=environment(**variables), input=typed, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
