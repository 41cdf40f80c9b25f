"""The plan for a request that is about no earlier result."""

import re

from omniio_langgraph.offline.parser.names import Name, Reference, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import EXACT, Value, values_in, variants
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.changes import (
    likeness,
    named_in,
    names_a_source,
    refused_in,
    stands_apart,
    values_for,
)
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.drafting import Draft
from omniio_langgraph.offline.selector.edits import Edit, add_edit, wants_of_edit
from omniio_langgraph.offline.selector.wants import Tally, Want, wants_of
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.text.masking import LINK

SHARED = ("style", "audience", "headline")  # said of one deliverable, these hold for the set


def new_plan(request: Request, situation: Situation, declined: list[Declined]) -> Plan | None:
    """What is declined and cannot bear on the rest goes into `declined`. Any other doubt raises, and stops it all."""
    tokens, asked = request.tokens, _Asked(request, situation)
    for clause in request.of_kind("change"):
        if not asked.take(clause):
            refusal = Declined(tokens.shown(request.run_from(clause)))
            if not stands_apart(tokens, clause.span):
                raise refusal
            declined.append(refusal)
    is_asking = bool(request.of_kind("question")) or (
        not asked.things and not asked.edits and not declined and _is_only_files(request)
    )
    draft = Draft(
        request,
        situation,
        scenario=asked.occasion.meaning.skill if asked.occasion and not asked.occasion.is_bundle else None,
    )
    draft.browse(
        [one.span for one in request.of_kind("question", "thing", "change" if asked.things else "statement")],
        everywhere=is_asking,
    )
    wants = [want for edit in asked.edits for want in wants_of_edit(tokens, edit)]
    for thing in asked.things:
        try:
            wants += asked.wants_of(thing)
        except Declined as refusal:
            if thing.is_verb:  # "... and translate it" may be about the rest
                raise
            declined.append(refusal)
    # What is looked up comes first, and what shows other results last.
    for want in (want for want in wants if want.skill.fresh):
        draft.make(want)
    if is_asking or (draft.found and all(want.skill.fresh for want in wants)):
        draft.ask(asked.sources_of_questions(bool(draft.found)), asked.answer_params())
    rest = sorted((want for want in wants if not want.skill.fresh), key=lambda want: want.span.start)
    names = {id(want): "" for want in rest}
    for want in sorted(rest, key=lambda want: sum(other.skill.name in want.skill.words.uses for other in rest)):
        try:
            names[id(want)] = draft.make(want).id
        except Declined as refusal:
            if not want.thing or want.thing.is_verb:
                raise
            declined.append(refusal)
    if not draft.deliver and not declined:
        raise Declined(tokens.shown(range(len(tokens.words))))
    deliver = [*(task.id for task in [draft.answer] if task), *filter(None, names.values())]
    return Plan(tasks=draft.tasks, deliver=deliver) if deliver else None


def _is_only_files(request: Request) -> bool:
    """Files or an address with nothing said of them ask what they hold."""
    tokens = request.tokens
    words = [word for clause in request.of_kind("statement", "change") for word in tokens.of(clause.span)]
    return all(re.match(LINK, word) for word in words)


class _Asked:
    """The request's things, and what its other instructions say of them, of the files and of the answer."""

    def __init__(self, request: Request, situation: Situation) -> None:
        self.request, self.tokens, self.situation = request, request.tokens, situation
        self.edits: list[Edit] = []
        self.references: list[Reference] = []  # that hold for every thing
        self._more: dict[int, list[Value]] = {}  # by the start of a thing, or -1 for the answer
        self._refused: list[Name] = []
        tally, is_tally = Tally(), False
        for thing in request.things:
            is_tally = thing.is_tally = thing.is_tally or (is_tally and not thing.has_subject)
            tally.take(self.tokens, thing)
        self.occasion = next(
            (one for one in tally.named if not one.meaning.skill.output and one.meaning.skill.level == "scenario"), None
        )
        self.things = [one for one in tally.named if one is not self.occasion] or tally.named

    def take(self, clause: Clause) -> bool:
        """Once something else has been named, "it" is the new thing, so an edit must then say which file it is of."""
        tokens, span = self.tokens, clause.span
        references = references_in(tokens, span)
        is_of_a_file = any(one.file_name or (one.types and tokens[one.span.start] != "the") for one in references)
        is_first = all(thing.span.start > span.start for thing in self.things)
        if (is_first or is_of_a_file) and add_edit(self.edits, tokens, span, self.situation):
            return True
        if not is_of_a_file and self._set(span):
            return True
        if names_a_source(tokens, span) and (self.things or self.request.of_kind("question")):
            self.references += references
            return True
        if (
            (refused := refused_in(tokens, span))
            and self.things
            and not any(likeness(name, one.meaning) for name in refused for one in self.things)
        ):
            self._refused += refused
            return all(name.meanings[0].type not in tokens.given for name in refused)
        is_of_a_thing = any(one.is_bare for one in references) and not self.edits
        if not is_of_a_thing and add_edit(self.edits, tokens, span, self.situation):
            return True
        thing = clause.thing
        is_new = (
            thing and not thing.unread and (thing.article != "the" or thing.meaning.skill.needs or thing.has_subject)
        )
        if thing and is_new and not (tokens[span.start] == "add" and self.things):
            self.things.append(thing)
            return True
        return False

    def _set(self, span: range) -> bool:
        tokens, writer = self.tokens, self.situation.catalogue["write"]
        found: dict[int, list[Value] | None] = {}
        named = [
            one
            for one in named_in(tokens, span)
            if one.name and any(likeness(one.name, thing.meaning) for thing in self.things)
        ]
        known = [at for one in named for at in one.span if at not in one.qualifiers]
        for thing in self.things:
            if not named or any(one.name and likeness(one.name, thing.meaning) for one in named):
                found[thing.span.start] = values_for(tokens, span, thing.meaning.skill, known)
        if self.request.of_kind("question") and not any(found.values()):
            found[-1] = values_for(tokens, span, writer, [at for at in span if tokens[at] in ("answer", "reply")])
        for start, values in found.items():
            self._more.setdefault(start, []).extend(values or ())
        return any(found.values())

    def wants_of(self, thing: Thing) -> list[Want]:
        skill = thing.meaning.skill
        if thing.is_bundle or (self.occasion and self.occasion.unread):
            raise Declined(self.tokens.shown((self.occasion or thing).span), reason="does not say plainly what to make")
        stated = {name for value in [*thing.values, *self._more.get(thing.span.start, [])] for name in value.params}
        more = list(self._more.get(thing.span.start, []))
        others = [
            one
            for one in [*self.things, *filter(None, [self.occasion])]
            if one.meaning.type != "audio" and one is not thing
        ]
        for name in (name for name in SHARED if name in skill.parameters and name not in stated):
            said = {
                variants(one.values)[0].get(name) for one in others if name != "headline" or not thing.has_subject
            } - {None}
            more += [Value((), {name: said.pop()})] if len(said) == 1 and (name != "style" or self.occasion) else []
        if self._refused and (usual := skill.defaults.get("make")):
            refused = {one.skill.name for name in self._refused for one in name.meanings}
            kept = [
                name for name in usual if not any(step.id == name and step.skill in refused for step in skill.recipe)
            ]
            more.append(Value((), {"make": kept}, EXACT))
        return wants_of(self.tokens, thing, more, self._sources(thing))

    def _sources(self, thing: Thing) -> list[Source]:
        skill, situation = thing.meaning.skill, self.situation
        references = thing.references or [*self.references, *(self.occasion.references if self.occasion else ())]
        sources = files.meant(references, situation)
        has_material = self.request.pasted or self.request.of_kind("statement") or thing.body
        takes_tables = skill.content and {"chart", "workbook"} & {*skill.content.forms}
        if not sources and (
            skill.needs or (not has_material and thing.has_wording and (takes_tables or not thing.has_subject))
        ):
            sources = files.latest(files.at_hand(situation)) if skill.needs else files.latest_uploads(situation)
        is_pointed = any(one.file_name or one.types or one.is_bare for one in thing.references)
        takes_them = thing.has_wording or thing.meaning.ask.via or any(one.type in skill.inputs for one in sources)
        if (
            sources
            and is_pointed
            and not takes_them
            and not any(self.tokens[one.span.start - 1] == "for" for one in thing.references)
        ):
            raise Declined(self.tokens.shown(thing.span), skill, reason=f"cannot draw on {sources[0].name}")
        return sources

    def sources_of_questions(self, has_pages: bool) -> list[Source]:
        references = [
            one for clause in self.request.of_kind("question") for one in references_in(self.tokens, clause.span)
        ]
        if self.situation.attached or not (has_pages or self.request.pasted):
            pointed = [
                one for one in [*references, *self.references] if not one.is_bare and (one.types or one.file_name)
            ]
            return (
                files.meant(pointed, self.situation)
                or files.latest_uploads(self.situation)
                or files.latest(files.at_hand(self.situation))
            )
        return []

    def answer_params(self) -> dict[str, object]:
        writer = self.situation.catalogue["write"]
        values = [
            one for clause in self.request.of_kind("question") for one in values_in(self.tokens, clause.span, writer)
        ]
        params = variants([*values, *self._more.get(-1, [])])[0]
        return {name: value for name, value in params.items() if name not in ("duration_seconds", "headline")}
