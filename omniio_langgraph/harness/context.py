"""Everything that the nodes share, built once from the factory's arguments."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NoReturn, TypeAlias

from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.constants import CONFIG_KEY_CHECKPOINTER

from omniio_langgraph.config import Settings, load_settings
from omniio_langgraph.errors import ConfigError, MediaError, ProviderError, suggestion
from omniio_langgraph.execution.provider import EMBEDDED, Provider, as_provider
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.workers import Workers
from omniio_langgraph.harness.eager import EagerResults
from omniio_langgraph.harness.history import read_history, sources_of
from omniio_langgraph.harness.models import ModelChoice, fixed_or_per_run
from omniio_langgraph.harness.offline import offline_writer
from omniio_langgraph.harness.reply.links import public_url
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.planning.rework import REVIEW
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.catalogue import Catalogue, load_catalogue
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.task_graph import AtomicTask, is_given
from omniio_langgraph.providers.chains import Overrides, build_chains, given_content, saver_of
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.wrappers import Model
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace

Location: TypeAlias = str | os.PathLike[str]
DRY_RUN = "omniio_dry_run"  # a key of `configurable`: plan and expand, but run nothing and keep only the attachments
THREAD = "omniio_thread"  # another: the `Thread` to work in. No remote caller can send such an object
HARNESS = "omniio_harness"  # and another: the `Harness` that holds the model of the agent which calls the graph


@dataclass(frozen=True)
class Harness:
    settings: Settings
    catalogue: Catalogue
    chains: Mapping[str, list[Provider]]
    host: Host | None
    workspace: Workspace
    workers: Workers
    overrides: Overrides
    public_url: str | None = None  # of the file routes, where replies link to
    model_for: Callable[[RunnableConfig], Model] | None = None  # where each run chooses its own
    eager_results: EagerResults = field(default_factory=EagerResults)

    def hosted_by(self, model: Model) -> "Harness":
        host = Host(model, self.settings)
        chains = _chains(self.catalogue, self.settings, host, self.overrides)
        return replace(self, host=host, chains=chains, model_for=None)

    def for_run(self, config: RunnableConfig) -> "Harness":
        """With this run's own model. One that cannot be made fails at its first call, and so in the reply."""
        if isinstance(chosen := config.get("configurable", {}).get(HARNESS), Harness):
            return chosen
        if not self.model_for:
            return self
        try:
            return self.hosted_by(self.model_for(config))
        except Exception as error:  # a caller's function, or a vendor's client with no key
            return self.hosted_by(RunnableLambda(partial(_refuse, f"This run has no usable model: {explain(error)}")))

    def thread_for(self, config: RunnableConfig) -> Thread:
        """With no thread id or no checkpointer, each call is a thread of its own."""
        given = config.get("configurable", {})
        if isinstance(chosen := given.get(THREAD), Thread):
            return chosen
        return Thread.named(self.workspace, str(given["thread_id"]) if is_remembered(config) else None)

    def thread_of(self, turn: Turn) -> Thread:
        return Thread(self.workspace, turn["thread"])

    def usable(self, skill: str) -> list[Provider]:
        return [provider for provider in self.chains[skill] if not provider.lacks()]

    def chain_for(self, task: AtomicTask) -> list[Provider]:
        skill = self.catalogue[task["skill"]]
        if skill.is_finished(task["params"]) and (saver := saver_of(skill.name, self.settings)):
            return [saver]
        return [given_content()] if is_given(task) else self.chains[skill.name]

    def kept_for(self, turn: Turn) -> dict[str, Asset]:
        """The user's kept files by name. The rules get none, since they would take one for the latest picture."""
        owner, found = Thread(self.workspace, turn.get("library", "")), {}
        for name, asset_id in turn.get("kept", {}).items() if self.host or turn["from_caller"] else ():
            with suppress(MediaError):
                found[name] = owner.record(asset_id)
        return found

    def situation(self, turn: Turn, assets: Mapping[str, Asset]) -> Situation:
        usable, thread = {skill: self.usable(skill) for skill in self.chains}, self.thread_of(turn)
        return Situation(
            self.catalogue,
            self.settings.max_tasks,
            sources_of(assets, turn.get("refused", {}), self.kept_for(turn)),
            attached=[*turn.get("attached", ()), *turn.get("refused", ())],
            served=frozenset(skill for skill, chain in usable.items() if chain and not chain[0].stand_in),
            unavailable={
                skill: " ".join(filter(None, (provider.lacks() for provider in self.chains[skill])))
                for skill, chain in usable.items()
                if not chain
            },
            read_history=partial(read_history, thread, assets.keys(), turn["id"]),
            read_text=thread.read,
            offered_skills=self.settings.offered_skills,
            writers={skill for skill, chain in usable.items() if any(provider.takes_brief for provider in chain)},
            writer_reads_csv=[provider.name for provider in usable.get("write", ())] == [EMBEDDED],
            stand_ins=[skill for skill, chain in usable.items() if chain and chain[0].stand_in],
            has_host=bool(self.host),
            host_sees=bool(self.host and self.host.accepts("image")),
            caller_looks=turn.get("caller_looks", False) and all(one.built_in for one in usable.get(REVIEW, ())),
            can_keep="library" in turn,
            ran=turn.get("ran", ()),
        )


def is_remembered(config: RunnableConfig) -> bool:
    """Whether a checkpointer will carry this conversation on under its thread id."""
    given = config.get("configurable", {})
    return bool(given.get(CONFIG_KEY_CHECKPOINTER)) and given.get("thread_id") is not None and THREAD not in given


def build_harness(
    model: ModelChoice | None,
    providers: Overrides | None,
    skills: Iterable[Location] | Location,
    workspace: Location,
    config: Location | Mapping[str, Any] | None,
    executor: Executor | None,
) -> Harness:
    """Reads the skills and the configuration, and writes nothing. Raises ConfigError."""
    settings = load_settings(config)
    catalogue = load_catalogue([*settings.skills, *([skills] if isinstance(skills, str | os.PathLike) else skills)])
    if unknown := [name for name in settings.offered_skills or () if name not in catalogue]:
        raise ConfigError(f"offered_skills: no skill {unknown[0]!r}. {suggestion(unknown[0], catalogue)}")
    chosen = settings.model if model is None else model
    fixed, model_for = (None, None) if chosen is None else fixed_or_per_run(chosen)
    host = None if fixed is None else Host(fixed, settings)
    store = Workspace(workspace)
    store.check_format()
    given = {skill: _identified(chain) for skill, chain in (providers or {}).items()}
    chains, workers = _chains(catalogue, settings, host, given), Workers(settings, executor)
    return Harness(settings, catalogue, chains, host, store, workers, given, public_url(settings), model_for)


def _identified(chain: Any) -> Any:
    """Once, since chains are built again for each run's model, by when a callable may hold other values."""
    if isinstance(chain, list | tuple):
        return list(map(_identified, chain))
    return as_provider(chain) if callable(chain) else chain


def _refuse(cause: str, messages: object) -> NoReturn:
    raise ProviderError(cause)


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
