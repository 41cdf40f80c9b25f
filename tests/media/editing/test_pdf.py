import pdfplumber
import pypdfium2
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.constants import UserAccessPermissions
from pypdf.generic import NameObject, NumberObject, RectangleObject

from omniio_langgraph.errors import MediaError
from tests.support.editing import applied, edit, edited


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def ink(path, box):
    """The dark pixels in a part of the first page, as a viewer draws it."""
    with pypdfium2.PdfDocument(path) as pdf:
        pdf.init_forms()
        return sum(pdf[0].render().to_pil().convert("L").crop(box).histogram()[:128])


def test_pages_are_kept_in_order_with_their_bookmarks_and_the_rest_leave_the_file(omni, form):
    result = edited(omni, form, {"op": "pages", "keep": "3,1"})
    assert (texts(result), b"Sheet 2" in result.read_bytes()) == (["Sheet 3", "Sheet 1"], False)
    assert [one.title for one in PdfReader(result).outline] == ["Part 1", "Part 3"]
    assert list(PdfReader(result).get_fields()) == ["Name", "Terms"]


@pytest.mark.parametrize("name", ["Harbour (Hall)", "Łódź Ζωή"])
def test_a_filled_form_shows_its_values_and_is_still_a_form(omni, form, name):
    result = edited(omni, form, {"op": "fill", "fields": {"Name": name, "Terms": True}})
    assert {key: one.value for key, one in PdfReader(result).get_fields().items()} == {"Name": name, "Terms": "/Agreed"}
    for box in ((40, 80, 260, 100), (44, 128, 52, 136)):
        assert (ink(form, box), ink(result, box) > 30) == (0, True)


def test_merged_forms_keep_their_own_values(omni, form):
    filled = edited(omni, form, {"op": "fill", "fields": {"Name": "Ada"}})
    result = edited(omni, filled, {"op": "merge"}, {"op": "fill", "fields": {"file2.Name": "Bo"}}, others=[form])
    fields = PdfReader(result).get_fields()
    assert (texts(result), fields["Name"].value, fields["file2.Name"].value) == (texts(form) * 2, "Ada", "Bo")


def test_a_repeated_page_gets_a_number_of_its_own(omni, form):
    assert texts(edited(omni, form, {"op": "pages", "keep": "2,2"}, {"op": "number"})) == ["Sheet 2 1", "Sheet 2 2"]


def test_a_split_gives_several_files_and_later_edits_apply_to_each(omni, form):
    turn = edit(omni, form, {"op": "split", "parts": ["1", "2-"]}, {"op": "number", "text": "{n}/{total}"})
    assert [texts(file) for file in turn.files] == [["Sheet 1 1/1"], ["Sheet 2 1/2", "Sheet 3 2/2"]]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_stamp_is_upright_in_its_corner_of_a_turned_page(omni, form, degrees):
    turned = {"op": "rotate", "degrees": degrees, "pages": "2"}
    result = edited(omni, form, turned, {"op": "stamp", "text": "#PAID", "position": "top right", "pages": "2"})
    with pdfplumber.open(result) as pdf:
        page = pdf.pages[1]
        (word,) = [one for one in page.extract_words() if one["text"] == "#PAID"]
        assert (page.rotation, word["upright"], word["top"] < 30, page.width - word["x1"] < 30) == (degrees, 1, 1, 1)


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"op": "fill", "fields": {"Nmae": "x"}}, "Did you mean 'Name'?"),
        ({"op": "fill", "fields": {"Terms": "perhaps"}}, "Choose from: Agreed"),
        ({"op": "pages", "keep": "first"}, "no list of pages"),
        ({"op": "merge"}, "only one PDF"),
        ({"op": "replace", "find": "a", "with": "b"}, "PDF files take no 'replace'"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(omni, form, wrong, said):
    assert said in edit(omni, form, wrong).problems[0]


def test_a_long_value_wraps_in_a_field_of_several_lines(form, tmp_path):
    pdf = PdfWriter(clone_from=form)
    lines = {NameObject("/Ff"): NumberObject(1 << 12), NameObject("/Rect"): RectangleObject([40, 280, 260, 320])}
    pdf.pages[0].annotations[0].get_object().update(lines)
    pdf.write(tmp_path / "a.pdf")
    result, _ = applied(tmp_path / "a.pdf", {"op": "fill", "fields": {"Name": "The hall by the harbour, " * 3}})
    assert ink(result, (40, 96, 260, 120)) > 30


def test_numbers_are_filled_in_as_text_and_null_clears(form):
    results = (applied(form, {"op": "fill", "fields": {"Name": value}})[0] for value in (1, None))
    assert [PdfReader(result).get_fields()["Name"].value for result in results] == ["1", ""]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128"])
def test_a_protected_form_takes_what_it_allows_and_stays_protected(form, tmp_path, algorithm):
    pdf, allowed = (
        PdfWriter(clone_from=form),
        UserAccessPermissions.FILL_FORM_FIELDS | UserAccessPermissions.ASSEMBLE_DOC,
    )
    pdf.encrypt("", "owner", permissions_flag=allowed, algorithm=algorithm)
    pdf.write(path := tmp_path / "a.pdf")
    result = PdfReader(applied(path, {"op": "fill", "fields": {"Name": "Ada"}}, {"op": "pages", "keep": "1"})[0])
    assert (result.get_fields()["Name"].value, result.user_access_permissions) == ("Ada", allowed)
    assert result.decrypt("owner").name == "OWNER_PASSWORD"
    with pytest.raises(MediaError, match="protection does not allow"):
        applied(path, {"op": "stamp", "text": "Paid"})


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({}, [("", "Sheet 1"), ("Sheet 2", "Sheet 3")]),
        ({"paper": "a4", "right_to_left": True}, [("Sheet 1", ""), ("Sheet 3", "Sheet 2")]),
    ],
)
def test_a_booklet_reads_in_order_once_it_is_folded(form, options, sides):
    result, remarks = applied(form, {"op": "booklet", **options})
    with pdfplumber.open(result) as pdf:
        width, height = pdf.pages[0].width, pdf.pages[0].height
        halves = [(0, 0, width / 2, height), (width / 2, 0, width, height)]
        assert [tuple(page.crop(half).extract_text() for half in halves) for page in pdf.pages] == sides
    assert width == pytest.approx(841.89 if options else 2 * PdfReader(form).pages[0].cropbox.width)
    assert "1 blank page" in remarks[0]


def test_a_highlight_stays_on_its_words_when_a_turned_page_goes_into_a_booklet(form):
    result, _ = applied(form, {"op": "highlight", "find": "Sheet 2"}, {"op": "rotate", "pages": "2"}, {"op": "booklet"})
    with pdfplumber.open(result) as pdf:
        page = pdf.pages[1]
        [mark] = (one for one in page.annots if one["data"]["Subtype"].name == "Highlight")
        under = page.crop((mark["x0"], mark["top"], mark["x1"], mark["bottom"])).chars
        assert ("".join(one["text"] for one in under), under[0]["top"] < under[-1]["top"]) == ("Sheet 2", True)
