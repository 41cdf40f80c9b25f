import json
import os
import signal
from pathlib import Path

import pytest

from omniio_langgraph.media.audio.voices import FEMALE
from omniio_langgraph.media.local_models.loading import fetch
from tests.support.omni import Omni

# Tests run side by side, and the local models' idle threads would spin on the cores that the others need.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# A shell's background job ignores Ctrl-C, and the processes that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def make_omni(tmp_path):
    """Builds a graph on this test's workspace, from `create_omni_graph`'s arguments."""
    return lambda **arguments: Omni(**{"workspace": tmp_path / "workspace", **arguments})


@pytest.fixture
def omni(make_omni):
    return make_omni()


@pytest.fixture(scope="session")
def steady_voice(tmp_path_factory):
    """A config whose voice has no random grain, so that a test which listens to it hears the same on every run."""
    folder, name = tmp_path_factory.mktemp("voices"), f"en/en_US/ljspeech/medium/{FEMALE}.onnx"
    model = fetch("rhasspy/piper-voices", [name, f"{name}.json"]) / name
    settings = json.loads(Path(f"{model}.json").read_bytes())
    settings["inference"]["noise_scale"] = 0
    (folder / model.name).symlink_to(model)
    (folder / f"{model.name}.json").write_text(json.dumps(settings))
    return {"local": {"voices": str(folder)}}


@pytest.fixture(scope="session")
def test_data():
    """The folder of public files that the `corpus` tests read."""
    return Path(os.environ["OMNIIO_TEST_DATA"])


@pytest.fixture
def attach(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return [tmp_path / name]

    return written
