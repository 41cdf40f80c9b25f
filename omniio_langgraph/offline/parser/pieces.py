"""Parting a sentence at its commas and "and"s."""

import re
from collections.abc import Iterator
from itertools import pairwise

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import TIMES, bare
from omniio_langgraph.text.phrases import pattern_of

_MARKER = re.compile(r"(?:[(:,]|and) (?:\d\d?|[a-f]) \)")
_BEFORE_NO_ORDER = grammar.AUXILIARIES | grammar.NEGATING | {"i", "we", "they", "you", "to", "which", "who", "that"}


def pieces_of(tokens: Tokens, span: range) -> list[range]:
    """A phrase such as "black and white" stays whole, and an order that no comma sets off is parted all the same."""
    whole = _inside_phrases(tokens, span)
    cuts = [at for at in span if tokens[at] in grammar.SEPARATORS and at not in whole]
    cuts += (at for at in span if _MARKER.fullmatch(f"{tokens[at - 1]} {tokens[at]} {tokens[at + 1]}"))
    edges = pairwise([span.start - 1, *sorted(cuts), span.stop])
    return [part for before, stop in edges for part in _at_its_order(tokens, range(before + 1, stop)) if part]


def _inside_phrases(tokens: Tokens, span: range) -> set[int]:
    if not tokens.has(span, grammar.SEPARATORS):
        return set()
    says = [
        one.say for skill in tokens.catalogue.values() for one in skill.words.reads if re.search(r"\band\b|&", one.say)
    ]
    patterns = [TIMES, *map(pattern_of, [*says, "<length>"])]
    return {at for one in patterns for words, _ in tokens.find(one, span) for at in range(words[0], words[-1])}


def _at_its_order(tokens: Tokens, piece: range) -> Iterator[range]:
    """ "From this paper make a deck" is two clauses, and "how to make a deck" one."""
    for words, _ in tokens.find(grammar.ORDERING, piece):
        before = bare(tokens, range(piece.start, words[0]))
        has_object = len(words) > 1 or tokens[words[0] + 1] in grammar.INDEFINITE | grammar.PRONOUNS | {"me"}
        is_asked_about = tokens[before.start] in grammar.QUESTIONING | grammar.AUXILIARIES
        if before and has_object and not is_asked_about and tokens[words[0] - 1] not in _BEFORE_NO_ORDER:
            start = words[0] - (tokens[words[0] - 1] in ("so", "please", "pls"))
            yield from (range(piece.start, start), range(start, piece.stop))
            return
    yield piece
