"""What the planner and the writers remember."""

import random

import pytest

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


def test_a_plan_that_is_sent_again_is_reused_until_something_new_has_been_said(make_omni):
    omni, plan = make_omni(model=ScriptedModel(replies=["A menu."])), ANSWER
    statuses = [omni.run(words, plan=plan).statuses["a"] for words in ("Go.", "Go.", "Go.", "No nuts.")]
    assert statuses == ["done", "reused", "reused", "done"]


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
