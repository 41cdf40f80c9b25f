"""How long work learns that nobody is waiting for it, with no argument passed down to every loop."""

import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar


class Stop:
    """One job's signal. It is given from another thread."""

    def __init__(self) -> None:
        self.cause: BaseException | None = None
        self._actions: list[Callable[[], object]] = []

    @contextmanager
    def heeded(self) -> Iterator[None]:
        """The work in this block stops with the job."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def end_waits(self) -> None:
        for action in list(self._actions):
            with suppress(Exception):  # what it would end has just ended
                action()


_current: ContextVar[Stop | None] = ContextVar("omniio_stop", default=None)


def stop_if_asked() -> None:
    """For each turn of a loop that decodes or writes."""
    if (stop := _current.get()) and stop.cause:
        raise stop.cause


@contextmanager
def on_stop(action: Callable[[], object]) -> Iterator[None]:
    """For a wait on another process, or on native code: `action` ends it."""
    stop = _current.get() or Stop()
    stop._actions.append(action)
    try:
        stop_if_asked()
        yield
    finally:
        stop._actions.remove(action)
        stop_if_asked()  # in place of whatever failure the action caused


def run_program(command: Sequence[str], seconds: float, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run`, with its output captured, but the program ends with the job."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        try:
            with on_stop(program.kill):
                output, errors = program.communicate(given, seconds)
        finally:
            program.kill()
    return subprocess.CompletedProcess(command, program.returncode, output, errors)
