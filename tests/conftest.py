import os
from pathlib import Path

import pytest

from tests.support.omni import Omni


@pytest.fixture
def make_omni(tmp_path):
    """Builds a graph on this test's workspace, from `create_omni_graph`'s arguments."""
    return lambda **arguments: Omni(**{"workspace": tmp_path / "workspace", **arguments})


@pytest.fixture
def omni(make_omni):
    return make_omni()


@pytest.fixture(scope="session")
def test_data():
    """The folder of public files that the `corpus` tests read."""
    return Path(os.environ["OMNIIO_TEST_DATA"])
