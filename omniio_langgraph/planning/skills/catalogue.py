"""Loading skill folders. A broken one is an error that names the file and every problem."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import frontmatter
import yaml
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import ConfigError
from omniio_langgraph.media.canvas.presets import BUILT_IN_SKILLS
from omniio_langgraph.planning.skills.checks import declaration_problems, words_problems
from omniio_langgraph.planning.skills.skill import Declaration, Skill
from omniio_langgraph.planning.skills.words import Words

Catalogue: TypeAlias = Mapping[str, Skill]
M = TypeVar("M", bound=BaseModel)

_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load_catalogue(more: Iterable[str | os.PathLike[str]] = ()) -> Catalogue:
    """The built-in skills, then each further skill folder or folder of skills. Later ones override."""
    built_in, problems = _built_in()
    skills, problems = dict(built_in), list(problems)
    for place in (places := list(map(Path, more))):
        if not (folders := _skill_folders(place)):
            problems.append(f"{place}: no skill is there. Name a folder that holds a SKILL.md, or its parent.")
        for name, skill in _load_all(folders, problems, skills).items():
            signed = _signed(skill)
            is_copy = name in built_in and signed == _signed(built_in[name])
            own = {"templates": _templates(skill.folder, problems), "signed": signed, "is_copy": is_copy}
            skill = skill.model_copy(update=own)
            skills[name] = _in_place_of(skills[name], skill) if name in skills else skill
    for skill in skills.values() if places else ():  # alone, ours are checked by a test
        problems += (f"{skill.folder / 'skill.yaml'}: {problem}" for problem in declaration_problems(skill, skills))
        problems += (f"{skill.folder / 'words.yaml'}: {problem}" for problem in words_problems(skill, skills))
    if problems:
        raise ConfigError("\n".join(dict.fromkeys(problems)))
    return skills


def offered_in(catalogue: Catalogue, names: Collection[str] | None) -> list[Skill]:
    """The skills that a plan may name. Their recipes may use the others, and advice goes with any."""
    return [skill for name, skill in catalogue.items() if names is None or name in names or skill.level == "advice"]


def _in_place_of(old: Skill, new: Skill) -> Skill:
    templates = {"templates": old.templates | new.templates}
    if new.level == "advice":  # a SKILL.md or templates alone replace only the other's
        words = {"description": new.description, "body": new.body, "digest": f"{old.digest} {new.digest}"}
        signed = {"signed": f"{old.signed} {new.signed}".strip(), "is_copy": False}
        return old.model_copy(update=words | templates | signed)
    # A reviewed fault is its to mend, as it was the other's.
    return new.model_copy(update=templates | {"mends": old.mends if new.mends is None else new.mends})


@cache
def _built_in() -> tuple[Catalogue, list[str]]:
    problems = list[str]()
    return _load_all(_skill_folders(BUILT_IN_SKILLS), problems, {}), problems


def is_built_in(skill: Skill) -> bool:
    return skill.name in (shipped := _built_in()[0]) and shipped[skill.name].digest == skill.digest


def _skill_folders(place: Path) -> list[Path]:
    def is_skill(folder: Path) -> bool:
        return (folder / "SKILL.md").exists() or (folder / "skill.yaml").exists() or (folder / "templates").is_dir()

    return [place] if is_skill(place) else sorted(filter(is_skill, place.iterdir())) if place.is_dir() else []


def _templates(folder: Path, problems: list[str]) -> dict[str, str]:
    found = {}
    for path in sorted(path for path in folder.glob("templates/*") if path.suffix in (".html", ".css")):
        try:
            found[path.name] = path.read_text("utf-8-sig")
        except (OSError, ValueError) as error:
            problems.append(f"{path}: {_cause(error)}")
    return found


def _load_all(folders: Iterable[Path], problems: list[str], earlier: Catalogue) -> dict[str, Skill]:
    loaded = (_load(folder, problems, earlier.get(folder.name)) for folder in folders)
    return {skill.name: skill for skill in loaded if skill}


def _load(folder: Path, problems: list[str], earlier: Skill | None) -> Skill | None:
    is_advice = not (folder / "skill.yaml").exists()
    if earlier and is_advice and not (folder / "SKILL.md").exists():  # it holds only templates
        front: dict[str, Any] | None = earlier.model_dump(include={"name", "description", "body"})
    else:
        front = _front_matter(folder / "SKILL.md", problems)
    declared = Declaration(level="advice") if is_advice else _read(folder / "skill.yaml", Declaration, problems)
    words = _read(folder / "words.yaml", Words, problems) if (folder / "words.yaml").exists() else Words()
    if declared is None:
        return None
    # Kept despite other faults, so that its recipe's problems are reported in the same breath.
    about = front or {"name": folder.name, "description": "", "body": ""}
    return Skill.model_construct(
        **dict(declared), **about, words=words or Words(), folder=folder, digest=_digest(folder)
    )


def _front_matter(path: Path, problems: list[str]) -> dict[str, Any] | None:
    try:
        page = frontmatter.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
        problems.append(f"{path}: {_cause(error)}")
        return None
    name, description, folder = page.get("name"), page.get("description"), path.parent.resolve().name
    found = []
    if name != folder or not _NAME.fullmatch(folder):
        found.append(f"`name` must be the folder's name ({folder}), in lower-case letters, digits and hyphens.")
    if not isinstance(description, str) or not description.strip():
        found.append("`description` is missing. Say what the skill does and when to choose it.")
    problems += (f"{path}: {problem}" for problem in found)
    return None if found else {"name": name, "description": " ".join(str(description).split()), "body": page.content}


def _read(path: Path, schema: type[M], problems: list[str]) -> M | None:
    try:
        return schema.model_validate(yaml.load(path.read_bytes(), _LOADER) or {})
    except ValidationError as error:
        problems += (f"{path}: {problem}" for problem in problems_of(error))
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        problems.append(f"{path}: {_cause(error)}")
    return None


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "the file is missing. Every skill needs a SKILL.md."
    return f"it cannot be read: {' '.join(str(error).split())}"


def _signed(skill: Skill) -> str:
    """No provider sees words.yaml. Parameters are signed by their values, and a recipe by the tasks that it gives."""
    output = f"{skill.output.type} {skill.output.subtype}" if skill.output else ""
    return _digest(skill.folder, ("words.yaml", "skill.yaml"), output)


def _digest(folder: Path, left_out: Collection[str] = (), start: str = "") -> str:
    digest = hashlib.sha256(start.encode())
    for path in (path for path in _files(folder) if path.relative_to(folder).as_posix() not in left_out):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _files(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
