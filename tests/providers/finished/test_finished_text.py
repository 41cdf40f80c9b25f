"""Text files and subtitles that the caller wrote, and that no model is asked to copy."""

import pysubs2
import pytest

from tests.support.models import ScriptedModel

RECIPE = "# Draft menu\n\n## Instructions\n\nWrite *nothing* down.\n"


def revised(omni, turn, **keys):
    return omni.run(plan={"revises": turn.deliverables[0]["asset_id"], "tasks": [{"id": "task", **keys}]})


@pytest.mark.parametrize("has_host", [True, False])
def test_markdown_is_saved_as_it_is_and_can_be_patched(make_omni, has_host):
    omni = make_omni(model=ScriptedModel(replies=[]) if has_host else None)
    turn = omni.task("generate-markdown", params={"content": {"text": RECIPE}})
    assert (turn.files[0].name, turn.files[0].read_text()) == ("draft-menu.md", RECIPE)
    again = revised(omni, turn, patch=[{"op": "replace_text", "old": "nothing", "new": "it"}])
    assert again.files[0].read_text() == RECIPE.replace("nothing", "it")


def test_a_prompt_is_a_request_however_it_is_laid_out(make_omni):
    omni = make_omni(model=ScriptedModel(replies=["# Tides\n\nThe sea rises."]))
    assert omni.task("generate-markdown", "# Gezeiten\n\nBitte kurz.").files[0].read_text().endswith("rises.\n")


@pytest.mark.parametrize(
    ("params", "name"),
    [({"name": "total", "language": "python"}, "total.py"), ({"name": "Makefile"}, "Makefile"), ({}, "program.txt")],
)
def test_code_is_saved_as_it_is_under_its_name(make_omni, params, name):
    omni = make_omni(providers={"generate-code": lambda job: pytest.fail("a provider was asked")})
    turn = omni.task("generate-code", params={"content": {"text": "x = '```'"}, **params})
    assert (turn.status, turn.files[0].name, turn.files[0].read_text()) == ("done", name, "x = '```'\n")


def test_given_code_is_checked_and_is_the_draft_of_a_change_in_words(make_omni):
    model = ScriptedModel(replies=["```python total.py\nprint(1)\n```"])
    omni = make_omni(model=model)
    turn = omni.task("generate-code", params={"content": {"text": "print(1"}, "name": "total.py"})
    assert (turn.status, "syntax error" in turn.reply) == ("partial", True)
    assert revised(omni, turn, change="Mend it.").files[0].read_text() == "print(1)\n"
    assert "total.py\nprint(1\n" in model.prompts[0]


def test_cues_keep_their_times_and_lines_and_those_that_cannot_be_read_are_named(make_omni, tmp_path):
    (old := tmp_path / "talk.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    cues = [
        {"start": 0.5, "end": 3, "text": "Bonjour,\ntout le monde\u00a0!"},
        {"start": 3, "end": 4, "text": "Cette phrase est beaucoup trop longue pour une seconde."},
    ]
    omni = make_omni(model=ScriptedModel(replies=[]))
    turn = omni.task("translate-subtitles", params={"content": {"cues": cues}}, files=[old])
    first, second = pysubs2.load(str(turn.files[0]))
    assert (first.start, first.end, first.plaintext) == (500, 3000, cues[0]["text"])
    assert (second.plaintext.count("\n"), second.plaintext.replace("\n", " ")) == (1, cues[1]["text"])
    assert (turn.notices, len(turn.tasks)) == (["Faster than 21 letters a second: cue 2."], 1)
    assert not revised(omni, turn, patch=[{"op": "replace", "path": "/cues/1/end", "value": 7}]).notices


def test_a_long_cue_keeps_all_its_words_with_no_model_and_one_file_serves_two_inputs(omni, tmp_path):
    files = [tmp_path / "a.srt", tmp_path / "b.srt"]
    for path in files:
        path.write_text(f"1\n00:00:01,000 --> 00:00:02,000\n{path.stem}\n")
    text = " ".join(f"word{number}" for number in range(30))
    turn = omni.task(
        "translate-subtitles", params={"content": {"cues": [{"start": 1, "end": 20, "text": text}]}}, files=files
    )
    [[cue]] = (pysubs2.load(str(path)) for path in turn.files)
    assert (cue.plaintext.split(), turn.notices) == (text.split(), ["More than two lines of 42 letters: cue 1."])
    assert "only a `patch`" in revised(omni, turn, prompt="Shorter.").reply


def test_another_take_of_finished_text_is_written_from_it(make_omni):
    omni = make_omni(model=(model := ScriptedModel(replies=["# Supper\n\nSoup."])))
    turn = omni.task("generate-markdown", params={"content": {"text": RECIPE}})
    assert revised(omni, turn, take=2).files[0].read_text() == "# Supper\n\nSoup.\n"
    assert RECIPE.strip() in model.prompts[0]
