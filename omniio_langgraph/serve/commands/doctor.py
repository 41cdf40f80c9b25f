"""`omniio doctor`: what would run each skill, and what is missing. Only `--live` calls a model or a hosted service."""

import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from omniio_langgraph.config import load_settings
from omniio_langgraph.harness.context import build_harness
from omniio_langgraph.serve import checkup
from omniio_langgraph.serve.checkup import Finding
from omniio_langgraph.serve.options import config_path
from omniio_langgraph.serve.terminal import printable, stdout_reserved

WIDTH = 110


def main(arguments: Namespace) -> int:
    path = config_path(arguments.config)
    settings = load_settings(path)
    name = arguments.model or settings.model
    with stdout_reserved():
        model, of_host = checkup.host(name, settings)
        # A model that does not load, or a workspace that does not open, must not hide the rest of the report.
        config = settings.model_dump(exclude_unset=True) | {"model": None}
        harness = build_harness(model, None, arguments.skills, "memory://omniio-doctor", config, None)
        setup = [
            Finding("configuration", "ok", str(path) if path else "No omniio.toml, so the defaults hold."),
            of_host,
            checkup.workspace(arguments.workspace),
            checkup.fonts(),
            *checkup.local_models(settings),
            checkup.browser(settings),
            checkup.office(),
            *checkup.mcp_servers(settings),
        ]
        report = {"setup": setup, "skills": list(checkup.skills(harness))}
        if arguments.live:
            from omniio_langgraph.serve.live_checkup import live_findings

            report["live"] = live_findings(name, model, settings)
    if arguments.json:
        print(json.dumps({part: list(map(asdict, findings)) for part, findings in report.items()}, indent=1))
    else:
        print(printable("\n\n".join("\n".join(_table(part.title(), findings)) for part, findings in report.items())))
    return int(any(finding.state == "problem" for findings in report.values() for finding in findings))


def _table(heading: str, findings: list[Finding]) -> Iterator[str]:
    yield heading
    width = max(len(finding.name) for finding in findings)
    for finding in findings:
        first = f"  {finding.state:<8} {finding.name:<{width}}  "
        hanging = " " * len(first)
        yield textwrap.fill(
            finding.detail,
            WIDTH,
            initial_indent=first,
            subsequent_indent=hanging,
            break_on_hyphens=False,
            break_long_words=False,
        )
