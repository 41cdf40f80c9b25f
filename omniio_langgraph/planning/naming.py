"""The `name` parameter: from a task of the plan to the atomic tasks that make its files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from omniio_langgraph.planning.references import Ref
from omniio_langgraph.planning.skills.skill import NAME, Skill
from omniio_langgraph.registry.asset import Naming

Names = str | list[str]


def without_name(skill: Skill, params: Mapping[str, Any]) -> tuple[dict[str, Any], Names | None]:
    """The parameters that shape the work, and the name. An extension chooses the `format`, if nothing else does."""
    rest = dict(params)
    if NAME in skill.params or not (name := rest.pop(NAME, None)):
        return rest, None
    endings = {PurePath(one).suffix for one in ([name] if isinstance(name, str) else name)}
    if len(endings) == 1 and "format" not in rest and (formats := skill.params.get("format")) and formats.choices:
        with suppress(ValueError):
            rest["format"] = formats.read(endings.pop())
    return rest, name


def namings(name: Names, results: Sequence[Ref]) -> Iterator[tuple[str, Naming]]:
    """By atomic task. A list runs over all the results; one name is numbered only among those of a kind."""
    made = [ref for ref in results if ref.is_task]
    files = [ref for ref in made if ref.type != "text"] or made
    main = {ref.source: ref for ref in files if not ref.pick or ref.pick.isdecimal()}
    for source in dict.fromkeys(ref.source for ref in files):
        extras = [ref.subtype for ref in files if ref.source == source and ref.pick and not ref.pick.isdecimal()]
        if not (own := main.get(source)):  # only its extra is delivered
            yield source, Naming(name=name if isinstance(name, str) else name[0], place=0, among=1, extras=extras)
            continue
        alike = [one for one, ref in main.items() if isinstance(name, list) or ref.subtype == own.subtype]
        yield source, Naming(name=name, place=alike.index(source), among=len(alike), extras=extras)


def share_of(name: Names, results: Sequence[Ref], own: Sequence[Ref]) -> Names:
    """Of a scenario's names, those of one of its pieces, which a revision knows as a task of its own."""
    if isinstance(name, str):
        return name
    sources = {ref.source for ref in own}
    share = [name[min(one["place"], len(name) - 1)] for source, one in namings(name, results) if source in sources]
    return share if len(share) > 1 else (share or name)[0]
