"""Registering the files that a person attached."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError, OmniError
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.media.formats.kinds import FileKind
from omniio_langgraph.media.formats.measure import describe, measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import UPLOAD, Asset
from omniio_langgraph.registry.results import CacheEntry, StoredResult, signature_of
from omniio_langgraph.registry.staging import SCHEME, staged_file
from omniio_langgraph.registry.thread import Thread, digest_of
from omniio_langgraph.registry.workspace import Workspace

_GLTF = ("gltf", "glb")
_BUFFER = FileKind("3d", "bin", "application/octet-stream")  # a glTF's data has no format of its own


@contextmanager
def attached_files(
    attachments: object, settings: Settings, workspace: Workspace
) -> Iterator[tuple[list[Path], list[str]]]:
    """The attachments that may be read, and a problem for each of the others."""
    paths, problems = [], []
    with ExitStack() as stack:
        for given in attachments if isinstance(attachments, list | tuple) else [attachments] if attachments else []:
            try:
                if isinstance(given, str) and given.startswith(SCHEME):
                    scratch = stack.enter_context(scratch_folder())
                    paths.append(staged_file(workspace, given, scratch))
                else:
                    paths.append(readable_path(given, settings))
            except (MediaError, OSError) as error:
                problems.append(explain(error))
        yield paths, problems


def readable_path(given: object, settings: Settings) -> Path:
    """A Path comes from the program itself. A string may come from a remote caller, so it must lie in `file_roots`."""
    if not isinstance(given, str | os.PathLike):
        raise MediaError(f"An attachment must be a path, not a {type(given).__name__}. Send bytes as a content block.")
    try:
        path = Path(given)
        if isinstance(given, str) and not any(path.resolve().is_relative_to(r.resolve()) for r in settings.file_roots):
            raise MediaError(f"{given} is outside `file_roots`. Pass it as a pathlib.Path, or add its folder there.")
        if path.is_file():
            return path
        cause = "is a folder. Attach the files in it" if path.is_dir() else "does not exist. Check the path"
    except (OSError, ValueError, RuntimeError) as error:
        cause = f"cannot be opened ({error}). Check the path"
    raise MediaError(f"{given} {cause}.")


def register_uploads(
    files: Iterable[tuple[str, Path]], thread: Thread, turn_id: str, settings: Settings
) -> tuple[dict[int, Asset], dict[str, str]]:
    """The assets by position, and by name the cause for each refused file. One damaged file is refused alone."""
    named, assets = list(files), dict[int, Asset]()
    kinds: dict[int, FileKind] = {}
    causes: dict[int, str] = {}
    for number, (name, path) in enumerate(named):
        try:
            kinds[number] = isolated(settings, "this file", partial(identify, path, name))
        except OmniError as error:
            causes[number] = str(error)
    companions = _companions(named, kinds)
    for number in [other for model, group in companions.items() if kinds[model].format in _GLTF for other in group]:
        if number in causes or named[number][0].lower().endswith(".bin"):  # the indices 0, 1, 2 look like an icon
            kinds[number] = _BUFFER
            causes.pop(number, None)
    for number in sorted(kinds, key=lambda number: number in companions):  # a model after what it needs
        name, path = named[number]
        sources = [assets[other]["asset_id"] for other in companions.get(number, ()) if other in assets]
        try:
            assets[number] = _register(name, path, kinds[number], sources, thread, turn_id, settings)
        except (OmniError, OSError) as error:
            causes[number] = explain(error)
    return assets, {named[number][0]: f"{named[number][0]}: {cause}" for number, cause in sorted(causes.items())}


def _companions(named: list[tuple[str, Path]], kinds: Mapping[int, FileKind]) -> dict[int, list[int]]:
    models = [number for number, kind in kinds.items() if kind.format in ("obj", "ply", *_GLTF)]
    if not models or len(named) == 1:
        return {}
    from omniio_langgraph.media.mesh.companions import companions_of

    position = {name: number for number, (name, _) in enumerate(named)}
    return {
        number: [position[name] for name in companions_of(named[number][1], kinds[number].format, dict(named))]
        for number in models
    }


def _register(
    name: str, path: Path, kind: FileKind, sources: list[str], thread: Thread, turn_id: str, settings: Settings
) -> Asset:
    # Before hashing, so that a refusal is quick.
    measured = isolated(settings, "this file", partial(measure, path, kind, settings.limits))
    sha256 = digest_of(path.open("rb"))
    cache = CacheEntry(thread, (signature_of(UPLOAD, name, sha256, sources),))
    if stored := cache.find():
        return stored.outputs[0]
    fields = {
        "subtype": kind.format,
        "description": describe(kind, measured),
        "params": {"name": name},
        "turn_id": turn_id,
        "source_asset_id": None,
        "sources": sources,
        "sha256": sha256,
        "mime_type": kind.mime_type,
        "provider": UPLOAD,
        "measured": measured,
    }
    asset = thread.add(path, name, kind.type, fields)
    cache.keep(StoredResult([asset]))
    return asset
