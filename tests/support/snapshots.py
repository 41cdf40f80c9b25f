"""Text that must not change unnoticed. OMNIIO_UPDATE_SNAPSHOTS=1 rewrites it."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "snapshots"


def assert_matches(name, text):
    if os.environ.get("OMNIIO_UPDATE_SNAPSHOTS"):
        (FOLDER / name).write_text(text, "utf-8")
    assert text == (FOLDER / name).read_text("utf-8"), "If this is meant, run again with OMNIIO_UPDATE_SNAPSHOTS=1."
