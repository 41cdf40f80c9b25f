"""The built-in skills as a later release might have them."""

import shutil
from functools import cache

import yaml

from omniio_langgraph.planning.skills import catalogue
from tests.support.processes import ROOT


def copy_of_built_in_skills(folder, monkeypatch):
    """A folder to edit, which takes the place of skills/ when this test first builds a graph."""
    monkeypatch.setattr(catalogue, "BUILT_IN_SKILLS", folder / "skills")
    monkeypatch.setattr(catalogue, "_built_in", cache(catalogue._built_in.__wrapped__))
    return shutil.copytree(ROOT / "skills", folder / "skills")


def set_param(skill_folder, name, **declared):
    declaration = yaml.safe_load((skill_folder / "skill.yaml").read_bytes())
    declaration["params"][name] = declared
    (skill_folder / "skill.yaml").write_text(yaml.safe_dump(declaration, sort_keys=False), "utf-8")
