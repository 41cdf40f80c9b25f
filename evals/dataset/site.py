"""The retrieval tasks' pages and a search engine for them, on loopback."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from evals.dataset.building import defined
from evals.templating import render
from evals.wording import words_of

PLACEHOLDER = "{site}"  # stands for the site's address in a task
_RESULTS = 3


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        own, address = "{}:{}".format(*self.connection.getsockname()), urlsplit(self.path)
        page = defined("pages").get(address.path.strip("/").removesuffix(".html"))
        if address.netloc not in ("", own) or not (page or address.path == "/search"):
            self.send_error(404)
        elif page:
            self._send("text/html", render("site_page.html", page=page))
        else:
            query = " ".join(parse_qs(address.query).get("q", ()))
            self._send("application/json", json.dumps({"results": _search(query, f"http://{own}")}))

    def _send(self, mime_type: str, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{mime_type}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the terminal shows the run's progress."""


def _search(query: str, site: str) -> list[dict[str, str]]:
    """In the shape of SearXNG's answer. Pages rank by how many of the query's words they hold."""
    asked = {word for word in words_of(query) if len(word) > 3}
    hits = [
        {"url": f"{site}/{name}.html", "title": page["title"], "content": " ".join(page["text"][:2])}
        for name, page in defined("pages").items()
    ]
    ranked = [(len(asked & set(words_of(f"{hit['title']} {hit['content']}"))), hit) for hit in hits]
    return [hit for shared, hit in sorted(ranked, key=lambda pair: -pair[0])[:_RESULTS] if shared]


@contextmanager
def serving() -> Iterator[str]:
    """Gives the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def with_site(config: dict[str, Any], site: str) -> dict[str, Any]:
    """The site becomes the whole web: it is the search engine, and the proxy for any address that a model makes up."""
    search = {"service": "searxng", "base_url": site}
    return config | {
        "fetch": config.get("fetch", {}) | {"allow": ["127.0.0.1"], "proxy": site},
        "providers": config.get("providers", {}) | {"search": search},
    }
