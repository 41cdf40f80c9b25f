"""Wording with no model."""

import pytest

BRIEF = 'Launch this kettle, called "Slow POUR!". It boils in 90 seconds and costs $48.'


SALES = "Sales, spring\n\nRegion;Units;Revenue\nNorth;12;1.200,50\nSouth;30;2.400,00\nWest;8;900,25\n"


def test_a_table_keeps_its_place_among_the_sections(omni, attach):
    table = "| Kind | Water |\n|---|---|\n| Green | Warm |"
    text = f"# Tea\n\n## Buy\nBuy loose leaves.\n\n## Steep\n{table}\n\n## Store\nSeal it."
    blocks = omni.task("write", "", {"form": "document"}, files=attach("tea.md", text)).json()["blocks"]
    shown = [block.get("text") or block["kind"] for block in blocks]
    assert shown == ["Buy", "Buy loose leaves.", "Steep", "table", "Store", "Seal it."]
    slides = omni.task("write", "", {"form": "deck"}, files=attach("tea.md", text)).json()["slides"]
    assert [slide["title"] for slide in slides] == ["Tea", "Buy", "Steep", "Store"]


def test_the_extractive_writer_keeps_quoted_wording_and_stated_facts(omni):
    copy = omni.task("write", BRIEF, {"form": "copy"}).json()
    assert (copy["headline"], [detail["value"] for detail in copy["details"]]) == ("Slow POUR!", ["$48"])


@pytest.mark.parametrize(
    ("sentence", "word", "is_printed"),
    [
        ("Could you knock up something square for Instagram?", "Instagram", False),
        ("I need something bright to post on our Facebook.", "Facebook", False),
        ("Make something for Instagram about our sourdough.", "Instagram", False),
        ("no video pls", "video", False),
        ("No music this time, thanks.", "music", False),
        ("Boil this down to four slides.", "slides", False),
        ("Squeeze it into 2 pages.", "pages", False),
        ("Bring a friend.", "friend", True),
        ("No music after ten.", "music", True),
        ("Clip it to a board.", "board", False),
    ],
)
def test_what_is_said_to_us_is_not_printed(omni, sentence, word, is_printed):
    copy = omni.task("write", f"{BRIEF} {sentence}", {"form": "copy"}).json()
    assert (word in str(copy)) == is_printed


def test_code_without_a_model_says_what_it_needs(omni):
    assert "--model" in omni.run("Write a Python script that sorts a list.").problems[0]


def test_no_card_is_made_of_an_answer_that_was_not_found(omni, attach):
    turn = omni.run("Who painted the ceiling? Your answer must include 2 images.", attach("sales.csv", SALES))
    assert (turn.status, turn.deliverables) == ("partial", []) and "I found no" in turn.reply


def test_as_many_cards_as_sections_give_each_its_own(omni, attach):
    files = attach("birds.md", "# Birds\n\n## Wren\nIt is small. It sings loudly.\n\n## Heron\nIt wades in rivers.")
    cards = omni.task("write", "Make two cards, one per bird.", {"form": "cards", "count": 2}, files=files).json()
    assert [(card["title"], card["body"]) for card in cards["cards"]] == [
        ("Wren", "It is small. It sings loudly."),
        ("Heron", "It wades in rivers."),
    ]


CV = """Ines Duarte
ines@example.org | 020 7946 0100

EXPERIENCE
Office Manager, Larch Dental 2019 - present
- Ran payroll for 24 staff
- Chose the waiting-room plants
- Moved patient records to a new booking system
Receptionist, Quay Hotel 2015 - 2019
- Greeted guests
- Kept the lost property
- Handled complaints

SKILLS
Payroll, budgets and booking software

INTERESTS
Booking holidays on small budgets
"""


@pytest.mark.parametrize(
    ("request_", "advert"),
    [
        ("", "Practice Manager\nAshby Clinic\nYou will run payroll, handle complaints and own the booking system."),
        ("", "Ashby Clinic is hiring a practice manager to run payroll and handle complaints."),
        (
            "",
            "Job title: Practice Manager\nCompany: Ashby Clinic\n\nSkills\nComplaints\n\nExperience\nYou ran payroll.",
        ),
        ("A cover letter for the practice manager role at Ashby Clinic", "Payroll and complaints."),
    ],
)
def test_a_cover_letter_names_the_post_and_quotes_the_cv_where_it_answers_the_advert(omni, attach, request_, advert):
    files = [*attach("advert.txt", advert), *attach("cv.txt", CV)]
    turn = omni.task("write", request_, {"form": "document", "kind": "letter"}, files=files)
    letter = turn.json()
    points = next(block["items"] for block in letter["blocks"] if block.get("items"))
    assert "the position of Practice Manager at Ashby Clinic." in letter["blocks"][1]["text"]
    assert "Ran payroll for 24 staff (Office Manager, Larch Dental)." in points
    assert "Handled complaints (Receptionist, Quay Hotel)." in points
    assert not any("holidays" in point or "lost property" in point for point in points)
    assert letter["title"] == letter["blocks"][-1]["text"] == "Ines Duarte"
    assert "standard frame" in turn.reply


def test_no_letter_is_made_of_a_file_that_is_neither_a_letter_nor_a_cv(omni, attach):
    turn = omni.task("write", "", {"form": "document", "kind": "letter"}, files=attach("a.txt", "The pump is loud."))
    assert "no words to make a letter from" in turn.problems[0]


def test_figures_typed_before_their_names_are_charted(omni):
    chart = omni.task("write", "Visits were 410 in May, 560 in June and 890 in July.", {"form": "chart"}).json()
    assert (chart["labels"], chart["series"][0]["values"]) == (["May", "June", "July"], [410, 560, 890])


@pytest.mark.parametrize("name", ["heating.yaml", "heating.txt"])
def test_named_values_become_a_sheet_of_two_columns(omni, attach, name):
    book = omni.task("write", "", {"form": "workbook"}, files=attach(name, "day: 21\nnight: 16\n")).json()
    assert book["sheets"][0]["rows"] == [["day", 21], ["night", 16]]
