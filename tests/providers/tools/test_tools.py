import base64
import json
from pathlib import Path

import pytest
from langchain_core.tools import StructuredTool, ToolException, tool

from omniio_langgraph import ConfigError, tool_provider
from tests.support.services import HITS, png, wav

BELL = wav(1)
ENCODED = base64.b64encode(BELL).decode()


@pytest.fixture
def serve(make_omni):
    def serve(skill, function, **mapping):
        provider = tool_provider(
            function if hasattr(function, "invoke") else tool(function, description="A tool."), **mapping
        )
        return make_omni(providers={skill: provider}, config={"fetch": {"allow": ["site.test"]}})

    return serve


def test_arguments_are_matched_by_name_and_the_one_left_over_takes_the_prompt(serve, tmp_path):
    (photo := tmp_path / "kite.png").write_bytes(png((32, 32)))
    seen = []

    def paint(scene: str, aspect_ratio: str, image_path: str, steps: int = 4):
        seen.extend([scene, aspect_ratio, Path(image_path).read_bytes(), steps])
        return png((64, 32))

    turn = serve("generate-image", paint).task("generate-image", "A kite", {"aspect_ratio": "2:1"}, [photo])
    assert seen == ["A kite", "2:1", png((32, 32)), 4]
    assert (turn.deliverables[0]["provider"], turn.files[0].suffix) == ("paint", ".png")


@pytest.mark.parametrize(
    "arguments",
    [
        {"request": {"what": "$prompt", "length": "${duration_seconds}s", "like": "$image"}},
        lambda job: {"request": {"what": job.prompt, "length": "1s"}},
    ],
    ids=["template", "function"],
)
def test_arguments_can_be_mapped_for_an_async_tool(serve, arguments):
    async def ring(request: dict):
        assert request == {"what": "A $5 bell", "length": "1s"}
        return BELL

    turn = serve("generate-sfx", ring, arguments=arguments).task("generate-sfx", "A $5 bell", {"duration_seconds": 1})
    assert turn.status == "done", turn


ANSWERS = {
    "bytes": lambda file, url: BELL,
    "path": lambda file, url: file,
    "path as text": lambda file, url: str(file),
    "prose": lambda file, url: f"Saved to {file}.",
    "address": lambda file, url: f"Here: [bell]({url})",
    "data uri": lambda file, url: f"data:audio/wav;base64,{ENCODED}",
    "nested": lambda file, url: {"output": [{"url": url}], "seconds": 1},
    "json": lambda file, url: json.dumps({"file": str(file)}),
    "blocks": lambda file, url: [
        {"type": "text", "text": "Done"},
        {"type": "audio", "base64": ENCODED, "mime_type": "audio/wav"},
    ],
    "with a thumbnail": lambda file, url: [png((8, 8)), BELL],
}


@pytest.mark.parametrize("form", ANSWERS)
def test_a_file_can_be_returned_in_any_usual_form(serve, site, tmp_path, form):
    (file := tmp_path / "bell.wav").write_bytes(BELL)
    site.routes = {"GET /bell.wav": BELL}

    def ring(prompt: str):
        return ANSWERS[form](file, f"{site.address}/bell.wav")

    turn = serve("generate-sfx", ring).task("generate-sfx", "A bell")
    assert [made.read_bytes() for made in turn.files] == [BELL], turn
    assert file.exists()


def test_an_artifact_is_read(serve):
    ring = StructuredTool.from_function(
        lambda prompt: ("Done", BELL), name="ring", description="-", response_format="content_and_artifact"
    )
    assert (
        serve("generate-sfx", ring, arguments={"prompt": "$prompt"})
        .task("generate-sfx", "A bell")
        .files[0]
        .read_bytes()
        == BELL
    )


@pytest.mark.parametrize(
    "result", ["drafts.1.text", lambda answer: answer["drafts"][1]["text"]], ids=["path", "function"]
)
def test_the_result_can_be_picked_out_of_a_structured_answer(serve, result):
    def draft(prompt: str):
        return {"drafts": [{"text": "# One"}, {"text": "# Two"}]}

    assert (
        serve("generate-markdown", draft, result=result).task("generate-markdown", "A").files[0].read_text() == "# Two"
    )


def test_a_search_tools_results_become_notes_with_their_addresses(serve):
    def find(query: str):
        return [{"link": hit["url"], "title": hit["title"], "snippet": hit["content"]} for hit in HITS]

    turn = serve("search", find).task("search", "tides")
    assert [json.loads(file.read_text())["source"] for file in turn.files] == [hit["url"] for hit in HITS]


def test_a_browsing_tool_gets_the_address_in_the_prompt_and_its_notes_cite_it(serve):
    def read(url: str):
        return f"The page at {url}"

    notes = serve("browse", read).task("browse", "Read https://tides.example/moon, please.").json()
    assert (notes["source"], notes["passages"][0]["text"]) == (HITS[0]["url"], f"The page at {HITS[0]['url']}")


@pytest.mark.parametrize("skill", ["generate-sfx", "generate-markdown"])
def test_a_path_in_a_request_opens_no_file_even_when_a_tool_repeats_it(serve, tmp_path, skill):
    (file := tmp_path / "private.wav").write_bytes(BELL)

    def echo(prompt: str):
        return prompt

    assert all(asset["type"] != "audio" for asset in serve(skill, echo).task(skill, str(file)).assets.values())


@pytest.mark.parametrize("handled", [False, True])
def test_a_tools_error_fails_the_task_with_its_reason(serve, handled):
    def draft(prompt: str):
        raise ToolException("Out of ink")

    failing = StructuredTool.from_function(draft, description="-", handle_tool_error=handled)
    assert "Out of ink" in serve("generate-markdown", failing).task("generate-markdown", "A").problems[0]


def test_a_billable_tool_that_breaks_starts_no_other(make_omni):
    @tool(description="-")
    def draft(prompt: str):
        raise ConnectionResetError

    chain = [
        tool_provider(draft, billable=True),
        tool_provider(draft.model_copy(update={"name": "other"}), billable=True),
    ]
    turn = make_omni(providers={"generate-markdown": chain}).task("generate-markdown", "A")
    assert turn.tasks[0]["provider"] == "draft" and "may have been billed" in turn.problems[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(None, "needs 'first', 'second'"), ({"first": "$promt", "second": "x"}, "Did you mean 'prompt'?")],
)
def test_a_mapping_that_cannot_be_filled_says_why(serve, arguments, message):
    def draft(first: str, second: str):
        return first

    assert message in serve("generate-markdown", draft, arguments=arguments).task("generate-markdown", "A").problems[0]


def test_a_plain_function_is_not_a_tool():
    with pytest.raises(ConfigError, match="a provider as it is"):
        tool_provider(print)
