"""A SOCKS5 proxy for one page load. A browser hands it each host by name, so scripts keep the address rules."""

import selectors
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Self

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.providers.web.addresses import permitted_addresses
from omniio_langgraph.providers.web.connection import CONNECT_SECONDS

_NO_LOGIN, _GRANTED, _REFUSED = b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6), b"\x05\x02\x00\x01" + bytes(6)
_CONNECT, _BY_NAME = 1, 3
CHUNK = 65536


class GuardedProxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64  # a page opens many connections at once

    def __init__(self, rules: FetchSettings) -> None:
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.rules, self.port = rules, self.server_address[1]
        self.bytes_left = rules.max_megabytes * 1e6

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Tunnel(BaseRequestHandler):
    server: GuardedProxy

    def handle(self) -> None:
        self.request.settimeout(self.server.rules.timeout_seconds)
        with suppress(OSError, ValueError):
            self._read(self._read(2)[1])
            self.request.sendall(_NO_LOGIN)
            _, command, _, form = self._read(4)
            named = form == _BY_NAME
            host = self._read(self._read(1)[0]).decode() if named else str(ip_address(self._read(4 * form)))
            port = int.from_bytes(self._read(2))
            remote = self._connect(host, port) if command == _CONNECT else None
            self.request.sendall(_GRANTED if remote else _REFUSED)
            if remote:
                with remote:
                    self._relay(remote)

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self.request.recv(size - len(data))):
                raise ConnectionError
            data += more
        return data

    def _connect(self, host: str, port: int) -> socket.socket | None:
        with suppress(ProviderError):
            for address in permitted_addresses(host, self.server.rules):
                with suppress(OSError):
                    return socket.create_connection((address, port), CONNECT_SECONDS)
        return None

    def _relay(self, remote: socket.socket) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(remote, selectors.EVENT_READ, (remote, self.request))
            selector.register(self.request, selectors.EVENT_READ, (self.request, remote))
            while self.server.bytes_left > 0 and (ready := selector.select(self.server.rules.timeout_seconds)):
                for source, target in (key.data for key, _ in ready):
                    if not (data := source.recv(CHUNK)):
                        return
                    self.server.bytes_left -= len(data)
                    target.sendall(data)
