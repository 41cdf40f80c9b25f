"""Recorded conversations. A large model wrote the answers in `answers/`, through the relay and from the prompts alone.

To record one again, delete its folder and run it with OMNIIO_RECORD=1. It then waits for each answer.
"""

import os
from pathlib import Path

import pytest

from evals.relay import RelayModel


class Recorded(RelayModel):
    def asked(self, kind):
        """The text of each request of this kind, in order."""
        return [text for name, text, _ in self.requests if name.partition("-")[0] == kind]

    def pictures(self, kind):
        return [count for name, _, count in self.requests if name.partition("-")[0] == kind]


@pytest.fixture
def host(request):
    folder = Path(__file__).with_name("answers") / request.node.get_closest_marker("recorded").args[0]
    model = Recorded(folder=folder, by_order=True, wait_seconds=3600 if os.environ.get("OMNIIO_RECORD") else 0)
    yield model
    assert [name for name, _, _ in model.requests if not (folder / f"{name}.answer.md").exists()] == []
