"""The provider chains that `omniio.toml` describes. Adapters are imported when they are first called."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pkgutil import resolve_name

from omniio_langgraph.config import Link, Service, Settings
from omniio_langgraph.errors import ConfigError, suggestion
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.execution.provider import EMBEDDED, Provider, as_provider
from omniio_langgraph.providers.services.endpoint import Endpoint, endpoint_for, shipped
from omniio_langgraph.providers.shared.own_providers import fitted_to
from omniio_langgraph.providers.tools.mcp_servers import server_provider

ALL = "all"  # in place of a skill: every skill that the service can serve
_FOR_ANY = {"service", "params", "timeout_seconds", "concurrency"}
_FOR_MCP = _FOR_ANY | {"tool", "arguments", "result", "billable", "model"}
_NOT_OF_THE_RESULT = {"key_variable", "billable", "timeout_seconds", "concurrency", "params"}


def configured_chains(settings: Settings, embedded: Callable[[str], list[Provider]]) -> dict[str, list[Provider]]:
    """The chain of each skill that the settings speak of. `embedded` gives a skill's own providers."""
    return {
        skill: [provider for link in chain for provider in _providers(skill, link, settings, embedded)]
        for skill, chain in _links(settings).items()
    }


def hosted_endpoints(settings: Settings) -> list[Endpoint]:
    """Each hosted service, once for every skill whose chain names it."""
    return [
        endpoint_for(skill, link, _service(link.service, settings))
        for skill, chain in _links(settings).items()
        for link in chain
        if link.service in {*shipped(), *settings.services}
    ]


def _links(settings: Settings) -> dict[str, list[Link]]:
    if problems := list(_service_problems(settings)) or list(_chain_problems(settings)):
        raise ConfigError("\n".join(problems))
    links: dict[str, list[Link]] = {}
    for link in settings.providers.get(ALL, ()):
        for skill in _ready_skills(link.service, settings):
            links.setdefault(skill, []).append(link)
    links |= {skill: list(chain) for skill, chain in settings.providers.items() if skill != ALL}
    for chain in links.values():
        if settings.embedded_fallback and all(link.service != EMBEDDED for link in chain):
            chain.append(Link(service=EMBEDDED))
    return links


def named_providers(
    skill: str, name: str, settings: Settings, embedded: Callable[[str], list[Provider]]
) -> list[Provider]:
    """What a name in the `providers` argument stands for: the same as in a chain of omniio.toml."""
    if problem := _link_problem(skill, link := Link(service=name), settings):
        raise ConfigError(f"providers: {skill!r}: {problem}")
    return _providers(skill, link, settings, embedded)


def _providers(skill: str, link: Link, settings: Settings, embedded: Callable[[str], list[Provider]]) -> list[Provider]:
    if link.service == EMBEDDED:
        providers = embedded(skill)
    elif _is_python(link.service, settings):
        providers = [fitted_to(skill, _imported(skill, link.service))]
    elif link.service in settings.mcp:
        providers = [fitted_to(skill, server_provider(link, settings.mcp[link.service], _fingerprint(link)))]
    else:
        providers = [_hosted(endpoint_for(skill, link, _service(link.service, settings)))]
    return [
        replace(
            provider,
            timeout_seconds=link.timeout_seconds or provider.timeout_seconds,
            concurrency=link.concurrency or provider.concurrency,
            defaults={**provider.defaults, **link.params},
        )
        for provider in providers
    ]


def _is_python(name: str, settings: Settings) -> bool:
    return ":" in name and name not in settings.services and name not in settings.mcp


def _imported(skill: str, name: str) -> Provider:
    try:
        found = resolve_name(name)
    except Exception as error:  # importing runs the module, which may raise anything
        raise ConfigError(
            f"providers.{skill}: {name} cannot be imported ({type(error).__name__}: {error}). "
            'Write it as "package.module:function", and install it or put its folder on PYTHONPATH.'
        ) from None
    if not callable(found):
        raise ConfigError(f"providers.{skill}: {name} is not callable. Name a function that takes a Job.")
    return as_provider(found)


def _hosted(endpoint: Endpoint) -> Provider:
    return Provider(
        partial(_call_service, endpoint),
        name=endpoint.service,
        version=_fingerprint(endpoint),
        billable=endpoint.is_billable,
        missing=endpoint.missing,
        timeout_seconds=endpoint.timeout_seconds,
        concurrency=endpoint.concurrency,
    )


def _call_service(endpoint: Endpoint, job: Job) -> Result:
    result: Result = import_module("omniio_langgraph.providers.services.skills").serve(endpoint, job)
    return result


def _fingerprint(link: Link) -> str:
    """The model, and a digest of every setting that shapes the result, so that a change of voice is not reused."""
    digest = hashlib.sha256(repr(link.model_dump(exclude=_NOT_OF_THE_RESULT)).encode()).hexdigest()[:8]
    return f"{link.model or link.tool or link.service}+{digest}"


def _service(name: str, settings: Settings) -> Service:
    return settings.services.get(name, Service())


def _ready_skills(name: str, settings: Settings) -> list[str]:
    service = _service(name, settings)
    defaults = shipped()[service.like or name]
    return list(service.models if defaults.get("needs_model") else defaults["skills"])


def _service_problems(settings: Settings) -> Iterator[str]:
    for name, service in settings.services.items():
        kind = service.like or name
        if kind not in shipped():
            advice = "" if service.like else ' For a server of your own, add like = "openai-compatible".'
            yield f"services.{name}: Unknown service {kind!r}. {suggestion(kind, shipped())}{advice}"
            continue
        skills = shipped()[kind]["skills"]
        for skill in service.models.keys() - skills.keys():
            yield f"services.{name}.models: {kind} does not serve {skill!r}. {suggestion(skill, skills)}"
    for name in settings.mcp.keys() & {EMBEDDED, *shipped(), *settings.services}:
        yield f"mcp.{name}: That is the name of a service. Give the server another."


def _chain_problems(settings: Settings) -> Iterator[str]:
    for skill, chain in settings.providers.items():
        if not chain:
            yield f'providers.{skill}: The chain is empty. Name a service, or "{EMBEDDED}".'
        for link in chain:
            if problem := _link_problem(skill, link, settings):
                yield f"providers.{skill}: {problem}"


def _link_problem(skill: str, link: Link, settings: Settings) -> str | None:
    name, services = link.service, {*shipped(), *settings.services}
    if name in services:
        return _hosted_problem(skill, link, _service(name, settings))
    if name != EMBEDDED and name not in settings.mcp and not _is_python(name, settings):
        return f"Unknown service {name!r}. {suggestion(name, {EMBEDDED, *services, *settings.mcp})}"
    if skill == ALL:
        return f"Only a hosted service can go here. Name {name!r} under a skill."
    if stray := link.model_fields_set - (_FOR_MCP if name in settings.mcp else _FOR_ANY):
        return f"{min(stray)!r} does not apply to {name!r}. Remove it."
    if name in settings.mcp and not link.tool:
        return f'Name the tool of {name!r} to call: {{ service = "{name}", tool = "..." }}.'
    return None


def _hosted_problem(skill: str, link: Link, service: Service) -> str | None:
    name, defaults = link.service, shipped()[service.like or link.service]
    if link.tool:
        return f"'tool' is for MCP servers, and {name!r} is a hosted service. Remove it."
    if not (link.base_url or service.base_url or defaults.get("base_url")):
        return f"{name} has no address of its own. Set base_url under [services.{name}]."
    if skill == ALL:
        if stray := link.model_fields_set - {"service", *Service.model_fields}:
            return f"{min(stray)!r} differs by skill. Set it in that skill's chain."
        if defaults.get("needs_model") and not service.models:
            return f"{name} serves the skills for which you name a model. Set models under [services.{name}]."
    elif skill not in defaults["skills"]:
        able = ", ".join(kind for kind, other in shipped().items() if skill in other["skills"])
        advice = f"These do: {able}." if able else suggestion(skill, defaults["skills"])
        return f"{name} does not serve {skill!r}. {advice}"
    elif defaults.get("needs_model") and not (link.model or service.models.get(skill)):
        return f'Name the model that {name} serves: {{ service = "{name}", model = "..." }}.'
    return None
