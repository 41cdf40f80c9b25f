"""The ordered providers of each atomic skill: the caller's, else the configured ones, else our own."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any, TypeAlias

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ConfigError, install_hint, suggestion
from omniio_langgraph.execution.job import Job, ProviderFunction
from omniio_langgraph.execution.provider import EMBEDDED, Provider, as_provider
from omniio_langgraph.providers.configured import configured_chains
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.perception.senses import senses_for

Overrides: TypeAlias = Mapping[str, ProviderFunction | Sequence[ProviderFunction]]

NEEDS_A_MODEL = "This needs a host model. Name one with `--model`, or pass `model` to `create_omni_graph`."
_BY_THE_HOST = {"write": "write", "generate-code": "code", "generate-markdown": "markdown"}
_STAND_INS = {"generate-image", "generate-video", "generate-music", "generate-sfx", "generate-3d"}
_WITH_SENSES = {"review", "browse"}  # and every understand-* skill


def build_chains(
    skills: Collection[str], settings: Settings, host: Host | None, overrides: Overrides
) -> dict[str, list[Provider]]:
    own = partial(_own_chain, settings=settings, host=host)
    named = [("providers", name) for name in [*overrides, *settings.providers.keys() - {"all"}] if name not in skills]
    if named:
        raise ConfigError(
            "\n".join(f"{key}: no atomic skill {name!r}. {suggestion(name, skills)}" for key, name in named)
        )
    chains = {name: own(name) for name in skills} | configured_chains(settings, own)
    for name, given in overrides.items():
        calls = list(given) if isinstance(given, Sequence) else [given]
        if not calls or not all(map(callable, calls)):
            raise ConfigError(f"providers: {name!r} needs a callable that takes a Job, or a list of them.")
        chains[name] = [as_provider(call) for call in calls]
    return chains


def _own_chain(skill: str, settings: Settings, host: Host | None) -> list[Provider]:
    chain = []
    if host and skill in _BY_THE_HOST:
        call = partial(_call, f"model.{_BY_THE_HOST[skill]}", host)
        chain.append(Provider(call, "host", f"{host.name} {_release()}", in_process=True))
    module = f"builtin.{skill.replace('-', '_')}"
    if skill == "write":
        module = ".offline.write"
    elif not find_spec(f"{__package__}.{module}"):
        return chain or [Provider(partial(_call, module), EMBEDDED, missing=partial(_unserved, skill))]
    if skill.startswith("understand-") or skill in _WITH_SENSES:
        call, models = partial(_call_with_senses, module, host), senses_for(settings, host).version
    elif skill == "generate-3d":
        call, models = partial(_call, module, host), host.name if host else ""
    else:
        call, host = partial(_call, module), None
        models = {"generate-speech": settings.local.voices, "write": settings.local.embeddings}.get(skill, "")
    release = f"{_release()} {models}".strip()
    return [
        *chain,
        Provider(
            call,
            EMBEDDED,
            release,
            missing=partial(_extra_missing, skill),
            stand_in=skill in _STAND_INS,
            in_process=bool(host),
        ),
    ]


def _call(module: str, *arguments: Any) -> Any:
    """Renderers are heavy, so each is imported by its first job."""
    *bound, job = arguments
    return import_module(f".{module}", __package__).run(job, *bound)


def _call_with_senses(module: str, host: Host | None, job: Job) -> Any:
    return _call(module, senses_for(job.settings, host, job), job)


def _unserved(skill: str) -> str:
    return NEEDS_A_MODEL if skill in _BY_THE_HOST else f"Nothing serves it. Set `providers.{skill}` in omniio.toml."


def _extra_missing(skill: str) -> str | None:
    if skill != "generate-speech" or find_spec("piper"):
        return None
    return (
        f"Speech needs the `local` extra: {install_hint('local')}. Or set `providers.generate-speech` in omniio.toml."
    )


@cache
def _release() -> str:
    return version("omniio-langgraph")
