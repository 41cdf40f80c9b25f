"""Which of a thread's files a request means."""

from collections.abc import Iterable

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.text.phrases import FILE, pattern_of

_ANY_FILE = pattern_of("(this|these|that|the|my|same) [same] (file|upload|attachment)", "s?")
_BARE = pattern_of("(from|of|using|with|summarise|summarize|about|turn|convert|on) (it|this|that|these|them)")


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


def named(request: Request, span: Span | None, situation: Situation) -> list[Source]:
    by_name = {source.name.lower(): source for source in [*at_hand(situation), *attached(situation)]}
    return [by_name[name.lower()] for name in request.masked(FILE, span) if name.lower() in by_name]


def types_pointed_at(request: Request, span: Span, catalogue: Catalogue) -> set[str]:
    """The types that "this photo" or "the second recording" can have."""
    types: set[str] = set()
    for skill in catalogue.values():
        for match in pattern_of(skill.words.files, "s?").finditer(request.text, *span) if skill.words.files else ():
            index = request.index_at(match.start())
            before = [request.word(index - back) for back in (1, 2, 3)]
            lead = next((word for word in before if word in grammar.DETERMINERS | grammar.BOUNDARIES), "")
            if lead in grammar.DEFINITE | grammar.POINTING:
                types.update(skill.needs)
    return types


def pointed_at(request: Request, situation: Situation) -> list[Source]:
    """The files that a request with no attachment refers to. An upload is likelier meant than our own work."""
    whole, known = (0, len(request.text)), at_hand(situation)
    if found := named(request, None, situation):
        return found
    for modality in sorted(types_pointed_at(request, whole, situation.catalogue)):
        alike = [source for source in known if source.type == modality]
        found += latest([source for source in alike if source.upload] or alike)
    if found:
        return found
    if _ANY_FILE.search(request.text):
        return latest(source for source in known if source.upload)
    is_bare = any(request.word(request.index_at(m.end())) in grammar.BOUNDARIES for m in _BARE.finditer(request.text))
    return latest(known) if is_bare else []
