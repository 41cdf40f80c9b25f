"""The middleware and the MCP server, with a large model's recorded answers as the agent."""

import asyncio
import re
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langgraph.checkpoint.memory import InMemorySaver

from omniio_langgraph import OmniMiddleware
from tests.support.conversations import REVIEW, lettering, links_in, slides_of, word_text
from tests.support.echo import ask, thread
from tests.support.mcp_client import connected
from tests.support.models import ScriptedModel

pytestmark = pytest.mark.slow
SYSTEM = "You are the assistant of Harbour Bikes. Memos are from 'The Office', and use British spelling."


@pytest.mark.recorded("memo")
def test_a_tenants_model_reads_a_file_and_writes_a_memo_under_the_agents_prompt(host, tmp_path, attach):
    @wrap_model_call
    def per_tenant(request, handler):
        return handler(request.override(model=host))

    operator = ScriptedModel(replies=["Billed to the operator."], profile={"image_inputs": True})
    agent = create_agent(operator, system_prompt=SYSTEM, middleware=[OmniMiddleware(workspace=tmp_path), per_tenant])
    request = "Read this. If any risk has a deadline, write the staff a short Word memo about that risk only."
    state = agent.invoke(ask(request, attachments=attach("q3.txt", REVIEW)))
    (memo,) = (state["assets"][asset_id] for asset_id in state["deliverables"])
    assert all(words in word_text(tmp_path / memo["path"]) for words in ("The Office", "March"))
    assert (operator.calls, SYSTEM in host.asked("document")[0]) == ([], True)
    assert (host.pictures("agent")[-1], links_in(state["messages"][-1].text)) == (1, [memo["asset_id"]])


@pytest.mark.recorded("patch")
def test_an_agent_gives_an_expert_its_own_words_sees_the_result_and_patches_it(host, tmp_path):
    agent = create_agent(host, middleware=[OmniMiddleware(workspace=tmp_path)], checkpointer=InMemorySaver())
    request = (
        "A poster with exactly these words and no others. Title: Repair Café. Under it: Bring it broken, take it "
        "home fixed. Date: 7 March. Place: St Anne's Hall."
    )
    states = [agent.invoke(ask(words), thread("t")) for words in (request, "It has moved to 14 March.")]
    first, second = (lettering(tmp_path / state["assets"][state["deliverables"][0]]["path"]) for state in states)
    assert (first.replace("7 March", "14 March"), "Bring it broken" in first) == (second, True)
    assert (host.asked("copy"), len(host.asked("look")), sum(host.pictures("agent"))) == ([], 0, 2)
    assert not any("base64" in str(message.content) for message in states[1]["messages"])


@pytest.mark.recorded("mcp")
def test_an_mcp_host_makes_a_deck_looks_at_one_slide_and_patches_it(host, tmp_path):
    async def conversation():
        async with connected(tmp_path) as server:
            instructions = (await server.session.initialize()).instructions
            agent = create_agent(
                host, [*server.tools.values()], system_prompt=instructions, checkpointer=InMemorySaver()
            )
            await agent.ainvoke(ask(f"Make three slides from this, a title slide included:\n\n{REVIEW}"), thread("t"))
            words = "Look closely at slide 3, then retitle it 'What could go wrong'."
            return (await agent.ainvoke(ask(words), thread("t")))["messages"]

    results = [message for message in asyncio.run(conversation()) if message.type == "tool"]
    made = [message.artifact["structured_content"] for message in results if message.name == "run_plan"]
    before, after = (slides_of(Path(result["assets"][0]["url"])) for result in (made[0], made[-1]))
    assert (before[:2], "What could go wrong" in after[2]) == (after[:2], True)
    shown = {message.name for message in results if any(block["type"] == "image" for block in message.content_blocks)}
    assert shown == {"run_plan", "preview_asset"}


@pytest.mark.recorded("transcript")
def test_what_is_made_from_a_recording_carries_no_trace_of_its_transcript(host, make_omni, steady_voice, tmp_path):
    said = (
        "The pool closes for repairs on Monday. It reopens in three weeks. Members can swim at the school until then."
    )
    memo = tmp_path / "voicememo.mp3"
    memo.write_bytes(make_omni(config=steady_voice).task("generate-speech", said).files[0].read_bytes())
    turn = make_omni(model=host).run("Turn this into a one-page Word notice, and a friendlier spoken version.", [memo])
    (script,) = (asset for asset in turn.assets.values() if asset["subtype"] == "script")
    for text in (word_text(turn.files[0]), (turn.workspace / script["path"]).read_text()):
        assert ("Monday" in text, re.findall(r"voicememo|\d:\d\d|whisper|mishear", text)) == (True, [])
    assert (turn.status, turn.reply.count("mishear")) == ("done", 1)
