"""From the flags that the commands share to a harness."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from omniio_langgraph.harness.context import Harness

DEFAULT_CONFIG = Path("omniio.toml")


def config_path(given: Path | None) -> Path | None:
    return given or (DEFAULT_CONFIG if DEFAULT_CONFIG.is_file() else None)


def harness_from(arguments: Namespace) -> Harness:
    from omniio_langgraph.harness.context import build_harness

    return build_harness(
        arguments.model, None, arguments.skills, arguments.workspace, config_path(arguments.config), None
    )
