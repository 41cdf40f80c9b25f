"""The paper's runtime as a StateGraph."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, cast

from langgraph.graph import END, START, StateGraph
from langgraph.store.base import BaseStore
from langgraph.types import Checkpointer

from omniio_langgraph.harness.context import Harness, Location, build_harness
from omniio_langgraph.harness.models import ModelChoice
from omniio_langgraph.harness.nodes.dispatch_wave import dispatch_wave
from omniio_langgraph.harness.nodes.expand import expand
from omniio_langgraph.harness.nodes.ingest import ingest
from omniio_langgraph.harness.nodes.node import Node
from omniio_langgraph.harness.nodes.respond import respond
from omniio_langgraph.harness.nodes.run_task import run_task
from omniio_langgraph.harness.nodes.select_skills import select_skills
from omniio_langgraph.harness.nodes.update_registry import update_registry
from omniio_langgraph.harness.state import GraphState, OmniState
from omniio_langgraph.harness.typed_graph import OmniGraph
from omniio_langgraph.providers.chains import Overrides

TASKS_IN_FLIGHT = 256  # provider calls have their own limit, and LangGraph's default would throttle them


def create_omni_graph(
    model: ModelChoice | None = None,
    *,
    providers: Overrides | None = None,
    skills: Iterable[Location] = (),
    workspace: Location = ".omniio",
    config: Location | Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    checkpointer: Checkpointer = None,
    store: BaseStore | None = None,
) -> OmniGraph:
    """Build the graph, to run on its own or as a node of another. Its state is `OmniState`.

    Args:
        model: The host that plans and writes: a chat model, wrapped or configurable; its "provider:name"; or a
            function from each run's `Runtime` to either. None is the embedded set.
        providers: For an atomic skill, a provider or an ordered list that replaces its chain.
        skills: More skill folders, or folders of them. Later ones override.
        workspace: The folder or fsspec URL that holds the assets.
        config: The path of an omniio.toml, or a mapping with the same keys.
        executor: Where providers' work runs. By default, on threads of this process.
        checkpointer: Carries a thread's messages and assets across turns.
        store: Holds the names of the files that each user keeps across threads. A parent graph's or server's is used
            without it.

    Raises:
        ConfigError: The configuration, a skill folder, the model's name or the workspace is wrong.
    """
    return compile_graph(build_harness(model, providers, skills, workspace, config, executor), checkpointer, store)


def compile_graph(
    harness: Harness, checkpointer: Checkpointer = None, store: BaseStore | None = None, takes: type[Any] = OmniState
) -> OmniGraph:
    graph = StateGraph(GraphState, input_schema=takes, output_schema=OmniState)
    graph.add_node("ingest", Node(ingest, harness))
    graph.add_node("select_skills", Node(select_skills, harness))
    graph.add_node("expand", Node(expand, harness))
    graph.add_node(
        "dispatch_wave", Node(dispatch_wave, harness), destinations=("run_task", "update_registry", "expand", "respond")
    )
    graph.add_node("run_task", Node(run_task, harness))
    graph.add_node(
        "update_registry",
        Node(update_registry, harness),
        destinations=("dispatch_wave", "expand", "select_skills", "respond"),
    )
    graph.add_node("respond", Node(respond, harness))

    graph.add_edge(START, "ingest")
    graph.add_conditional_edges("ingest", _after_ingest, ["select_skills", "expand", "respond"])
    graph.add_conditional_edges("select_skills", _after_selection, ["expand", "respond"])
    graph.add_conditional_edges("expand", _after_expansion, ["dispatch_wave", "respond"])
    graph.add_edge("run_task", "update_registry")
    graph.add_edge("respond", END)
    compiled = graph.compile(checkpointer=checkpointer, store=store, name="omni")
    return cast(OmniGraph, compiled.with_config(max_concurrency=TASKS_IN_FLIGHT))


def _after_ingest(state: GraphState) -> str:
    return "respond" if state["turn"]["invalid"] else "expand" if state["turn"]["from_caller"] else "select_skills"


def _after_selection(state: GraphState) -> str:
    return "expand" if state["turn"]["plan"] else "respond"


def _after_expansion(state: GraphState) -> str:
    return "dispatch_wave" if state["work"] and state["turn"]["plan"] is None else "respond"
