import docx
import pytest

from tests.support.editing import applied, changed_parts, edit, edited, found, parts_of, rewritten, word_view

BODY = "word/document.xml"
SIXTY = {"op": "replace", "find": "30 days", "with": "60 days"}
MANY = [
    SIXTY,
    {"op": "set", "at": "p4", "value": "Liability is limited to £10,000 for any one event."},
    {"op": "insert", "at": "p4", "value": "Keys are returned."},
    {"op": "insert", "at": "p4", "value": "English law applies."},
    {"op": "delete", "at": "p1"},
    {"op": "insert", "at": "t1.r3", "value": ["Carpets", "£90"]},
    {"op": "delete", "at": "t1.r2"},
]
AFTER_MANY = [
    "Payment: the fee is due within 60 days of invoice.",
    "Either party may end it on 60 days’ notice.",
    "Liability is limited to £10,000 for any one event.",
    *["Keys are returned.", "English law applies.", "Service", "Fee", "Floors", "£300", "Carpets", "£90"],
    *["Reply in 60 days", "Signed for both parties."],
]


def test_text_is_replaced_across_runs_and_in_both_copies_of_a_text_box_and_nothing_else_changes(omni, contract):
    turn = edit(omni, contract, SIXTY)
    runs = [(run.text, run.bold) for run in docx.Document(turn.files[0]).paragraphs[1].runs if run.text]
    assert (runs[0], "".join(text for text, _ in runs)) == (("Payment: ", True), AFTER_MANY[0])
    assert found(turn.files[0], BODY, "//w:txbxContent//w:t/text()") == ["Reply in 60 days"] * 2
    assert changed_parts(contract, turn.files[0]) == {BODY}
    assert "“30 days” is now “60 days” (3 times)" in turn.reply
    assert turn.assets[turn.deliverables[0]["source_asset_id"]]["path"].endswith("contract.docx")


def test_addresses_mean_the_original_while_paragraphs_and_rows_come_and_go(omni, contract):
    result = edited(omni, contract, *MANY)
    assert word_view(result) == AFTER_MANY
    assert docx.Document(result).paragraphs[4].style.name == "List Number"


def test_accepting_tracked_changes_gives_the_edit_and_rejecting_them_the_original(omni, contract):
    result = edited(omni, contract, *MANY, track_changes=True, author="Tern")
    assert (word_view(result), word_view(result, accepted=False)) == (AFTER_MANY, word_view(contract))
    assert found(result, BODY, "//w:p[contains(., 'Liability')]//w:delText/text()") == ["5,000"]
    assert [len(found(result, BODY, f"//w:trPr/w:{mark}")) for mark in ("ins", "del")] == [1, 1]
    ids = found(result, BODY, "//w:ins/@w:id | //w:del/@w:id")
    assert (len(set(ids)), set(found(result, BODY, "//@w:author"))) == (len(ids), {"Tern"})


@pytest.mark.slow
def test_a_change_inside_someone_elses_insertion_leaves_the_rest_of_it_theirs(omni, contract):
    theirs = edited(omni, contract, {"op": "insert", "at": "p4", "value": "Keys go back soon."}, track_changes=True)
    ours = edited(omni, theirs, {"op": "replace", "find": "go", "with": "come"}, track_changes=True, author="Tern")
    assert found(ours, BODY, "//w:ins[@w:author='Omni-IO']/w:r/w:t/text()") == ["Keys ", " back soon."]
    assert ("Keys come back soon." in word_view(ours), found(ours, BODY, "//w:ins//w:ins")) == (True, [])


def test_a_strict_file_stays_strict(omni, contract, tmp_path):
    usual, strict = "schemas.openxmlformats.org/{}/2006/{}", "purl.oclc.org/ooxml/{}/{}"
    names = {BODY: ("wordprocessingml", "main"), "_rels/.rels": ("officeDocument", "relationships/officeDocument")}
    changes = [(part, usual.format(*name), strict.format(*name)) for part, name in names.items()]
    result = edited(omni, rewritten(contract, tmp_path / "strict.docx", changes), SIXTY)
    assert [words in parts_of(result)[BODY] for words in (b"60 days", b"wordprocessingml/2006", b"oclc")] == [1, 0, 1]


def test_one_end_of_a_field_is_not_deleted(omni, contract, tmp_path):
    opened = (BODY, "<w:t>Service agreement</w:t>", '<w:fldChar w:fldCharType="begin"/>')
    turn = edit(omni, rewritten(contract, tmp_path / "field.docx", [opened]), {"op": "delete", "at": "p1"})
    assert "one end of a field" in turn.problems[0]


def test_comments_headers_footers_and_boxes_are_written(omni, contract):
    result = edited(
        omni,
        contract,
        {"op": "comment", "find": "£5,000", "value": "Too low?"},
        {"op": "set", "at": "header1", "value": "Tern Studio"},
        {"op": "set", "at": "footer", "value": "Draft <2> & final"},
        {"op": "set", "at": "box1", "value": "Urgent\nReply today"},
    )
    file = docx.Document(result)
    assert [comment.text for comment in file.comments] == ["Agreed by phone", "Too low?"]
    assert found(result, BODY, "(//w:commentRangeStart)[2]/following-sibling::*[1]/w:t/text()") == ["£5,000"]
    margins = file.sections[0].header, file.sections[0].footer
    assert [one.paragraphs[0].text for one in margins] == ["Tern Studio", "Draft <2> & final"]
    assert word_view(result)[-3:-1] == ["Urgent", "Reply today"]


def test_a_picture_is_replaced_within_its_frame_and_the_old_one_leaves_the_file(omni, contract, logo):
    edits = [{"op": "picture", "at": at, "file": "logo.png"} for at in ("pic1", "p1")]
    result = edited(omni, contract, *edits, others=[logo])
    sizes = [(one.width, one.height) for one in docx.Document(result).inline_shapes]
    assert sizes[:2] == [(857250, 857250), (914400, 914400)]
    assert parts_of(contract)["word/media/image1.png"] not in parts_of(result).values()


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"op": "replace", "find": "limited to £500", "with": ""}, "nearest text is “limited to £5,000”, at p4"),
        ({"op": "set", "at": "p40", "value": "x"}, "Nothing has the address 'p40'"),
        ({"op": "set", "at": "t1", "value": "x"}, "not one piece of text"),
        ({"op": "set", "at": "p2", "value": ["a", "b", "c"]}, "has 2 differently formatted"),
        ({"op": "set", "at": "p2", "value": "a\0"}, "control character"),
        ({"op": "insert", "at": "t1.r1", "value": ["a", "b", "c"]}, "has 2 cells"),
        ({"op": "picture", "at": "pic1", "file": "/etc/logo.png"}, "No input picture"),
        ({"op": "replase"}, "Did you mean 'replace'?"),
        ({"op": "replace", "find": "x"}, "with"),
        ("replace", "not an object"),
    ],
)
def test_one_bad_edit_stops_them_all_and_says_why(omni, contract, wrong, said):
    turn = edit(omni, contract, SIXTY, wrong)
    assert (turn.status, turn.files, "Edit 2" in turn.problems[0]) == ("partial", [], True)
    assert said in turn.problems[0]


@pytest.mark.parametrize(
    ("find", "replacement", "struck", "added"),
    [
        ("the fee is due within 30 days of invoice", "the fee is due within 45 days of invoice", "30", "45"),
        ("the fee is due within 30", "in full, the fee is due within 30", "", "in full, "),
        ("of invoice", "of invoice or delivery", "", " or delivery"),
        ("of invoice", "of delivery", "of invoice", "of delivery"),
    ],
)
def test_a_tracked_replacement_marks_no_words_that_only_locate_it(contract, find, replacement, struck, added):
    result, _ = applied(contract, {"op": "replace", "find": find, "with": replacement}, track_changes=True)
    marked = ["".join(found(result, BODY, f"//w:body/w:p[2]//{path}/text()")) for path in ("w:delText", "w:ins//w:t")]
    assert (marked, word_view(result, accepted=False)) == ([struck, added], word_view(contract))
