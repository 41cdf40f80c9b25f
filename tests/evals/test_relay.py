"""The relay model's replay."""

import pytest

from evals.relay import RelayModel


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
