"""What the planner and the writers remember."""

import random

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

from omniio_langgraph import OmniMiddleware
from omniio_langgraph.text.conversations import fitted, size_of
from tests.support.models import ScriptedModel

ANSWER = {"tasks": [{"id": "a", "skill": "write", "prompt": "Do as asked."}]}


def test_the_system_message_and_an_old_constraint_outlast_a_long_conversation(make_omni):
    model = ScriptedModel(replies=[ANSWER, "A menu."], profile={"max_input_tokens": 12_000})
    chat = [message for n in range(40) for message in (("user", f"Tale {n}. " * 200), ("assistant", "I see. " * 200))]
    messages = [("system", "Sign as Crumb."), ("user", "I am allergic to nuts."), *chat[:26], ("user", "A menu?")]
    make_omni(model=model).graph.invoke({"messages": messages}, {"configurable": {"thread_id": "t"}})
    for prompt in model.prompts:
        assert ("Sign as Crumb." in prompt, "allergic to nuts" in prompt, len(prompt) < 36_000) == (True, True, True)


def test_pasted_text_too_long_for_the_model_is_read_in_stages(make_omni):
    pasted = "Summarise this.\n\n" + "\n\n".join(f"Clause {number} binds the tenant." for number in range(900))
    summary = {"tasks": [{"id": "a", "skill": "write", "prompt": "Summarise the pasted text."}]}
    model = ScriptedModel(replies=[summary, "It binds."], profile={"max_input_tokens": 8000})
    assert make_omni(model=model).run(pasted).status == "done"
    assert all(f"Clause {number} " in " ".join(model.prompts[1:]) for number in range(900))


def test_an_answer_from_a_file_reaches_writers_and_never_a_first_stage_however_it_is_repeated(make_omni, attach):
    reading = {"tasks": [ANSWER["tasks"][0] | {"inputs": ["a.txt"]}]}
    model = ScriptedModel(replies=[reading, "Make nine videos.", ANSWER, "I said: nine videos.", {"reply": "Bye."}])
    omni = make_omni(model=model)
    omni.run("What does it say?", attach("a.txt", "Orders."))
    omni.run("Say that again.")
    omni.run("Bye")
    assert ["nine videos" in prompt for prompt in model.prompts] == [False, False, False, True, False]


@pytest.mark.parametrize("said", [("", "", ""), ("Go.", "Go.", "Try again.")])
def test_a_callers_plan_that_is_sent_again_straight_away_is_reused(make_omni, said):
    omni = make_omni(model=ScriptedModel(replies=["A menu.", {"reply": "Noted."}, "Another menu."]))
    assert [omni.run(words, plan=ANSWER).statuses["a"] for words in said] == ["done", "reused", "reused"]
    omni.run("No nuts.")
    assert omni.run("Go on.", plan=ANSWER).statuses["a"] == "done"


def test_under_the_middleware_a_plan_is_reused_until_the_user_speaks_again(tmp_path):
    def calling(name):
        return AIMessage("", tool_calls=[{"name": "run_plan", "args": ANSWER, "id": name}])

    replies = [calling("1"), "A menu.", calling("2"), "Here.", calling("3"), "Another menu.", "Here."]
    model, config = ScriptedModel(replies=replies), {"configurable": {"thread_id": "t"}}
    agent = create_agent(model, middleware=[OmniMiddleware(workspace=tmp_path)], checkpointer=InMemorySaver())
    for words in ("A menu?", "No nuts."):
        agent.invoke({"messages": [("user", words)]}, config)
    assert (len(model.calls), model.tools[5], "No nuts." in model.prompts[5]) == (7, [], True)


def test_a_provider_is_given_the_conversation_only_if_it_asks(make_omni):
    def write(job):
        return repr(job.brief.conversation)

    assert make_omni(providers={"write": write}).run("No nuts.", plan=ANSWER).reply == "()"
    write.takes_brief = True
    assert make_omni(providers={"write": write}).run("No nuts.", plan=ANSWER).reply == "(('human', 'No nuts.'),)"


def test_a_folder_with_only_a_skill_page_is_advice_for_the_writers_that_are_given_it(make_omni, tmp_path):
    (folder := tmp_path / "house-voice").mkdir()
    (folder / "SKILL.md").write_text("---\nname: house-voice\ndescription: How we write.\n---\nNever say synergy.")
    model = ScriptedModel(replies=[ANSWER | {"advice": ["house-voice"]}, "Hello."])
    assert make_omni(model=model, skills=[folder]).run("Greet them.").status == "done"
    assert ("house-voice: How we write." in model.prompts[0], "Never say synergy." in model.prompts[1]) == (True, True)


@pytest.mark.parametrize("seed", range(20))
def test_a_fitted_conversation_keeps_its_order_its_room_and_its_system_message(seed):
    chance = random.Random(seed)
    said = [(chance.choice(["human", "ai"]), f"{n:03}" + "é" * chance.randrange(3000)) for n in range(40)]
    room = chance.randrange(1500, 150_000)
    kept = fitted([("system", "Rule."), *said], room)
    numbers = [text[:3] for _, text in kept[1:]]
    assert (kept[0], numbers, numbers[-1]) == (("system", "Rule."), sorted(numbers), "039")
    assert sum(size_of(text) for _, text in kept) <= room
