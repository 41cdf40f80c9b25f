"""Download an address that a user, a model or a service supplied, within the `[fetch]` rules."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message
from pathlib import Path, PurePosixPath

import httpx

from omniio_langgraph.config import FetchSettings, Settings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.formats.names import safe_name
from omniio_langgraph.providers.web.connection import GuardedTransport

HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; omniio-langgraph)", "Accept-Encoding": "gzip"}
PAGE_TYPES = ("text/html", "application/xhtml+xml")
_ENCODINGS = ("", "identity", "gzip", "deflate")  # one layer only: stacked layers unpack a chunk into gigabytes
_ADVICE = {
    401: "It needs a login: save the file and attach it.",
    403: "It needs a login or turns programs away: save the file and attach it.",
    404: "Check the address.",
    410: "Check the address.",
}


@dataclass(frozen=True)
class Fetched:
    path: Path
    url: str  # after redirects
    mime_type: str
    charset: str | None


class FetchError(ProviderError):
    """The server's or the network's failure, as opposed to a refusal by our own rules."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def fetch(url: str, folder: Path, settings: Settings) -> Path:
    """Save what an address holds as a new file in `folder`."""
    return download(url, folder, settings.fetch).path


def download(url: str, folder: Path, rules: FetchSettings, on_chunk: Callable[[], None] = lambda: None) -> Fetched:
    transport = GuardedTransport(rules)
    client = httpx.Client(transport=transport, headers=HEADERS)
    place = "The address"
    try:
        request = client.build_request("GET", url.strip())
        place = shown(request.url)
        # Followed here, since httpx would read the whole body of each redirect into memory.
        for _ in range(rules.max_redirects + 1):
            response = client.send(request, stream=True)
            if not response.next_request:
                return _save(response, folder, transport, on_chunk)
            response.close()
            request = response.next_request
        raise ProviderError(f"{place} redirects more than {rules.max_redirects} times. Check the address.")
    except (httpx.InvalidURL, ValueError):
        raise ProviderError(f"{place} is not a valid web address. Check it.") from None
    except httpx.HTTPError as error:
        if transport.expired or isinstance(error, httpx.ReadTimeout):
            limit = f"{rules.timeout_seconds:g} s"
            raise FetchError(f"{place} took more than {limit}. Raise timeout_seconds under [fetch].") from None
        raise FetchError(f"{place} could not be fetched ({error}). Check the address and the network.") from None
    finally:
        transport.stop_clock()
        client.close()


def shown(url: httpx.URL) -> str:
    """An address without the parts that may hold a password or a signature."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))[:200] or "The address"


def _save(response: httpx.Response, folder: Path, transport: GuardedTransport, on_chunk: Callable[[], None]) -> Fetched:
    place, status, megabytes = shown(response.url), response.status_code, transport.rules.max_megabytes
    if not response.is_success:
        advice = _ADVICE.get(status, "Try again later.")
        raise FetchError(f"{place} answered {status} {httpx.codes.get_reason_phrase(status)}. {advice}", status)
    if response.headers.get("content-encoding", "").lower() not in _ENCODINGS:
        raise ProviderError(f"{place} is compressed in a way that was not asked for. Save the file and attach it.")
    too_large = ProviderError(f"{place} is larger than {megabytes:g} MB. Raise max_megabytes under [fetch].")
    if int(response.headers.get("content-length", 0)) > megabytes * 1e6:
        raise too_large
    mime_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    folder.mkdir(parents=True, exist_ok=True)
    path = unused_path(folder, _name(response, mime_type))
    try:
        with path.open("xb") as file:
            for chunk in response.iter_bytes():
                on_chunk()
                if file.tell() + len(chunk) > megabytes * 1e6:
                    raise too_large
                file.write(chunk)
        if transport.expired:  # a body of no stated length just ends when its socket is shut
            raise httpx.ReadTimeout("out of time")
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return Fetched(path, str(response.url.copy_with(userinfo=b"")), mime_type, response.charset_encoding)


def _name(response: httpx.Response, mime_type: str) -> str:
    headers = Message()
    headers["content-disposition"] = response.headers.get("content-disposition", "")
    name = safe_name(headers.get_filename() or PurePosixPath(response.url.path).name or response.url.host)
    if mime_type in PAGE_TYPES:
        return name if name.endswith((".html", ".htm")) else f"{name}.html"
    known = PurePosixPath(name).suffix[1:].isalnum() and not name.endswith((".php", ".aspx", ".jsp"))
    return name if known else name + (mimetypes.guess_extension(mime_type) or "")


def unused_path(folder: Path, name: str) -> Path:
    path, number = folder / name, 1
    while path.exists():
        number += 1
        path = (folder / name).with_stem(f"{Path(name).stem}-{number}")
    return path
