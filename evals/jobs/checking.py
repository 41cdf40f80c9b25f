"""Running a job's checks on what was delivered.

A check names the files that it concerns (`of`, and perhaps `shape` or `about`) and one or more kinds. It passes when
one such file meets every kind, or `count` files do.
"""

import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from evals.jobs.checks.context import Context, Unmet, require
from evals.jobs.records import Checked, Delivery, Job

_MODULES = {
    "words": "says omits spells figures pairs in_order language keeps_text one_a_page named",
    "pages": "pages paper fits page_numbers fields",
    "decks": "template charts notes keeps_slides",
    "revisions": "tracked clean comments keeps_structure",
    "sheets": "formulas keeps_cells recomputes",
    "pictures": "pixels kilobytes colours logo photo qr clear_of_edges border no_location illustrated never_shows",
    "sound": "seconds loudness peak pauses noise balance keeps_lines drops_lines whole_lines music speaks",
    "timing": "captions shows_during subtitles follows_voice picture_sync chapters",
    "models": "extents solid holes",
    "web": "offline links on_a_phone turns source_omits",
}
KINDS = {kind: module for module, kinds in _MODULES.items() for kind in kinds.split()}
SELECTORS = ("of", "shape", "about", "count")
_FAMILIES = {
    "image": "png jpg jpeg webp",
    "jpg": "jpg jpeg",
    "audio": "mp3 wav m4a flac ogg",
    "video": "mp4 mov webm mkv",
    "document": "docx pdf md txt html",
    "subtitles": "srt vtt",
}
_LARGEST_ARCHIVE = 200_000_000  # bytes, unpacked


def check_job(job: Job, inputs: Path, deliveries: Sequence[Delivery]) -> list[Checked]:
    """One result for each check of each turn. A turn with no delivery fails its checks."""
    results, earlier = [], list[tuple[Path, ...]]()
    with tempfile.TemporaryDirectory(prefix="omniio-check-") as scratch:
        for number, turn in enumerate(job.turns, 1):
            delivery = deliveries[number - 1] if number <= len(deliveries) else Delivery("", ())
            reply = Path(scratch, f"turn-{number}.reply")
            reply.write_text(delivery.reply, "utf-8", errors="replace")
            given = [inputs / name for name in job.recipes]
            files = tuple(_new_files(delivery.files, given, Path(scratch, str(number))))
            context = Context(inputs, job.recipes, tuple(earlier), files)
            candidates = (*files, reply) if delivery.reply.strip() else files
            results += [Checked(name, number, *_run(check, candidates, context)) for name, check in turn.checks.items()]
            earlier.append(files)
    return results


def _new_files(files: Sequence[Path], given: list[Path], scratch: Path) -> Iterator[Path]:
    """Archives are opened. A copy of an input, or of another file, is no work."""
    seen = {hash(path.read_bytes()) for path in given if path.is_file()}
    for number, file in enumerate(files):
        for path in _unpacked(file, scratch / str(number)) if file.suffix.lower() == ".zip" else [file]:
            if path.is_file() and (content := hash(path.read_bytes())) not in seen:
                seen.add(content)
                yield path


def _unpacked(file: Path, folder: Path) -> list[Path]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) <= _LARGEST_ARCHIVE:
                archive.extractall(folder)
    except Exception:  # a broken archive delivers nothing
        return []
    return sorted(folder.rglob("*"))


def _run(check: dict[str, Any], candidates: Sequence[Path], context: Context) -> tuple[bool, str]:
    suffixes = {f".{suffix}" for name in check["of"].split() for suffix in _FAMILIES.get(name, name).split()}
    files = [file for file in candidates if file.suffix.lower() in suffixes and _is_meant(file, check)]
    if not files:
        return False, f"no such file: {', '.join(str(check[key]) for key in ('of', 'shape', 'about') if key in check)}"
    needed = check.get("count", 1)
    passed, faults = [], []
    for file in files:
        if fault := _fault(file, check, context):
            faults.append(f"{file.name}: {fault}")
        else:
            passed.append(file.name)
        if len(passed) == needed:
            return True, ", ".join(passed)
    return False, " | ".join(faults[:3]) or f"{len(passed)} files, where {needed} are wanted"


def _is_meant(file: Path, check: dict[str, Any]) -> bool:
    """`shape` is a picture's width to its height, as `9:16`, and `about` a phrase in the file."""
    from evals.jobs.checks.opening import size_of, text_of
    from evals.jobs.checks.phrases import holds

    try:
        if "shape" in check:
            (width, height), (across, down) = size_of(file), map(float, check["shape"].split(":"))
            require(abs(width / height * down / across - 1) < 0.02, "another shape")
        return "about" not in check or holds(text_of(file), check["about"])
    except Exception:  # each decoder has its own
        return False


def _fault(file: Path, check: dict[str, Any], context: Context) -> str:
    try:
        for kind, wanted in check.items():
            if kind not in SELECTORS:
                getattr(import_module(f"evals.jobs.checks.{KINDS[kind]}"), kind)(file, wanted, context)
    except Unmet as unmet:
        return str(unmet)
    except Exception as error:  # each decoder has its own
        return f"could not be read ({type(error).__name__}: {str(error)[:100]})"
    return ""
