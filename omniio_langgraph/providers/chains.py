"""The ordered providers of each atomic skill: the caller's, else the configured ones, else our own."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from typing import NoReturn, TypeAlias

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ConfigError, ProviderError, install_hint, suggestion
from omniio_langgraph.execution.job import Job, ProviderFunction
from omniio_langgraph.execution.provider import EMBEDDED, Provider, as_provider
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.headline import with_headline
from omniio_langgraph.providers.calling import FIRST_RELEASE, call_built_in, embedded_version
from omniio_langgraph.providers.configured import configured_chains, named_providers
from omniio_langgraph.providers.declaration import ProviderDeclaration, read_declaration
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.relay import RelayedHost
from omniio_langgraph.providers.perception.senses import senses_for
from omniio_langgraph.providers.shared.own_providers import fitted_to

Overrides: TypeAlias = Mapping[str, ProviderFunction | str | Sequence[ProviderFunction | str]]

NEEDS_A_MODEL = "This needs a host model. Name one with `--model`, or pass `model` to `create_omni_graph`."
_PACKAGES = (f"{__package__}.model", f"{__package__}.builtin")  # a skill's module in each, in this order


def build_chains(
    skills: Collection[str], settings: Settings, host: Host | None, overrides: Overrides, last: Mapping[str, Provider]
) -> dict[str, list[Provider]]:
    """`last` has embedded providers from outside this package, by skill. Each ends that skill's own chain."""

    def own(skill: str) -> list[Provider]:
        modules = (f"{package}.{skill.replace('-', '_')}" for package in _PACKAGES)
        declared = {module: found for module in modules if (found := read_declaration(module))}
        chain = [
            _provider(skill, module, found, settings, host)
            for module, found in declared.items()
            if host or found.name == EMBEDDED
        ]
        chain += [last[skill]] if skill in last else []
        return [_refusing(NEEDS_A_MODEL)] if declared and not chain else chain

    named = [("providers", name) for name in [*overrides, *settings.providers.keys() - {"all"}] if name not in skills]
    if named:
        raise ConfigError(
            "\n".join(f"{key}: no atomic skill {name!r}. {suggestion(name, skills)}" for key, name in named)
        )
    chains = {name: own(name) for name in skills} | configured_chains(settings, own)
    for name, given in overrides.items():
        links = list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        if not links or not all(callable(link) or isinstance(link, str) for link in links):
            raise ConfigError(
                f'providers: {name!r} needs a callable that takes a Job, a name like "{EMBEDDED}", or a list of them.'
            )
        chains[name] = [
            provider
            for link in links
            for provider in (
                named_providers(name, link, settings, own)
                if isinstance(link, str)
                else [fitted_to(name, as_provider(link))]
            )
        ]
    unserved = "Nothing serves it. Set `providers.{}` in omniio.toml."
    return {name: chain or [_refusing(unserved.format(name))] for name, chain in chains.items()}


def given_content() -> Provider:
    """Serves a `write` task whose content is finished already, so that its dependants find it where they expect it."""
    return Provider(_as_given, EMBEDDED, "given")


def saver_of(skill: str, settings: Settings) -> Provider | None:
    """Serves a task of this skill whose `content` is a finished text file."""
    declared = read_declaration(module := f"{__package__}.finished.{skill.replace('-', '_')}")
    return _provider(skill, module, declared, settings, None) if declared else None


def _as_given(job: Job) -> str:
    content = FORMS[job.output_subtype].model_validate(job.params["content"])
    return with_headline(content, job.params.get("headline")).model_dump_json()


def _provider(
    skill: str, module: str, declared: ProviderDeclaration, settings: Settings, host: Host | None
) -> Provider:
    host = host if declared.takes else None
    models = [getattr(settings.local, key) for key in declared.local_models]
    if declared.takes == "senses":
        models.append(senses_for(settings, host).version)
    elif host:
        models.append(host.name)
    given = RelayedHost(host) if host and settings.isolation == "process" else host
    return Provider(
        partial(call_built_in, module, declared, given),
        declared.name,
        embedded_version(*models) if declared.name == EMBEDDED else " ".join([*models, FIRST_RELEASE]),
        missing=partial(_missing_extra, skill, declared),
        stand_in=declared.stand_in,
        in_process=bool(host),
        built_in=True,
        takes_brief=declared.takes_brief and host is not None,
    )


def _refusing(cause: str) -> Provider:
    return Provider(partial(_refuse, cause), EMBEDDED, missing=partial(str, cause))


def _refuse(cause: str, job: Job) -> NoReturn:
    raise ProviderError(cause)


def _missing_extra(skill: str, declared: ProviderDeclaration) -> str | None:
    if not declared.needs_extra or find_spec(declared.needs_extra[1]):
        return None
    extra = declared.needs_extra[0]
    return f"This needs the `{extra}` extra: {install_hint(extra)}. Or set `providers.{skill}` in omniio.toml."
