"""From what a tool answered to a provider's result."""

import base64
import json
import mimetypes
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.media.formats.names import file_name, safe_name
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.providers.tools.arguments import part_of
from omniio_langgraph.providers.web.fetch import fetch, unused_path
from omniio_langgraph.providers.web.hits import address_of, hits_in, save_hits

_LINK = re.compile(r"(https?|file)://\S+|data:[^,]*;base64,\S+")
_BLOCKS = {"image", "image_url", "audio", "video", "file", "resource", "resource_link"}
_WRITTEN = {"generate-code", "generate-markdown"}  # their text is the file


@dataclass(frozen=True)
class Answer:
    """`content` is a value or content blocks, in LangChain's or MCP's form; `structured` came beside it."""

    tool: str
    content: Any
    structured: Any = None
    local: bool = True  # whether a path in it is a path on this machine

    @property
    def text(self) -> str:
        return "\n".join(_texts(self.content)).strip() or ("" if self.structured is None else _json(self.structured))

    @property
    def data(self) -> Any:
        for candidate in (self.structured, self.content):
            if isinstance(candidate, Mapping):
                return candidate
        with suppress(ValueError):
            return json.loads(self.text)
        return self.content if self.structured is None else self.structured


def result_of(job: Job, answer: Answer, path: str | None) -> Result:
    if path:
        if (part := part_of(answer.data, path)) is None:
            raise ProviderError(f"The answer of {answer.tool} has nothing at {path!r}. It was: {answer.text[:300]}")
        answer = Answer(answer.tool, part, local=answer.local)
    if job.skill == "search" and (hits := hits_in(answer.data)):
        return save_hits(job, hits)
    in_words = job.output_type == "text" or job.skill in _WRITTEN
    # A text answer may repeat a stranger's words, so only a skill that makes files takes a string for an address.
    sources = list(_attachments(answer.content, links=not in_words)) or list(
        _attachments(answer.structured, links=False)
    )
    if not sources and not in_words:
        sources = list(_addresses(answer.data)) or list(_addresses(answer.text)) or _in_prose(job, answer.text)
    files = [file for source in dict.fromkeys(sources) if (file := _save(job, source, answer))]
    if not in_words:
        return _wanted(job, files or sorted(filter(Path.is_file, job.out.iterdir())), answer)
    if not answer.text:
        return _wanted(job, files, answer)
    for file in files:
        job.add_output(file, f"Returned by {answer.tool}", subtype="attachment")
    return _as_notes(job, answer) if job.output_subtype == "notes" else answer.text


@dataclass(frozen=True)
class _Inline:
    data: bytes
    mime_type: str = ""
    name: str = ""


_Source = _Inline | Path | str


def _is_block(value: Any) -> bool:
    return isinstance(value, Mapping) and isinstance(value.get("type"), str) and value["type"] in {*_BLOCKS, "text"}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _texts(content: Any) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif _is_block(content):
        yield from filter(None, [content.get("text") or content.get("resource", {}).get("text")])
    elif isinstance(content, list | tuple) and all(_is_block(item) or isinstance(item, str | Path) for item in content):
        for item in content:
            yield from _texts(item)
    elif content is not None and not isinstance(content, bytes | Path):
        yield _json(content)


def _attachments(content: Any, *, links: bool) -> Iterator[_Source]:
    if isinstance(content, bytes):
        yield _Inline(content)
    elif isinstance(content, Path):
        yield content
    elif isinstance(content, list | tuple):
        for item in content:
            yield from _attachments(item, links=links)
    elif _is_block(content) and content["type"] != "text":
        block = content.get("resource") or content.get("image_url") or content
        block = {"url": block} if isinstance(block, str) else block
        address = block.get("url") or block.get("uri") or ""
        mime_type, name = block.get("mimeType") or block.get("mime_type") or "", address.rpartition("/")[2]
        if encoded := block.get("base64") or block.get("data") or block.get("blob"):
            yield _Inline(base64.b64decode(encoded), mime_type, name)
        elif links and block.get("text"):
            yield _Inline(block["text"].encode(), mime_type, name)
        elif address and "text" not in block:
            yield address


def _addresses(data: Any) -> Iterator[str]:
    if isinstance(data, Mapping | list | tuple):
        for value in data.values() if isinstance(data, Mapping) else data:
            yield from _addresses(value)
    elif isinstance(data, str):
        for line in map(str.strip, data.splitlines()):
            if _LINK.fullmatch(line) or os.path.isfile(line):  # noqa: PTH113 - Path.is_file raises on long prose
                yield line


def _in_prose(job: Job, text: str) -> list[_Source]:
    """The addresses in "Saved to /tmp/a.png" or "![a](https://...)", except any that the tool merely quotes."""
    words = (word.rstrip(".,;:!") for word in re.split(r"""[\s"'`()<>\[\]]+""", text))
    return [address for word in words if word not in job.prompt for address in _addresses(word)]


def _save(job: Job, source: _Source, answer: Answer) -> Path | None:
    if isinstance(source, str) and source.startswith("data:"):
        header, _, encoded = source.partition(";base64,")
        source = _Inline(base64.b64decode(encoded), header.removeprefix("data:"))
    if isinstance(source, _Inline):
        extension = (mimetypes.guess_extension(source.mime_type) or ".bin")[1:]
        name = source.name if Path(source.name).suffix else file_name(job.prompt, job.output_type, extension)
        path = unused_path(job.out, safe_name(name))
        path.write_bytes(source.data)
        return _with_true_extension(path)
    if isinstance(source, str) and source.startswith(("http://", "https://")):
        return fetch(source, job.out, job.settings)
    if isinstance(source, str) and source in job.prompt:
        return None  # a path in a request opens no file, even when a tool repeats it
    path = Path(url2pathname(urlsplit(source).path) if isinstance(source, str) and "://" in source else source)
    if not (answer.local and path.is_file()) or any(path.samefile(item.path) for item in job.inputs):
        return None
    if path.resolve().is_relative_to(job.out.resolve()):
        return job.out / path.resolve().relative_to(job.out.resolve())
    return Path(shutil.copyfile(path, unused_path(job.out, path.name)))  # the original stays the tool's


def _with_true_extension(path: Path) -> Path:
    if path.suffix == ".bin":
        with suppress(MediaError):
            return path.rename(unused_path(path.parent, f"{path.stem}.{identify(path).format}"))
    return path


def _wanted(job: Job, files: list[Path], answer: Answer) -> list[Path]:
    """The files of the skill's type. The others, such as a clip's thumbnail, are kept as extras."""
    if not files:
        said = f" It said: {answer.text[:300]}" if answer.text else ""
        raise ProviderError(f"{answer.tool} returned no {job.output_type}.{said}")
    types = {}
    for file in files:
        with suppress(MediaError):
            types[file] = identify(file).type
    wanted = [file for file in types if types[file] == job.output_type]
    for file in types if wanted else ():
        if file not in wanted:
            job.add_output(file, f"Returned by {answer.tool}", subtype="attachment")
    return wanted or files


def _as_notes(job: Job, answer: Answer) -> str:
    with suppress(ValueError):
        if (notes := Notes.model_validate(answer.data)).model_fields_set & {"passages", "summary", "tables"}:
            return notes.model_dump_json()
    source = address_of(job) if job.skill == "browse" else next((item.path.name for item in job.inputs), answer.tool)
    passages = [Passage(text=paragraph.strip()) for paragraph in answer.text.split("\n\n") if paragraph.strip()]
    return Notes(source=source, passages=passages).model_dump_json()
