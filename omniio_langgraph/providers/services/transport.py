"""The one way to a hosted service. It decides what may be sent twice, and where the key may go."""

import os
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

import httpx

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.execution.secrecy import without
from omniio_langgraph.providers.services.endpoint import Endpoint
from omniio_langgraph.providers.services.failures import Failure, failure_in
from omniio_langgraph.providers.web.connection import tls
from omniio_langgraph.providers.web.fetch import FetchError, download, unused_path

ATTEMPTS = 5
BUSY_ATTEMPTS = 8  # with the pauses doubled, this outlasts a limit that is counted by the minute
CONNECT_ATTEMPTS = 3  # a server that is down should soon give way to the next provider
FIRST_PAUSE_SECONDS = 0.5  # doubled each time, where the service does not say how long to wait
LONGEST_PAUSE_SECONDS = 300  # asked to wait longer, we let the next provider try
CHECK_SECONDS = 0.25  # how soon a cancelled run is noticed
CONNECT_SECONDS = 10
ASK_SECONDS = 60  # for a request that does no work, such as a poll
RESULT_MEGABYTES = 2000  # what was paid for is not held to the limits of a web page
RESULT_SECONDS = 900
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class Declined(ProviderError):
    """The service answered, and its answer was no."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Transport:
    """One job's line to one service."""

    def __init__(self, endpoint: Endpoint, job: Job) -> None:
        self.endpoint, self.job, self.name = endpoint, job, endpoint.service
        self.key = os.environ.get(endpoint.key_variable or "", "").strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise ProviderError(f"{endpoint.key_variable} holds characters that no key has. Copy the key again.")
        self.base = httpx.URL((endpoint.base_url or "").rstrip("/") + "/")
        self.has_answered = bool(job.remote_job)  # to a request that may be billed
        self.waits = True  # for a service that is busy or down
        self.client = httpx.Client(verify=tls())

    def key_header(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"}

    def failure_of(self, response: httpx.Response) -> Failure | None:
        return None if response.is_success else failure_in(body_of(response), response.status_code)

    def submit(self, path: str, **request: Any) -> httpx.Response:
        """POST a request that may be billed. It is sent again only if it was certainly not accepted."""
        response = self._send("POST", path, request, self._time_limit, repeatable=False)
        self.has_answered = True
        return response

    def ask(self, method: str, path: str, **request: Any) -> httpx.Response:
        """Make a request that costs nothing, and so may be repeated."""
        return self._send(method, path, request, ASK_SECONDS, repeatable=True)

    def tell(self, method: str, path: str) -> None:
        """Try a request once, for a job that has been stopped and can no longer wait or report."""
        with suppress(httpx.HTTPError, ProviderError):
            self.client.request(method, self._own(path), headers=self._headers(), timeout=CONNECT_SECONDS)

    def json(self, response: httpx.Response) -> dict[str, Any]:
        if isinstance(body := body_of(response), dict):
            return body
        raise self.unknown("The answer of {name} is not JSON", "Check its base_url")

    def download(self, url: str, *, with_key: bool = False) -> Path:
        """Save a result. The key goes with the request only where asked, and only to the service's own origin."""
        if with_key and self._is_own(httpx.URL(url)):
            response = self.ask("GET", url)
            if not response.next_request:
                return self.save(response.content)
            url = str(response.next_request.url)
        rules = self.job.settings.fetch
        limits = {"max_megabytes": RESULT_MEGABYTES, "timeout_seconds": RESULT_SECONDS}
        rules = rules.model_copy(update={"allow": (*rules.allow, self.base.host), **limits})
        for attempt in range(CONNECT_ATTEMPTS - 1):
            try:
                return download(url, self.job.out, rules, self._check).path
            except FetchError as error:
                if error.status and error.status < 500 and error.status != 429:
                    raise
            self.pause(FIRST_PAUSE_SECONDS * 2**attempt)
        return download(url, self.job.out, rules, self._check).path

    def save(self, data: bytes) -> Path:
        if not data:
            raise self.no_media()
        path = unused_path(self.job.out, "result.bin")
        path.write_bytes(data)
        return path

    def pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._check()
            time.sleep(min(left, CHECK_SECONDS))

    def declined(self, failure: Failure, status: int | None = None) -> Declined:
        return Declined(Failure(failure.cause, without([self.key], failure.words)).explained(self.endpoint), status)

    def no_media(self, said: str = "") -> Declined:
        said = f" It said: {without([self.key], said)[:300]}" if said.strip() else ""
        billed = ", and may have billed for it" if self.endpoint.is_billable else ""
        error = Declined(f"{self.name} reported success but sent no result{billed}. Try other words.{said}")
        error.maybe_billed = self.endpoint.is_billable
        return error

    def unknown(self, event: str, advice: str = "Check the account before you ask again") -> ProviderError:
        event = without([self.key], event.replace("{name}", self.name)).rstrip(".")
        if not self.endpoint.is_billable:
            return ProviderError(f"{event}. Check the server at {self.base}.")
        return ProviderError(f"{event}, so the request may have been billed. {advice}.", maybe_billed=True)

    @property
    def _time_limit(self) -> float:
        return self.endpoint.timeout_seconds or self.job.settings.timeout_seconds

    def _check(self) -> None:
        self.job.progress(f"Waiting for {self.name}")

    def _headers(self) -> dict[str, str]:
        return self.key_header() if self.key else {}

    def _is_own(self, url: httpx.URL) -> bool:
        return (url.scheme, url.host, url.port) == (self.base.scheme, self.base.host, self.base.port)

    def _own(self, path: str) -> httpx.URL:
        if self._is_own(url := self.base.join(path)):
            return url
        raise Declined(f"{self.name} pointed to another host, {url.host}, which is not sent the key.")

    def _send(
        self, method: str, path: str, request: dict[str, Any], seconds: float, repeatable: bool
    ) -> httpx.Response:
        url, timeout, attempt = self._own(path), httpx.Timeout(seconds, connect=CONNECT_SECONDS), 0
        while True:
            self._check()
            attempt += 1
            pause = FIRST_PAUSE_SECONDS * 2 ** (attempt - 1)
            try:
                response = self.client.request(method, url, headers=self._headers(), timeout=timeout, **request)
            except httpx.HTTPError as error:
                reason = without([self.key], str(error).rstrip(".")) or type(error).__name__
                if not (repeatable or isinstance(error, _NEVER_SENT)):
                    raise self.unknown(f"The connection to {{name}} ended with no answer ({reason})") from None
                if attempt >= CONNECT_ATTEMPTS:
                    advice = "Check the network and its base_url"
                    raise ProviderError(
                        f"{self.name} could not be reached at {self.base} ({reason}). {advice}."
                    ) from None
            else:
                status, failure = response.status_code, self.failure_of(response)
                if not failure or (repeatable and response.next_request):
                    return response
                pause = _told_pause(response) or pause
                again = failure.cause == "other" and (_is_overloaded(response) or (repeatable and status >= 500))
                attempts = BUSY_ATTEMPTS if failure.cause == "busy" else ATTEMPTS if again else 1
                if attempt >= attempts or pause > LONGEST_PAUSE_SECONDS or not self.waits:
                    raise self._refused(failure, response, repeatable)
            self.pause(pause)

    def _refused(self, failure: Failure, response: httpx.Response, repeatable: bool) -> ProviderError:
        status = response.status_code
        unsure = (status >= 500 and not _is_overloaded(response)) or status == 408
        if unsure and not repeatable and failure.cause == "other":
            return self.unknown(str(self.declined(failure)))
        return self.declined(failure, status)


def body_of(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None


def _is_overloaded(response: httpx.Response) -> bool:
    """The service's own plain "not now". A gateway's 5xx says nothing of the work behind it."""
    return response.status_code in (503, 529) and bool(body_of(response))


def _told_pause(response: httpx.Response) -> float | None:
    if in_body := re.search(r'(?:"retryDelay":\s*"|[Rr]etry in )(\d+(?:\.\d+)?)s', response.text):  # Google's way
        return float(in_body[1])
    with suppress(ValueError):
        return float(response.headers.get("retry-after-ms", "")) / 1000
    told = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return float(told)
    with suppress(ValueError):
        return (parsedate_to_datetime(told).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds()
    return None
