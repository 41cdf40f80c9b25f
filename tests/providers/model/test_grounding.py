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
