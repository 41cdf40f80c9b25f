"""What a release paid for is not paid for again: today, nor once skills are reworded and gain parameters."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from pydantic.fields import FieldInfo

from omniio_langgraph.media.content import Document, Storyboard
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.storyboard import Scene
from tests.stored.paid import program
from tests.support.built_in import copy_of_built_in_skills, set_param
from tests.support.echo import SKILL, Echo
from tests.support.processes import ROOT

ARCHIVES = sorted(Path(program.__file__).parent.glob("*.zip"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.stem)
def pay(request, tmp_path):
    """Runs the program again on that release's folder, and gives the calls that the release had paid for too."""
    with zipfile.ZipFile(request.param) as stored:
        stored.extractall(tmp_path)
    before = json.loads((tmp_path / "paid.json").read_bytes())
    if request.param.stem == "unsigned-defaults" and sys.version_info[:2] != (3, 11):
        program.run(tmp_path)  # a closure is known by its bytecode, which differs from one Python to the next
        assert program.PAID == ["jingle"]
    return lambda **arguments: [prompt for prompt in program.run(tmp_path, **arguments) if prompt in before]


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def rebuild():
        for model in (Scene, Block, Storyboard, Document):
            model.model_rebuild(force=True)

    def upgrade():
        for skill in copy_of_built_in_skills(tmp_path / "later", monkeypatch).iterdir():
            append(skill / "SKILL.md", "Reworded.")
            if skill.name in ("write", "generate-speech", "generate-image", SKILL):
                set_param(skill, "margin", type="integer", default=2)
        for model in (Scene, Block):
            monkeypatch.setitem(model.__pydantic_fields__, "mood", FieldInfo.from_annotated_attribute(str, "calm"))
        rebuild()
        assert Storyboard(scenes=[{}]).model_dump()["scenes"][0]["mood"] == "calm"

    yield upgrade
    monkeypatch.undo()
    rebuild()


def append(path, text):
    with path.open("a") as file:
        file.write(f"\n{text}\n")


@pytest.mark.slow
def test_nothing_is_paid_for_again_and_only_the_first_closure_to_ask_gets_what_closures_shared(pay):
    assert (pay(), pay(quality="best"), pay()) == ([], ["jingle"], [])


@pytest.mark.slow
def test_nor_is_it_by_a_later_release(pay, upgrade):
    upgrade()
    assert pay() == []


@pytest.mark.slow
def test_what_is_stored_today_outlasts_that_release_and_all_of_a_users_edits_but_to_their_procedure(tmp_path, upgrade):
    program.write_skills(tmp_path)
    assert len(program.run(tmp_path)) == 9
    upgrade()
    append(tmp_path / "my-skills/jingle/words.yaml", "# A comment.")
    set_param(tmp_path / "my-skills/jingle", "verses", type="integer", default=1)
    assert program.run(tmp_path) == []
    append(tmp_path / "my-skills/jingle/SKILL.md", "Keep it short.")
    set_param(tmp_path / "my-skills/badge", "style", type="string", default="gold")
    assert program.run(tmp_path) == ["badge", "jingle"]


def test_a_copy_of_our_skill_with_other_words_pays_for_nothing_and_another_procedure_does(make_omni, tmp_path):
    def calls(**more):
        make_omni(providers={SKILL: (echo := Echo())}, config={"reuse": "workspace"}, **more).task(SKILL, "a")
        return len(echo.calls)

    copy = shutil.copytree(ROOT / "skills" / SKILL, tmp_path / SKILL)
    append(copy / "words.yaml", "# A comment.")
    assert (calls(), calls(skills=[copy])) == (1, 0)
    append(copy / "SKILL.md", "Sign it.")
    assert calls(skills=[copy]) == 1
