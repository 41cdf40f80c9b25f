"""From a job's recipes to its input files."""

import tempfile
from importlib import import_module
from pathlib import Path
from random import Random

from evals.jobs.records import Job

_MAKERS = {  # the module in media/ of each maker. One key of a recipe names its maker
    **dict.fromkeys(("text", "word", "pdf", "form"), "documents"),
    **dict.fromkeys(("workbook", "table"), "tables"),
    **dict.fromkeys(("template", "deck"), "decks"),
    **dict.fromkeys(("logo", "photo", "scan"), "pictures"),
    **dict.fromkeys(("speech", "music", "subtitles"), "recordings"),
    "lathe": "meshes",
}


def build_inputs(job: Job, folder: Path) -> None:
    """Write the files of every turn into `folder`, unless they are there. Give each job a folder of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, recipe in job.recipes.items():
        if (folder / name).exists():
            continue
        maker = next(key for key in recipe if key in _MAKERS)
        make = getattr(import_module(f"evals.jobs.media.{_MAKERS[maker]}"), maker)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:  # so that an interrupted build leaves no half file
            make(recipe, draft := Path(scratch, name), Random(f"{job.id}/{name}"))
            draft.replace(folder / name)
