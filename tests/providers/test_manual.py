"""The pages on providers and configuration say what the code does."""

import re
import tomllib
from pathlib import Path

import pytest

from omniio_langgraph import config
from omniio_langgraph.providers.services.endpoint import shipped

DOCS = Path(__file__).parents[2] / "docs"
PROVIDERS = (DOCS / "providers.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PROVIDERS, re.DOTALL)


def test_every_setting_is_described():
    page = (DOCS / "configuration.md").read_text("utf-8")
    sections = [
        value for value in vars(config).values() if isinstance(value, type) and issubclass(value, config.Section)
    ]
    keys = {key for section in sections for key in section.model_fields}
    assert not {key for key in keys if f"`{key}`" not in page and f"## {key}\n" not in page}


def test_the_table_of_services_is_the_shipped_one():
    table = PROVIDERS[PROVIDERS.index("| Skill |") :].partition("\n\n")[0]
    names, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines())
    shown = {(name, row[0]) for row in rows for name, cell in zip(names, row, strict=True) if cell == "yes"}
    assert shown == {(name, skill) for name, service in shipped().items() for skill in service["skills"]}


@pytest.mark.parametrize("toml", examples("toml"), ids=lambda toml: toml.partition("\n")[0][:30])
def test_each_example_configuration_builds_a_graph(make_omni, toml):
    assert make_omni(config=tomllib.loads(toml)).graph.name == "omni"
