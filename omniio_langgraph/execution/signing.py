"""What makes two calls the same: today, and as each earlier release had it."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, astuple, replace
from typing import Any

from omniio_langgraph.execution.job_spec import InputSpec, JobSpec, SkillVersion
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.media.content.fields import without_unset
from omniio_langgraph.registry.asset import UPLOAD, name_of
from omniio_langgraph.registry.results import CacheEntry, Release, signature_of
from omniio_langgraph.registry.thread import Thread


def cache_for(spec: JobSpec, provider: Provider, thread: Thread, shared: bool) -> CacheEntry:
    """A parameter at its default is not signed. The entry is told those, so that a default that changed is noticed."""
    params = {name: value for name, value in spec.params_for(provider).items() if name not in spec.hints}
    unsigned = {name: value for name, value in params.items() if name in spec.defaults and value == spec.defaults[name]}
    signed = {name: value for name, value in params.items() if name not in unsigned}
    shapeless = replace(spec, brief=replace(spec.brief, shape=""))  # as it was stored before the shape was signed
    versions = [version for version in spec.versions if not version.is_released]
    today = tuple(dict.fromkeys(_signature(one, provider, v, signed) for one in (spec, shapeless) for v in versions))
    released = tuple(dict.fromkeys(_released_signatures(shapeless, provider, params, unsigned)))
    was_shared = provider.released_version is not None
    heir = (
        (signature_of(spec.skill, provider.name, provider.released_version), provider.version) if was_shared else None
    )
    return CacheEntry(thread, today, shared, unsigned, Release(released, heir), spec.budget)


def _signature(spec: JobSpec, provider: Provider, version: SkillVersion, params: Mapping[str, Any]) -> str:
    """A part that is empty is left out, so one can be added without changing the signatures of calls that lack it."""
    parts = {
        "skill": [spec.skill, version.digest],
        "provider": [provider.name, provider.version],
        "prompt": spec.prompt,
        "params": _with_content(params, version),
        "take": spec.take,
        "feedback": spec.feedback,
        "inputs": [_fingerprint(item, version) for item in spec.inputs],
        "turn": spec.turn_id if spec.fresh else "",
        "brief": {name: value for name, value in asdict(spec.brief).items() if value and provider.takes_brief},
        "brand": spec.default_brand,
    }
    return signature_of({name: part for name, part in parts.items() if part})


def _released_signatures(
    spec: JobSpec, provider: Provider, params: Mapping[str, Any], unsigned: Mapping[str, Any]
) -> Iterator[str]:
    """Those releases signed every parameter, so one that lacked a parameter made only calls with it at its default."""
    its_version = provider.version if provider.released_version is None else provider.released_version
    for version in (version for version in spec.versions if version.is_released):
        added = spec.defaults.keys() - version.defaults.keys()
        if added & params.keys() <= unsigned.keys():
            known = _with_content({name: value for name, value in params.items() if name not in added}, version)
            yield signature_of(
                [spec.skill, version.digest, spec.prompt, known, spec.take, spec.feedback],
                [provider.name, its_version],
                [_fingerprint(item, version) for item in spec.inputs],
                spec.turn_id if spec.fresh else None,
                *([astuple(spec.brief)[:5]] if provider.takes_brief and spec.brief else []),  # the fields it had then
                *filter(None, [spec.default_brand]),
            )


def _with_content(params: Mapping[str, Any], version: SkillVersion) -> Mapping[str, Any]:
    return params if version.content is None else {**params, "content": version.content}


def _fingerprint(item: InputSpec, version: SkillVersion) -> list[Any]:
    if item.part:
        return [without_unset(item.value, item.typed, version.fields)]
    companions = [(name_of(asset), asset["sha256"]) for asset in item.companions]
    about = [item.asset["sha256"], item.asset["subtype"], item.asset["provider"] == UPLOAD, companions]
    return [*about, item.role] if item.role else about
