"""An instruction that names no new deliverable, held against one that is being made or was made before."""

from collections.abc import Iterable

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, Meaning, Name, Reference, names_in, references_in
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import Value, bare, left_over, values_in
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.phrases import pattern_of

_REFUSING = pattern_of(
    "no, not, without, skip, omit, drop, remove, delete, lose, get rid of, (everything|all) (except|but), except,"
    " (don't|do not) (need|want|make|bother with)"
)
_SOURCES = pattern_of("from, using, based on, with, use")


def values_for(
    tokens: Tokens, span: range, skill: Skill, known: Iterable[int] = (), extra: Iterable[Value] = ()
) -> list[Value]:
    """What the clause sets, or nothing if it says anything else as well."""
    known = {*known, *tokens.covered(grammar.WISHING, bare(tokens, span)[:3])} - {
        at for at in span if tokens[at] == "too"
    }
    values = [value for value in values_in(tokens, span, skill, extra) if not known >= {*value.words}]
    return [] if left_over(tokens, span, values, known) else values


def named_in(tokens: Tokens, span: range) -> list[tuple[Reference, Name]]:
    """The deliverables that it points at by name: "the poster"."""
    return [(one, one.name) for one in references_in(tokens, span) if one.name]


def refused_in(tokens: Tokens, span: range) -> list[Name]:
    """Those of "no video or music", if that is all that it says."""
    polite = tokens.past(grammar.COURTESY, span)
    rest = tokens.past(_REFUSING, polite)
    names = names_in(tokens, rest, *NOUNS) if rest != polite else []
    known = [*(at for name in names for at in name.words), *(at for at in rest if tokens[at] in ("or", "any", "time"))]
    return [] if left_over(tokens, rest, [], known) else names


def names_a_source(tokens: Tokens, span: range) -> bool:
    """ "From the advice in notes.md", before the order itself."""
    polite = tokens.past(grammar.COURTESY, span)
    references = references_in(tokens, polite)
    is_file = any(
        one.file_name or one.types & {*tokens.given} or tokens[one.span.start] in ("this", "these")
        for one in references
    )
    is_plain = tokens[polite.start] in ("from", "based") or not left_over(
        tokens, polite[1:], [], (at for one in references for at in one.span)
    )
    is_plain = is_plain and not tokens.has(span, grammar.FEATURES)
    return tokens.opens(_SOURCES, polite) and is_file and is_plain and not tokens.covered(grammar.PART_OF_A_FILE, span)


def likeness(name: Name, meaning: Meaning) -> int:
    """How closely the name fits a deliverable: by its skill and kind, by its skill, or only by its type."""
    scores = [0]
    for one in name.meanings:
        if one.skill is meaning.skill:
            params = meaning.skill.defaults | meaning.ask.params
            scores.append(3 if one.ask.params.items() <= params.items() else 2)
        elif one.ask.role in ("kind", "format") and one.type == meaning.type:
            scores.append(1)
    return max(scores)


def stands_apart(tokens: Tokens, span: range) -> bool:
    """Whatever it means, it cannot change the rest: it is an errand, or a further thing."""
    rest = bare(tokens, span)
    return tokens[rest.start] in grammar.ERRANDS or (
        tokens[rest.start] in ("a", "an") and not tokens.has(span, grammar.FEATURES)
    )
