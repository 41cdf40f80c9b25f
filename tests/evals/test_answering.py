"""`python -m evals relay`, as someone who answers a run uses it."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from PIL import Image

from evals.__main__ import main
from evals.agents.coder.sight import as_block
from evals.relay import RelayModel, in_conversation, in_use

RULES = "Keep to the rules. " * 30
TOOL = {"name": "shout", "description": "Says it loudly.", "parameters": {"type": "object", "properties": {}}}


@pytest.fixture
def relay(tmp_path, capsys, monkeypatch):
    def command(action, *more, given=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(given))
        named = ["--model", "big", "--wait", "20"] if action == "next" else []
        code = main(["relay", action, str(tmp_path), *named, *more])
        said = capsys.readouterr()
        assert bool(code) == bool(said.err)
        return said.out + said.err

    for module in ("relay", "answering.readers"):
        monkeypatch.setattr(f"evals.{module}.POLL_SECONDS", 0.005)
    return command


@pytest.fixture
def talk(tmp_path):
    """Starts a conversation of two calls, and gives the future of their replies."""

    def converse(name, opening):
        with in_conversation(RelayModel(folder=tmp_path, wait_seconds=20), name) as model:
            bound, messages = model.bind_tools([TOOL]), [SystemMessage(RULES), HumanMessage(opening)]
            first = bound.invoke(messages)
            return first, bound.invoke([*messages, first, ToolMessage(f"Heard in {name}.", tool_call_id="1")])

    with ThreadPoolExecutor(3) as pool:
        yield lambda name, opening="Begin.": pool.submit(converse, name, opening)


def test_a_reader_is_shown_each_thing_once_and_told_when_the_run_has_ended(relay, talk, tmp_path):
    assert "Nothing yet" in relay("next", "--wait", "0")
    with in_use(RelayModel(folder=tmp_path)):
        replies = talk("one")
        opening = relay("next")
        assert RULES in opening and "loudly" in opening and "one.agent-1 waits for reader" in relay("status")
        assert RULES not in (again := relay("next")) and "still waits" in again
        call = '{"tool_calls": [{"name": "shout", "args": {"words": ["@1"]}}]}\n===== @1\n"a\\b"\n  c\n'
        assert relay("answer", "one.agent-1", given=call) == ""
        second = relay("next")
        assert "Heard in one." in second and not re.search("rules|Begin|loudly|words", second)
        relay("answer", "one.agent-2", given="Done.")
        first, last = replies.result()
        talk("two")
        other = relay("next")
        assert "Begin." in other and RULES not in other and "[as before, from 'Keep to" in other
        for name in ("two.agent-1", "two.agent-2"):
            relay("next")
            relay("answer", name, given="Done.")
    assert "The run has ended" in relay("next")
    assert first.tool_calls[0]["args"] == {"words": ['"a\\b"\n  c']}
    assert (last.text, last.response_metadata["model_name"]) == ("Done.", "big, through the relay")


def test_readers_keep_whole_conversations_until_one_is_released(relay, talk):
    talk("one")
    assert "one.agent-1" in relay("next", "--reader", "ann", "--limit", "1")
    talk("two")
    assert "two.agent-1" in (bobs := relay("next", "--reader", "bob")) and RULES in bobs
    relay("answer", "one.agent-1", given="Mine.")
    assert "one.agent-2" in relay("next", "--reader", "ann")
    relay("answer", "two.agent-1", given="Bob's words.")
    assert "Nothing yet" in relay("next", "--reader", "cy", "--wait", "0.05")
    relay("release", "bob")
    assert RULES in (whole := relay("next", "--reader", "cy")) and "Bob's words." in whole
    assert relay("next", "--reader", "cy", "--afresh") == whole
    relay("answer", "one.agent-2", given="Done.")
    assert "taken your limit" in relay("next", "--reader", "ann")
    relay("answer", "two.agent-2", given="Done.")


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (" \n", "is empty"),
        ('{"tool_calls": [{"name": "shout", "args": {}}', "one JSON object"),
        ('I will shout. {"tool_calls": []}', "one JSON object"),
        ('{"tool_calls": [{"name": "sing", "args": {}}]}', '"name" of shout'),
        ('{"tool_calls": [{"name": "shout", "args": {"words": "@1"}}]}', "===== @1"),
    ],
)
def test_an_answer_in_the_wrong_form_is_refused_and_the_request_still_waits(relay, talk, given, fault):
    replies = talk("one")
    relay("next")
    assert fault in relay("answer", "one.agent-1", given=given)
    assert "is not waiting" in relay("answer", "one.agent-9", given="Yes.")
    relay("answer", "one.agent-1", given="Yes.")
    assert "answered already" in relay("answer", "one.agent-1", given="No.")
    relay("next")
    relay("answer", "one.agent-2", given="Done.")
    assert isinstance(first := replies.result()[0], AIMessage) and first.text == "Yes."


def test_a_long_request_comes_in_parts_that_lose_nothing_and_its_picture_is_a_png(relay, talk):
    lines = [f"Line {number}." for number in range(200)]
    talk("one", [{"type": "text", "text": "\n".join(lines)}, as_block(Image.new("RGB", (60, 40), "red"))])
    parts = [relay("next", "--characters", "1000")]
    while "There is more" in parts[-1]:
        parts.append(relay("next", "--characters", "1000"))
    assert len(parts) > 2 and re.findall(r"Line \d+\.", "".join(parts)) == lines
    with Image.open(re.search(r"\[picture: (.+)\]", "".join(parts))[1]) as picture:
        assert (picture.format, picture.size) == ("PNG", (60, 40))
    for name in ("one.agent-1", "one.agent-2"):
        relay("next")
        relay("answer", name, given="Done.")
