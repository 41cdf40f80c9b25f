"""Calls in both directions over the pipe between a process and its worker."""

import io
import itertools
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from omniio_langgraph.errors import OmniError
from omniio_langgraph.execution.secrecy import explain


@dataclass(frozen=True)
class Callback:
    """A function that stays in its process. Sent over a channel, it arrives as one that calls back."""

    function: Callable[..., Any]
    waits: bool = True  # for the result

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


class Closed(BaseException):
    """The other process has gone. No Exception, so that the work in between does not take it for its own failure."""


class Channel:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._numbers = pipe, itertools.count()
        self._callbacks: dict[int, Callback] = {}
        self.is_answering = False  # so the other end is only waiting
        self._sending, self._calling = threading.Lock(), threading.RLock()

    def call(self, function: Callable[..., Any] | int, *arguments: Any) -> Any:
        """Run a function at the other end, and meanwhile whatever it calls back."""
        with self._calling:
            self._send("call", function, arguments)
            while (message := self._receive())[0] not in ("return", "raise"):
                self._answer(*message)
        if message[0] == "raise":
            raise message[1]()
        return message[1]

    def answer_one(self) -> None:
        self._answer(*self._receive())

    def forget_callbacks(self) -> None:
        self._callbacks.clear()

    def _answer(self, kind: str, function: Callable[..., Any] | int, arguments: tuple[Any, ...]) -> None:
        if kind == "tell":
            if isinstance(function, int) and (callback := self._callbacks.get(function)):
                callback(*arguments)
            return
        self.is_answering = True
        try:
            self._send("return", (self._callbacks[function] if isinstance(function, int) else function)(*arguments))
        except Exception as error:
            self._send("raise", _portable(error))
        finally:
            self.is_answering = False

    def _tell(self, number: int, *arguments: Any) -> None:
        self._send("tell", number, arguments)

    def _send(self, *message: Any) -> None:
        _Pickler(data := io.BytesIO(), self._offer).dump(message)
        try:
            with self._sending:
                self._pipe.send_bytes(data.getbuffer())
        except OSError:
            raise Closed from None

    def _receive(self) -> Any:
        try:
            data = self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise Closed from None
        return _Unpickler(io.BytesIO(data), self._calling_back).load()

    def _offer(self, value: object) -> tuple[int, bool] | None:
        if type(value) is not Callback:
            return None
        self._callbacks[number := next(self._numbers)] = value
        return number, value.waits

    def _calling_back(self, offer: tuple[int, bool]) -> Callable[..., Any]:
        return partial(self.call if offer[1] else self._tell, offer[0])


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, offer: Callable[[object], Any]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._offer = offer

    def persistent_id(self, value: object) -> Any:
        return self._offer(value)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, calling_back: Callable[[Any], Any]) -> None:
        super().__init__(file)
        self._calling_back = calling_back

    def persistent_load(self, offer: Any) -> Any:
        return self._calling_back(offer)


def _portable(error: Exception) -> Callable[[], Exception]:
    """What makes the exception again. Few that have a constructor of their own survive pickling."""
    same = partial(_rebuilt, type(error), error.args, vars(error))
    with suppress(Exception):
        if isinstance(error, OmniError | OSError):
            pickle.loads(pickle.dumps(again := same if isinstance(error, OmniError) else partial(_itself, error)))
            return again
    return partial(OmniError, explain(error))


def _rebuilt(kind: type[Exception], arguments: tuple[Any, ...], attributes: dict[str, Any]) -> Exception:
    vars(error := kind.__new__(kind, *arguments)).update(attributes)
    return error


def _itself(error: Exception) -> Exception:
    return error
