import pytest

from evals.local_model import LocalChatModel


@pytest.mark.slow
def test_a_real_tiny_model_ends_in_a_right_file_or_a_clear_partial_and_the_thread_goes_on(make_omni):
    model = LocalChatModel(model_name="HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=64)
    omni = make_omni(model=model, config={"offered_skills": ["generate-music", "generate-sfx"]})  # a shorter prompt
    turn = omni.run("Make 2 seconds of calm music.")
    if turn.status == "done":
        assert [(asset["type"], round(asset["measured"]["seconds"])) for asset in turn.deliverables] == [("audio", 2)]
    else:
        assert (turn.status, turn.problems[0].partition(". ")[0] in turn.reply) == ("partial", True)
        assert "plan" in turn.problems[0] and "Traceback" not in turn.reply
    assert omni.task("generate-sfx", "A click").status == "done"
