"""One table of cases, for each vendor's real LangChain client, on loopback."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import FORMS, Notes
from omniio_langgraph.providers.builtin.generate_3d import Shapes
from omniio_langgraph.providers.model.edit_writer import _reply_for
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.remarks import with_remarks
from omniio_langgraph.providers.model.schema import strict_schema
from omniio_langgraph.providers.perception.host_senses import Heard
from tests.support.chat_replies import error
from tests.support.chat_server import KEY, VENDORS, ChatServer, Ended, schema_faults
from tests.support.echo import SKILL, echo, task

pytestmark = pytest.mark.slow
each_vendor = pytest.mark.parametrize("vendor", VENDORS)

NOTE = {"tasks": [task("note")]}
ANSWER = {"skill": "write", "prompt": "Say why tides turn."}


@pytest.fixture
def hosted(make_omni):
    """A graph whose host is the vendor's client, and the server that gives it these replies."""
    servers = []

    def hosted(vendor, *replies, config=None, **options):
        servers.append(server := ChatServer(replies))
        return make_omni(model=server.model(vendor, **options), providers={SKILL: echo}, config=config), server

    yield hosted
    for server in servers:
        server.close()
        assert server.refusals == []


@each_vendor
def test_a_plan_is_held_to_its_schema_and_a_wrong_one_is_repaired(hosted, vendor):
    omni, server = hosted(vendor, {"tasks": [{"id": "note", "skill": "no-such-skill"}]}, NOTE)
    assert omni.run("Write a note.").statuses == {"note": "done"}
    assert ['"enum": ["browse", ' in json.dumps(schema) for schema in server.schemas] == [True, True]


@each_vendor
def test_a_stage_sees_what_was_read_and_is_offered_only_the_skills_that_were_named(hosted, vendor, attach):
    read = {"id": "read", "skill": "understand-document", "inputs": ["memo.txt"]}
    omni, server = hosted(vendor, {"tasks": [read], "then": [SKILL]}, NOTE)
    turn = omni.run("If approved, write a note.", attach("memo.txt", "The fair is approved."))
    assert turn.statuses == {"read": "done", "note": "done"}
    assert ["The fair is approved." in json.dumps(body) for body in server.bodies] == [False, True]
    assert f'"enum": ["{SKILL}"]' in json.dumps(server.schemas[1])


@each_vendor
def test_content_takes_one_call(hosted, vendor):
    omni, server = hosted(vendor, {"headline": "Lantern Night"})
    turn = omni.task("write", "Copy for Lantern Night", {"form": "copy"})
    assert (turn.status, turn.tasks[0]["provider"], turn.json()["headline"]) == ("done", "host", "Lantern Night")
    assert ["headline" in schema["properties"] for schema in server.schemas] == [True]


@each_vendor
def test_no_schema_of_ours_is_one_that_the_service_refuses(vendor):
    forms = [with_remarks(form) for form in FORMS.values() if form is not Notes]
    for shape in [*forms, *map(_reply_for, ["docx", "pptx", "xlsx", "pdf"]), Shapes, Heard]:
        assert schema_faults(strict_schema(shape), vendor) == [], shape


def test_null_stands_for_the_empty_choice_that_a_schema_cannot_offer():
    edit = {"op": "format", "at": "A1", "align": None}
    assert _reply_for("xlsx").model_validate({"edits": [edit]}).edits[0].align == ""


@each_vendor
def test_an_image_reaches_the_model(hosted, vendor, tmp_path):
    Image.new("RGB", (64, 48), "red").save(path := tmp_path / "kite.png")
    config = {"host": {"accepts": ["image"]}} if vendor == "ollama" else None  # its client has no profile
    omni, server = hosted(vendor, "A red kite.", config=config)
    assert "A red kite." in json.dumps(omni.task("understand-image", files=[path]).json())
    sent = re.search(r"[/_]9j[/_][\w+/=-]+", json.dumps(server.bodies[0]))[0]
    assert Image.open(io.BytesIO(base64.urlsafe_b64decode(sent))).size == (64, 48)


UNFINISHED = [
    *((vendor, "length") for vendor in VENDORS),
    ("anthropic", "schema_enforcement_failed"),
    ("gemini", "MALFORMED_RESPONSE"),
    ("gemini", "OTHER"),
]


@pytest.mark.parametrize(("vendor", "ending"), UNFINISHED)
def test_a_cut_off_reply_goes_back_and_is_never_taken_as_whole(hosted, vendor, ending):
    omni, server = hosted(vendor, Ended(ending, json.dumps({"reply": "Half a"})), NOTE, Ended(ending))
    assert omni.run("Write a note.").statuses == {"note": "done"}
    assert re.search("cut off|broke off", json.dumps(server.bodies[1]))
    turn = omni.task(**ANSWER)
    assert turn.status == "partial"
    assert re.search("cut off|broke off", " ".join(turn.problems))


REFUSALS = [
    *((vendor, "refusal") for vendor in VENDORS if vendor != "ollama"),
    ("openai", "content_filter"),
    ("responses", "content_filter"),
    ("gemini", "RECITATION"),
    ("gemini", "blocked"),
]


@pytest.mark.parametrize(("vendor", "ending"), REFUSALS)
def test_a_refusal_is_sent_once_and_is_said_to_be_one(hosted, vendor, ending):
    omni, server = hosted(vendor, Ended(ending, "I will not."))
    turn = omni.run("Write a note.")
    assert (turn.status, "declined" in turn.problems[0], len(server.bodies)) == ("partial", True, 1)
    with pytest.raises(ProviderError, match="declined"):
        Host(server.model(vendor), Settings()).say("Why do tides turn?")
    assert len(server.bodies) == 2


def test_ollama_does_not_mark_a_refusal_so_it_is_a_reply_that_is_no_plan(hosted):
    turn = hosted("ollama", Ended("refusal", "I will not."))[0].run("Write a note.")
    assert (turn.status, turn.tasks, "no usable reply" in turn.problems[0]) == ("partial", [], True)


@each_vendor
@pytest.mark.parametrize(("status", "words"), [(429, "over its rate limit or quota (Wait)"), (401, "refused the key")])
def test_a_rate_limit_or_a_bad_key_is_named_and_not_sent_again(hosted, vendor, status, words):
    omni, server = hosted(vendor, error(vendor, status, "Wait" if status == 429 else f"{KEY} is wrong"))
    turn = omni.run("Write a note.")
    assert words in turn.problems[0].replace(" (status code: 429)", "")
    assert (len(server.bodies), KEY in turn.reply) == (1, False)


@each_vendor
def test_a_schema_error_gives_way_to_plain_json(hosted, vendor):
    omni, server = hosted(vendor, error(vendor, 400, "The schema is too complex."), NOTE)
    assert omni.run("Write a note.").statuses == {"note": "done"}
    assert [bool(schema) for schema in server.schemas] == [True, False]


@pytest.mark.parametrize(
    ("vendor", "reply"),
    [
        ("anthropic", lambda body: Ended("model_context_window_exceeded")),
        ("anthropic", lambda body: error("anthropic", 400, "prompt is too long: 1200000 tokens")),
        ("gemini", lambda body: error("gemini", 400, "The input exceeds the maximum number of tokens allowed")),
    ],
)
def test_a_prompt_that_overflows_is_not_sent_again(hosted, vendor, reply):
    omni, server = hosted(vendor, reply)
    assert ("host.context_tokens" in omni.run("Write a note.").problems[0], len(server.bodies)) == (True, 1)


def test_claude_keeps_its_effort_beside_the_schema_and_a_model_that_takes_none_is_given_a_tool(hosted):
    omni, server = hosted("anthropic", NOTE, effort="low")
    omni.run("Write a note.")
    assert (server.bodies[0]["output_config"].keys(), "tools" in server.bodies[0]) == ({"effort", "format"}, False)
    omni, server = hosted("anthropic", NOTE, model="claude-haiku-4-5-20251001")
    assert (omni.run("Write a note.").status, server.bodies[0]["tool_choice"]["type"]) == ("done", "tool")


@pytest.mark.parametrize(
    ("options", "host", "tokens"),
    [({}, {}, 16_000), ({}, {"context_tokens": 32_000}, 32_000), ({"num_ctx": 8192}, {"context_tokens": 9000}, 8192)],
)
def test_ollama_is_asked_for_the_context_that_prompts_are_fitted_to(options, host, tokens):
    with ChatServer(["Hello."]) as server:
        model = Host(server.model("ollama", **options).with_retry(), Settings(host=host))
        model.say("Hello.")
    assert (model.context_tokens, server.bodies[0]["options"]["num_ctx"]) == (tokens, tokens)


def test_a_prompt_that_ollama_would_cut_is_not_sent(hosted):
    omni, server = hosted("ollama", NOTE, num_ctx=2048)
    assert ("Raise its `num_ctx`" in omni.run("Write a note.").problems[0], server.bodies) == (True, [])
