"""A parsed request: what the selector plans from, and what the writer takes its words from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens


@dataclass
class Clause:
    """A `thing` asks for a deliverable. A `change` is any other instruction: an edit, a setting, or one that is not
    understood. A `statement` is wording or background, and an `aside` is a courtesy."""

    kind: Literal["thing", "question", "change", "statement", "aside"]
    span: range
    thing: Thing | None = None  # a change has one where it may instead ask for it, as "add music" does
    is_wording: bool = False  # a statement in a list or after a thing's colon, whatever it seems to order


@dataclass
class Request:
    """Each word is in one clause, or in the pasted text."""

    tokens: Tokens
    clauses: list[Clause] = field(default_factory=list)
    pasted: range = range(0)

    def of_kind(self, *kinds: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.kind in kinds]

    @property
    def kinds(self) -> set[str]:
        return {clause.kind for clause in self.clauses}

    @property
    def things(self) -> list[Thing]:
        return [clause.thing for clause in self.of_kind("thing") if clause.thing]

    @property
    def questions(self) -> list[str]:
        spans = (self.tokens.past(grammar.COURTESY, one.span) for one in self.of_kind("question"))
        return [" ".join(self.tokens.typed(span).split()) for span in spans]

    def run_from(self, clause: Clause) -> range:
        """With the changes that follow it at once, so that "Sorry, I meant two" is quoted whole."""
        span = clause.span
        for other in self.of_kind("change"):
            if other.span.start == span.stop + 1 and self.tokens[span.stop] == "," and len(span) < 3:
                span = range(span.start, other.span.stop)
        return span

    def passages(self) -> Iterator[Thing | range]:
        """In order: the things, and the runs of statements between them."""
        run = range(0)
        for clause in self.clauses:
            if clause.kind == "statement":
                run = range(run.start if run else clause.span.start, clause.span.stop)
                continue
            yield from filter(None, [run, clause.thing if clause.kind == "thing" else None])
            run = range(0)
        yield from filter(None, [run])

    def without(self, spans: list[range]) -> str:
        """As typed, less these stretches and the "and" or comma that joined each to the rest."""
        kept, position = [], 0
        for span in sorted(spans, key=lambda span: span.start):
            start, stop = span.start, span.stop
            while start > position and self.tokens[start - 1] in grammar.SEPARATORS:
                start -= 1
            while start == span.start and self.tokens[stop] in grammar.SEPARATORS:
                stop += 1
            ending = self.tokens.masked(span).removeprefix(self.tokens.masked(span).rstrip(" .!?\n"))
            before = self.tokens.typed(range(position, max(start, position)))
            kept.append(before.rstrip(" ") + ending if start < span.start and ending.strip(" ") else before)
            position = max(position, stop)
        return "".join([*kept, self.tokens.typed(range(position, len(self.tokens.words)))]).strip(" \r\n,;")
