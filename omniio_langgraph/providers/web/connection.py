"""An httpx transport that keeps the address rules and one deadline, on every hop of a redirect."""

import socket
import ssl
import threading
from contextlib import suppress
from functools import cache
from typing import Any

import httpx

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.providers.web.addresses import permitted_addresses

CONNECT_SECONDS = 10  # for each of a name's addresses, so that a dead one leaves time for the next


@cache
def tls() -> ssl.SSLContext:
    """Shared, since loading the certificates costs more than most requests."""
    return httpx.create_ssl_context()


class GuardedTransport(httpx.HTTPTransport):
    def __init__(self, rules: FetchSettings) -> None:
        # A kept connection is pooled by address, and would serve a second name without a check of its certificate.
        super().__init__(verify=tls(), limits=httpx.Limits(max_keepalive_connections=0), proxy=rules.proxy)
        self.rules = rules
        self.expired = False
        self._socket: socket.socket | None = None
        # httpx times each read alone, so a server that drips bytes would never run out of time.
        self._deadline = threading.Timer(rules.timeout_seconds, self._expire)
        self._deadline.daemon = True
        self._deadline.start()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.scheme not in ("http", "https") or not request.url.host:
            raise ProviderError("Only http and https addresses are fetched. Attach a local file instead.")
        host = request.url.raw_host.decode("ascii")
        addresses = permitted_addresses(host, self.rules)
        *others, last = [host] if self.rules.proxy else addresses
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self._send(request, host, address)
        return self._send(request, host, last)

    def stop_clock(self) -> None:
        self._deadline.cancel()

    def _send(self, request: httpx.Request, host: str, address: str) -> httpx.Response:
        if self.expired:
            raise httpx.ReadTimeout("out of time")
        seconds = self.rules.timeout_seconds
        timeout = httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)).as_dict()
        extensions = {"sni_hostname": host, "trace": self._note_socket, "timeout": timeout}
        url = request.url.copy_with(host=address)
        return super().handle_request(httpx.Request("GET", url, headers=request.headers, extensions=extensions))

    def _note_socket(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
            if self.expired:
                self._expire()

    def _expire(self) -> None:
        self.expired = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
