"""Learning which model and prompt an agent's call really used, whatever middleware comes after ours."""

from dataclasses import fields
from typing import Any

from langchain.agents.middleware import ModelRequest

from omniio_langgraph.config import Settings
from omniio_langgraph.harness.agent.multimodal import without_unaccepted
from omniio_langgraph.providers.model.model import Host


class FollowedRequest(ModelRequest[Any]):
    """Middleware changes a request by `override`, which keeps its class. So each version can add itself to a list.

    The last is the one that was sent.
    """

    versions: list["FollowedRequest"]
    settings: Settings

    @classmethod
    def of(cls, request: ModelRequest[Any], settings: Settings) -> "FollowedRequest":
        return cls(**{field.name: getattr(request, field.name) for field in fields(request)})._joining([], settings)

    def override(self, **overrides: Any) -> ModelRequest[Any]:
        if overrides.get("model", self.model) is not self.model:  # we chose its pictures for the other model
            host = Host(overrides["model"], self.settings)
            overrides["messages"] = without_unaccepted(overrides.get("messages", self.messages), host)
        changed = super().override(**overrides)
        assert isinstance(changed, FollowedRequest)
        return changed._joining(self.versions, self.settings)

    def _joining(self, versions: list["FollowedRequest"], settings: Settings) -> "FollowedRequest":
        vars(self).update(versions=versions, settings=settings)  # the class warns of assignment
        versions.append(self)
        return self
