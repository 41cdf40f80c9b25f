"""Everything that the nodes share, built once from the factory's arguments."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeAlias

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.constants import CONFIG_KEY_CHECKPOINTER

from omniio_langgraph.config import Settings, load_settings
from omniio_langgraph.errors import ConfigError
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.execution.workers import Workers
from omniio_langgraph.harness.eager import EagerResults
from omniio_langgraph.harness.history import read_history, sources_of
from omniio_langgraph.harness.offline import offline_writer
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.catalogue import Catalogue, load_catalogue
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.providers.chains import Overrides, build_chains
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace

Location: TypeAlias = str | os.PathLike[str]
DRY_RUN = "omniio_dry_run"  # a key of `configurable`: plan and expand, but run nothing and keep only the attachments
THREAD = "omniio_thread"  # another: the `Thread` to work in. No remote caller can send such an object


@dataclass(frozen=True)
class Harness:
    settings: Settings
    catalogue: Catalogue
    chains: Mapping[str, list[Provider]]
    host: Host | None
    workspace: Workspace
    workers: Workers
    overrides: Overrides
    asset_url: str | None = None  # on a server, where replies link to
    eager_results: EagerResults = field(default_factory=EagerResults)

    def hosted_by(self, model: BaseChatModel) -> "Harness":
        host = Host(model, self.settings)
        return replace(self, host=host, chains=_chains(self.catalogue, self.settings, host, self.overrides))

    def linking_to(self, asset_url: str) -> "Harness":
        return replace(self, asset_url=asset_url)

    def thread_for(self, config: RunnableConfig) -> Thread:
        """With no thread id or no checkpointer, each call is a thread of its own."""
        given = config.get("configurable", {})
        if isinstance(chosen := given.get(THREAD), Thread):
            return chosen
        remembered = given.get(CONFIG_KEY_CHECKPOINTER) and given.get("thread_id") is not None
        return Thread.named(self.workspace, str(given["thread_id"]) if remembered else None)

    def thread_of(self, turn: Turn) -> Thread:
        return Thread(self.workspace, turn["thread"])

    def usable(self, skill: str) -> list[Provider]:
        return [provider for provider in self.chains[skill] if not provider.lacks()]

    def situation(self, turn: Turn, assets: Mapping[str, Asset]) -> Situation:
        usable = {skill: self.usable(skill) for skill in self.chains}
        sources = sources_of(assets, turn.get("refused", {}))
        return Situation(
            self.catalogue,
            self.settings.max_tasks,
            sources,
            attached=[*turn.get("attached", ()), *turn.get("refused", ())],
            served=frozenset(skill for skill, chain in usable.items() if chain and not chain[0].stand_in),
            unavailable={
                skill: " ".join(filter(None, (provider.lacks() for provider in self.chains[skill])))
                for skill, chain in usable.items()
                if not chain
            },
            read_history=partial(read_history, self.thread_of(turn), assets.keys(), turn["id"]),
        )


def build_harness(
    model: BaseChatModel | str | None,
    providers: Overrides | None,
    skills: Iterable[Location] | Location,
    workspace: Location,
    config: Location | Mapping[str, Any] | None,
    executor: Executor | None,
) -> Harness:
    """Reads the skills and the configuration, and writes nothing. Raises ConfigError."""
    settings = load_settings(config)
    catalogue = load_catalogue([*settings.skills, *([skills] if isinstance(skills, str | os.PathLike) else skills)])
    chosen = settings.model if model is None else model
    host = None if chosen is None else Host(chat_model(chosen), settings)
    store = Workspace(workspace)
    store.check_format()
    chains = _chains(catalogue, settings, host, providers or {})
    return Harness(settings, catalogue, chains, host, store, Workers(settings, executor), providers or {})


def _chains(catalogue: Catalogue, settings: Settings, host: Host | None, given: Overrides) -> dict[str, list[Provider]]:
    atomic = [name for name, skill in catalogue.items() if skill.level == "atomic"]
    chains = build_chains(atomic, settings, host, given, {"write": offline_writer(catalogue, settings)})
    return {name: [_with_read_defaults(one, catalogue[name]) for one in chain] for name, chain in chains.items()}


def _with_read_defaults(provider: Provider, skill: Skill) -> Provider:
    """The `params` of a chain's entry are held to the skill's own, as a plan's are."""
    if not provider.defaults:
        return provider
    defaults, problems = skill.read_params(provider.defaults)
    if problems:
        raise ConfigError("\n".join(f"providers.{skill.name}.params: {problem}" for problem in problems))
    return replace(provider, defaults=defaults)


def chat_model(model: BaseChatModel | str) -> BaseChatModel:
    if not isinstance(model, str):
        if not hasattr(model, "invoke"):
            raise ConfigError(f'`model` is a {type(model).__name__}. Pass a LangChain chat model, or "provider:name".')
        return model
    from langchain.chat_models import init_chat_model

    try:
        return init_chat_model(model)
    except Exception as error:  # each integration raises its own kind for a missing key or package
        cause = scrub(" ".join(str(error).split()))[:400]
        raise ConfigError(f'The model {model!r} cannot be loaded: {cause} Write it as "provider:name".') from None
