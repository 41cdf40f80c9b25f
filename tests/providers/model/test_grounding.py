"""Figures that are derived or reworded pass, and invented ones reach no `done` file."""

import json
import random

import pytest

from tests.support.models import ScriptedModel

SALES = "region,sales\nNorth,6812000\nSouth,2150000\nEast,1038000\n"


def chart(values, **more):
    return {"labels": [f"L{chr(97 + n)}" for n in range(len(values))], "series": [{"values": values}], **more}


def document(text, **more):
    return {"title": "Report", "blocks": [{"text": text}], **more}


@pytest.mark.parametrize(
    ("request_", "value"),
    [
        ("Tickets are twenty dollars", "$20"),
        ("Tickets are two hundred and fifty dollars", "$250"),
        ("Soup $6.50, bread $3, tea $2.25. Give the total", "$11.75"),
        ("Four lessons at $35 each", "$140"),
        ("It was $80, and is now 25% off", "$60"),
        ("It was $80, and is now $60", "25% off"),
        ("Doors at 19:00", "7 pm"),
        ("Eintritt 1.250,50 €", "€1,250.50"),
        ("Prix : 1 250 000 €", "€1,250,000"),
        ("Prix : 1250000 €", "1\u202f250\u202f000 €"),
        ("Prix : 12500 €", "12 500 €"),
        ("Lunch at noon", "12:00"),
        ("Quiz at half past seven", "7:30pm"),
        ("Cakes 99p each", "£0.99"),
        ("Everything half price", "50% off"),
        ("Kuchen kostet zwanzig Euro", "20 €"),
        ("票价五十元", "¥50"),
        ("Sommerfest am 3. Oktober 2026", "3 October 2026"),
        ("We raised $4.2 million", "$4.2M"),
        ("Revenue ($m): 4.2", "$4.2 million"),
    ],
)
def test_a_reworded_or_derived_figure_passes_at_once(make_omni, request_, value):
    model = ScriptedModel(replies=[{"headline": "Offer", "details": [{"value": value}]}])
    turn = make_omni(model=model).task("write", request_, {"form": "copy"})
    assert (turn.status, len(model.calls), turn.notices) == ("done", 1, [])


@pytest.mark.parametrize("text", ["North sold $6.8M.", "Sales were 10 million in all.", "South sold 2,150,000."])
def test_a_files_figure_may_be_rounded_scaled_or_summed(make_omni, attach, text):
    model = ScriptedModel(replies=[document(text)])
    turn = make_omni(model=model).task("write", "Report", {"form": "document"}, attach("sales.csv", SALES))
    assert (turn.status, len(model.calls), turn.notices) == ("done", 1, [])


@pytest.mark.parametrize(
    ("basis", "status"),
    [
        ("(6812000 - 2150000 - 1038000) / 1038000", "done"),
        ("6812000 / 2150000", "partial"),
        ("349 * 1", "partial"),
        ("349", "partial"),
        ("__import__('os').getpid()", "partial"),
        ("9 ** 9 ** 9", "partial"),
        ("1 / 0", "partial"),
    ],
)
def test_a_working_counts_only_if_it_is_right_and_uses_what_was_given(make_omni, attach, basis, status):
    draft = document("The lead is 349% of the smallest.", workings=[{"figure": "349%", "basis": basis}])
    omni = make_omni(model=ScriptedModel(replies=[draft]))
    turn = omni.task("write", "Report", {"form": "document"}, attach("sales.csv", SALES))
    assert (turn.status, "349%" in " ".join(turn.problems)) == (status, status == "partial")
    assert "workings" not in turn.json()


@pytest.mark.parametrize("seed", range(5))
def test_invented_chart_values_are_all_named_and_never_drawn(make_omni, seed):
    values = random.Random(seed).sample(range(101, 999), 12)
    model = ScriptedModel(replies=[chart(values)])
    turn = make_omni(model=model).task("draw-chart", "Chart our monthly sales")
    assert (turn.status, turn.files) == ("partial", [])
    assert all(str(value) in model.calls[1][-1].text and str(value) in turn.problems[0] for value in values)


def test_general_knowledge_is_delivered_as_that(make_omni):
    draft = chart([4879, 12104], workings=[{"figure": "all", "basis": "general knowledge"}])
    turn = make_omni(model=ScriptedModel(replies=[draft])).task("write", "Planets by diameter", {"form": "chart"})
    assert (turn.status, "general knowledge" in turn.reply) == ("done", True)


@pytest.mark.parametrize(
    ("form", "reply"), [("copy", {"lacks": "What is it for?"}), ("script", "<lacks>What is it for?</lacks>")]
)
def test_a_writer_that_lacks_what_it_needs_says_so_and_no_other_writer_is_tried(make_omni, form, reply):
    model = ScriptedModel(replies=[reply])
    turn = make_omni(model=model).task("write", 'A poster for "it"', {"form": form})
    assert (turn.status, turn.files, len(model.calls), turn.tasks[0]["error"]) == ("partial", [], 1, "What is it for?")


def test_an_answer_that_the_files_do_not_hold_is_partial(make_omni, attach):
    model = ScriptedModel(replies=["It has three regions.\n<lacks>It gives no figure for the West.</lacks>"])
    turn = make_omni(model=model).task("write", "And the West?", files=attach("sales.csv", SALES))
    assert (turn.problems, turn.files[0].read_text()) == (["It gives no figure for the West."], "It has three regions.")


@pytest.mark.parametrize("schedule", ["waves", "eager"])
@pytest.mark.parametrize("skill", ["write", "generate-word"])
def test_a_file_that_fails_while_it_is_read_does_not_stop_the_rest(make_omni, attach, schedule, skill):
    def read(job):
        return job.inputs[0].path.read_text().split(":")[1]

    model = ScriptedModel(replies=["Rope." if skill == "write" else document("Rope.")])
    omni = make_omni(model=model, providers={"understand-document": read}, config={"schedule": schedule})
    turn = omni.task(skill, "Summarise both", files=[*attach("bad.txt", "Torn"), *attach("good.txt", "Cargo: rope")])
    assert (turn.status, len(turn.files), "rope" in model.prompts[0]) == ("partial", 1, True)
    assert omni.task(skill, "Summarise it", inputs=["bad.txt"]).files == []


def test_a_transcripts_name_times_and_caveat_go_to_the_reply_and_not_into_the_file(make_omni, attach):
    passage = {"text": "We open in May.", "kind": "speech", "place": "0:01", "start": 1, "end": 2}
    notes = {"source": "talk.wav", "passages": [passage], "caveats": ["It may be misheard."]}
    model = ScriptedModel(replies=["As talk.wav says, we open in May (0:01). It may be misheard.", "We open in May."])
    omni = make_omni(model=model, providers={"understand-document": lambda job: json.dumps(notes)})
    turn = omni.task("write", "Announce this", {"form": "script"}, attach("a.txt", "x"))
    assert all(mark in model.calls[1][-1].text for mark in ("talk.wav", "(0:01)", "misheard"))
    assert (turn.files[0].read_text(), turn.notices) == ("We open in May.", ["It may be misheard."])


def poster(value, basis=None):
    workings = [{"figure": value, "basis": basis}] if basis else []
    return {"headline": "Offer", "details": [{"value": value}], "workings": workings}


@pytest.mark.parametrize(
    ("request_", "value", "basis"),
    [
        ("Poster for our bake sale", "$49", "bake sale"),
        ("Poster for our bake sale", "3 March 2031", "bake sale"),
        ("Poster for our bake sale", "$84", "12*7"),
        ("Poster for one bake sale", "$84", "12*7*1"),
        ("Entry is twenty dollars", "$49", "twenty dollars"),
        ("Tickets £20", "$20", None),
        ("Tickets £20", "$20", "tickets £20"),
        ("Tickets £20, or $25", "$20", None),
        ("We raised $4.2 million", "$4.2 billion", None),
        ("We raised $4.2 million", "$4.2 billion", "4.2 * 1"),
        ("We raised $4,200", "$4,200 million", None),
        ("Bake sale on 25 May at 10am", "25% off", "25 May"),
        ("Bake sale on 25 May at 10am", "$10", None),
        ("Call 020 7946 0958", "$20", None),
        ("Tickets $25", "25% off", None),
        ("Zoë’s book sale on 14 June", "14 September", None),
        ("Book sale on 14 June, entry £2", "Saturday 14 June", None),
        ("Sommerfest am 3. Oktober", "3 November", None),
    ],
)
def test_a_figure_of_another_size_currency_or_kind_ends_in_the_hosts_own_error(make_omni, request_, value, basis):
    turn = make_omni(model=ScriptedModel(replies=[poster(value, basis)])).task("write", request_, {"form": "copy"})
    assert (turn.status, turn.files, value.removesuffix(" off") in turn.problems[0]) == ("partial", [], True)
    assert "--model" not in turn.reply


@pytest.mark.parametrize(
    ("request_", "value", "basis"),
    [("Beginn um halb acht", "19:30", "halb acht"), ("Wstęp: pięćdziesiąt euro", "€50", "pięćdziesiąt euro")],
)
def test_a_quotation_explains_the_figure_that_it_spells(make_omni, request_, value, basis):
    model = ScriptedModel(replies=[poster(value, basis)])
    assert (make_omni(model=model).task("write", request_, {"form": "copy"}).status, len(model.calls)) == ("done", 1)


@pytest.mark.parametrize(
    ("request_", "values", "status"),
    [
        ("Profit: Q1 -40, Q2 -55", [40, 55], "partial"),
        ("Profit: Q1 -40, Q2 55", [-40, 55], "done"),
        ("Profit: Q1 40, Q2 55", [-40, 55], "partial"),
        ("A loss of 40, then a profit of 55", [-40, 55], "done"),
        ("Plot y = x from 2 below zero to 2", [-2, 0, 2], "done"),
        ("Plot sin(x) in 1 colour", [-1, 0, 1], "done"),
        ("Paris 12 500, Lyon 8 300", [12500, 8300], "done"),
    ],
)
def test_a_charts_values_keep_their_signs(make_omni, request_, values, status):
    omni = make_omni(model=ScriptedModel(replies=[chart(values)]))
    assert omni.task("write", request_, {"form": "chart"}).status == status


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Retitle it.", "partial"),
        ("Check that the figures are right.", "partial"),
        ("It was $9.9 million.", "done"),
        ("Yes, that figure is right. Retitle it.", "done"),
    ],
)
def test_a_flagged_figure_stays_flagged_until_the_user_stands_by_it(make_omni, said, status):
    draft = document("Costs rose to $9.9 million.")
    omni = make_omni(model=ScriptedModel(replies=[draft, draft, draft | {"title": "Costs"}]))
    first = omni.task("write", "A report", {"form": "document"})
    plan = {"revises": first.state["deliverables"][0], "tasks": [{"id": "task", "change": "Call it Costs."}]}
    assert (first.status, omni.run(said, plan=plan).status) == ("partial", status)


@pytest.mark.parametrize(("form", "draft"), [("document", document("It is $49.")), ("copy", poster("$49"))])
def test_our_own_note_is_no_source_for_a_new_piece(make_omni, form, draft):
    omni = make_omni(model=ScriptedModel(replies=[draft]))
    assert [omni.task("write", words, {"form": form}).status for words in ("Write", "Anew")] == ["partial"] * 2


def test_a_figure_in_content_that_a_caller_passed_is_trusted(make_omni):
    draft = document("Costs rose to $9.9 million.")
    omni = make_omni(model=ScriptedModel(replies=[draft, draft, draft | {"title": "Costs"}]))
    omni.task("write", "A report", {"form": "document"})
    passed = omni.task("write", params={"form": "document", "content": draft})
    plan = {"revises": passed.state["messages"][-1].id, "tasks": [{"id": "task", "change": "Call it Costs."}]}
    assert omni.run(plan=plan).status == "done"


@pytest.mark.parametrize(
    ("text", "status", "files", "calls"),
    [
        ("Call 020 7946 0958.", "partial", 0, 3),
        ("Mail a@shop.example.", "partial", 0, 3),
        ("A haircut is $49.", "partial", 1, 2),
        ("Bake 250 g of flour at 180 °C for 45 minutes. Run `echo $1`.", "done", 1, 1),
    ],
)
def test_markdown_from_no_files_is_checked_for_contacts_and_prices(make_omni, text, status, files, calls):
    turn = make_omni(model=(model := ScriptedModel(replies=[text]))).task("generate-markdown", "Write a page")
    assert (turn.status, len(turn.files), len(model.calls)) == (status, files, calls)


@pytest.mark.parametrize(
    ("answer", "is_noted"),
    [("There are 4,817 staff.", True), ("There are 35 (line 14) [27].", False), ("35 * 52 + 48 = 1,868.", False)],
)
def test_a_bare_figure_in_an_answer_from_files_gets_a_note(make_omni, attach, answer, is_noted):
    files = attach("memo.txt", "We have 35 staff in Leeds and 48 in York.")
    turn = make_omni(model=ScriptedModel(replies=[answer])).task("write", "How many?", files=files)
    assert (turn.status, "Check " in turn.reply) == ("done", is_noted)
