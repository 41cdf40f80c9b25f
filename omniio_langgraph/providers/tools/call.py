"""From a job to a tool's arguments."""

import base64
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.formats.modality import MODALITIES
from omniio_langgraph.providers.shared.inputs import direction_of, inputs_of
from omniio_langgraph.providers.tools.arguments import filled
from omniio_langgraph.providers.web.hits import address_of, query_of

_FILES: dict[str, Any] = {"file": None, **{"model" if kind == "3d" else kind: kind for kind in MODALITIES}}
_FORMS: dict[str, Callable[[Input], str]] = {
    "path": lambda item: str(item.path.resolve()),
    "uri": lambda item: item.path.resolve().as_uri(),
    "text": lambda item: item.path.read_text("utf-8", errors="replace"),
    "base64": lambda item: base64.b64encode(item.path.read_bytes()).decode(),
    "data_uri": lambda item: f"data:{item.asset['mime_type']};base64,{_FORMS['base64'](item)}",
}
_USUAL_NAMES = {"query": "prompt", "path": "file", "out_dir": "out", "output_dir": "out"}


def arguments_for(job: Job, tool: str, schema: Mapping[str, Any], template: Mapping[str, Any] | None) -> dict[str, Any]:
    """Fill in the template, or without one, match the tool's JSON schema to the job by name."""
    fields, required = schema.get("properties", {}), schema.get("required", [])
    if not template:
        template = _matched(job, fields, required)
    elif fields and not schema.get("additionalProperties") and (stray := template.keys() - fields.keys()):
        raise ProviderError(f"The tool {tool} has no argument {min(stray)!r}. {suggestion(min(stray), fields)}")
    arguments: dict[str, Any] = filled(template, partial(value_of, job))
    if absent := [name for name in required if name not in arguments]:
        raise ProviderError(
            f"The tool {tool} needs {', '.join(map(repr, absent))}, which this task does not give. "
            "Map it in `arguments`, or add the input."
        )
    return arguments


def value_of(job: Job, reference: str) -> Any:
    """What "$prompt", "$aspect_ratio", "$image" or "$images.base64" stands for."""
    name, _, form = reference.partition(".")
    if name in (facts := _facts(job)):
        return facts[name]()
    if name in job.params:
        return job.params[name]
    if name.removesuffix("s") not in _FILES:
        raise ProviderError(f"`arguments` names ${name}, which {job.skill} lacks. {suggestion(name, _names(job))}")
    kind = _FILES[name.removesuffix("s")]
    form = form or ("text" if kind == "text" else "path")
    if form not in _FORMS:
        raise ProviderError(f"`arguments` asks for a file as {form!r}. {suggestion(form, _FORMS)}")
    items = inputs_of(job, kind) if kind else [item for item in job.inputs if item.asset["type"] != "text"]
    if not items:
        return None
    return [_FORMS[form](item) for item in items] if name.endswith("s") else _FORMS[form](items[0])


def _facts(job: Job) -> dict[str, Callable[[], Any]]:
    return {
        "prompt": lambda: _words(job),
        "instructions": lambda: job.instructions,
        "take": lambda: job.take,
        "out": lambda: str(job.out.resolve()),
        # These two parameters may be left to the prompt or an input.
        **({"query": lambda: query_of(job)} if job.skill == "search" else {}),
        **({"url": lambda: address_of(job)} if job.skill == "browse" else {}),
    }


def _words(job: Job) -> str:
    if job.skill == "generate-speech":  # the prompt may only describe the narration, which is an input
        from omniio_langgraph.providers.shared.spoken_lines import lines_of

        return "\n\n".join(line.text for line in lines_of(job))
    return query_of(job) if job.skill == "search" else direction_of(job)


def _names(job: Job) -> set[str]:
    return {*job.params, *_facts(job), *_FILES, *(f"{kind}s" for kind in _FILES)}


def _matched(job: Job, fields: Mapping[str, Any], required: list[str]) -> dict[str, str]:
    # To a tool, "text" and "code" are words, and "model" is seldom a mesh.
    names = (_names(job) - {"text", "code", "model", "instructions"}) | job.params.keys()
    if fields.get("content", {}).get("type") == "string":  # it means words, and ours is typed
        names -= {"content"}
    template = {}
    for field in fields:
        name = field if field in names else _USUAL_NAMES.get(field) or field.replace("_path", "")
        if name in names and not (name == "file" and not job.inputs):
            template[field] = f"${name}"
    texts = [field for field in required or fields if field not in template and fields[field].get("type") == "string"]
    if "$prompt" not in template.values() and len(texts) == 1:
        template[texts[0]] = "$prompt"
    return template
