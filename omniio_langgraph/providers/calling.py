"""Calling a built-in provider, and naming its version. Workers import this, so it must not import LangChain."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from omniio_langgraph.execution.job import Job
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.perception.senses import senses_for

if TYPE_CHECKING:
    from omniio_langgraph.providers.model.model import Host

FIRST_RELEASE = "0.1.0"  # stays in signatures whatever the package's version, so that an upgrade repeats no call


def call_built_in(module: str, declared: ProviderDeclaration, host: Host | None, job: Job) -> Any:
    """Renderers are heavy, so each is imported by its first job."""
    run = import_module(module).run
    if declared.takes == "senses":
        return run(job, senses_for(job.settings, host, job))
    return run(job, host) if declared.takes == "host" else run(job)


def embedded_version(*models: str) -> str:
    """It is part of every signature, so a change to its form orphans what is stored."""
    return " ".join([FIRST_RELEASE, *models]).strip()
