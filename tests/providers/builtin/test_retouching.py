"""edit-image on product photos and screenshots."""

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont
from pypdf import PdfReader

from omniio_langgraph.media.image.ocr import read_lettering
from tests.support.editing import form


def saved(picture, path, **options):
    picture.save(path, **options)
    return path


def edited(omni, path, *others, **params):
    turn = omni.task("edit-image", params=params, files=[path, *others])
    assert turn.status == "done", turn.problems
    (file,) = turn.files
    return Image.open(file)


def box_of(picture, colour):
    return Image.fromarray((np.abs(np.asarray(picture.convert("RGB"), int) - colour) < 40).all(axis=2)).getbbox()


@pytest.fixture
def noise(tmp_path):
    return saved(
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (200, 200, 3), np.uint8)), tmp_path / "n.png"
    )


def test_a_product_is_trimmed_and_centred_within_a_margin_under_a_logo(omni, tmp_path):
    (photo := Image.new("RGB", (300, 200), "silver")).paste("blue", (20, 30, 180, 110))
    files = saved(photo, tmp_path / "a.png"), saved(Image.new("RGB", (40, 20), "red"), tmp_path / "logo.png")
    frame = {"width": 100, "height": 100, "fit": "pad", "trim": True, "margin": 0.1, "background": "white"}
    result = edited(omni, *files, **frame, brand={"logo": "logo.png"}, overlay={"width": 20, "margin": 5})
    assert (box_of(result, (0, 0, 255)), box_of(result, (255, 0, 0))) == ((10, 30, 90, 70), (75, 85, 95, 95))
    assert (result.size, result.getpixel((0, 0))) == ((100, 100), (255, 255, 255))


def test_a_position_is_reported_and_removed_and_the_picture_is_upright(omni, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.IFD.GPSInfo] = 6, {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    path = saved(Image.new("RGB", (60, 40)), tmp_path / "a.jpg", exif=exif)
    assert "position" in omni.task("understand-image", params={"detail": "facts"}, files=[path]).json()["facts"]["GPS"]
    turn = omni.task("edit-image", params={"format": "jpg"}, files=[path])
    assert (Image.open(turn.files[0]).size, dict(Image.open(turn.files[0]).getexif())) == ((40, 60), {})
    assert ("now upright" in turn.reply, "GPS position" in turn.reply) == (True, True)


@pytest.mark.parametrize(
    ("params", "fits"), [({"format": "jpg", "width": 200}, True), ({}, True), ({"width": 200}, False)]
)
def test_a_file_keeps_within_its_size_or_says_that_it_does_not(omni, noise, params, fits):
    turn = omni.task("edit-image", params={"max_kilobytes": 20, **params}, files=[noise])
    assert (turn.status == "done", 12_000 < turn.files[0].stat().st_size <= 20_000) == (fits, fits)
    assert (Image.open(turn.files[0]).width == 200) == ("width" in params)


def test_marks_change_their_own_places_only(omni, noise):
    marks = [{"kind": "blur", "at": [0, 0, 0.5, 0.5]}, {"kind": "cover", "at": [100, 0, 200, 50]}]
    result = np.asarray(
        edited(omni, noise, marks=[*marks, {"kind": "arrow", "at": [110, 80, 190, 80], "colour": "lime"}])
    )
    assert (result[:100, :100].std() < 8, result[:50, 100:].max(), result[80, 150].tolist()) == (True, 0, [0, 255, 0])
    assert (result[100:] == np.asarray(Image.open(noise))[100:]).all()


@pytest.mark.slow
def test_lettering_is_covered_by_its_words(omni, tmp_path):
    ImageDraw.Draw(shot := Image.new("RGB", (500, 120), "white")).text(
        (20, 40), "Your key is 84213377 today", "black", ImageFont.load_default(30)
    )
    result = edited(omni, saved(shot, tmp_path / "a.png"), marks=[{"kind": "cover", "find": "84213377"}])
    seen = " ".join(line.text for line in read_lettering(result))
    assert ("key" in seen, "today" in seen, any(map(str.isdigit, seen))) == (True, True, False)


def test_a_white_balance_makes_the_lightest_part_neutral(omni, tmp_path):
    path = saved(Image.new("RGB", (20, 20), (240, 220, 180)), tmp_path / "a.png")
    assert edited(omni, path, adjust={"white_balance": True}).getpixel((0, 0)) == pytest.approx((240,) * 3, abs=1)


@pytest.mark.slow
def test_every_picture_of_a_task_is_edited_and_a_pdf_holds_them_all(omni, tmp_path):
    tasks = [
        {"id": "pages", "skill": "edit-document", "inputs": ["a.pdf"], "params": {"format": "png", "dpi": 18}},
        {"id": "small", "skill": "edit-image", "inputs": ["pages"], "params": {"width": 30}},
        {"id": "one", "skill": "edit-document", "inputs": ["each"], "params": {"edits": [{"op": "merge"}]}},
        {"id": "each", "skill": "edit-image", "inputs": ["pages"], "params": {"format": "pdf", "paper": "letter"}},
    ]
    files = omni.run("", [form(tmp_path / "a.pdf")], plan={"tasks": tasks}).files
    pdf, *pictures = sorted(files, key=lambda file: file.suffix)
    assert [Image.open(one).size for one in pictures] == [(30, 40)] * 3
    assert [list(page.mediabox) for page in PdfReader(pdf).pages] == [[0, 0, 612, 792]] * 3


@pytest.mark.parametrize(
    ("params", "said"),
    [
        ({"marks": [{"kind": "box", "at": [0, 0, 900, 9]}]}, "outside the 200x200"),
        ({"adjust": {"gamma": 2}}, "Its keys are"),
        ({"overlay": {"position": "top"}}, "nothing to place"),
        ({"background": "whte"}, "Give a name"),
        ({"width": 50, "margin": 30}, "leaves no room"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(omni, noise, params, said):
    assert said in omni.task("edit-image", params=params, files=[noise]).problems[0]
