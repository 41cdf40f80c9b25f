import pytest
from PIL import Image
from skimage import data

from omniio_langgraph.media.image.ocr import read_lettering
from tests.support.reading import lettered

pytestmark = pytest.mark.slow

BILL = {(30, 30): "Green tea", (480, 30): "4.50", (30, 90): "Lemon cake", (480, 90): "12.00", (30, 150): "Total due"}
BILL[480, 150] = "16.50"
LINES = ["Green tea 4.50", "Lemon cake 12.00", "Total due 16.50"]


def lines_in(image):
    return [passage.text for passage in read_lettering(image)]


def test_words_far_apart_on_a_line_are_joined_and_placed_quietly(capfd):
    passages = read_lettering(lettered((600, 400), BILL))
    assert [passage.text for passage in passages] == LINES
    assert passages[0].box == pytest.approx((0.05, 0.08, 0.9, 0.17), abs=0.04)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("angle", [6, 90, 180])
def test_a_page_that_is_tilted_or_turned_reads_the_same(angle):
    page = lettered((600, 400), BILL).rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert lines_in(page) == LINES


def test_white_lettering_on_a_transparent_ground_is_read():
    assert lines_in(lettered((400, 200), {(30, 70): "Open daily"}, ground=None, ink="white")) == ["Open daily"]


def test_a_long_screenshot_is_read_to_its_end_with_no_line_twice():
    lines = {(20, y): f"Message number {y}" for y in (40, 1590, 3100)}
    assert lines_in(lettered((400, 3200), lines, height=18)) == list(lines.values())


def test_a_photo_without_lettering_gives_none():
    assert lines_in(Image.fromarray(data.chelsea())) == []
