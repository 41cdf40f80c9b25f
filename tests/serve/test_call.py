"""`omniio call`."""

import json
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def delivered(omniio):
    """Runs a command that must succeed, and gives the record of its first deliverable."""

    def run(*arguments):
        status, out, err = omniio(*arguments, "--json")
        assert status == 0, out + err
        turn = json.loads(out)
        return turn["assets"][turn["deliverables"][0]]

    return run


def text_of(asset):
    return Path(".omniio", asset["path"]).read_text("utf-8")


def size_of(asset):
    return asset["measured"]["width"], asset["measured"]["height"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate-markdown", "Shut on Monday.", "-p", "headline=Hours", "--out", "out"],
        ["--out", "out", "generate-markdown", "-p", "headline=Hours", "Shut on Monday."],
        ["-p", "headline=Hours", "--out", "out", "generate-markdown", "Shut on Monday."],
    ],
)
def test_flags_go_anywhere_and_the_output_is_that_of_run(omniio, arguments):
    status, out, _ = omniio("call", *arguments, "--json")
    assert (status, list(json.loads(out))) == (
        0,
        ["reply", "status", "problems", "deliverables", "assets", "tasks", "usage"],
    )
    assert [path.read_text() for path in Path("out").iterdir()] == ["# Hours\n\nShut on Monday.\n"]


@pytest.mark.parametrize(
    ("typed", "headline"),
    [*((text, text) for text in ("2024", "true", "1.50", "NaN", "null", "a=b", "[1]")), ('"Two words"', "Two words")],
)
def test_a_text_parameter_keeps_what_was_typed(delivered, typed, headline):
    assert delivered("call", "generate-markdown", "Hi", "-p", f"headline={typed}")["params"]["headline"] == headline


def test_content_is_given_as_json(delivered):
    content = json.dumps({"title": "Rota", "blocks": [{"text": "Ann opens."}]})
    assert text_of(delivered("call", "generate-markdown", "-p", f"content={content}")) == "# Rota\n\nAnn opens.\n"


def test_files_are_the_inputs_in_the_order_given(omniio):
    for name, width in (("p10.png", 60), ("p2.png", 20)):
        Image.new("RGB", (width, 10)).save(name)
    turn = json.loads(omniio("call", "edit-image", "-f", "p10.png", "-p", "format=jpg", "-f", "p2.png", "--json")[1])
    assert [size_of(turn["assets"][asset_id]) for asset_id in turn["deliverables"]] == [(60, 10), (20, 10)]


@pytest.mark.slow
def test_a_threads_assets_and_uploads_are_inputs_and_a_request_revises_a_call(delivered):
    Image.new("RGB", (200, 100)).save("cup.png")
    call = ["call", "edit-image", "--thread", "t"]
    first = delivered(*call, "-f", "cup.png", "-p", "aspect_ratio=4:5")
    Path("cup.png").unlink()
    assert size_of(delivered(*call, "-f", first["asset_id"], "-p", "width=40")) == (40, 50)
    last = delivered(*call, "-f", "cup.png", "-p", "aspect_ratio=3:2")
    square = delivered("run", "make it square", "--thread", "t")
    assert [size_of(one) for one in (first, last, square)] == [(80, 100), (150, 100), (100, 100)]
    assert square["source_asset_id"] == last["asset_id"]


@pytest.mark.parametrize("skill", ["poster-design", "event-materials"])
def test_a_dry_run_expands_a_skill_of_any_level_and_makes_nothing(omniio, skill):
    status, out, _ = omniio("call", skill, "A book sale", "--dry-run")
    assert (status, "review" in out, Path(".omniio/files").exists()) == (0, True, False)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["generate-musik"], 2, "Did you mean 'generate-music'?"),
        (["poster-design", "-p", "aspect=4:5"], 2, "Did you mean 'aspect_ratio'?"),
        (["poster-design", "-p", "dark"], 2, "'dark' is not KEY=VALUE"),
        (["poster-design", "-p", "style=dark", "-p", "style=bold"], 2, "style is given twice"),
        (["generate-sfx", "-p", "duration_seconds=NaN"], 2, "duration_seconds holds NaN or infinity"),
        (["draw-chart", "-p", 'content={"series": [{"values": [1e999]}]}'], 2, "content holds NaN or infinity"),
        (["draw-chart", "-p", "content={"], 2, "'content' is not valid JSON"),
        (["edit-image"], 2, "needs an input of type image"),
        (["edit-image", "-f", "absent.png"], 2, "absent.png does not exist"),
        (["edit-image", "-f", "absent.png", "--thread", "t"], 2, "'absent.png' is unknown"),
        (["write", "-f", "a/n.txt", "-f", "b/n.txt"], 2, "have the same name"),
        (["write", "-f", "a/n.txt", "b/n.txt"], 2, "Put -f before each file"),
        (["generate-speech"], 1, "no words to speak"),
    ],
)
def test_a_mistake_gives_its_cause_and_exit_status(omniio, arguments, status, words):
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "n.txt").write_text(folder)
    given, out, err = omniio("call", *arguments)
    assert (given, words in out + err) == (status, True), out + err
