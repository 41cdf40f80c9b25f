"""The manual's programs run, and its links lead somewhere."""

import re
import textwrap

import pytest

from tests.support.chat_server import KEY, ChatServer
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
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
