"""A revision changes what it names, in few words, and leaves the rest as it was delivered."""

import re

import docx
import pytest
from PIL import Image

from tests.support.conversations import word_text
from tests.support.echo import SKILL, task
from tests.support.models import ScriptedModel

HERE = {"isolation": "thread"}


def revise(omni, turn, *tasks, **more):
    return omni.run(plan={"revises": turn.state["messages"][-1].id, "tasks": list(tasks), **more})


def replace_text(old, new, **more):
    return {"op": "replace_text", "old": old, "new": new, **more}


def test_replace_text_changes_words_anywhere_or_under_a_path_and_refuses_what_is_not_there(make_omni):
    omni, blocks = make_omni(config=HERE), [{"text": "Tea is 40p."}, {"text": "Cake is 40p."}]
    first = omni.task("generate-markdown", params={"content": {"title": "Prices", "blocks": blocks}})
    patch = [replace_text("40p", "45p"), replace_text("45p", "90p", path="/blocks/1")]
    second = revise(omni, first, {"id": "task", "patch": patch})
    assert re.findall(r"\d+p", second.files[0].read_text()) == ["45p", "90p"]
    for wrong, cause in [(replace_text("Coffee", "Tea"), "is not there"), (replace_text("e", "e" * 500_000), "longer")]:
        refused = revise(omni, second, {"id": "task", "patch": [wrong]})
        assert (refused.status, cause in refused.problems[0]) == ("invalid", True)


@pytest.mark.slow
def test_a_patch_amends_one_item_of_a_parameter_and_adds_another(make_omni, tmp_path):
    document, omni = docx.Document(), make_omni(config=HERE)
    document.add_paragraph("Pay in 30 days, by cheque.")
    document.save(tmp_path / "terms.docx")
    edits = [{"op": "replace", "find": "30 days", "with": "60 days"}]
    first = omni.task("edit-document", params={"edits": edits}, files=[tmp_path / "terms.docx"])
    added = {"op": "add", "path": "/params/edits/-", "value": {"op": "replace", "find": "cheque", "with": "card"}}
    second = revise(omni, first, {"id": "task", "patch": [replace_text("60", "45"), added]})
    assert word_text(second.files[0]) == "Pay in 45 days, by card."


def test_the_shortfall_of_a_task_that_is_left_alone_is_not_said_again(make_omni):
    def provider(job):
        if job.prompt == "a":
            job.shortfall("It is too short.")
        return f"{job.prompt} {job.take}"

    omni = make_omni(providers={SKILL: provider}, config=HERE)
    first = omni.run(plan={"tasks": [task("a"), task("b")]})
    second = revise(omni, first, {"id": "b", "take": 2})
    assert (first.status, second.status, len(second.files)) == ("partial", "done", 1)
    assert revise(omni, second, deliver=["a"]).status == "partial"


def test_a_skill_that_takes_one_file_is_run_for_each_result_of_its_input(make_omni):
    def three(job):
        for width in (10, 20, 30):
            Image.new("RGB", (width, 10), "red").save(job.out / f"{width}.png")
        return sorted(job.out.iterdir())

    def one(job):
        return f"Width {Image.open(job.inputs[0].path).width}"

    omni = make_omni(providers={"compose-card": three, "understand-image": one}, config=HERE)
    cards = {"id": "cards", "skill": "compose-card", "params": {"content": {"title": "A", "cards": [{"title": "A"}]}}}
    turn = omni.run(plan={"tasks": [cards, {"id": "read", "skill": "understand-image", "inputs": ["cards"]}]})
    assert re.findall(r"Width (\d+)", turn.reply) == ["10", "20", "30"], turn


def test_a_reader_of_another_kind_of_file_names_the_right_one(make_omni):
    tasks = [{"id": "a", "skill": "generate-3d"}, {"id": "b", "skill": "understand-document", "inputs": ["a"]}]
    assert "Use understand-3d." in make_omni().run(plan={"tasks": tasks}).problems[0]


@pytest.mark.slow
def test_each_shape_gets_its_own_design_which_a_review_can_mend_and_a_revision_keeps(make_omni):
    looks, pages = [], []

    def answer(messages):
        text = "\n".join(message.text for message in messages)
        if not (page := re.search(r"The page is (\d+) by (\d+)", text)):
            looks.append(text)
            return "layout: The title is too high." if len(looks) == 1 else "none"
        pages.append((page[1], page[2], "too high" in text))
        return {"title": "Fair", "cards": [{"html": f"<h1 style='margin:{80 + 9 * len(pages)}px'>Fair</h1>"}]}

    omni = make_omni(model=ScriptedModel(replies=[answer], profile={"image_inputs": True}), config=HERE)
    tasks = [
        {"id": name, "skill": "poster-design", "prompt": "Fair", "params": {"design": "free", "aspect_ratio": ratio}}
        for name, ratio in (("post", "1:1"), ("story", "9:16"))
    ]
    first = omni.run(plan={"tasks": tasks})
    assert sorted(pages[:2]) == [("720", "1280", False), ("720", "720", False)], first
    assert [told for _, _, told in pages[2:]] == [True]
    mended, other = ("post", "story") if pages[2][1] == "720" else ("story", "post")
    second = revise(omni, first, {"id": other, "params": {"aspect_ratio": "16:9"}})
    assert (pages[3:], len(second.files)) == ([("1280", "720", False)], 1)
    again = revise(omni, second, deliver=[mended])
    assert again.deliverables[0] in first.deliverables
    assert len(pages) == 4


@pytest.mark.slow
def test_a_patch_of_the_speakers_notes_is_not_looked_at(make_omni):
    model = ScriptedModel(replies=["none"], profile={"image_inputs": True})
    omni = make_omni(model=model, config=HERE)
    first = omni.task("generate-ppt", params={"content": {"title": "Plan", "slides": [{"title": "One"}]}})
    second = revise(omni, first, {"id": "task", "patch": [{"op": "add", "path": "/slides/0/notes", "value": "Hi."}]})
    assert (second.statuses, len(model.calls)) == ({"task": "done"}, 1)
