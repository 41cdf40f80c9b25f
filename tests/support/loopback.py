"""A real HTTP server on 127.0.0.1 that records what it is sent."""

import json
import re
import threading
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

DROP = object()  # close the connection without a word


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def fields(self):
        """The JSON body, or the parts of a form, with files as bytes."""
        kind = self.headers.get("content-type", "")
        if not kind.startswith("multipart"):
            return json.loads(self.body) if self.body else self.query
        form = message_from_bytes(f"content-type: {kind}\r\n\r\n".encode() + self.body, policy=policy.HTTP)
        return {
            part.get_param("name", header="content-disposition"): data if part.get_filename() else data.decode()
            for part in form.iter_parts()
            for data in [part.get_payload(decode=True)]
        }


@dataclass
class Reply:
    """The body is JSON, text, bytes, or an iterator of bytes that is sent with no stated length."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server:
    """`routes` maps "METHOD /path-pattern" to a reply, or to a function of the request and the pattern's groups."""

    def __init__(self, routes=None, tls=None):
        self.routes, self.requests = dict(routes or {}), []
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=[0.005], daemon=True).start()

    def answer(self, request):
        for route, reply in self.routes.items():
            if found := re.fullmatch(route, f"{request.method} {request.path}"):
                return reply(request, *found.groups()) if callable(reply) else reply
        return Reply({"detail": "Not found"}, 404)

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Http(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        url, headers = urlsplit(self.path), {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), headers, body)
        self.server.owner.requests.append(request)
        if (reply := self.server.owner.answer(request)) is DROP:
            return
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body, sent = reply.body, {"content-type": "application/octet-stream"}
        if isinstance(body, dict | list):
            body, sent["content-type"] = json.dumps(body).encode(), "application/json"
        elif isinstance(body, str):
            body, sent["content-type"] = body.encode(), "text/html; charset=utf-8"
        if isinstance(body, bytes):
            body, sent["content-length"] = [body], str(len(body))
        try:
            self.send_response(reply.status)
            for name, value in (sent | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in body:
                self.wfile.write(chunk)
        except ConnectionError:
            pass  # the client gave up, which several tests want

    do_GET = do_POST = do_PUT = serve

    def log_message(self, *_):
        pass
