"""Which of a thread's files a request means."""

from collections.abc import Iterable

from omniio_langgraph.offline.parser.names import Reference, references_in
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.selector.declining import Declined, takes
from omniio_langgraph.offline.selector.earlier import made_before
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill

_BRINGING_IN = ("from", "using", "with")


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


def meant(tokens: Tokens, references: list[Reference], situation: Situation) -> list[Source]:
    """Those named, else this turn's, else those pointed at. An upload is likelier meant than our own work."""
    known, types = at_hand(situation), {modality for one in references for modality in one.types}
    if found := named(references, situation):
        return [*found, *(one for one in attached(situation) if one.type in types - {file.type for file in found})]
    if situation.attached:
        return attached(situation)
    for one in references:
        uploads = latest(source for source in known if source.type in one.types and source.upload)
        if one.name and not uploads and (made := made_before(tokens, one.name, one.qualifiers, situation)):
            found += (situation.sources[name] for task in made[1] for name in made[0].results.get(task.id, ()))
        else:
            found += uploads or latest(source for source in known if source.type in one.types)
    return list(dict.fromkeys(found)) or (latest(known) if any(one.is_bare for one in references) else [])


def for_thing(request: Request, thing: Thing, shared: list[Reference], situation: Situation) -> list[Source]:
    """An earlier upload also serves what has nothing else to go on, such as a chart with no numbers typed."""
    skill, tokens = thing.meaning.skill, request.tokens
    sources = _answer_meant(request, thing, situation) or meant(tokens, thing.references or shared, situation)
    drawn_on = [one for one in thing.references if tokens[one.span.start - 1] != "for"]
    if (
        sources
        and drawn_on
        and not (thing.has_wording or thing.meaning.ask.via or any(takes(skill, one) for one in sources))
    ):
        raise Declined(tokens.shown(thing.span), skill, reason=f"cannot draw on {sources[0].name}")
    if sources or skill.needs:
        return sources or latest(at_hand(situation))
    if request.pasted or "statement" in request.kinds or thing.body or not thing.has_wording:
        return []
    if not request.things[1:] and any(one.types and tokens[one.span.start - 1] in _BRINGING_IN for one in drawn_on):
        raise Declined(tokens.shown(thing.span), skill, reason="speaks of a file that is not attached")
    return latest_uploads(situation) if takes_tables(skill) or not thing.has_subject else []


def _answer_meant(request: Request, thing: Thing, situation: Situation) -> list[Source]:
    """Straight after an answer, "put that in a Word file" and "read it aloud" are of the answer."""
    made = [situation.sources[name] for turn in situation.history[:1] for ids in turn.results.values() for name in ids]
    words = {request.tokens[one.span[-1]] for one in thing.references}
    is_copied = thing.meaning.ask.role == "format" or thing.meaning.type == "audio"
    is_meant = words & {"that", "summary", "answer", "transcript"} or ("it" in words and is_copied)
    return made if is_meant and not situation.attached and all(one.type == "text" for one in made) else []


def for_questions(request: Request, shared: list[Reference], situation: Situation, *, has_pages: bool) -> list[Source]:
    if not situation.attached and (has_pages or request.pasted):
        return []
    own = [one for clause in request.of_kind("question") for one in references_in(request.tokens, clause.span)]
    pointed = [one for one in [*own, *shared] if not one.is_bare]
    return meant(request.tokens, pointed, situation) or latest_uploads(situation) or latest(at_hand(situation))


def takes_tables(skill: Skill) -> bool:
    return bool(skill.content and {"chart", "workbook"} & {*skill.content.forms})
