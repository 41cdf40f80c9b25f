"""Wording with no model."""

import json

import numpy as np
import pytest

from tests.support.videos import write_wav

pytestmark = pytest.mark.slow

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


@pytest.mark.parametrize(
    ("said", "titles"),
    [
        ("When the river floods | move the sheep uphill.", ["When the river floods", "Move the sheep uphill"]),
        (
            "When the river floods, move the sheep | uphill at once.",
            ["When the river floods", "Move the sheep uphill at once"],
        ),
        ("Our shepherds do not | move the sheep uphill.", ["Our shepherds do not move the sheep uphill"]),
    ],
)
def test_a_speakers_silence_parts_a_sentence_where_no_comma_does(make_omni, tmp_path, said, titles):
    words = [(word, at, at + 0.8) for at, word in enumerate(said.split()) if word != "|"]
    passage = {"kind": "speech", "text": said.replace("| ", ""), "start": 0, "end": words[-1][2], "words": words}
    omni = make_omni(providers={"understand-audio": lambda job: json.dumps({"passages": [passage]})})
    files = [write_wav(tmp_path / "talk.wav", np.zeros(8000, np.float32))]
    turn = omni.task("write", "Make two cards.", {"form": "cards", "count": 2}, files=files)
    assert [card["title"] for card in turn.json()["cards"]] == titles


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


HEAT = "# Beat the heat\n- Drink water every hour\n- Close the curtains at midday\n- Check on older neighbours\n"
ORDERS = "Region,Units,Revenue\nNorth,12,$120\nSouth,30,$300\nNorth,8,$64\n"


def write(omni, prompt, form, files=(), **params):
    return omni.task("write", prompt, {"form": form, **params}, files=files)


def is_declined(turn, *causes):
    return turn.status == "partial" and all(words in " ".join(turn.problems) for words in [*causes, "--model"])


@pytest.mark.parametrize(
    ("prompt", "shown"),
    [
        ("banner pls, title 'Book Sale'", {"headline": "Book Sale"}),
        ("hey could you make a poster announcing our summer sale, thanks!", {"headline": "Summer Sale"}),
        (
            'Make a poster that says "Open" and "Fridays" and "Free tea"',
            {"headline": "Open", "subhead": "Fridays", "points": ["Free tea"]},
        ),
        ("Make a birthday invitation for Mia", {"headline": "Mia's Birthday"}),
        ("sign for the shop door: Back in 10 minutes", {"headline": "Back in 10 Minutes"}),
        ("a birthday card for my mum", {"headline": "Happy Birthday, Mum"}),
    ],
)
def test_copy_holds_the_wording_and_nothing_of_the_order(omni, prompt, shown):
    copy = write(omni, prompt, "copy").json()
    assert {name: value for name, value in copy.items() if value and name != "art"} == shown


def test_an_order_that_a_skill_cannot_carry_out_is_named_and_not_printed(omni, attach):
    turn = write(omni, "merge these PDFs", "document", attach("heat.md", HEAT))
    assert is_declined(turn, "merge these PDFs") and "merge" not in str(turn.json())


@pytest.mark.parametrize("form", ["copy", "post", "script", "storyboard", "deck", "document"])
def test_every_form_keeps_the_facts_that_were_typed(omni, form):
    prompt = 'Make a poster for our bake sale on 3 May at 10am, tagline "Dig in". Cakes are $2. Call 555-123-4567.'
    turn = write(omni, prompt, form)
    text = turn.files[0].read_text("utf-8")
    assert turn.status == "done" and all(fact in text for fact in ["3 May", "10am", "Dig in", "$2", "555-123-4567"])


@pytest.mark.parametrize(
    "prompt", ["make this a word doc, my boss wont open md files", "ive got 5 mins on thursday, make this a word doc"]
)
def test_what_users_say_of_themselves_is_not_set_among_a_files_words(omni, attach, prompt):
    turn = write(omni, prompt, "document", attach("heat.md", HEAT))
    assert turn.json() == write(omni, "make this a word doc", "document", attach("heat.md", HEAT)).json()
    assert "was taken for a remark" in turn.reply


@pytest.mark.parametrize(
    ("prompt", "params", "cause"),
    [
        ("Write a resignation letter. My last day is 3 May.", {"form": "document", "kind": "letter"}, "no words"),
        ("slides for new staff. who we are, and our hours", {"form": "deck"}, "one slide"),
    ],
)
def test_facts_for_a_piece_are_not_passed_off_as_the_piece(omni, prompt, params, cause):
    assert is_declined(write(omni, prompt, **params), cause)


def test_an_answer_names_the_condition_that_it_ignores(omni, attach):
    table = attach("sales.csv", "Region,Revenue\nNorth,5\nSouth,7\n")
    assert is_declined(write(omni, "What is the total revenue? Ignore North.", "answer", table), "Ignore North")


def test_typed_amounts_make_a_sheet_with_its_total(omni):
    (sheet,) = write(omni, "budget spreadsheet - rent 900, gym 30. with a total", "workbook").json()["sheets"]
    assert sheet["rows"] == [["Rent", 900], ["Gym", 30], ["Total", {"formula": "=SUM(B2:B3)"}]]


def test_wording_that_there_is_no_time_for_is_named(omni):
    turn = write(omni, "We sell soap. It smells of roses all day. Call 555-123-4567.", "script", duration_seconds=3)
    assert is_declined(turn, "555-123-4567")


def test_a_cv_keeps_what_its_owner_typed(omni, attach):
    cv = write(omni, "Make me a CV. I am Ana Ruiz, I cook, and speak French", "document", kind="cv").json()
    assert (cv["title"], cv["blocks"][0]["text"]) == ("Ana Ruiz", "I am Ana Ruiz, I cook, and speak French.")
    cv = write(omni, "Make me a CV from this. I speak French.", "document", attach("cv.txt", CV), kind="cv").json()
    assert (cv["title"], cv["blocks"][0]["text"]) == ("Ines Duarte", "I speak French.")


@pytest.mark.parametrize(
    "prompt",
    [
        "Campaign time! Make a poster.",
        "My slicer is broken. Make a poster from this.",
        "Make a poster for my mum",
        "Make a poster for the listing",
    ],
)
def test_neither_a_remark_nor_a_purpose_displaces_a_documents_words(omni, attach, prompt):
    copy = write(omni, prompt, "copy", attach("heat.md", HEAT)).json()
    assert (copy["headline"], copy["eyebrow"], copy["subhead"]) == ("Beat the heat", "", "Drink water every hour")


@pytest.mark.parametrize(
    ("prompt", "unknown"),
    [
        ("Make a chart of profit by Region", "profit"),
        ("Make a chart of Units by salesperson", "salesperson"),
        ("Make a chart of Units and margin by Region", "margin"),
        ("profit by region", "profit"),
    ],
)
def test_a_chart_of_what_the_table_lacks_is_refused_with_its_columns(omni, attach, prompt, unknown):
    turn = write(omni, prompt, "chart", attach("orders.csv", ORDERS))
    assert is_declined(turn, unknown, "Region, Units and Revenue") and not turn.files


def test_a_ranking_is_labelled_by_what_is_ranked(omni, attach):
    chart = write(omni, "Make a chart of the top 1 region by revenue", "chart", attach("orders.csv", ORDERS)).json()
    assert (chart["labels"], chart["series"][0]["values"]) == (["South"], [300])


@pytest.mark.parametrize(("thing", "form"), [("deck", "deck"), ("report", "document"), ("spreadsheet", "workbook")])
def test_a_chart_that_is_asked_for_is_there_or_is_a_shortfall(omni, attach, thing, form):
    prompt = f"Make a {thing} with a pie chart"
    turn = write(omni, prompt, form, attach("orders.csv", ORDERS))
    assert turn.status == "done" and "'pie'" in str(turn.json())
    turn = write(omni, prompt, form, attach("teas.csv", "Tea,Water\nGreen,Warm\nBlack,Boiling\n"))
    assert is_declined(turn, "has no chart") and turn.files


@pytest.mark.parametrize(
    ("thing", "form"), [("a deck", "deck"), ("a report", "document"), ("cards", "cards"), ("a narration", "script")]
)
def test_nothing_is_made_about_a_subject_that_the_files_lack(omni, attach, thing, form):
    files = attach("heat.md", HEAT)
    turn = write(omni, f"Make {thing} about volcanoes", form, files)
    assert is_declined(turn, "volcanoes") and not turn.files
    assert write(omni, f"Make {thing} about the heat", form, files).status == "done"


@pytest.mark.parametrize(
    ("prompt", "params", "cause"),
    [
        ("Make a comparison card", {"form": "cards", "kind": "comparison"}, "side by side"),
        ("Label the petal and the stem", {"form": "cards", "kind": "annotated"}, "“Petal” and “Stem”"),
        ("Make a spreadsheet to track expenses", {"form": "workbook"}, "no table"),
        ("Make a quiz from this. Is that possible?", {"form": "cards", "kind": "quiz"}, "Setting questions"),
        ("Make a lesson page with a quiz", {"form": "document", "kind": "lesson"}, "no quiz"),
    ],
)
def test_one_thing_is_not_passed_off_as_another(omni, attach, prompt, params, cause):
    assert is_declined(write(omni, prompt, files=attach("heat.md", HEAT), **params), cause)


def test_a_quiz_holds_the_typed_questions(omni):
    prompt = "Could you make a quiz? Who wrote Emma? (Austen) How many legs has a spider? (8)"
    (card,) = write(omni, prompt, "cards", kind="quiz").json()["cards"]
    asked = [(one["question"], one["answer"]) for one in card["questions"]]
    assert (card["title"], asked) == ("Quiz", [("Who wrote Emma?", "Austen"), ("How many legs has a spider?", "8")])


def test_a_lesson_with_no_quiz_says_so(omni, attach):
    turn = write(omni, "Make a lesson page", "document", attach("heat.md", HEAT), kind="lesson")
    assert turn.status == "done" and "no quiz" in turn.reply


@pytest.mark.parametrize(
    ("kind", "prompt", "items"),
    [
        ("checklist", "Make a checklist: tent, stove and matches", ["Tent", "Stove", "Matches"]),
        ("steps", "Make a card:\n1. Boil water\n2. Add tea", ["Boil water", "Add tea"]),
        ("storyboard", "Make a storyboard:\n- A door opens\n- A cat walks in", ["A door opens", "A cat walks in"]),
        ("timeline", "Make a timeline: 2001 first shop, 1990 founded", ["Founded", "First shop"]),
    ],
)
def test_a_typed_list_fills_its_card(omni, kind, prompt, items):
    (card,) = write(omni, prompt, "cards", kind=kind).json()["cards"]
    assert [item["text"] for item in card["items"]] == items and card["title"] not in items


def test_a_typed_deck_whose_slides_have_no_headings_of_their_own_is_partial(omni):
    turn = omni.run("4 slides for the review: title Spring, then gains (shop opened, 90 orders), plans (hire, repaint)")
    assert (turn.status, "headings" in turn.problems[0]) == ("partial", True)
