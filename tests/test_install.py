"""A plain install, with no extra, runs the promotion outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

BRIEF = 'Launch this espresso, called "Morning Ritual". I need a poster, a 3-second video and a landing page.'


@pytest.mark.slow
def test_the_wheel_and_a_git_url_each_run_the_promotion(tmp_path):
    def call(*command):
        variables = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    uv = [shutil.which("uv") or ROOT / ".uv/bin/uv", "--quiet", "--no-config"]
    call(*uv, "build", ROOT, "--out-dir", ".")
    call(*uv, "venv", "--python", sys.executable)
    shutil.copy(ROOT / "examples/espresso.jpg", tmp_path)
    for source in (next(tmp_path.glob("*.whl")), f"git+{ROOT.as_uri()}"):
        call(*uv, "pip", "install", "--reinstall-package", "omniio-langgraph", source)
        out = json.loads(call(".venv/bin/omniio", "run", BRIEF, "-f", "espresso.jpg", "--json"))
        assert [out["assets"][name]["type"] for name in out["deliverables"]] == ["image", "video", "code"]
