"""What each piece of a sentence is: a clause of its own, or more of the one before it."""

import re
from dataclasses import replace

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.commands import is_edit, is_question, thing_in
from omniio_langgraph.offline.parser.names import counts_a_thing, references_in
from omniio_langgraph.offline.parser.pieces import pieces_of
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.statements import instructs
from omniio_langgraph.offline.parser.tails import FOR_EACH, is_wording, read_tail, settings_of
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.values import bare, is_reason
from omniio_langgraph.text.masking import MASKED
from omniio_langgraph.text.phrases import pattern_of

MOST_JOINED = 5  # pieces that one name may run over: "an elegant, dark, navy and gold invitation"

_IN_THE_FORM = pattern_of(
    "(export|save|convert|send|send me|give me) (it|them) (as|to|in), make it (a|an), (both|each|all) (as|in)"
)
_BESIDES = {"too", "also", "well", "and"}
_DASHES = ("-", "–", "—")


class ClauseReader:
    """Adds one sentence's clauses to the request. After "I need:", `is_listed` makes an order of a bare name."""

    def __init__(self, request: Request, *, is_listed: bool) -> None:
        self.request, self.tokens, self.is_listed = request, request.tokens, is_listed
        self.last: Clause | None = None

    def read(self, span: range) -> None:
        pieces = pieces_of(self.tokens, span)
        while pieces:
            clause = self._clause(pieces.pop(0))
            if not (self._gives_the_form(clause) or self._describes_last(clause)):
                self._place(self._with_its_name(clause, pieces))

    def add(self, clause: Clause) -> None:
        if clause.span:
            self.request.clauses.append(clause)
            self.last = clause if clause.kind != "aside" or not self.last else self.last

    def _clause(self, piece: range) -> Clause:
        tokens, rest = self.tokens, bare(self.tokens, piece)
        if tokens.of(rest) in ([], ["make"], ["create"]):
            return Clause("aside", piece)
        kinds = self.request.kinds
        is_first = kinds.isdisjoint(("thing", "question"))
        thing = thing_in(tokens, piece, may_be_any_verb=is_first, answering="question" in kinds)
        if thing and thing.meaning.is_answer and not (thing.is_bare and thing.article == "the"):
            return Clause("question", piece)
        ordered = thing if thing and not thing.is_bare else None
        if ordered and (ordered.article == "the" or (tokens[rest.start] in grammar.ADDING and not ordered.is_verb)):
            return Clause("change", piece, thing)
        is_of_several = ordered and ordered.count == 1 and tokens.has(piece, {"both", "these", "them"})
        is_converted = ordered and ordered.meaning.ask.role == "format" and not is_of_several
        is_new = ordered and not (ordered.unread or ordered.meaning.skill.needs or is_converted)
        if not is_new and is_edit(tokens, piece):
            return Clause("change", piece, thing)
        if not ordered and is_question(tokens, piece):
            return Clause("question", piece)
        if not thing or thing.article == "the":
            return Clause("statement", piece)
        follows_order = (
            self.last and self.last.kind != "statement" and not (self.last.thing and self.last.thing.is_bare)
        )
        is_wished = rest != piece or tokens.covered(grammar.WELCOMING, piece) or tokens[piece[-1]] in grammar.PLEAS
        thing.is_bare &= not (self.is_listed or follows_order or is_wished)
        before = self.last.span if self.last and self.last.kind == "statement" else None
        is_its_subject = before and is_first and not (thing.article or tokens.has(before, grammar.TELLING))
        if thing.is_bare and before and tokens[before.start] != "for" and not is_its_subject:
            return Clause("statement", piece)  # "There will be a raffle, a short film and a quiz"
        if is_first or not thing.is_bare or thing.is_described or tokens[piece.stop] == ":":
            return Clause("thing", piece, thing)
        return Clause("statement", piece)

    def _with_its_name(self, clause: Clause, following: list[range]) -> Clause:
        """ "Render labelled front" may go on with "side and top views", which are then taken from `following`."""
        is_open = clause.thing.is_verb if clause.thing else clause.kind == "statement"
        for count, other in enumerate(following[:MOST_JOINED] if is_open else (), 1):
            joined = self._clause(range(clause.span.start, other.stop))
            thing = joined.thing if joined.kind == "thing" else None
            if thing and not (thing.unread or thing.is_verb) and thing.noun in self.tokens.of(other):
                del following[:count]
                return joined
        return clause

    def _gives_the_form(self, clause: Clause) -> bool:
        """ "Save it as a PDF", "both as PDFs" and a last "PDF please" say what form the things before them take."""
        tokens, rest = self.tokens, bare(self.tokens, clause.span)
        stop = next((at for at in rest[1:] if is_reason(tokens, range(at, rest.stop))), rest.stop)
        form = range(max(tokens.past(_IN_THE_FORM, rest).start - 1, rest.start), stop)
        is_alone = not (self.last or self.is_listed or tokens.has(clause.span, grammar.INDEFINITE | _BESIDES))
        things = self.request.things if form.start > rest.start or is_alone else []
        if not things or not (found := settings_of(tokens, things[-1], form)) or found.references:
            return False
        if form.start == rest.start and not (found.forms and tokens[rest.start] not in grammar.MAKING):
            return False
        for thing in things if {"both", "them", "each"} & {*tokens.of(rest)} else things[-1:]:
            read_tail(tokens, thing, form)
            thing.is_bare = False
        self.add(Clause("aside", clause.span))
        return True

    def _describes_last(self, clause: Clause) -> bool:
        """As each piece does in "a video, 15 seconds, with music and subtitles"."""
        tokens, piece = self.tokens, clause.span
        rest, joint, thing = tokens.past(grammar.COURTESY, piece), tokens[piece.start - 1], self._last_thing()
        if not thing or thing.items or clause.kind == "aside":
            return False
        is_one_each = tokens[rest.start] == "one" and tokens.opens(FOR_EACH, rest)
        if not (is_one_each or (thing.has_wording and is_wording(tokens, rest))):
            found = settings_of(tokens, thing, rest)
            if not found or (found.forms and tokens[rest.start] not in grammar.BECOMING):
                return False
            if joint == "and" and self._subject(piece) and all("style" in one.params for one in found.values):
                return False  # "for spring and summer"
            is_part = tokens.has(thing.span, grammar.ACCOMPANYING) and "," not in (
                joint,
                tokens[piece.start - 2],
            )
            is_counted = tokens[rest.start] in grammar.MAKING | {"a", "an", "some"} or "of" in tokens.of(rest[1:3])
            if not is_part and (is_counted or (joint != "," and clause.kind == "thing")):
                return False
        read_tail(tokens, thing, rest)
        self._extend(piece)
        return True

    def _place(self, clause: Clause) -> None:
        """A subject, a question or a statement runs on over commas and "and", until something else is asked for."""
        tokens, last, thing, piece = self.tokens, self.last, self._last_thing(), clause.span
        is_counted = tokens[piece.start] in grammar.INDEFINITE | {"one"} or bool(
            clause.thing and (clause.thing.count or clause.thing.values)
        )
        subject, runs_on = self._subject(piece), self._may_run_on(clause, is_counted)
        is_heading = clause.kind == "statement" and tokens[piece.stop] == ":"
        if not last:
            self.add(clause)
        elif last.kind == "aside" and runs_on and tokens.has(last.span, {"thanks", "thank", "cheers"}):
            self._extend(piece)
        elif thing and thing.has_wording and is_heading and not instructs(tokens, piece, has_wording=True):
            thing.topics.append(piece)  # "a chart, favourite pets: dogs 12, cats 9"
            self._extend(piece)
        elif thing and runs_on and thing.items:
            thing.items.append(piece)
            self._extend(piece)
        elif thing and runs_on and (subject or (thing.takes_any_words and not clause.thing)):
            read_tail(tokens, thing, piece, is_topic=True)
            self._extend(piece)
        elif last.kind == "question" and runs_on and tokens[piece.start] not in grammar.SUBJECTS - grammar.POINTING:
            self._extend(piece)
        elif last.kind == "statement" and tokens[last.span.start] in grammar.PREPOSITIONS and clause.kind == "question":
            last.kind = "question"  # "On page 3, what is the fee?"
            self._extend(piece)
        elif last.kind == "statement" and self._shares_a_subject(clause):
            self.add(Clause("statement", piece))
        elif (
            last.kind not in ("aside", "statement")
            and clause.kind == "statement"
            and tokens[piece.start] not in grammar.SUBJECTS
        ):
            is_printed = thing and thing.has_wording and not is_counted and self._has_particulars(piece)
            self.add(clause if is_printed else replace(clause, kind="change"))
        else:
            is_after_one = thing and thing.unread == [*thing.span] and tokens[piece.start] in ("a", "an")
            if thing and clause.thing and (is_after_one or (subject and self._may_be_in_list(subject, clause.thing))):
                thing.unread += subject
                clause.thing.unread += piece
            self.add(clause)

    def _may_run_on(self, clause: Clause, is_counted: bool) -> bool:
        tokens, piece, subject = self.tokens, clause.span, self._subject(clause.span)
        if clause.kind not in ("thing", "statement") or instructs(tokens, piece, has_wording=True):
            return False
        if tokens[piece.start - 1] == "," and tokens[piece[-1]] in grammar.PLEAS - {"too"} and not clause.thing:
            return False  # "chart sales by month, lines please"
        if clause.thing:  # "a report on music, film and television"
            is_ordered = (
                bare(tokens, piece) != piece or tokens[piece.start] in grammar.CONVERTING or clause.thing.is_verb
            )
            return not (is_counted or is_ordered)
        if self.last and self.last.kind == "question":
            return not counts_a_thing(tokens, piece)
        is_in_list = subject and tokens.has(subject, {",", "with"})
        return bool(not is_counted or is_in_list or tokens[piece.start - 1] in _DASHES)

    def _shares_a_subject(self, clause: Clause) -> bool:
        """With the statement before it: "It is local, is roasted daily", "I cook, and speak French"."""
        tokens, piece = self.tokens, clause.span
        if bare(tokens, piece) != piece or tokens[piece.start] in grammar.QUESTIONING:
            return False
        if tokens[piece.start] in grammar.AUXILIARIES:
            return tokens[piece.start + 1] not in grammar.SUBJECTS
        return bool(clause.kind == "question" or (clause.thing and clause.thing.is_verb)) and not references_in(
            tokens, piece
        )

    def _may_be_in_list(self, subject: range, thing: Thing) -> bool:
        """In "a poster announcing a talk, a film and a quiz" it cannot be told where the subject ends."""
        tokens = self.tokens
        opens_list = tokens[subject.start] not in ("for", "of", "called") and not {"a", "an"}.isdisjoint(
            tokens.of(subject)
        )
        is_plain = tokens[thing.span.start] in ("a", "an") and not (thing.values or thing.has_subject)
        return opens_list and is_plain and tokens[subject.stop] == ","

    def _has_particulars(self, piece: range) -> bool:
        """A name, a date or the like shows it to be wording. So does a dash before it."""
        tokens = self.tokens
        is_named = any(map(tokens.is_name, piece)) or re.search(
            MASKED, tokens.masks.with_particulars(tokens.masked(piece))
        )
        return bool(is_named) or tokens[piece.start - 1] in _DASHES

    def _last_thing(self) -> Thing | None:
        return self.last.thing if self.last and self.last.kind == "thing" else None

    def _subject(self, piece: range) -> range:
        """The last thing's subject, if the piece comes straight after it."""
        thing = self._last_thing()
        return (
            next((one for one in [*thing.topics, *thing.items] if piece.start - one.stop <= 2), range(0))
            if thing
            else range(0)
        )

    def _extend(self, piece: range) -> None:
        assert self.last
        self.last.span = range(self.last.span.start, piece.stop)
        if self.last.thing:
            self.last.thing.span = self.last.span
