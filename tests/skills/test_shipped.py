import pytest
import skills_ref

from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.catalogue import load_catalogue

CATALOGUE = load_catalogue([])
SCENARIOS = [skill for skill in CATALOGUE.values() if skill.level == "scenario"]


def test_every_skill_folder_passes_the_agent_skills_validator():
    assert {name: skills_ref.validate(skill.folder) for name, skill in CATALOGUE.items()} == {n: [] for n in CATALOGUE}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda skill: skill.name)
def test_a_scenario_makes_each_thing_that_is_named_and_no_extras(scenario):
    situation = Situation(CATALOGUE, 200, {"brief": Source("brief", "brief.md", "document", upload=True)})
    choices = scenario.params["make"].choices
    for named in [*([choice] for choice in choices), list(choices)]:
        task = {"id": "set", "skill": scenario.name, "prompt": "Tides", "params": {"make": named}, "inputs": ["brief"]}
        assert len(expand({"tasks": [task]}, situation)["deliver"]) == len(named), named
