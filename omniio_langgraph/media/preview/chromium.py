"""The user's own Chromium, driven over a pipe, to draw a page that is given as text. It can reach nothing else."""

import json
import os
import select
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.scratch import scratch_folder

MOST_SECONDS = 40
_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = (
    "--no-first-run",
    "--no-pings",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-gpu",
    "--disable-dev-shm-usage",
)
_OFFLINE = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
_ON_ITS_PIPE = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null'  # Chromium reads descriptor 3 and writes 4


def find_chromium(rules: FetchSettings) -> str | None:
    return next(filter(None, map(shutil.which, [str(rules.chromium)] if rules.chromium else _PROGRAMS)), None)


def can_draw(rules: FetchSettings) -> bool:
    """Its sandbox does not start under root, and only the user may do without it."""
    if os.name != "posix" or not rules.javascript or (rules.chromium_sandbox and os.geteuid() == 0):
        return False
    return bool(find_chromium(rules))


class Tab:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._to, self._from, self._unread = process.stdin, process.stdout, bytearray()
        self._deadline, self._count, self._session = time.monotonic() + MOST_SECONDS, 0, dict[str, str]()
        self.errors: list[str] = []  # that scripts threw
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = {"sessionId": self.ask("Target.attachToTarget", **target, flatten=True)["sessionId"]}
        self.frame = self.ask("Page.getFrameTree")["frameTree"]["frame"]["id"]
        self.ask("Runtime.enable")

    def ask(self, method: str, **params: Any) -> Any:
        """One command of the DevTools protocol."""
        self._count += 1
        self._to.write(json.dumps({"id": self._count, "method": method, "params": params, **self._session}).encode())
        self._to.write(b"\0")
        self._to.flush()
        while (message := self._next()).get("id") != self._count:
            if message.get("method") == "Runtime.exceptionThrown":
                details = message["params"]["exceptionDetails"]
                self.errors.append(details.get("exception", {}).get("description", details["text"]).partition("\n")[0])
        if "error" in message:
            raise MediaError(f"Chromium refused {method}: {message['error']['message']}")
        return message["result"]

    def value(self, expression: str) -> Any:
        answer = self.ask("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise MediaError("Chromium could not measure the page.")
        return answer["result"].get("value")

    def _next(self) -> Any:
        while (end := self._unread.find(0)) < 0:
            is_ready = select.select([self._from], [], [], max(self._deadline - time.monotonic(), 0))[0]
            if not (more := os.read(self._from.fileno(), 1 << 20) if is_ready else b""):
                raise MediaError("Chromium stopped, or took too long.")
            self._unread += more
        message, self._unread = self._unread[:end], self._unread[end + 1 :]
        return json.loads(message)


@contextmanager
def blank_tab(rules: FetchSettings) -> Iterator[Tab]:
    """Raises MediaError, or OSError."""
    with scratch_folder() as folder:
        command = ["sh", "-c", _ON_ITS_PIPE, "sh", str(find_chromium(rules)), "--headless", "--remote-debugging-pipe"]
        command += [*QUIET, *_OFFLINE, "--hide-scrollbars", f"--user-data-dir={folder}/profile"]
        command += [] if rules.chromium_sandbox else ["--no-sandbox"]
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, start_new_session=True) as process:
            try:
                yield Tab(process)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)  # its helpers too
