"""Files of kinds that readers are known to get wrong."""

import pytest
from PIL import Image

from tests.support.reading import notes_from, texts

pytestmark = pytest.mark.corpus
TOWNS = [["Oslo", "12", "340"], ["Bergen", "7", "95"], ["Tromso", "31", "8"]]


@pytest.fixture
def notes_on(omni, test_data):
    return lambda name: notes_from(omni.task("understand-document", files=[test_data / "cases/awkward" / name]))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("powers.docx", ["The limit is 10^5 cells per litre. The fee is $40 [2] per test."]),
        ("struck.docx", ["Notice is 60 days. Smoking is banned."]),
        ("equation.docx", ["The mean is (a+b)/2", "The side in metres is sqrt(16)", "Cups of flour: 3/4"]),
        ("strict.docx", ["The hall opens at nine."]),
        ("order.eml", ["Please send 14 crates to the café by Friday."]),
    ],
)
def test_the_text_is_what_a_person_reads(notes_on, name, said):
    assert texts(notes_on(name), "text")[-len(said) :] == said


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("watermark.pdf", [[f"Part {n}", str(10 * n), str(100 * n + 50)] for n in range(1, 13)]),
        ("sideways.pdf", TOWNS),
        ("open_sides.pdf", [[*row, str(int(row[1]) + int(row[2]))] for row in TOWNS]),
        ("order.eml", [["Pears", "9"], ["Plums", "5"]]),
    ],
)
def test_there_is_one_table_with_the_right_rows(notes_on, name, rows):
    assert [table.rows for table in notes_on(name).tables] == [rows]


def test_a_rota_starts_on_monday(notes_on):
    assert [row[0] for row in notes_on("rota.pptx").tables[0].rows] == ["Monday", "Tuesday", "Friday"]


def test_a_resized_gif_keeps_its_frames(omni, test_data):
    turn = omni.task("edit-image", params={"scale": 0.5}, files=[test_data / "cases/awkward/bounce.gif"])
    assert (Image.open(turn.files[0]).n_frames, turn.notices) == (6, [])
