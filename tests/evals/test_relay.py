"""The relay model's replay."""

import pytest

from evals.relay import RelayModel, in_conversation


def test_an_answer_is_replayed_with_the_ids_of_the_new_run(tmp_path):
    def asking(digit):
        return f"Put img_{digit * 20} beside img_{'f' * 20}."

    with pytest.raises(TimeoutError):
        RelayModel(folder=tmp_path, wait_seconds=0.01).invoke(asking("1"))
    [request] = tmp_path.glob("*.request.md")
    assert "Put img_id1 beside img_id2." in request.read_text()
    request.with_name(request.name.replace("request", "answer")).write_text("img_id2, then img_id1")
    replay = RelayModel(folder=tmp_path, wait_seconds=0)
    assert replay.invoke(asking("2")).text == f"img_{'f' * 20}, then img_{'2' * 20}"
    with pytest.raises(TimeoutError):
        replay.invoke(f"{asking('2')} Please.")


def test_calls_made_side_by_side_get_their_own_answers_in_any_order_and_a_reworded_one_the_next_left(tmp_path):
    def asked(*texts, wait_seconds=0):
        with in_conversation(RelayModel(folder=tmp_path, wait_seconds=wait_seconds), "job") as model:
            return [model.invoke(text).text for text in texts]

    for texts in (["cat"], ["cat", "dog"]):
        with pytest.raises(TimeoutError):
            asked(*texts, wait_seconds=0.01)
        request = max(tmp_path.glob("*.request.md"))
        request.with_name(request.name.replace("request", "answer")).write_text(texts[-1].upper())
    assert asked("dog", "cat") == ["DOG", "CAT"]
    assert asked("a cat", "dog") == ["CAT", "DOG"]
    with pytest.raises(TimeoutError):
        asked("a cat", wait_seconds=0.01)
