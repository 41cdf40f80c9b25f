import pytest
from PIL import Image


@pytest.fixture
def photos(tmp_path):
    for name, colour in (("red.png", "red"), ("blue.png", "blue")):
        Image.new("RGB", (32, 24), colour).save(tmp_path / name)
    return [tmp_path / "red.png", tmp_path / "blue.png"]


@pytest.fixture
def omni(make_omni):
    return make_omni(config={"isolation": "thread"})


def names(turn):
    assert turn.status == "done", turn
    return [file.name for file in turn.files if file.exists()]


def edit(task_id, source="red.png", **params):
    return {"id": task_id, "skill": "edit-image", "inputs": [source], "params": params}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Menu v1.2", ["Menu v1.2 1.png", "Menu v1.2 2.png"]),
        (["A/B", "../c.png"], ["A-B.png", "c.png"]),
        ("{n}_{input}.jpeg", ["1_red.jpeg", "2_blue.jpeg"]),
    ],
)
def test_a_name_a_list_or_a_pattern_names_the_results(omni, photos, name, expected):
    turn = omni.task("edit-image", params={"width": 16, "name": name}, files=photos)
    assert names(turn) == expected
    assert Image.open(turn.files[0]).format == ("JPEG" if "jpeg" in name else "PNG")


def test_another_name_remakes_nothing_and_none_brings_the_default_back(omni, photos):
    first = omni.run(files=photos, plan={"tasks": [edit("a", width=16, name="Menu IT")]})
    change = {"revises": first.deliverables[0]["asset_id"], "tasks": [{"id": "a", "params": {"name": "Menù"}}]}
    second = omni.run(plan=change)
    assert (names(first), names(second), second.statuses) == (["Menu IT.png"], ["Menù.png"], {"a": "reused"})
    assert second.deliverables[0]["source_asset_id"] == first.deliverables[0]["asset_id"]
    assert "changed nothing" not in second.reply
    assert names(omni.run(plan={"tasks": [edit("a", width=16)]})) == ["red-edited.png"]


def test_an_extension_that_the_file_does_not_have_is_put_right_and_said(omni, photos):
    turn = omni.run(files=photos, plan={"tasks": [edit("a", format="jpg", name="Menu.docx")]})
    assert names(turn) == ["Menu.jpg"]
    assert "not .docx" in turn.reply


def test_a_name_that_cannot_be_given_is_refused_before_anything_runs(omni, photos):
    tasks = [edit("a", width=8, name="{sku}"), edit("b", width=9, name="One"), edit("c", width=9, name="Two")]
    turn = omni.run(files=photos, plan={"tasks": tasks})
    assert turn.status == "invalid"
    assert "cannot fill in {sku}" in turn.problems[0]
    assert "under two names" in turn.problems[1]


def test_default_names_differ_and_an_edit_of_an_edit_has_one_suffix(omni, photos):
    twins = omni.run(files=photos, plan={"tasks": [edit("wide", width=20), edit("small", width=10)]})
    assert names(twins) == ["red-edited-wide.png", "red-edited-small.png"]
    assert len(twins.assets) == 4
    tasks = [edit("post", width=16), edit("story", "post", width=8)]
    first = omni.run(files=photos, plan={"tasks": tasks, "deliver": ["post", "story"]})
    assert names(first) == ["red-edited.png", "red-edited-story.png"]
    second = omni.run(
        plan={"revises": first.state["messages"][-1].id, "tasks": [{"id": "story", "params": {"width": 6}}]}
    )
    assert names(second) == ["red-edited-story.png"]
    assert second.deliverables[0]["source_asset_id"] == first.deliverables[1]["asset_id"]


@pytest.mark.slow
def test_a_scenarios_name_outlasts_a_revision(omni):
    first = omni.task("event-materials", "", {"make": ["poster"], "headline": "Spring fair", "name": "Fair"})
    change = {"id": "task.poster", "params": {"aspect_ratio": "1:1"}}
    second = omni.run(plan={"revises": first.state["messages"][-1].id, "tasks": [change]})
    assert names(first) == names(second) == ["Fair.png"]


@pytest.mark.slow
def test_subtitles_follow_their_video(omni, tmp_path):
    (tmp_path / "words.srt").write_text("1\n00:00:00,000 --> 00:00:00,900\nHello\n")
    clip = {"id": "clip", "skill": "generate-video", "params": {"duration_seconds": 1, "resolution": 360}}
    params = {"subtitles": "srt", "name": "Talk"}
    cut = {"id": "cut", "skill": "edit-video", "inputs": ["clip", "words.srt"], "params": params}
    assert names(omni.run(files=[tmp_path / "words.srt"], plan={"tasks": [clip, cut]})) == ["Talk.mp4", "Talk.srt"]
