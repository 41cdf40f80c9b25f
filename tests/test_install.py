"""A plain install, with no extra, is light and runs the promotion outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.slow
BRIEF = 'Launch this espresso, called "Morning Ritual". I need a poster, a 3-second video and a landing page.'
UV = [shutil.which("uv") or ROOT / ".uv/bin/uv", "--quiet", "--no-config"]
MOST_MEGABYTES = 950  # of 1,048,576 bytes, without bytecode

# What trimesh and pypdf could do only with libraries that the tests have, and a plain install has not.
WITHOUT_EXTRAS = """
import pathlib, pypdf, trimesh
from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.model import Model, Piece
from omniio_langgraph.media.mesh.package_3mf import package_bytes

box, path = trimesh.creation.box(), pathlib.Path("box.3mf")
path.write_bytes(package_bytes(Model((Piece("box", box.vertices, box.faces),))))
assert len(load_model(path, "3mf").pieces[0].faces) == 12
pypdf.PdfWriter().encrypt("", algorithm="AES-256")
"""


@pytest.fixture
def call(tmp_path):
    def call(*command):
        variables = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    call(*UV, "venv", "--python", sys.executable)
    return call


def promotion(call, folder):
    shutil.copy(ROOT / "examples/espresso.jpg", folder)
    out = json.loads(call(".venv/bin/omniio", "run", BRIEF, "-f", "espresso.jpg", "--json"))
    return [out["assets"][name]["type"] for name in out["deliverables"]]


def test_the_wheel_runs_the_promotion_on_the_lowest_version_of_each_dependency(call, tmp_path):
    call(*UV, "build", ROOT, "--out-dir", ".")
    call(*UV, "pip", "install", "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
    call(*UV, "pip", "install", "--no-deps", next(tmp_path.glob("*.whl")))
    assert promotion(call, tmp_path) == ["image", "video", "code"]


def test_a_git_url_runs_the_promotion_on_the_newest_and_is_light(call, tmp_path):
    call(*UV, "pip", "install", f"git+{ROOT.as_uri()}")
    files = (path for path in (tmp_path / ".venv/lib").rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert sum(path.stat().st_size for path in files) < MOST_MEGABYTES * 2**20
    call(".venv/bin/python", "-c", WITHOUT_EXTRAS)
    assert promotion(call, tmp_path) == ["image", "video", "code"]
