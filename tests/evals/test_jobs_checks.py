"""Each kind of check, on a small right file and a wrong one."""

import zipfile
from random import Random

import numpy as np
import openpyxl
import pytest
import segno
import trimesh
from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw
from pptx import Presentation
from pypdf import PdfWriter
from scipy import signal

from evals.jobs.building import build_inputs
from evals.jobs.checking import check_job
from evals.jobs.checks.phrases import holds
from evals.jobs.media import recordings
from evals.jobs.media.pictures import font
from evals.jobs.media.script import script_of
from evals.jobs.records import Delivery, Job, Turn

BRAND = {"logo": "ACME / TOOLS", "colours": ["#0B3C5D", "#F2A541"]}
TALK = {
    "speech": [
        {"seconds": 2, "tag": "first", "say": "apples grow slowly", "show": ["Orchard"], "pause": 2},
        {"seconds": 2, "tag": "slip", "say": "sorry about that"},
        {"seconds": 2, "tag": "last", "say": "boats sail quickly", "show": ["Harbour"], "voice": "other"},
    ]
}
RATE = recordings.RATE


class Bench:
    def __init__(self, folder):
        self.folder, self.inputs, self.recipes = folder, folder / "inputs", {}

    def give(self, name, recipe):
        self.recipes[name] = recipe
        build_inputs(Job("bench", "", "dev", (), (), recipes=self.recipes), self.inputs)
        return self.inputs / name

    def make(self, name, recipe):
        build_inputs(Job("made", "", "dev", (), (), recipes={name: recipe}), self.folder)
        return self.folder / name

    def passes(self, file, *others, before=(), **check):
        turns = (Turn("", ()), Turn("", (), {"check": {"of": file.suffix[1:], **check}}))
        job = Job("bench", "", "dev", turns, (), recipes=self.recipes)
        [result] = check_job(job, self.inputs, [Delivery("", before), Delivery("", (file, *others))])
        assert "could not be read" not in result.detail
        return result.passed

    def tells(self, right, wrong, **kinds):
        for kind, wanted in kinds.items():
            assert self.passes(right, **{kind: wanted}), kind
            assert not self.passes(wrong, **{kind: wanted}), kind


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ([1234567, 1000], ["£1,235k", "1.235m", "1,234,567.00", "1 234 567", "1,235"], ["£1.2m", "1,237k"]),
        (1850.5, ["1.850,50 €", "1 850,5", "$1,850.50"], ["1,850", "11850.5"]),
        (22, ["€22.00", "22,00", "Ø22.", "Pie....22"], ["22.5", "22,50", "122", "1.22"]),
        ("20% off|half price", ["20 %\nOFF", "Half-price"], ["120% off", "20 off"]),
        ("x = 4", ["𝑥=4."], ["x = 4.5", "x = 42"]),
    ],
)
def test_a_figure_or_phrase_is_found_however_it_is_written(wanted, right, wrong):
    assert [text for text in right + wrong if holds(text, wanted)] == right


@pytest.mark.slow
def test_words_are_checked_in_their_place(bench):
    bench.give("old.txt", {"text": "Soup of the day\nFish 9"})
    right = bench.make("menu.pdf", {"pdf": f"Soup of the day is what we serve {'here ' * 9}\n| Zoë | 4.50\n| Pie | 12"})
    wrong = bench.make("other.pdf", {"pdf": f"Fish {'und die Suppe ist nicht da ' * 5}\n| Pie | 4.50\n| Zoe | 13"})
    bench.tells(
        right, wrong, says=["soup"], omits=["fish"], spells=["Zoë"], figures=[12], pairs={"Zoe": [4.5], "Pie": []}
    )
    bench.tells(right, wrong, in_order=["Zoe", "Pie"], language="en", named="menu", one_a_page={"Soup": [12]})
    bench.tells(right, wrong, keeps_text={"from": "old.txt", "but": ["Fish"]})


def test_a_set_is_counted_in_an_archive_and_copies_count_once(bench):
    with zipfile.ZipFile(archive := bench.folder / "set.zip", "w") as packed:
        for name, text in {"a.txt": "tea one", "b.txt": "tea two", "c.txt": "tea two"}.items():
            packed.writestr(name, text)
    assert bench.passes(archive, of="txt", count=2, says=["tea"])
    assert not bench.passes(archive, of="txt", count=3, says=["tea"])
    assert not bench.passes(archive, of="txt", about="one", says=["two"])


@pytest.mark.slow
def test_pages_must_hold_their_text_and_forms_their_values(bench):
    right = bench.make("right.pdf", {"form": "# Claim", "fields": {"Name": "Name", "Check1": "New"}})
    writer = PdfWriter(clone_from=right)
    writer.update_page_form_field_values(writer.pages[0], {"Name": "Ada Byron", "Check1": "/Yes"})
    writer.write(filled := bench.folder / "filled.pdf")
    bench.tells(filled, right, fields={"Name": "Byron", "Check1": True})
    writer = PdfWriter(clone_from=bench.make("long.pdf", {"pdf": "A line of some length, to be cut\n---\nMore"}))
    writer.pages[0].mediabox.right = 100
    writer.write(narrow := bench.folder / "narrow.pdf")
    bench.tells(right, narrow, pages=1, paper=[210, 297], fits=8)
    writer = PdfWriter(clone_from=bench.folder / "long.pdf")
    writer.pages[0].merge_translated_page(writer.pages[0], 30, 2)
    writer.write(overlaid := bench.folder / "overlaid.pdf")
    assert not bench.passes(overlaid, fits=True)


@pytest.mark.slow
def test_a_deck_keeps_to_its_template_and_its_earlier_slides(bench):
    bench.give("template.pptx", {"template": BRAND})
    chart = {"title": "Sales", "series": "Units", "chart": {"May": 7}, "notes": "Pause here"}
    before = bench.make("before.pptx", {"deck": [{"title": "Year", "lines": ["Review"]}, chart], "brand": BRAND})
    deck = Presentation(before)
    deck.slides[0].shapes.title.text = "Month"
    deck.save(right := bench.folder / "right.pptx")
    wrong = bench.make("wrong.pptx", {"deck": [{"title": "Year"}, {"title": "Sales"}]})
    bench.tells(right, wrong, template="template.pptx", charts=1, notes=True, pairs={"May": [7]})
    assert bench.passes(right, before=(before,), keeps_slides={"from": "previous", "but": ["Year"]})
    assert not bench.passes(right, before=(before,), keeps_slides={"from": "previous"})
    deck.slides.add_slide(deck.slide_layouts[1])
    deck.save(wrong)
    assert not bench.passes(wrong, template="template.pptx")


@pytest.mark.slow
def test_a_redline_must_give_the_original_when_rejected(bench):
    document = Document(bench.give("draft.docx", {"word": "Pay in **30**\nKeep **this**", "header": "Draft"}))
    clause, run = document.paragraphs[0], document.paragraphs[0].runs[-1]._r
    clause._p.replace(run, parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>30</w:delText></w:r></w:del>"))
    clause._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>45</w:t></w:r></w:ins>"))
    document.add_comment(clause.runs[0], "As agreed")
    document.save(right := bench.folder / "right.docx")
    document.paragraphs[1].text = "Keep that"
    document.save(sly := bench.folder / "sly.docx")
    plain = bench.make("plain.docx", {"word": "Pay in 30\nKeep this", "header": "Draft"})
    bench.tells(right, sly, tracked={"from": "draft.docx", "struck": 1})
    bench.tells(right, plain, comments=["Pay in"], keeps_structure="draft.docx", says=["in 45"], omits=[30])
    bench.tells(plain, right, clean=True)
    Document().save(bare := bench.folder / "bare.docx")
    document.add_picture(str(bench.make("logo.png", BRAND)))
    document.save(right)
    bench.tells(right, bare, page_numbers=True, illustrated=1)


@pytest.mark.slow
def test_a_workbook_must_follow_its_inputs(bench):
    bench.give("old.xlsx", {"workbook": {"Fees": "Fee | 39"}})
    right = bench.make("right.xlsx", {"workbook": {"Fees": "Fee | 39\nYear | =B1*12"}})
    book = openpyxl.load_workbook(right)
    book.active["A1"], book.active["B2"] = "Price", 468
    book.save(wrong := bench.folder / "wrong.xlsx")
    bench.tells(right, wrong, formulas=1, keeps_cells={"from": "old.xlsx", "sheets": ["Fees"]})
    bench.tells(right, wrong, recomputes={"change": 39, "to": 40, "gives": [480]})


@pytest.mark.slow
def test_a_design_must_have_its_logo_photo_and_colours_unspoilt(bench):
    logo, photo = Image.open(bench.give("logo.png", BRAND)), Image.open(bench.give("cup.jpg", {"photo": "coffee"}))

    def design(name, size, ground, stretch, top, address):
        picture = Image.new("RGB", size, ground)
        picture.paste(photo.resize((300, int(200 * stretch))), (20, 110))
        picture.paste(mark := logo.resize((196, int(80 * stretch))), (340, 110), mark)
        ImageDraw.Draw(picture).text((30, top), name, "white", font(30))
        segno.make_qr(address).save(code := bench.folder / "code.png", scale=4)
        picture.paste(Image.open(code), (380, 230))
        picture.save(path := bench.folder / f"{name}.jpg", quality=90, exif=photo.getexif() if stretch > 1 else b"")
        return path

    right = design("Spring", (600, 400), "#7A3B69", 1, 60, "https://a.example")
    wrong = design("Winter", (620, 400), "#555555", 1.3, 4, "https://b.example")
    bench.tells(right, wrong, pixels=[600, 400], logo="logo.png", photo="cup.jpg", colours=["#7A3B69"], shape="3:2")
    bench.tells(right, wrong, qr="https://a.example", clear_of_edges=[50, 0], border="#7A3B69", no_location=True)
    bench.tells(right, bench.make("large.jpg", {"photo": "coffee"}), kilobytes=100)
    assert not bench.passes(right, colours=["#0B3C5D"])  # which only the logo has


@pytest.mark.slow
def test_a_box_over_a_scan_hides_nothing(bench):
    scan = Image.new("RGB", (400, 100), "white")
    ImageDraw.Draw(scan).text((20, 30), "Tobias Wren", "black", font(36))
    scan.save(page := bench.folder / "scan.pdf")
    Image.new("RGB", (400, 100)).save(box := bench.folder / "box.pdf")
    writer = PdfWriter(clone_from=page)
    writer.pages[0].merge_page(PdfWriter(clone_from=box).pages[0])
    writer.write(covered := bench.folder / "covered.pdf")
    bench.tells(box, covered, never_shows=["Tobias"])


@pytest.fixture
def talk(bench):
    """Bursts of noise stand for the lines, so that no voice is needed. The last is quiet."""
    chance, sound = np.random.default_rng(1), np.zeros(10 * RATE)
    for line in script_of(TALK):
        sound[int(line.start * RATE) :][: 2 * RATE] = chance.normal(0, 0.03 if line.tag == "last" else 0.1, 2 * RATE)
    bench.inputs.mkdir()
    recordings.write(bench.inputs / "talk.wav", sound + chance.normal(0, 0.006, len(sound)))
    bench.give("talk.wav", TALK)
    return lambda start, end: sound[int(start * RATE) : int(end * RATE)]


@pytest.mark.slow
def test_an_edit_is_heard_through_filters_and_encoding(bench, talk):
    edit = signal.sosfilt(signal.butter(2, 90, "high", fs=RATE, output="sos"), np.r_[talk(0.5, 3.3), talk(7.1, 10) * 3])
    recordings.write(right := bench.folder / "right.mp3", edit)
    raw = talk(1.3, 10) * 2.5
    recordings.write(wrong := bench.folder / "wrong.mp3", raw + np.random.default_rng(2).normal(0, 0.015, len(raw)))
    bench.tells(
        right, wrong, seconds=[5, 6], drops_lines=["slip"], whole_lines=True, pauses=1, balance=3, noise=35, peak=-3
    )
    recordings.write(swapped := bench.folder / "swapped.mp3", np.r_[talk(7.1, 10), talk(0.5, 3.3)])
    bench.tells(right, swapped, keeps_lines={"but": ["slip"]})
    bench.tells(wrong, right, keeps_lines=["slip"])
    notes = bench.make("notes.txt", {"text": "0:03 Boats"})
    assert bench.passes(notes, right, chapters=["last"])
    assert not bench.passes(bench.make("late.txt", {"text": "0:09 Boats"}), right, chapters=["last"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["said.wav", "said.mp4"])
def test_new_speech_is_heard_in_a_recording_or_a_video_and_a_slide_is_not_speech(bench, name):
    file = bench.make(name, {"speech": [{"seconds": 3, "say": "We have twelve apples.", "show": ["Harbour"]}]})
    assert bench.passes(file, speaks=["12", "apples"]) and not bench.passes(file, speaks=["Harbour"])


@pytest.mark.slow
def test_loudness_meets_the_standard_s_tone_and_music_is_recognised(bench):
    recordings.write(tone := bench.folder / "tone.wav", 0.1 * np.sin(2 * np.pi * 997 * np.arange(3 * RATE) / RATE))
    bench.give("theme.mp3", {"music": 3})
    recordings.music({"music": 2}, tune := bench.folder / "tune.wav", Random("bench/theme.mp3"))
    bench.tells(tone, tune, loudness=[-23.1, -22.9])
    bench.tells(tune, tone, music="theme.mp3")


@pytest.mark.slow
def test_captions_and_slides_must_come_with_their_lines(bench, talk):
    def film(name, texts):
        stills = [Image.new("RGB", recordings.SIZE, "white") for _ in texts]
        for still, text in zip(stills, texts, strict=True):
            ImageDraw.Draw(still).text((60, 200), text, "black", font(50))
        frames = [still for still in stills for _ in range(28)]
        recordings.write(path := bench.folder / name, np.r_[talk(0.5, 3.3), talk(7.1, 10)], frames)
        return path

    texts = ["Orchard\napples grow", "Harbour\nboats sail"]
    right, wrong = film("right.mp4", texts), film("wrong.mp4", texts[::-1])
    bench.tells(right, wrong, captions=True, picture_sync=True)
    assert not bench.passes(wrong, shows_during={"last": "boats"})
    cues = "1\n00:00:0{},300 --> 00:00:0{},300\napples grow\n\n2\n00:00:03,000 --> 00:00:05,000\nboats sail\n"
    timely, late = (bench.make(f"{start}.srt", {"text": cues.format(start, start + 2)}) for start in (0, 1))
    assert bench.passes(timely, right, subtitles={"keys": {"last": "boats"}})
    assert not bench.passes(late, right, subtitles={})
    assert not bench.passes(timely, right, subtitles={"width": 9})


@pytest.mark.slow
def test_a_part_is_measured(bench):
    trimesh.creation.annulus(2.25, 10, 5).export(right := bench.folder / "right.stl")
    open_ring = trimesh.creation.annulus(2.5, 11, 5)
    open_ring.update_faces(np.arange(len(open_ring.faces)) > 0)
    open_ring.export(wrong := bench.folder / "wrong.stl")
    bench.tells(right, wrong, extents=[5, 20, 20], solid=[1450, 1500], holes={"diameter": 4.5, "count": 1})


@pytest.mark.slow
def test_a_page_is_tried_in_a_browser(bench):
    good = """<meta name="viewport" content="width=device-width"><a href="https://a.example/buy">Buy</a>
        <canvas onpointermove="this.getContext('2d').fillRect(0, 0, 99, 99)"></canvas>
        <script>document.body.append(6 * 7)</script>"""
    right = bench.make("right.html", {"text": good})
    wrong = bench.make("wrong.html", {"text": '<canvas width="900"></canvas><script src="VX1.js"></script>'})
    bench.tells(right, wrong, offline=True, links=["https://a.example/buy"], on_a_phone=True, turns=True, figures=[42])
    bench.tells(right, wrong, source_omits=["VX1"])
