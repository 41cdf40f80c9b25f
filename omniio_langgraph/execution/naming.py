"""Giving a result the names that its plan asked for. A name is no part of a signature, so it remakes nothing."""

import mimetypes
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.media.formats.names import STEM_BYTES, safe_name
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.results import StoredResult
from omniio_langgraph.registry.thread import Thread

_SPELLINGS = {".jpeg": ".jpg", ".tif": ".tiff", ".htm": ".html", ".markdown": ".md"}
# Besides Python's own table, which is the same on every machine.
_ENDINGS = {*mimetypes.MimeTypes().types_map[True], ".docx", ".pptx", ".xlsx", ".md", ".webp", ".flac", ".ogg", ".m4a"}
_ENDINGS |= {".mkv", ".glb", ".gltf", ".stl", ".ply", ".3mf", ".srt", ".vtt"}


def names_for(spec: JobSpec, outputs: Sequence[str], extras: Sequence[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """The outputs' names and then the extras', and notices. It takes the provider's, with each extra's subtype."""
    if not (naming := spec.naming):
        return [*outputs, *(name for name, _ in extras)], []
    given, total = naming["name"], naming["among"] * len(outputs)
    patterns, names, notices = [given] if isinstance(given, str) else given, list[str](), list[str]()
    if isinstance(given, list) and len(given) != total:
        notices.append(f"`name` lists {len(given)} name(s) for {total} result(s).")
    for index, own in enumerate(outputs):
        number, ending = naming["place"] * len(outputs) + index + 1, PurePath(own).suffix
        pattern = patterns[min(number, len(patterns)) - 1]
        stem, asked = _split(pattern, ending)
        if total > len(patterns) and number >= len(patterns) and not re.search(r"\{(n|input)\}", stem):
            stem += " {n}" if " " in stem else "-{n}"
        stem = stem.replace("{n}", str(number).zfill(len(str(total)))).replace("{input}", _input(spec, index, outputs))
        fits = _SPELLINGS.get(asked.lower(), asked.lower()) == _SPELLINGS.get(ending, ending)
        names.append(_file(stem, asked if fits else ending))
        if asked and not fits:
            notices.append(f"The file is {ending[1:].upper()}, so its name ends in {ending}, and not {asked}.")
    return [*names, *_following(names, extras, naming["extras"])], list(dict.fromkeys(notices))


def renamed(stored: StoredResult, spec: JobSpec, thread: Thread) -> StoredResult:
    """A stored result under this task's names, whichever it was made under."""
    assets, count = stored.outputs + stored.extras, len(stored.outputs)
    own = stored.own_names or list(map(name_of, assets))
    names, notices = names_for(
        spec, own[:count], [(name, one["subtype"]) for name, one in zip(own[count:], stored.extras, strict=True)]
    )
    for index, name in enumerate(names):
        if name != name_of(asset := assets[index]):
            earlier = spec.replaces[min(index, len(spec.replaces) - 1)] if spec.replaces and index < count else None
            assets[index] = thread.copy_as(asset, name, spec.turn_id, earlier or asset["asset_id"])
    given = {old: new for old, new in zip(own, names, strict=True) if old != new}
    notices, shortfalls = [*_reworded(stored.notices, given), *notices], _reworded(stored.shortfalls, given)
    return replace(stored, outputs=assets[:count], extras=assets[count:], notices=notices, shortfalls=shortfalls)


def _reworded(lines: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """With each file called what it is delivered as."""
    own = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, names))})(?![\w-])")
    return [own.sub(lambda name: names[name[0]], line) if names else line for line in lines]


def _split(name: str, ending: str) -> tuple[str, str]:
    """The end of "Menu v1.2" is no extension."""
    stem, dot, last = name.rpartition(".")
    return (stem, dot + last) if stem and f".{last.lower()}" in (ending, *_ENDINGS) else (name, "")


def _file(stem: str, ending: str) -> str:
    stem = re.sub(r"[/\\]", "-", stem).strip(".- ").encode()[:STEM_BYTES].decode(errors="ignore")
    return safe_name(f"{stem or 'file'}{ending}")


def _input(spec: JobSpec, index: int, outputs: Sequence[str]) -> str:
    """The file that this result was made from: its own, if there is one for each."""
    files = [name_of(one.asset) for one in spec.inputs if not one.role and one.asset["type"] != "text"]
    return PurePath(files[index if len(files) == len(outputs) else 0] if files else outputs[index]).stem


def _following(names: Sequence[str], extras: Sequence[tuple[str, str]], followers: Sequence[str]) -> list[str]:
    """Subtitles and the like take their main file's stem. Several of one format keep what tells them apart."""
    found = []
    for own, subtype in extras:
        ending = PurePath(own).suffix
        alike = [name for name, kind in extras if kind == subtype and PurePath(name).suffix == ending]
        is_paired = len(alike) == len(names)
        name = PurePath(names[alike.index(own) if is_paired else 0]).stem
        name += "" if is_paired or len(alike) == 1 else f"-{PurePath(own).stem.rpartition('-')[2]}"
        name += f"-{subtype}" if name + ending in names else ""
        found.append(name + ending if subtype in followers else own)
    return found
