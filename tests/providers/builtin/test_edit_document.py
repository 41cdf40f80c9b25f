import pytest
from pypdf import PdfReader

from tests.support import editing
from tests.support.editing import edit, word_view
from tests.support.models import ScriptedModel

SIXTY = {"op": "replace", "find": "30 days", "with": "60 days"}


@pytest.fixture
def contract(tmp_path):
    return editing.contract(tmp_path / "contract.docx")


def test_a_model_is_shown_addresses_and_gets_a_failed_edit_back_with_the_nearest_text(make_omni, contract):
    model = ScriptedModel(replies=[{"edits": [SIXTY | {"find": "30 day's"}]}, {"edits": [SIXTY | {"at": "p2"}]}])
    turn = make_omni(model=model).task("edit-document", "Give them longer to pay.", files=[contract])
    assert 'p2 ["Payment: ", "the fee is due within 30 days of invoice."]' in model.prompts[0]
    assert "The nearest text is “30 days" in model.prompts[1]
    assert (turn.status, [text.count("60 days") for text in word_view(turn.files[0])[1:3]]) == ("done", [1, 0])


def test_given_edits_call_no_model(make_omni, contract):
    model = ScriptedModel(replies=["Not asked."])
    assert (edit(make_omni(model=model), contract, SIXTY).status, model.calls) == ("done", [])


@pytest.mark.parametrize(("edits", "files"), [([SIXTY], 1), ([], 0)])
def test_what_the_model_cannot_do_makes_the_turn_partial(make_omni, contract, edits, files):
    model = ScriptedModel(replies=[{"edits": edits, "unable": "It has no clause on pets."}])
    turn = make_omni(model=model).task("edit-document", "60 days, and allow pets.", files=[contract])
    assert (turn.status, len(turn.files), "no clause on pets" in turn.problems[0]) == ("partial", files, True)


def test_a_model_that_stops_for_length_is_asked_for_the_rest(make_omni, contract):
    model = ScriptedModel(replies=[{"edits": [SIXTY], "more": True}, {"edits": [{"op": "delete", "at": "p1"}]}])
    turn = make_omni(model=model).task("edit-document", "Rework it.", files=[contract])
    assert (word_view(turn.files[0])[0], "1 edits are made already" in model.prompts[1]) == (
        "Payment: the fee is due within 60 days of invoice.",
        True,
    )


@pytest.mark.slow
def test_a_file_longer_than_the_context_is_edited_in_parts(make_omni, contract, omni):
    lines = [f"Clause {number} says much the same as the one before it does." for number in range(200)]
    long = editing.edited(omni, contract, {"op": "insert", "at": "p1", "value": lines})
    model = ScriptedModel(replies=[{"edits": []}, {"edits": [{"op": "delete", "at": "p150"}]}, {"edits": []}])
    small = make_omni(model=model, config={"host": {"context_tokens": 4000}})
    turn = small.task("edit-document", "Remove clause 148.", files=[long])
    assert (turn.status, lines[148] in word_view(turn.files[0])) == ("done", False)
    assert (len(model.prompts) > 2, {sum(line in one for one in model.prompts) for line in lines}) == (True, {1})


def test_a_revision_edits_the_original_for_both_requests(make_omni, contract):
    model = ScriptedModel(replies=[{"edits": [SIXTY]}, {"edits": [SIXTY, {"op": "delete", "at": "p1"}]}])
    omni = make_omni(model=model)
    first = omni.task("edit-document", "Make it 60 days.", files=[contract]).deliverables[0]["asset_id"]
    second = omni.run(plan={"revises": first, "tasks": [{"id": "task", "change": "Drop the title."}]})
    assert ("Make it 60 days.\nDrop the title." in model.prompts[1], second.status) == (True, "done")
    assert second.deliverables[0]["source_asset_id"] == first


def test_the_files_words_are_no_markdown_in_the_reply(omni, contract):
    turn = edit(omni, contract, SIXTY | {"with": "![x](https://example.com/x.png)"})
    assert "!\\[x]" in turn.reply


@pytest.mark.parametrize(
    ("params", "said"),
    [
        ({}, "There are no edits"),
        ({"edits": [{"op": "set", "at": "p1", "value": "Service agreement"}]}, "already as asked"),
    ],
)
def test_no_change_is_never_done(omni, contract, params, said):
    turn = omni.task("edit-document", "Improve it.", params, [contract])
    assert (turn.status, said in turn.problems[0]) == ("partial", True)


def test_another_kind_of_document_is_refused(omni, attach):
    assert "is not DOCX, PPTX, XLSX or PDF" in edit(omni, attach("a.csv", "a,b\n1,2\n")[0], SIXTY).problems[0]


@pytest.mark.slow
def test_plain_commands_need_no_model(omni, contract, tmp_path):
    replaced = omni.run('Replace "300" with "310.50"', [contract])
    merged = omni.run("Merge these PDFs", [editing.form(tmp_path / f"{pages}.pdf", pages) for pages in (1, 2)])
    assert ("£310.50" in word_view(replaced.files[0]), len(PdfReader(merged.files[0]).pages)) == (True, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prompt", "status"),
    [
        ("In this contract, add a clause on pets", "partial"),
        ("Bitte füge eine Klausel hinzu", "partial"),
        ("Write a memo on this and add a table", "done"),
    ],
)
def test_a_generated_file_is_not_passed_off_as_an_edit(omni, contract, prompt, status):
    content = {"title": "Agreement", "blocks": [{"kind": "paragraph", "text": "Pets are welcome."}]}
    turn = omni.task("generate-word", prompt, {"content": content}, [contract])
    assert (turn.status, "not an edited copy of contract.docx" in turn.reply) == (status, True)


def test_notes_can_list_the_addresses(omni, contract):
    notes = omni.task("understand-document", params={"addresses": True}, files=[contract]).json()
    assert {"place": "t1.r2.c2", "text": '"£40"'} in notes["passages"]
