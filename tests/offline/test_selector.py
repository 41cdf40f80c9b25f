"""Requests as people type them: each gives exactly the plan in `requests/`, or is declined."""

import random
import shlex
from pathlib import Path

import pytest
import yaml

from omniio_langgraph.serve.cli import build_parser
from tests.support.selecting import selected, whole_plan

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['say'][-1][:50]}")
    for path in sorted(Path(__file__).with_name("requests").glob("*.yaml"))
    for case in yaml.load(path.read_bytes(), yaml.CSafeLoader)
]


@pytest.mark.parametrize("case", CASES)
def test_a_request_gives_its_whole_plan_and_names_what_it_declines(case):
    selection = selected(case.get("files", []), *case["say"])
    expected = {key: case[key] for key in ("tasks", "deliver", "revises", "drop") if key in case}
    assert whole_plan(selection, case["say"][-1]) == expected
    assert [problem[1:].partition("”")[0] for problem in selection.problems] == case.get("declined", [])


@pytest.mark.parametrize(
    ("files", "request_", "arguments"),
    [
        (["talk.wav"], "It's too quiet", ["edit-audio", "-f", "talk.wav"]),
        (["my clip.mp4"], "Steady the shaky footage", ["edit-video", "-f", "my clip.mp4"]),
        (
            [],
            "A square poster 50000 px wide",
            ["poster-design", "A square poster 50000 px wide", "-p", "aspect_ratio=1:1"],
        ),
        ([], "A flyer for $HOME's $USER 9 px wide", None),
    ],
)
def test_a_declined_request_gets_the_nearest_command_and_the_way_to_name_a_model(files, request_, arguments):
    (problem,) = selected(files, request_).problems
    command = shlex.split(problem.split("`")[1])
    assert command[:2] == ["omniio", "call"] and build_parser().parse_args(command[1:])
    assert command[2:] == (arguments or [command[2], request_])
    assert "--model" in problem


@pytest.mark.parametrize("head", ["Summarise this email:", "Summarise this:\n", "Summarise the following.\n\n"])
def test_pasted_text_orders_nothing_however_long_it_is(head):
    request = f"{head} " + "We need a poster for the fair. Please write a report, and add a chart. " * 600
    assert [task.skill for task in selected([], request).plan.tasks] == ["write"]


def test_thanks_gets_a_reply_and_an_empty_request_a_problem():
    assert (selected([], "Great, thanks!").reply[:16], selected([], "Great, thanks!").problems) == (
        "Say what to make",
        (),
    )
    assert "empty" in selected([], " ").problems[0]


@pytest.mark.slow
def test_more_deliverables_than_a_plan_may_hold_are_refused_before_any_is_drafted():
    assert "more than 200 tasks" in selected([], "Make a poster, a deck. " * 101).problems[0]


@pytest.mark.parametrize("seed", range(2))
def test_an_unknown_order_added_to_any_request_is_never_passed_over(seed):
    chance = random.Random(seed)
    plain = [one.values[0] for one in CASES if not {":", "?", "\n"} & {*"".join(one.values[0]["say"])}]
    for case in chance.sample(plain, 20):
        *earlier, last = case["say"]
        order = chance.choice(
            ["Then laminate it.", "Make it sparkle.", "It must rhyme.", "Could you also notarise this?"]
        )
        assert selected(case.get("files", []), *earlier, f"{last.rstrip('.')}. {order}").problems, (last, order)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_jumble_of_words_raises_or_gives_a_plan_that_is_invalid(seed):
    chance = random.Random(seed)
    words = [word for case in CASES for request in case.values[0]["say"] for word in request.split(" ")]
    words += [
        *"\"'“”`:;,.?()\n-",
        "0",
        "0:0",
        "1e9",
        "9" * 30,
        "İ",
        "ß",
        "\U000f0000",
        "http://a.example",
        "😀",
        "half",
    ]
    for length in [*range(1, 16), *range(1, 40), 3000]:
        files = chance.sample(["photo.jpg", "clip.mp4", "part.stl", "notes.md"], chance.randrange(3))
        earlier = chance.choice([[], ["Make a poster and a 10-second video"]])
        selection = selected(files, *earlier, " ".join(chance.choices(words, k=length)))
        assert selection.plan or selection.problems or selection.reply
