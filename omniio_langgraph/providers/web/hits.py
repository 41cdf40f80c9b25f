"""What to search for or open, and results as notes: one for each page, so that a writer can cite its address."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.providers.shared.inputs import direction_of, notes_of

_ADDRESS = re.compile(r"https?://(?:[^\s<>\"'()，。」]|\([^\s()]*\))+", re.IGNORECASE)
_EMPHASIS = re.compile(r"</?(?:b|em|strong|mark|span)\b[^>]*>")  # engines mark the words that matched


@dataclass(frozen=True)
class Hit:
    url: str
    title: str
    passage: str
    published: str


def query_of(job: Job) -> str:
    if query := " ".join((job.params.get("query") or direction_of(job)).split()):
        return query
    raise ProviderError("There is nothing to search for. Give the task a prompt or a query.")


def address_of(job: Job) -> str:
    if url := (job.params["url"] or "").strip():
        return url if re.match(r"[a-z][a-z0-9+.-]*:(?!\d)", url, re.IGNORECASE) else f"https://{url}"
    if found := _ADDRESS.search(job.prompt):
        return found[0].rstrip(".,;:!?")
    results = [notes.source for notes in notes_of(job) if _ADDRESS.match(notes.source)]
    if len(results) >= (rank := job.params["result"]):
        return str(results[rank - 1])
    if results:
        raise ProviderError(f"The search has {len(results)} results, so there is no result {rank} to open.")
    raise ProviderError("There is no address to read. Give `url`, or a search as input.")


def hits_in(answer: Any) -> list[Hit]:
    """The results in an answer, under the field names that search services and tools commonly use."""
    if isinstance(answer, Mapping):
        return _hits([answer]) or next(filter(None, map(hits_in, [answer.get("results"), *answer.values()])), [])
    return _hits(answer) if isinstance(answer, list) else []


def save_hits(job: Job, hits: Sequence[Hit]) -> list[Path]:
    paths = []
    for rank, hit in enumerate(hits[: job.params.get("max_results")], 1):
        notes = Notes(
            source=hit.url,
            title=hit.title,
            facts={"published": hit.published} if hit.published else {},
            passages=[Passage(text=hit.passage or hit.title)],
        )
        path = job.out / file_name(hit.title, f"result-{rank}", "json")
        path.write_text(notes.model_dump_json(), "utf-8")
        paths.append(
            job.add_output(path, f"Search result {rank}")
        )  # the planner reads this, so none of the page's words
    return paths


def _hits(rows: list[Any]) -> list[Hit]:
    hits: dict[str, Hit] = {}
    for row in rows:
        url = _field(row, "url", "link", "href") if isinstance(row, Mapping) else ""
        if re.fullmatch(r"https?://\S+", url):
            title = _plain(_field(row, "title", "name")) or url
            passage = _plain(_field(row, "content", "snippet", "description", "body", "text"))
            hits.setdefault(url, Hit(url, title, passage, _field(row, "published_date", "publishedDate")))
    return list(hits.values())


def _field(row: Mapping[str, Any], *names: str) -> str:
    return next((row[name].strip() for name in names if isinstance(row.get(name), str)), "")


def _plain(text: str) -> str:
    return " ".join(html.unescape(_EMPHASIS.sub("", text)).split())
