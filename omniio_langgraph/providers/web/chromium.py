"""A page after its scripts have run, from the user's own Chromium, which reaches the network only through our proxy."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.preview.chromium import QUIET, find_chromium
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.web.proxy import GuardedProxy

SETTLE_MILLISECONDS = 8000  # of the page's own clock, which runs ahead whenever nothing is loading
CHECK_SECONDS = 0.25
_CONFINED = (
    "--proxy-bypass-list=<-loopback>",  # loopback would otherwise skip the proxy
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
)
_QUIET = (*QUIET, "--blink-settings=imagesEnabled=false")


def rendered(url: str, rules: FetchSettings, check: Callable[[], None]) -> str:
    """The page's HTML. `check` is called while waiting, and may raise to stop."""
    if not (program := find_chromium(rules)):
        raise ProviderError("No Chromium was found. Install it, or set chromium under [fetch].")
    if rules.proxy:
        raise ProviderError("Chromium is not used together with a proxy. Save the page and attach it.")
    with scratch_folder() as folder, GuardedProxy(rules) as proxy:
        page, log = Path(folder, "page.html"), Path(folder, "log.txt")
        command = [program, "--headless", *_CONFINED, *_QUIET, *([] if rules.chromium_sandbox else ["--no-sandbox"])]
        command += [f"--proxy-server=socks5://127.0.0.1:{proxy.port}", f"--user-data-dir={folder}/profile"]
        command += [f"--virtual-time-budget={SETTLE_MILLISECONDS}", "--dump-dom", url]
        with page.open("wb") as output, log.open("wb") as errors:
            _run(subprocess.Popen(command, stdout=output, stderr=errors, start_new_session=True), rules, check)
        html = page.read_text("utf-8", errors="replace") if page.stat().st_size <= rules.max_megabytes * 1e6 else ""
        if not html.strip() and "sandbox" in log.read_text("utf-8", errors="replace").lower():
            raise ProviderError(
                "Chromium cannot start its sandbox here, as happens under root and in containers. "
                "To run pages' scripts without it, set chromium_sandbox = false under [fetch]."
            )
        if not html.strip() or 'id="main-frame-error"' in html:  # Chromium's own "This site can't be reached"
            raise ProviderError("Chromium could not load the page. Save it from your browser and attach it.")
        return html


def _run(process: "subprocess.Popen[bytes]", rules: FetchSettings, check: Callable[[], None]) -> None:
    deadline = time.monotonic() + rules.timeout_seconds
    try:
        while process.poll() is None:
            check()
            if time.monotonic() > deadline:
                raise ProviderError(f"The page's scripts ran past {rules.timeout_seconds:g} s. Raise timeout_seconds.")
            with suppress(subprocess.TimeoutExpired):
                process.wait(CHECK_SECONDS)
    finally:
        if process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)  # its helpers too
            process.kill()
            process.wait()
