"""A request's things, and what its other instructions say of them, of the files and of the answer."""

from typing import Any

from omniio_langgraph.offline.parser.names import Name, Reference, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import EXACT, Value, values_in, variants
from omniio_langgraph.offline.selector.changes import likeness, named_in, names_a_source, refused_in, values_for
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.edits import Edit, add_edit
from omniio_langgraph.offline.selector.wants import without_tallies
from omniio_langgraph.planning.situation import Situation

SHARED = ("style", "audience", "headline")  # said of an occasion, these hold for all that is made for it


class Instructions:
    def __init__(self, request: Request, situation: Situation) -> None:
        self.request, self.tokens, self.situation = request, request.tokens, situation
        things = without_tallies(self.tokens, request.things)
        self._occasion = next((one for one in things if one.meaning.skill.level == "scenario"), None)
        self.things = [one for one in things if one is not self._occasion] or things
        self.scenario = self._occasion.meaning.skill if self._occasion and not self._occasion.is_bundle else None
        self.references: list[Reference] = [*self._occasion.references] if self._occasion else []  # of every thing
        self.edits: list[Edit] = []
        self._for_answer: list[Value] = []
        self._refused: list[Name] = []

    def take(self, clause: Clause) -> bool:
        """Once something else has been named, "it" is the new thing, so an edit must then say which file it is of."""
        tokens, span, thing = self.tokens, clause.span, clause.thing
        references = references_in(tokens, span)
        is_of_a_file = any(one.file_name or (one.types and tokens[one.span.start] != "the") for one in references)
        is_first = all(one.span.start > span.start for one in self.things)
        if (is_first or is_of_a_file) and add_edit(self.edits, tokens, span, self.situation):
            return True
        if not is_of_a_file and self._set(span):
            return True
        if names_a_source(tokens, span):
            self.references += references
            return bool(self.things) or "question" in self.request.kinds
        if self.things and (refused := refused_in(tokens, span)):
            self._refused += refused
            is_there = (likeness(name, one.meaning) for name in refused for one in self.things)
            return not any(is_there) and all(name.meaning.type not in tokens.given for name in refused)
        if (self.edits or not any(one.is_bare for one in references)) and add_edit(
            self.edits, tokens, span, self.situation
        ):
            return True
        if not thing or thing.unread or (tokens[span.start] == "add" and self.things):
            return False
        is_new = thing.article != "the" or bool(thing.meaning.skill.needs) or thing.has_subject
        self.things += [thing] * is_new
        return is_new

    def values_for(self, thing: Thing) -> list[Value]:
        """Besides its own: what was said of its occasion, and an occasion's usual set less what was ruled out."""
        skill, occasion = thing.meaning.skill, self._occasion
        if occasion and (thing.is_bundle or occasion.unread):
            raise Declined(self.tokens.shown(occasion.span), reason="does not say plainly what to make")
        shared = variants(occasion.values)[0] if occasion else {}
        unset = skill.parameters.keys() - variants(thing.values)[0].keys()
        values = [Value((), {name: shared[name]}) for name in SHARED if name in shared and name in unset]
        if self._refused and (usual := skill.defaults.get("make")):
            refused = {one.skill.name for name in self._refused for one in name.meanings}
            lost = {step.id for step in skill.recipe if step.skill in refused}
            values.append(Value((), {"make": [name for name in usual if name not in lost]}, EXACT))
        return values

    def for_answer(self) -> dict[str, Any]:
        writer, questions = self.situation.catalogue["write"], self.request.of_kind("question")
        values = [value for clause in questions for value in values_in(self.tokens, clause.span, writer)]
        params = variants([*values, *self._for_answer])[0]
        return {name: value for name, value in params.items() if name not in ("duration_seconds", "headline")}

    def _set(self, span: range) -> bool:
        """On the things that it names, else on all that can take it, else on the answer."""
        tokens, is_set = self.tokens, False
        named = [
            (one, thing)
            for one, name in named_in(tokens, span)
            for thing in self.things
            if likeness(name, thing.meaning)
        ]
        known = [at for one, _ in named for at in one.span if at not in one.qualifiers]
        for thing in [thing for _, thing in named] or self.things:
            values = values_for(tokens, span, thing.meaning.skill, known)
            thing.values += values
            is_set |= bool(values)
        if not is_set and "question" in self.request.kinds:
            known = [at for at in span if tokens[at] in ("answer", "reply")]
            self._for_answer += (values := values_for(tokens, span, self.situation.catalogue["write"], known))
            is_set = bool(values)
        return is_set
