"""Each built-in provider declares itself, so the core names no skill."""

import pkgutil
import sys
from importlib import import_module, invalidate_caches

import pytest

from omniio_langgraph import ConfigError
from omniio_langgraph.harness.context import build_harness
from omniio_langgraph.planning.skills.catalogue import load_catalogue
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.providers import builtin, model
from omniio_langgraph.providers.declaration import read_declaration
from tests.support.built_in import copy_of_built_in_skills, set_param
from tests.support.models import ScriptedModel

SHOUT = """
from omniio_langgraph.providers.declaration import ProviderDeclaration

PROVIDER = ProviderDeclaration({fields})


def run(job, host):
    return job.prompt.upper() + "!" * job.params.get("marks", 1) + (host.name if host else "")
"""


@pytest.fixture
def add_shout(tmp_path, monkeypatch):
    """Adds a folder to skills/ and a module to providers/builtin/, and nothing else. Gives the folder."""
    (folder := copy_of_built_in_skills(tmp_path, monkeypatch) / "shout").mkdir()
    (folder / "SKILL.md").write_text("---\nname: shout\ndescription: Says it louder.\n---\n")
    (folder / "skill.yaml").write_text("level: atomic\noutput: {type: text, subtype: answer}\nparams: {}\n")
    monkeypatch.setattr(builtin, "__path__", [*builtin.__path__, str(tmp_path)])

    def add(fields='takes="host"'):
        (tmp_path / "shout.py").write_text(SHOUT.format(fields=fields))
        invalidate_caches()
        read_declaration.cache_clear()
        return folder

    yield add
    read_declaration.cache_clear()
    sys.modules.pop(f"{builtin.__name__}.shout", None)


def test_a_new_built_in_skill_is_its_folder_and_one_module(add_shout, make_omni, tmp_path):
    add_shout('takes="host", local_models=("voices",), stand_in=True')
    host = ScriptedModel(replies=[""])
    assert make_omni().task("shout", "hello").reply == "HELLO!"
    assert make_omni(model=host).task("shout", "hello").reply == "HELLO!scripted"
    (provider,) = build_harness(host, None, [], tmp_path, {"local": {"voices": "ours"}}, None).chains["shout"]
    assert (provider.name, provider.version.split()[1:], provider.stand_in) == ("embedded", ["ours", "scripted"], True)


def test_a_new_parameter_goes_from_skill_yaml_to_the_provider(add_shout, make_omni):
    set_param(add_shout(), "marks", type="integer", default=2)
    omni = make_omni()
    assert [omni.task("shout", "hi", params).reply for params in ({}, {"marks": "3"})] == ["HI!!", "HI!!!"]


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ('needs_extra=("local", "not_installed")', "needs the `local` extra"),
        ('name="host", takes="host"', "needs a host model"),
    ],
)
def test_a_declared_need_that_is_not_met_is_named(add_shout, make_omni, fields, advice):
    add_shout(fields)
    turn = make_omni().task("shout", "hello")
    assert (turn.status, advice in turn.problems[0]) == ("partial", True)


@pytest.mark.slow
@pytest.mark.parametrize("fields", ["stand_in=bool(1)", "standin=True"])
def test_a_declaration_that_cannot_be_read_names_its_file(add_shout, make_omni, fields):
    add_shout(fields)
    with pytest.raises(ConfigError, match=r"shout\.py: PROVIDER cannot be read"):
        make_omni()


def test_what_is_read_from_each_source_is_what_importing_it_gives():
    for package in (builtin, model):
        for found in pkgutil.iter_modules(package.__path__):
            module = import_module(f"{package.__name__}.{found.name}")
            declared = getattr(module, "PROVIDER", None)
            assert read_declaration(module.__name__) == declared
            assert bool(declared) == (found.name.replace("_", "-") in load_catalogue()), found.name


def test_each_type_of_file_has_the_reader_that_declares_it():
    own = {modality: f"understand-{modality}" for modality in ("image", "video", "audio", "document", "3d")}
    assert own | {"code": "understand-document"} == READERS
