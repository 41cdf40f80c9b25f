"""What the fuzzer has found, and that it still runs."""

import random

import pytest

from omniio_langgraph.media.canvas.layout.checks import MOST_OVERLAPS, fit_faults
from omniio_langgraph.media.canvas.layout.sanitise import sanitised
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet, page_size
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.office.formula_syntax import objection_to
from omniio_langgraph.offline.parser.tokens import Tokens
from tests.fuzz.targets import TARGETS, THEME, refusal_of
from tests.support.selecting import selected

GRID = "div{display:grid;grid-template-columns:repeat(2," + "1" * 70 + "fr)}"
REFUSED = [
    ("canvas", {"css": "p{width:" + "9" * 5000 + "px}"}, "hundreds of digits"),
    ("canvas", {"html": f"<p style='height:{'9' * 5000}px'>"}, "hundreds of digits"),
    ("canvas", {"html": "<div><p>One<p>Two</div>", "css": GRID}, "too large to lay out"),
    ("sanitiser", {"html": "A", "css": "u\\72l(a){}"}, "`url()` is not allowed"),
    ("sanitiser", {"html": "A", "css": "p{" * 400}, "nested too deeply"),
    ("canvas", {"css": ":nth-child(n+){}"}, "selector `:nth-child(n+)` is wrong"),
    ("canvas", {"css": ":nth-child(+){}"}, "is wrong"),
    ("meshes", {"off": "OFF\n3 1 0\n0 0 0\n0 0 1\n0 1 0\n4294967295 0 1 2\n"}, "damaged"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("target", "case", "said"), REFUSED, ids=lambda one: one if isinstance(one, str) else "")
def test_it_is_refused_in_our_own_words(tmp_path, target, case, said):
    assert said in refusal_of(TARGETS[target](tmp_path), case)


def test_half_a_character_in_a_plan_is_replaced(omni):
    turn = omni.task("write", "Go \ud83d", {"form": "copy", "content": {"headline": "Sale \ud83d"}})
    assert turn.json()["headline"] == "Sale \ufffd"


@pytest.mark.parametrize("name", ["{", "{a}", "{a}onclick", "{}class"])
def test_an_attribute_whose_name_looks_like_a_namespace_is_taken_out(name):
    assert sanitised(f'<p {name}="a()" id="b">A</p>').body[0].items() == [("id", "b")]


@pytest.mark.parametrize("odd", ["&#xFFFE;", "&#65535;", "\uffff", "\x01", "&#&#1;1;"])
def test_a_character_that_xml_cannot_hold_is_no_error(odd):
    assert visible_text(f"<p>Mind\x0cthe{odd} gap</p>").replace("\ufffd", "") == "Mind the gap"


@pytest.mark.slow
@pytest.mark.parametrize("markup", ["<script><body", "<!-- <body> -->", "<body"])
def test_a_page_that_only_mentions_a_body_is_empty(markup):
    assert Sheet(Design(markup, "", page_size(1), THEME)).words == []


def test_what_stands_before_a_function_in_a_range_is_checked_too():
    assert ("junk is no cell" in objection_to("SUM(junk:INDEX(B:B,2))"), objection_to("SUM(A1:INDEX(B:B,2))")) == (
        True,
        "",
    )


@pytest.mark.slow
def test_the_faults_of_paragraphs_that_all_overlap_grow_only_with_their_number():
    sheet = Sheet(Design("<p>Plan</p>" * 100, "p{position:absolute;top:99px;left:99px}", page_size(1), THEME))
    faults = fit_faults(sheet.body, sheet.paragraphs, sheet.size)
    assert (len({one.node for one in faults}), len(faults) <= 200 * MOST_OVERLAPS) == (100, True)


@pytest.mark.slow
def test_each_clause_of_a_long_request_is_searched_only_for_names_that_the_request_holds(monkeypatch):
    searches, find = [], Tokens.find
    monkeypatch.setattr(Tokens, "find", lambda *arguments: searches.append(1) or find(*arguments))
    selected(["talk.wav"], "fade in" + " and out" * 100)
    assert len(searches) < 100 * 500  # it was over 2,000 for each


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in TARGETS if name != "pages"])  # which shares the sanitiser's checks
def test_the_first_cases_of_each_target_differ_and_are_run_or_refused(tmp_path, name):
    target = TARGETS[name](tmp_path)
    cases = [target.case(random.Random(number)) for number in range(4)]
    assert len({repr((case, refusal_of(target, case))) for case in cases}) == len(cases)
