import random

import pytest

from omniio_langgraph import ConfigError
from tests.support.echo import SKILL, Echo, echo

NEWSLETTER = """
level: scenario
params:
  sections: {type: list, default: [news, diary]}
  cover: {type: boolean, default: false}
recipe:
  - {id: brief, skill: generate-markdown, prompt: $prompt}
  - {id: part, skill: generate-markdown, repeat: $sections, prompt: "$number. $item", inputs: [brief]}
  - {id: cover, skill: generate-markdown, when: cover, prompt: cover}
"""


def folder(tmp_path, name, declaration, words=None):
    (skill := tmp_path / "skills" / name).mkdir(parents=True, exist_ok=True)
    (skill / "SKILL.md").write_text(f"---\nname: {name}\ndescription: Makes a {name}.\n---\n\nKeep it short.\n")
    (skill / "skill.yaml").write_text(declaration)
    if words:
        (skill / "words.yaml").write_text(words)
    return skill.parent


@pytest.mark.slow
def test_a_scenario_is_added_with_no_python_and_called_by_its_own_words(make_omni, tmp_path):
    skills = folder(tmp_path, "newsletter", NEWSLETTER, "asks:\n  - say: newsletter, bulletin\n")
    omni = make_omni(skills=[skills], providers={SKILL: echo})
    assert len(omni.run("Make a bulletin about bees.").files) == 2
    turn = omni.task("newsletter", "Costs $cover", {"sections": ["a"], "cover": True})
    assert [file.read_text() for file in turn.files] == ["1. a(Costs $cover())", "cover()"]


def test_a_later_folder_overrides_and_a_change_to_it_ends_reuse(make_omni, tmp_path):
    seen = []
    declaration = "level: atomic\noutput: {type: document, subtype: markdown}\n"
    for edit in ("", "", "Sign it."):
        skills = folder(tmp_path, SKILL, declaration)
        with next(tmp_path.rglob("SKILL.md")).open("a") as procedure:
            procedure.write(edit)
        provider = Echo(before=lambda job: seen.append(job.instructions))
        make_omni(skills=[skills], providers={SKILL: provider}, config={"reuse": "workspace"}).task(SKILL, "a")
    assert seen == ["Keep it short.", "Keep it short.\nSign it."]


def test_a_broken_folder_is_an_error_that_names_the_file_and_every_problem(make_omni, tmp_path):
    broken = """
level: expert
recipe:
  - {id: a, skill: generate-musik}
  - {id: b, skill: product-promotion}
  - {id: c, skill: generate-markdown, prompt: $topic, inputs: [nowhere], params: {colour: red}}
"""
    with pytest.raises(ConfigError) as raised:
        make_omni(skills=[folder(tmp_path, "broken", broken)])
    for words in ("broken/skill.yaml", "generate-musik", "product-promotion", "topic", "nowhere", "colour"):
        assert words in str(raised.value)


def test_tasks_that_deliverables_share_appear_once(make_omni, tmp_path):
    from PIL import Image

    Image.new("RGB", (64, 48), "teal").save(photo := tmp_path / "cup.png")
    omni = make_omni(config={"approval": "always"})
    plan = {"tasks": [{"id": "p", "skill": "product-promotion", "prompt": "A cup", "inputs": ["cup.png"]}]}
    state = omni.graph.invoke({"messages": [], "attachments": [photo], "plan": plan}, omni.config)
    tasks = state["__interrupt__"][0].value["tasks"]
    waves = {skill: [task["wave"] for task in tasks if task["skill"] == skill] for skill in {t["skill"] for t in tasks}}
    assert (waves["understand-image"], len(waves["write"])) == ([1], 2)
    assert set(waves["generate-image"]) == set(waves["generate-music"]) == set(waves["generate-sfx"])
    assert waves["compose-card"] == waves["generate-music"] < waves["compose-video"] < waves["compose-page"]


@pytest.mark.slow
def test_no_mutation_of_a_recipe_gives_anything_but_a_clear_error_or_a_turn(make_omni, tmp_path):
    chance, outcomes = random.Random(0), set()
    pieces = [
        "$",
        "#",
        ".",
        "[",
        "{",
        ":",
        " and ",
        " not ",
        "*a",
        "&a ",
        "9999999999",
        "$item",
        "null",
        "-",
        "\t",
        "\0",
    ]
    for _ in range(120):
        start = chance.randrange(len(NEWSLETTER))
        text = NEWSLETTER[:start] + chance.choice(pieces) + NEWSLETTER[start + chance.choice([0, 1, 9]) :]
        try:
            omni = make_omni(skills=[folder(tmp_path, "newsletter", text)], providers={SKILL: echo})
        except ConfigError as error:
            outcomes.add("refused")
            assert "skill.yaml" in str(error)
        else:
            outcomes.add(omni.task("newsletter", "Bees").status)
    assert {"refused", "done"} <= outcomes


def test_a_skill_may_declare_a_content_parameter_that_is_plain_text(make_omni, tmp_path):
    declaration = "level: atomic\noutput: {type: text, subtype: answer}\nparams:\n  content: {type: string}\n"
    omni = make_omni(
        skills=[folder(tmp_path, "shout", declaration)], providers={"shout": lambda job: job.params["content"].upper()}
    )
    turn = omni.task("shout", params={"content": "hello"})
    again = omni.run(plan={"revises": turn.deliverables[0]["asset_id"], "tasks": [{"id": "task", "prompt": "Again"}]})
    assert [one.files[0].read_text() for one in (turn, again)] == ["HELLO", "HELLO"]
