"""Seeing through `with_retry`, `with_fallbacks`, `bind` and configurable models to the chat models inside."""

from collections.abc import Callable
from typing import Any, TypeAlias

from langchain_core.runnables import Runnable, RunnableConfig, RunnableWithFallbacks
from langchain_core.runnables.base import RunnableBindingBase
from langchain_core.runnables.configurable import DynamicRunnable

Model: TypeAlias = Runnable[Any, Any]  # a chat model, wrapped or not


def models_in(model: Model) -> list[Any]:
    """The first choice first."""
    if isinstance(model, RunnableWithFallbacks):
        return [inner for one in model.runnables for inner in models_in(one)]
    return models_in(model.bound) if isinstance(model, RunnableBindingBase) else [model]


def rewrapped(model: Model, change: Callable[[Any], Model]) -> Model:
    """The same wrappers, round what `change` makes of each model inside."""
    if isinstance(model, RunnableWithFallbacks):
        first, *others = (rewrapped(one, change) for one in model.runnables)
        return model.model_copy(update={"runnable": first, "fallbacks": others})
    if isinstance(model, RunnableBindingBase):
        return model.model_copy(update={"bound": rewrapped(model.bound, change)})
    return change(model)


def is_configurable(model: Model) -> bool:
    return any(isinstance(one, DynamicRunnable) or _is_from_init(one) for one in models_in(model))


def configured(model: Model, config: RunnableConfig) -> Model:
    """With each configurable model in it replaced by the one that this run has chosen."""

    def chosen(one: Any) -> Model:
        if isinstance(one, DynamicRunnable):
            return configured(one.prepare(config)[0], config)
        return configured(one._model(config), config) if _is_from_init(one) else one

    return rewrapped(model, chosen)


def _is_from_init(model: object) -> bool:
    """What `init_chat_model(configurable_fields=...)` returns. LangChain exports neither it nor a way to resolve it."""
    return type(model).__name__ == "_ConfigurableModel"
