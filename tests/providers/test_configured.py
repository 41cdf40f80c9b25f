import pickle
import re
import tomllib
from pathlib import Path

import pytest

from omniio_langgraph import ConfigError
from omniio_langgraph.config import load_settings
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.providers.configured import configured_chains


def chains(toml):
    return configured_chains(load_settings(tomllib.loads(toml)), lambda skill: [Provider(print, "embedded")])


def names(toml):
    return {skill: [provider.name for provider in chain] for skill, chain in chains(toml).items()}


def test_a_key_in_the_environment_turns_nothing_on(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "set")
    assert names("") == {}


def test_one_line_names_services_for_every_skill_that_they_serve():
    found = names('providers.all = ["elevenlabs", "fal"]')
    assert found["generate-music"] == ["elevenlabs", "fal", "embedded"]
    assert found["generate-3d"] == ["fal", "embedded"]
    assert "search" not in found


def test_a_skills_own_chain_wins_and_may_put_the_embedded_provider_anywhere():
    found = names('[providers]\nall = "fal"\ngenerate-image = ["embedded", "gemini"]\ngenerate-sfx = "embedded"')
    assert (found["generate-image"], found["generate-sfx"]) == (["embedded", "gemini"], ["embedded"])


def test_the_embedded_fallback_can_be_turned_off():
    assert names('embedded_fallback = false\nproviders.generate-image = "fal"') == {"generate-image": ["fal"]}


def test_an_entry_overrides_its_service_which_overrides_the_defaults(monkeypatch):
    monkeypatch.delenv("MINE", raising=False)
    provider = chains("""
        services.fal = { key_variable = "MINE", timeout_seconds = 5, concurrency = 2, models.generate-image = "a/b" }
        providers.generate-image = { service = "fal", concurrency = 3, params = { aspect_ratio = "1:1" } }
    """)["generate-image"][0]
    assert (provider.timeout_seconds, provider.concurrency, provider.defaults) == (5, 3, {"aspect_ratio": "1:1"})
    assert provider.billable and provider.version.startswith("a/b") and "Set MINE" in provider.missing()


def test_a_server_of_ones_own_is_free_needs_no_key_and_serves_the_skills_given_a_model():
    found = chains("""
        providers.all = "studio"
        [services.studio]
        like = "openai-compatible"
        base_url = "http://127.0.0.1:1/v1"
        models.generate-speech = "m"
    """)
    assert list(found) == ["generate-speech"]
    assert not found["generate-speech"][0].billable and not found["generate-speech"][0].missing()


def test_the_version_follows_what_shapes_the_result_and_nothing_else():
    def version(more):
        return chains(f'providers.generate-speech = {{ service = "gemini"{more} }}')["generate-speech"][0].version

    assert version("") == version(", timeout_seconds = 9") != version(', voice = "Puck"')


def test_configured_providers_can_be_sent_to_another_process():
    toml = 'mcp.art.command = "art"\nproviders = { all = "gemini", search = { service = "art", tool = "find" } }'
    assert pickle.loads(pickle.dumps(chains(toml)))["search"][0].name == "art"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (
            'providers.generate-image = "gemni"',
            "providers.generate-image: Unknown service 'gemni'. Did you mean 'gemini'?",
        ),
        ('providers.generate-imag = "fal"', "Did you mean 'generate-image'?"),
        ('providers.search = { service = "tavily", modle = "x" }', "Unknown key 'modle'. Did you mean 'model'?"),
        ('providers.generate-3d = "gemini"', "gemini does not serve 'generate-3d'. These do: fal, tripo."),
        ('providers.search = "searxng"', "Set base_url under [services.searxng]"),
        ("providers.search = []", "The chain is empty"),
        ("providers.search = 3", "providers.search"),
        ('providers.all = { service = "fal", model = "a/b" }', "'model' differs by skill"),
        ('providers.write = { service = "embedded", model = "x" }', "'model' does not apply"),
        ("services.tavilly = {}", "Did you mean 'tavily'?"),
        ('services.fal.models.generate-vidoe = "a/b"', "Did you mean 'generate-video'?"),
        ('services.fal.base_url = "queue.fal.run"', "services.fal.base_url: Give an http or https address"),
        ("mcp.art = {}", "mcp.art: Give either `command`"),
        ('mcp.art.command = "art"\nproviders.search = "art"', "Name the tool of 'art'"),
        ("fetch.max_redirect = 1", "Did you mean 'max_redirects'?"),
    ],
)
def test_a_mistake_names_its_key_and_the_remedy(toml, message):
    with pytest.raises(ConfigError, match=re.escape(message)):
        chains(toml)


@pytest.mark.parametrize(
    ("params", "message"), [({"duraton_seconds": 2}, "Did you mean 'duration_seconds'?"), ({"format": "wma"}, "wav")]
)
def test_default_parameters_are_held_to_the_skills_own(make_omni, params, message):
    with pytest.raises(ConfigError, match=f"providers.generate-sfx.params.*{re.escape(message)}"):
        make_omni(config={"providers": {"generate-sfx": {"service": "fal", "params": params}}})


def test_a_key_pasted_in_place_of_its_variable_is_not_repeated():
    with pytest.raises(ConfigError, match="never the key itself") as raised:
        chains('services.tripo.key_variable = "tsk_abc123"')
    assert "tsk_abc123" not in str(raised.value)


def test_the_example_file_changes_nothing_as_shipped_and_is_valid_with_every_line_switched_on(make_omni):
    example = (Path(__file__).parents[2] / "omniio.example.toml").read_text("utf-8")
    assert names(example) == {}
    everything = tomllib.loads(re.sub(r"(?m)^# (?=[\w.-]+ = |\[)", "", example))
    assert len(everything["providers"]) > 3
    make_omni(config=everything | {"model": None})
