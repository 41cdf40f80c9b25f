"""The subgraph in a form whose checkpoints grow in step with the conversation, for threads of hundreds of turns."""

from typing import Any

from langchain_core.runnables import Runnable, RunnablePassthrough

from omniio_langgraph import create_omni_graph


def only_new(both: dict[str, Any]) -> dict[str, Any]:
    """A subgraph hands back the whole conversation, which its parent would store again."""
    after, known = both["after"], {message.id: message for message in both["messages"]}
    return after | {
        "messages": [message for message in after["messages"] if known.get(message.id) != message],
        "assets": {name: asset for name, asset in after["assets"].items() if name not in both["assets"]},
    }


def compact(**options: Any) -> Runnable[Any, Any]:
    """A node for a parent whose state is `OmniState`. It has no checkpoints of its own, so it cannot await approval."""
    return RunnablePassthrough.assign(after=create_omni_graph(checkpointer=False, **options)) | only_new
