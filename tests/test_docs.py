"""The manual's programs run, its links lead somewhere, and its reference matches the code."""

import inspect
import re
import textwrap
from dataclasses import fields

import pytest

import omniio_langgraph
from omniio_langgraph import Asset, Job, OmniState
from omniio_langgraph.execution.job import Input
from omniio_langgraph.harness.state import TaskReport
from tests.support.chat_server import KEY, ChatServer
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {
    f"{page.stem}-{number}": program
    for page in PAGES
    for number, program in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL), 1)
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_each_program_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    plan = {"tasks": [{"id": "click", "skill": "generate-sfx", "prompt": "A click"}]}
    with ChatServer([plan, "Here it is."], tool="run_plan") as server:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        exec(PROGRAMS[name], names := {})
    assert names["out"]["deliverables"]
    assert not names["out"].get("problems")


def test_the_readme_shows_each_way_in_in_under_ten_lines():
    assert [PROGRAMS[f"README-{number}"].count("\n") < 10 for number in (1, 2)] == [True, True]


@pytest.mark.slow
def test_the_example_skill_works(make_omni, tmp_path):
    page = (ROOT / "docs/skills.md").read_text("utf-8")
    (tmp_path / "shop-sign").mkdir()
    for name, text in re.findall(r"`(shop-sign/[\w.]+)`\n\n```\w+\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(textwrap.dedent(text))
    turn = make_omni(skills=[tmp_path / "shop-sign"]).run(re.search(r"omniio run '(.*?)'", page)[1])
    assert (turn.status, [asset["type"] for asset in turn.deliverables]) == ("done", ["image", "audio"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def reference_on(heading):
    """That section of the API page."""
    return (ROOT / "docs/api.md").read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def rows_of(section):
    """What the first column of its tables holds in backticks."""
    return {name for cell in re.findall(r"(?m)^\|([^|]*)", section) for name in re.findall(r"`(.*?)`", cell)}


def signature(name, function):
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    return f"{name}{inspect.Signature([one.replace(annotation=one.empty) for one in parameters])}"


def test_the_api_page_opens_with_every_exported_name():
    opening = (ROOT / "docs/api.md").read_text("utf-8").partition("\n## ")[0]
    assert rows_of(opening) == set(omniio_langgraph.__all__)


@pytest.mark.parametrize(
    "name", ["create_omni_graph", "create_file_app", "OmniMiddleware", "open_asset", "tool_provider", "ProviderError"]
)
def test_the_api_page_gives_each_signature_and_explains_each_argument(name):
    function, section = getattr(omniio_langgraph, name), reference_on("Errors" if name.endswith("Error") else name)
    assert f"\n{signature(name, function)}\n" in section
    assert [argument for argument in inspect.signature(function).parameters if f"`{argument}`" not in section] == []


@pytest.mark.parametrize("record", [OmniState, TaskReport, Asset], ids=lambda record: record.__name__)
def test_the_api_page_lists_each_records_keys_and_no_others(record):
    assert rows_of(reference_on(record.__name__)) == set(record.__annotations__)


def test_the_api_page_lists_all_that_a_provider_can_use():
    methods = [signature(name, one) for name, one in vars(Job).items() if inspect.isfunction(one)]
    members = [*methods, *(field.name for field in (*fields(Job), *fields(Input)))]
    assert rows_of(reference_on("Job")) == {member for member in members if not member.startswith("_")}


def test_the_api_page_lists_each_event_that_the_graph_sends():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "omniio_langgraph/harness").rglob("*.py"))
    sent = {f"omniio.{event}" for event in re.findall(r'announce[(,]\s*"(\w+)"', source)}
    assert rows_of(reference_on("Stream events")) == sent
