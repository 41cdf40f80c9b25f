"""What a signature takes from a skill: today, and in the releases that signed a skill's whole folder.

released.json holds those releases' digests, defaults and fields of typed content, newest first. It is never changed.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from omniio_langgraph.execution.job_spec import SkillVersion
from omniio_langgraph.media.content.fields import without_unset
from omniio_langgraph.planning.skills.catalogue import is_built_in, load_catalogue
from omniio_langgraph.planning.skills.skill import Skill


def versions_of(skill: Skill, guides: Sequence[Skill], params: Mapping[str, Any]) -> list[SkillVersion]:
    """The one that new results are stored under, then the others that they are looked for under."""
    # A user's own advice is signed, so that an edit to it takes effect. Ours is not, and nor need a copy of ours be.
    as_own = _joined(skill.signed, [guide.signed for guide in guides if guide.signed])
    as_ours = _joined(
        "" if skill.is_copy else skill.signed, [guide.signed for guide in guides if guide.signed and not guide.is_copy]
    )
    versions = [*map(SkillVersion, dict.fromkeys([as_own, as_ours])), *_released_versions(skill, guides)]
    if not (typed := skill.typed_content(params)):
        return versions
    return [replace(one, content=without_unset(params["content"], typed, one.fields)) for one in versions]


def _released_versions(skill: Skill, guides: Sequence[Skill]) -> Iterator[SkillVersion]:
    for release in _releases().values():
        skills = release["skills"]
        theirs = [_digest_in(skills, guide) for guide in guides if not is_built_in(guide)]
        # To that release, an unchanged copy of one of its own folders was built in.
        theirs = [digest for digest in theirs if all(digest != one["digest"] for one in skills.values())]
        digest, shipped = _digest_in(skills, skill), skills.get(skill.name)
        if shipped and digest.startswith(shipped["digest"]):
            yield SkillVersion(_joined(digest, theirs), True, shipped["defaults"], release["fields"])
        elif skill.signed:
            has_brand = "brand" in skill.params or any("brand" in one["defaults"] for one in skills.values())
            defaults = {name: value for name, value in skill.defaults.items() if has_brand or name != "brand"}
            yield SkillVersion(_joined(digest, theirs), True, defaults, release["fields"])


def _digest_in(released: Mapping[str, Any], skill: Skill) -> str:
    """A user's SKILL.md or templates over one of our skills have our folder's digest before their own."""
    if skill.name not in released or skill.name not in (ours := load_catalogue()):
        return skill.digest
    return skill.digest.replace(ours[skill.name].digest, released[skill.name]["digest"])


def _joined(digest: str, guides: Sequence[str]) -> str:
    return " ".join([digest, *sorted(guides)])


@cache
def _releases() -> dict[str, dict[str, Any]]:
    releases: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return releases
