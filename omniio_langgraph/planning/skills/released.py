"""The built-in skills as earlier releases had them, so that what was stored under their signatures is still found.

released.json holds each release's digests and defaults, newest release first. An entry is never changed.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from omniio_langgraph.execution.job_spec import SkillVersion
from omniio_langgraph.planning.skills.catalogue import is_built_in
from omniio_langgraph.planning.skills.skill import Skill


def versions_of(skill: Skill, guides: Sequence[Skill]) -> list[SkillVersion]:
    """How today's code signs this skill under these guides, then how each earlier release did."""
    # A user's own advice is signed, so that an edit to it takes effect. Ours is not: tasks that deliverables share
    # would be rewritten whenever a deliverable came or went.
    signed = [guide for guide in guides if not is_built_in(guide)]
    today = SkillVersion(_joined(skill.digest, signed), skill.defaults)
    return [today, *_released_versions(skill, signed)] if is_built_in(skill) else [today]


def _released_versions(skill: Skill, guides: Sequence[Skill]) -> Iterator[SkillVersion]:
    for release in _releases().values():
        if released := release.get(skill.name):
            # To that release, an unchanged copy of one of its own folders was built in.
            signed = [guide for guide in guides if guide.digest != release.get(guide.name, {}).get("digest")]
            yield SkillVersion(_joined(released["digest"], signed), released["defaults"])


def _joined(digest: str, guides: Sequence[Skill]) -> str:
    return " ".join([digest, *sorted(guide.digest for guide in guides)])


@cache
def _releases() -> dict[str, dict[str, Any]]:
    releases: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return releases
