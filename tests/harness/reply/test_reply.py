"""The reply: whose words it has, where its files stand, and how it streams."""

import asyncio

import pytest
from langchain_core.messages import AIMessage

from omniio_langgraph.harness.reply.links import without_links
from omniio_langgraph.serve.cli import main
from tests.support.echo import SKILL, Echo, ask, task
from tests.support.models import ScriptedModel, StreamingModel

CLICK = {"id": "click", "skill": "generate-sfx", "prompt": "A click"}
ANSWER = {"tasks": [{"id": "a", "skill": "write", "prompt": "Explain."}]}


def test_each_file_stands_where_the_planner_put_it_and_none_is_lost(make_omni):
    decision = {"tasks": [task("a"), task("b"), task("c")], "reply": "First {b}, then {a}."}
    turn = make_omni(model=ScriptedModel(replies=[decision]), providers={SKILL: Echo()}).run("Three notes")
    assert [file.read_text() for file in turn.files] == ["b()", "a()", "c()"]
    assert without_links(turn.reply) == "First markdown-b.md, then markdown-a.md\n\n- markdown-c.md: markdown"


def test_the_planners_claim_is_not_shown_when_the_work_failed(make_omni):
    decision = {"tasks": [task("a"), task("b")], "reply": "Here are both: {a} {b}"}
    turn = make_omni(model=ScriptedModel(replies=[decision]), providers={SKILL: Echo(["b"])}).run("Two notes")
    assert (turn.status, len(turn.files), "Here are" in turn.reply, SKILL in turn.reply) == ("partial", 1, False, False)
    assert "b went wrong." in turn.reply


@pytest.mark.parametrize("model", [None, ScriptedModel(replies=[{"tasks": [CLICK, CLICK | {"id": "b", "take": 2}]}])])
def test_a_stand_in_is_said_once_and_the_setting_is_left_to_the_notices(make_omni, model):
    turn = make_omni(model=model).run("Make a click sound effect and a whoosh sound effect.")
    assert (len(turn.files), turn.reply.count("(click) is synthesised"), "omniio.toml" in turn.reply) == (2, 1, False)
    assert "providers.generate-sfx" in turn.notices[0]


def test_the_command_line_gives_the_setting(tmp_path, capfd):
    assert main(["call", "generate-sfx", "A click", "--workspace", str(tmp_path)]) == 0
    assert capfd.readouterr().err.count("providers.generate-sfx") == 1


@pytest.mark.parametrize(("translation", "said"), [({"sentences": ["Es ging schief."]}, "schief"), ("?", "went wrong")])
def test_an_unforeseen_problem_is_translated_or_else_given_in_english(make_omni, translation, said):
    model = ScriptedModel(replies=[{"language": "de", "tasks": [task("a")], "reply": "Bitte: {a}"}, translation])
    turn = make_omni(model=model, providers={SKILL: Echo(["a"])}).run("Eine Notiz")
    assert (said in turn.reply, "went wrong" in turn.problems[0]) == (True, True)


def test_the_reply_carries_the_usage_of_every_call(make_omni):
    def used(reply):
        return AIMessage(reply, usage_metadata={"input_tokens": 10, "output_tokens": 1, "total_tokens": 11})

    two = '{"tasks": [{"id": "a", "skill": "write", "prompt": "A"}, {"id": "b", "skill": "write", "prompt": "B"}]}'
    turn = make_omni(model=ScriptedModel(replies=[used("?"), used(two), used("Words.")])).run("Two answers")
    assert turn.state["messages"][-1].usage_metadata["total_tokens"] == 44


def streamed(omni, given, way):
    modes = {"stream_mode": ["messages", "custom", "values"]}

    async def gathered():
        return [event async for event in omni.graph.astream(given, omni.config, **modes)]

    return asyncio.run(gathered()) if way == "async" else list(omni.graph.stream(given, omni.config, **modes))


@pytest.mark.parametrize("way", ["sync", "async"])
@pytest.mark.parametrize("files", [False, True])
def test_an_answer_streams_before_its_task_ends_and_nothing_else_does(make_omni, attach, way, files):
    decision = {"tasks": [ANSWER["tasks"][0] | {"inputs": ["a.txt"] * files}]}
    model = StreamingModel(
        replies=[decision, "<think>Hm.</think>The tide is high.\n\nIt falls at night.\n\nThat is all."]
    )
    events = streamed(make_omni(model=model), ask(attachments=attach("a.txt", "Tides")), way)
    kinds = [event["id"] if mode == "custom" and event["type"] == "omniio.task" else mode for mode, event in events]
    chunks, reply = [event[0] for mode, event in events if mode == "messages"], events[-1][1]["messages"][-1]
    assert kinds.index("messages") < kinds.index("a")
    assert ("".join(chunk.text for chunk in chunks), {chunk.id for chunk in chunks}) == (reply.text, {reply.id})
    assert reply.text == "The tide is high.\n\nIt falls at night.\n\nThat is all."


def test_a_line_that_will_be_sent_back_is_not_streamed(make_omni, attach):
    decision = {"tasks": [ANSWER["tasks"][0] | {"inputs": ["a.txt"]}]}
    model = StreamingModel(replies=[decision, "It is a fee.\nIt is $95.\nPay soon.", "It is a fee.\nIt is $40.\nPay."])
    events = streamed(make_omni(model=model), ask(attachments=attach("a.txt", "The fee is $40.")), "sync")
    assert "".join(event[0].text for mode, event in events if mode == "messages") == "It is a fee.\nIt is $40.\nPay."


@pytest.mark.slow
def test_with_a_public_url_pictures_show_inline_and_other_files_with_a_preview(make_omni):
    pdf = {"id": "pdf", "skill": "generate-pdf", "params": {"content": {"title": "A", "blocks": [{"text": "B"}]}}}
    tasks = [{"id": "art", "skill": "generate-image", "params": {"purpose": "background"}}, pdf, CLICK]
    turn = make_omni(config={"public_url": "https://app.example/"}).run(plan={"tasks": tasks})
    art, pdf, click = turn.state["deliverables"]
    assert f"![{turn.files[0].name}](https://app.example/omniio/assets/{art}/" in turn.reply
    assert [f"![](https://app.example/omniio/previews/{one})" in turn.reply for one in (art, pdf, click)] == [0, 1, 0]


def test_braces_that_name_no_task_are_ordinary_words(make_omni):
    decision = {"tasks": [task("a")], "reply": "Fill in {name} and {{date}}.\n{a}"}
    turn = make_omni(model=ScriptedModel(replies=[decision]), providers={SKILL: Echo()}).run("A template")
    assert without_links(turn.reply) == "Fill in {name} and {{date}}.\nmarkdown.md"


@pytest.mark.filterwarnings("ignore:.*v3")
@pytest.mark.parametrize("replies", [[ANSWER, "The tide is high."], [{"reply": "The tide is high."}]])
def test_the_third_version_of_events_gets_the_reply_once(make_omni, replies):
    omni = make_omni(model=StreamingModel(replies=replies))
    run = omni.graph.stream_events(ask(), omni.config, version="v3")
    assert ["".join(message.text) for message in run.messages] == ["The tide is high."]
