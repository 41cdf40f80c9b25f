"""Page numbers, links and note marks keep to their own words when the text round them changes."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from omniio_langgraph.media.editing.xml import local
from tests.support.editing import applied, found, word_view

MARK = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
PARTS = {
    "{": MARK.format("begin") + "<w:r><w:instrText>PAGE</w:instrText></w:r>" + MARK.format("separate"),
    "}": MARK.format("end"),
    "(": '<w:fldSimple w:instr="PAGE">',
    ")": "</w:fldSimple>",
    "[": '<w:hyperlink w:anchor="top">',
    "]": "</w:hyperlink>",
}


def paragraph(path, sketch):
    """Braces and round brackets are fields, square ones a link, and ^ raises a letter."""
    raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    inside = "".join(
        PARTS.get(letter) or f'<w:r>{raised * (last == "^")}<w:t xml:space="preserve">{letter}</w:t></w:r>'
        for last, letter in zip(f" {sketch}", sketch, strict=False)
        if letter != "^"
    )
    file = docx.Document()
    file.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{inside}</w:p>"))
    file.save(path)
    return path


def sketch_of(path):
    text = ""
    for node in found(path, "word/document.xml", "//*[self::w:t or self::w:fldChar][not(ancestor::w:del)]"):
        around = {local(one) for one in (*node.iterancestors(), *node.getparent().iter())}
        if local(node) == "fldChar":
            text += {"begin": "{", "end": "}"}.get(node.values()[0], "")
        else:
            ends = "[]" if "hyperlink" in around else "()" if "fldSimple" in around else ""
            text += f"{ends[:1]}{'^' * ('vertAlign' in around)}{node.text}{ends[1:]}"
    return text.replace("][", "")


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("Page {1} of (1)", "Seite 1 von 1", "Seite {1} von (1)"),
        ("Page {1} of (3)", "Confidential", "Confidential"),
        ("{1}", "Draft", "Draft"),
        ("{1}", "Page 1 of the lease", "Page {1} of the lease"),
        ("The fee is $40^2 a day", "Gebühr: $402 pro Tag", "Gebühr: $40^2 pro Tag"),
        ("It has 25 m^2", "It has 25 m2 in all", "It has 25 m^2 in all"),
        ("See [our terms] in a week", ("terms in a week", "rules today"), "See [our ]rules today"),
        ("Clause {4} binds you", ("4 binds you", "5 frees us"), "Clause 5 frees us"),
        ("A con\xadtract", ("contract", "deal"), "A deal"),
    ],
)
def test_they_stay_whole_or_go_whole(tmp_path, before, new, after, tracked):
    edit = {"op": "set", "value": new} if isinstance(new, str) else {"op": "replace", "find": new[0], "with": new[1]}
    source = paragraph(tmp_path / "a.docx", before)
    result, _ = applied(source, edit | {"at": "p1"}, track_changes=tracked)
    assert sketch_of(result) == after
    assert not tracked or word_view(result, accepted=False) == word_view(source)


@pytest.mark.parametrize(("text", "told"), [("130 or 30", 1), ("30.5", 1), ("30^2, or 30.", 0)])
def test_a_replacement_inside_a_longer_number_is_pointed_out(tmp_path, text, told):
    _, remarks = applied(paragraph(tmp_path / "a.docx", text), {"op": "replace", "find": "30", "with": "60"})
    assert len(remarks) == told
