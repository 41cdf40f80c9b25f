import zipfile

import docx
import pytest

pytestmark = pytest.mark.slow

CHANGES = [
    {"op": "replace", "find": "ten", "with": "twenty"},
    {"op": "delete", "at": "p2"},
    {"op": "insert", "at": "p3", "value": "Signed."},
    {"op": "delete", "at": "t1.r1"},
    {"op": "comment", "at": "p1", "value": "Too short?"},
]


def edited(omni, path, *edits, **params):
    turn = omni.task("edit-document", params={"edits": list(edits), **params}, files=[path])
    assert turn.status == "done", turn
    return turn.files[0]


def words(path):
    file = docx.Document(path)
    return [one.text for one in file.paragraphs], [row.cells[0].text for row in file.tables[0].rows]


@pytest.fixture
def draft(tmp_path):
    file = docx.Document()
    file.add_paragraph("Pay in ten days.")
    file.add_paragraph("No refunds.", style="List Bullet")
    for cell, text in zip(file.add_table(2, 1).columns[0].cells, ("Fee", "Tax"), strict=True):
        cell.text = text
    file.add_paragraph("The end.", style="Quote")
    file.save(tmp_path / "terms.docx")
    return tmp_path / "terms.docx"


def test_accepting_gives_a_clean_copy_and_rejecting_gives_the_draft(omni, draft):
    redline = edited(omni, draft, *CHANGES, track_changes=True, author="Ines")
    clean = edited(omni, redline, {"op": "accept"}, {"op": "remove_comments"})
    assert words(clean) == (["Pay in twenty days.", "The end.", "Signed."], ["Tax"])
    with zipfile.ZipFile(clean) as file:
        assert not [name for name in file.namelist() if b"Ines" in file.read(name) or "comments" in name]
    assert words(edited(omni, redline, {"op": "reject"})) == words(draft)


def test_one_authors_changes_are_settled_and_the_others_stay(omni, draft):
    first = edited(omni, draft, CHANGES[0], track_changes=True, author="Ines")
    both = edited(omni, first, {"op": "replace", "find": "No", "with": "Full"}, track_changes=True, author="Omar")
    file = docx.Document(edited(omni, both, {"op": "reject", "author": "ines"}))
    assert file.paragraphs[0].text == "Pay in ten days."
    assert set(file.element.xpath("//@w:author")) == {"Omar"}
    turn = omni.task("edit-document", params={"edits": [{"op": "accept", "author": "Omer"}]}, files=[both])
    assert "Omar" in turn.reply
    assert not turn.files


def test_some_words_are_formatted_and_a_tracked_format_can_be_rejected(omni, draft):
    edit = {"op": "format", "find": "ten", "bold": True, "colour": "#c00000", "size": 14, "align": "center"}
    redline = edited(omni, draft, edit, track_changes=True)
    line = docx.Document(redline).paragraphs[0]
    assert [(run.text, run.bold) for run in line.runs] == [("Pay in ", None), ("ten", True), (" days.", None)]
    assert (str(line.runs[1].font.color.rgb), line.runs[1].font.size.pt, line.alignment) == ("C00000", 14, 1)
    line = docx.Document(edited(omni, redline, {"op": "reject"})).paragraphs[0]
    assert (line.runs[1].bold, line.runs[1].font.size, line.alignment) == (None, None, None)
