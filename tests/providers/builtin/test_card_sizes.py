import re

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.page_sizes import read_size, size_in_ratio
from omniio_langgraph.media.image.finishing import layout_facts
from omniio_langgraph.planning.skills.catalogue import load_catalogue
from tests.support.videos import saved

MM = 72 / 25.4
WORDS = "<p style='margin: 8mm'>Hello</p>"


def made(omni, content, files=(), skill="compose-card", **params):
    content = {"cards": [{"html": content}]} if isinstance(content, str) else content
    return omni.task(skill, params={"content": content, **params}, files=files)


def millimetres(box):
    return [round(float(side) / MM, 1) for side in (box.width, box.height)]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("1200 x 628", "1200x628 px"),
        ("a5 landscape", "210x148 mm (A5 landscape)"),
        ("US Letter", "8.5x11 in (Letter)"),
        ('3.5" x 2"', "3.5x2 in"),
        ("210x297", "210x297 mm (A4)"),
        ("10cm 150mm", "100x150 mm"),
    ],
)
def test_a_size_is_read_as_people_write_it(text, size):
    assert str(read_size(text)) == size


@pytest.mark.parametrize("text", ["big", "0x5mm", "3.5x2", "99999x5", "100.5x200"])
def test_what_is_no_size_is_refused(text):
    with pytest.raises(MediaError):
        read_size(text)


def test_a_size_is_told_from_a_ratio():
    sizes = [size_in_ratio(text) for text in ("85x55mm", "300x250px", "A4", "85x55", "1200:628", "1080 X 1350")]
    assert [size and size.width for size in sizes] == [85, 300, 210, None, None, None]


def test_a_users_skill_keeps_its_own_size_and_ratio(tmp_path):
    (folder := tmp_path / "shaped").mkdir()
    (folder / "SKILL.md").write_text("---\nname: shaped\ndescription: A shape.\n---\n")
    (folder / "skill.yaml").write_text(
        "level: atomic\noutput: {type: image, subtype: shape}\n"
        "params: {size: {type: integer}, aspect_ratio: {type: string}}"
    )
    skills = load_catalogue([folder])
    assert skills["shaped"].read_params({"aspect_ratio": "A4"}) == ({"aspect_ratio": "A4"}, [])
    assert skills["compose-card"].read_params({"aspect_ratio": "A4"}) == ({"size": ["210x297mm"]}, [])
    assert skills["compose-card"].read_params({"aspect_ratio": "85x55"}) == ({"aspect_ratio": "17:11"}, [])


@pytest.mark.slow
def test_each_card_has_exactly_its_own_size_and_a_shared_one_has_them_all(omni):
    content = {"css": "body {background: #fff}", "cards": [{"html": WORDS, "size": "2x1in"}, {"html": WORDS}]}
    turn = made(omni, content, size="301x250, 728x90")
    pictures = [Image.open(path) for path in turn.files]
    assert (turn.status, [one.size for one in pictures]) == ("done", [(600, 300), (301, 250), (728, 90)])
    assert round(pictures[0].info["dpi"][0]) == 300 and turn.notices[0] == "The picture prints at 2x1 in, at 300 dpi."


@pytest.mark.slow
@pytest.mark.parametrize("design", ["inset: 0", "left: 0; top: 0; width: 91mm; height: 61mm"])
def test_a_bleed_is_filled_and_boxed_whether_or_not_the_design_includes_it(omni, design):
    html = f"<div style='position: absolute; {design}; background: #fd0'>{WORDS}</div>"
    turn = made(omni, html, skill="poster-design", size="85x55mm", bleed="3mm", crop_marks=True, format="pdf")
    page = pypdf.PdfReader(turn.files[0]).pages[0]
    assert [millimetres(one) for one in (page.trimbox, page.bleedbox, page.mediabox)] == [[85, 55], [91, 61], [101, 71]]
    drawn = pypdfium2.PdfDocument(turn.files[0])[0]
    pixels = np.asarray(drawn.render(2 / MM).to_pil().convert("RGB"))
    assert (turn.status, pixels[11:131, 11:191, 2].max() < 40) == ("done", True)
    assert drawn.get_textpage().get_charbox(0)[0] / MM == pytest.approx(16 if "inset" in design else 13, abs=0.6)


@pytest.mark.slow
def test_words_near_the_trim_are_a_fault_and_a_bleed_needs_paper(omni):
    assert "3 mm inside the left trim" in made(omni, "<p>Edge</p>", size="A8", bleed="3", format="pdf").reply
    assert "needs a `size` on paper" in made(omni, WORDS, size="300x250", bleed="3mm").reply


@pytest.mark.slow
def test_a_pdf_takes_its_size_from_a_page_rule_or_an_a_series_ratio(omni):
    ruled = made(omni, "<style>@page {size: 60mm 40mm}</style>" + WORDS, format="pdf")
    shaped = made(omni, WORDS, aspect_ratio="297:210", format="pdf")
    sizes = [millimetres(pypdf.PdfReader(turn.files[0]).pages[0].mediabox) for turn in (ruled, shaped)]
    assert (sizes, shaped.notices) == ([[60, 40], [297, 210]], ["The PDF's page is 297x210 mm (A4 landscape)."])


@pytest.mark.slow
def test_a_design_is_repeated_for_each_row_of_a_file_and_set_on_sheets(omni, tmp_path):
    names = ["Ann <b>Lee</b>", "Maximiliana Featherstonehaugh", *(f"Guest {number}" for number in range(9))]
    (table := tmp_path / "guests.csv").write_text("Full name,Seat\n" + "".join(f"{name},007\n" for name in names))
    html = "<h1 style='margin: 5mm; font-size: 20pt'>{{full name}}</h1><p>{{#}}: {{Seat}}</p>"
    content = {"source": "guests.csv", "cards": [{"html": html}]}
    turn = made(omni, content, [table], size="85x55mm", sheet="A4", format="pdf")
    pages = pypdf.PdfReader(turn.files[0]).pages
    lines = [line for page in pages for line in page.extract_text().splitlines()]
    assert (turn.status, len(pages), millimetres(pages[0].mediabox)) == ("done", 2, [210, 297])
    assert lines == [line for number, name in enumerate(names, 1) for line in (name, f"{number}: 007")]
    assert len({image.indirect_reference.idnum for page in pages for image in page.images}) == 1


@pytest.mark.slow
def test_a_column_names_each_rows_picture_and_an_empty_cell_is_told(omni, tmp_path):
    files = [saved(Image.new("RGB", (60, 60), name), tmp_path / f"{name}.png") for name in ("red", "blue")]
    rows = [{"item": "Jam", "photo": "shots/RED.png"}, {"item": "Ink", "photo": "blue"}, {"item": "Air", "photo": None}]
    content = {"rows": rows, "css": "body {background: #fff}", "cards": [{"html": "<img src='{{photo}}'><p>{{item}}"}]}
    turn = made(omni, content, files, size="200x120")
    assert [Image.open(path).getpixel((55, 55)) for path in turn.files] == [(255, 0, 0), (0, 0, 255), (255, 255, 255)]
    assert [layout_facts(path).words for path in turn.files] == [["Jam"], ["Ink"], ["Air"]]
    assert (turn.files[0].name, turn.notices[0]) == ("1-jam-card.png", "photo is empty in 1 of the 3 rows: 3.")


def test_a_field_that_is_no_column_is_refused_with_the_columns(omni):
    turn = made(omni, {"rows": [["Name"], ["Ann"]], "cards": [{"html": "{{Town}}"}]})
    assert not turn.files and "is no column" in turn.reply and "Name" in turn.reply


@pytest.mark.slow
def test_a_merged_name_that_may_not_wrap_is_shrunk_into_its_flex_box(omni):
    style = "display: flex; justify-content: center; margin: 100px; width: 400px; font-size: 48px; white-space: nowrap"
    content = {"cards": [{"html": f"<div style='{style}'>{{{{Name}}}}</div>"}]}
    result = made(omni, content | {"rows": [["Name"], ["Wilhelmina Featherstonehaugh"]]}, size="600x300")
    margins = re.search(r"text keeps \d+, (\d+), \d+, (\d+) px", result.notices[-1])
    assert result.status == "done"
    assert min(map(int, margins.groups())) >= 97


@pytest.mark.slow
@pytest.mark.parametrize(("cover", "told"), [(0, "reads https://example.org/a"), (120, "did not scan")])
def test_a_qr_code_is_scanned_as_it_lies_on_the_page(omni, cover, told):
    code = "<x-qr style='width: 200px; height: 200px'>https://example.org/a</x-qr>"
    over = f"<div style='position: absolute; top: 0; width: 200px; height: {cover}px; background: red'></div>"
    assert told in " ".join(made(omni, code + over, size="400x400").notices)


@pytest.mark.slow
def test_small_caps_are_narrower_than_capitals_and_as_tall_only_at_a_capital(omni):
    def margins(words, style):
        told = made(omni, f"<p style='margin: 20px; font-size: 60px; {style}'>{words}</p>", size="600x200").notices[-1]
        return [int(one) for one in re.search(r"keeps (\d+), (\d+)", told).groups()]

    top, right = margins("Menu", "text-transform: uppercase")
    mixed, small = (margins(words, "font-variant: small-caps") for words in ("Menu", "menu"))
    assert abs(mixed[0] - top) <= 2 < small[0] - top
    assert right < mixed[1] < small[1]
