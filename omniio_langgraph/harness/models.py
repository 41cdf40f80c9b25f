"""The `model` argument: one model for every run, or a way for each run to choose its own."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from langchain_core.runnables import RunnableConfig
from langgraph.runtime import Runtime, get_runtime

from omniio_langgraph.errors import ConfigError
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.providers.model.wrappers import Model, configured, is_configurable

ModelChoice: TypeAlias = Model | str | Callable[[Runtime[Any]], Model | str]


def fixed_or_per_run(choice: ModelChoice) -> tuple[Model, None] | tuple[None, Callable[[RunnableConfig], Model]]:
    if callable(choice) and not hasattr(choice, "invoke"):
        return None, lambda config: configured(chat_model(choice(get_runtime())), config)
    model = chat_model(choice)
    return (None, partial(configured, model)) if is_configurable(model) else (model, None)


def chat_model(model: Any) -> Model:
    if not isinstance(model, str):
        if not hasattr(model, "invoke"):
            raise ConfigError(f'`model` is a {type(model).__name__}. Pass a LangChain chat model, or "provider:name".')
        given: Model = model
        return given
    from langchain.chat_models import init_chat_model

    try:
        return init_chat_model(model)
    except Exception as error:  # each integration raises its own kind for a missing key or package
        cause = scrub(" ".join(str(error).split()))[:400]
        raise ConfigError(f'The model {model!r} cannot be loaded: {cause} Write it as "provider:name".') from None
