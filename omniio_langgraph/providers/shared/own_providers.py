"""Fitting a user's own provider, which may be older than its skill, to what the skill takes now."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from omniio_langgraph.execution.job import Job, ProviderFunction
from omniio_langgraph.execution.provider import Provider


def fitted_to(skill: str, provider: Provider) -> Provider:
    if skill != "generate-speech":
        return provider
    return replace(provider, call=partial(_speak, provider.call, provider.billable))


def _speak(call: ProviderFunction, billable: bool, job: Job) -> Any:
    if job.params.get("content") or any(item.asset["subtype"] == "dialogue" and not item.part for item in job.inputs):
        return import_module("omniio_langgraph.providers.shared.line_by_line").speak_dialogue(call, billable, job)
    return call(job)
