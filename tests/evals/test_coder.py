"""The coder: its folder, its limits and what it delivers."""

import psutil
import pytest
from langchain_core.messages import AIMessage

from evals.agents.coder.agent import Coder
from evals.agents.coder.kit import Kit
from evals.agents.coder.workshop import Limits, Workshop
from tests.support.models import ScriptedModel

pytestmark = pytest.mark.slow


def step(*calls):
    return AIMessage("", tool_calls=[{"name": name, "args": args, "id": str(id(args))} for name, args in calls])


def ran(tmp_path, code, **limits):
    workshop = Workshop(tmp_path, Kit(), Limits(**limits))
    (script := workshop.folder / "script.py").write_text(code)
    return workshop.run(script)


def test_a_script_has_our_dependencies_but_not_our_packages_or_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "made-up")
    code = "import os, yaml, importlib.util as u\n"
    code += "print([u.find_spec(n) for n in ('evals', 'omniio_langgraph')], 'SOME_API_KEY' in os.environ, os.listdir())"
    assert (
        ran(tmp_path, code.replace("os.listdir()", "sorted(os.listdir())")) == "[None, None] False ['out', 'script.py']"
    )


def test_a_script_that_overruns_is_stopped_with_its_children(tmp_path):
    code = "import subprocess, time\nprint(subprocess.Popen(['sleep', '60']).pid)\ntime.sleep(60)"
    child, ending = ran(tmp_path, code, seconds=2).splitlines()
    assert "more than 2 seconds" in ending
    left = [one for one in psutil.process_iter(["status"]) if one.pid == int(child) and one.info["status"] != "zombie"]
    assert psutil.wait_procs(left, 5)[1] == []


def test_a_script_that_takes_too_much_memory_is_stopped_and_a_long_output_keeps_its_ends(tmp_path):
    code = "import time\nprint('first', 'x' * 50_000, 'last')\nheld = b'x' * 90_000_000\ntime.sleep(60)"
    said = ran(tmp_path, code, megabytes=60)
    assert said.startswith("first") and said.endswith("last\n[Stopped: it took more than 60 MB of memory.]")
    assert len(said) < 13_000


def test_it_mends_a_script_sees_its_picture_and_delivers_what_it_links_or_else_what_is_new(tmp_path):
    draw = "from PIL import Image\nImage.new('RGB', (40, 20), 'red').save('out/a.png')\n"
    first = step(
        ("python", {"file": "a.py", "code": f"{draw}open('out/draft.txt', 'w').write(open('in/x.txt').read())"})
    )
    second = step(
        ("edit", {"file": "a.py", "old": "nowhere", "new": ""}),
        ("edit", {"file": "a.py", "old": "a.png", "new": "b.png"}),
        ("python", {"file": "a.py"}),
        ("look", {"file": "out/b.png"}),
        ("look", {"file": "../../x.txt"}),
    )
    model = ScriptedModel(replies=[first, "[It](out/a.png), from [this](in/x.txt)", second, "Done."])
    (given := tmp_path / "x.txt").write_text("words")
    coder = Coder(model, tmp_path / "shop", 5, Kit(), Limits())
    assert coder.turn("Draw.", [given], tmp_path / "1").files == (tmp_path / "1/a.png",)
    assert [path.name for path in coder.turn("Again.", [], tmp_path / "2").files] == ["b.png", "draft.txt"]
    assert (tmp_path / "2/draft.txt").read_text() == "words"
    assert all(part in model.prompts[-1] for part in ("Draw.", "occurs 0 times", "not a file in your folder"))
    assert [block["type"] for block in model.calls[-1][-1].content] == ["text", "text", "image"]
    assert "ffmpeg" not in model.prompts[0] and "whisper" not in model.prompts[0]


def test_a_linked_file_is_delivered_whatever_brackets_and_spaces_its_name_has(tmp_path):
    write = "for name in ('a (1).txt', 'b (2).txt', 'c.txt', 'draft.txt'): open(f'out/{name}', 'w').write(name)"
    reply = "[A](<out/a (1).txt>), [B](out/b%20(2).txt) (and [C](out/c.txt))"
    coder = Coder(ScriptedModel(replies=[step(("python", {"code": write})), reply]), tmp_path / "s", 5, Kit(), Limits())
    assert [path.name for path in coder.turn("Go.", [], tmp_path / "1").files] == ["a (1).txt", "b (2).txt", "c.txt"]


def test_each_turn_has_all_its_steps_and_what_was_made_before_the_last_is_delivered(tmp_path):
    def for_ever(_):
        return step(("edit", {"file": "none.py", "old": "a", "new": "b"}))

    model = ScriptedModel(replies=[step(("python", {"code": "open('out/a.txt', 'w').write('a')"})), for_ever])
    coder = Coder(model, tmp_path / "shop", 15, Kit(), Limits())
    assert coder.turn("Go.", [], tmp_path / "1").files == (tmp_path / "1/a.txt",)
    assert (coder.turn("Go on.", [], tmp_path / "2").files, len(model.calls)) == ((), 30)
