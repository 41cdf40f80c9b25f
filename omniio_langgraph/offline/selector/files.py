"""Which of a thread's files a request means."""

from collections.abc import Iterable

from omniio_langgraph.offline.parser.names import Reference, references_in
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill


def attached(situation: Situation) -> list[Source]:
    return [situation.sources[name] for name in situation.attached if not situation.sources[name].companion]


def at_hand(situation: Situation) -> list[Source]:
    """The uploads and the files that were delivered, oldest first."""
    delivered = {name for turn in situation.history for ids in turn.results.values() for name in ids}
    kept = (source for source in situation.sources.values() if source.upload or source.id in delivered)
    return [source for source in kept if source.type != "text" and not source.companion]


def latest(sources: Iterable[Source]) -> list[Source]:
    """Those of the newest turn among them. What that turn made takes the place of its uploads of the same type."""
    sources = list(sources)
    newest = max((source.turn_id for source in sources), default="")
    sources = [source for source in sources if source.turn_id == newest]
    made = {source.type for source in sources if not source.upload}
    return [source for source in sources if not (source.upload and source.type in made)]


def latest_uploads(situation: Situation) -> list[Source]:
    return attached(situation) or latest(source for source in at_hand(situation) if source.upload)


def named(references: Iterable[Reference], situation: Situation) -> list[Source]:
    by_name = {source.name.casefold(): source for source in [*at_hand(situation), *attached(situation)]}
    return list(dict.fromkeys(by_name[one.file_name.casefold()] for one in references if one.file_name))


def meant(references: list[Reference], situation: Situation) -> list[Source]:
    """Those named, else this turn's, else those pointed at. An upload is likelier meant than our own work."""
    known = at_hand(situation)
    if found := named(references, situation):
        others = {modality for one in references for modality in one.types} - {source.type for source in found}
        return [*found, *(source for source in attached(situation) if source.type in others)]
    if situation.attached:
        return attached(situation)
    for modality in sorted({modality for one in references for modality in one.types}):
        alike = [source for source in known if source.type == modality]
        found += latest([source for source in alike if source.upload] or alike)
    return found or (latest(known) if any(one.is_bare or one.name for one in references) else [])


def for_thing(request: Request, thing: Thing, shared: list[Reference], situation: Situation) -> list[Source]:
    """An earlier upload also serves what has nothing else to go on, such as a chart with no numbers typed."""
    skill, tokens = thing.meaning.skill, request.tokens
    sources = meant(thing.references or shared, situation)
    has_material = request.pasted or "statement" in request.kinds or thing.body or not thing.has_wording
    if not sources and skill.needs:
        return latest(at_hand(situation))
    if not sources and not has_material and (takes_tables(skill) or not thing.has_subject):
        return latest_uploads(situation)
    is_drawn_on = any(
        tokens[one.span.start - 1] != "for" and (one.is_bare or one.types or one.file_name) for one in thing.references
    )
    takes_them = thing.has_wording or thing.meaning.ask.via or any(one.type in skill.inputs for one in sources)
    if sources and is_drawn_on and not takes_them:
        raise Declined(tokens.shown(thing.span), skill, reason=f"cannot draw on {sources[0].name}")
    return sources


def for_questions(request: Request, shared: list[Reference], situation: Situation, *, has_pages: bool) -> list[Source]:
    if not situation.attached and (has_pages or request.pasted):
        return []
    own = [one for clause in request.of_kind("question") for one in references_in(request.tokens, clause.span)]
    pointed = [one for one in [*own, *shared] if one.types or one.file_name]
    return meant(pointed, situation) or latest_uploads(situation) or latest(at_hand(situation))


def takes_tables(skill: Skill) -> bool:
    return bool(skill.content and {"chart", "workbook"} & {*skill.content.forms})
