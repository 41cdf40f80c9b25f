"""Whether a clause that names no deliverable asks for something. That depends on what else the request asks for."""

import re

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, counts_a_thing, names_in, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.tails import is_wording, settings_of
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import EXACT, bare, values_in
from omniio_langgraph.text.masking import FILE, LINK, MASKED
from omniio_langgraph.text.numbers import NUMBER
from omniio_langgraph.text.phrases import pattern_of

FEW_WORDS = 4
_PERUSING = pattern_of("read, watch, look at, listen to, check")


def settle(request: Request) -> None:
    """A bare name is an order only where nothing else is. Then each statement that instructs becomes a change."""
    tokens = request.tokens
    is_ordered = any(not thing.is_bare for thing in request.things) or bool(request.of_kind("question"))
    for number, clause in enumerate(request.of_kind("thing")):
        if (thing := clause.thing) and thing.is_bare:
            is_for = any(tokens[one.start] == "for" for one in thing.topics)
            if not ((number == 0 and not is_ordered) or thing.is_described or is_for):
                clause.kind, clause.thing = "statement", None
    things = [thing for thing in request.things if thing.has_wording]
    for previous, clause, following in zip(
        [None, *request.clauses], request.clauses, [*request.clauses[1:], None], strict=False
    ):
        if clause.kind == "question" and request.things and _only_peruses(tokens, clause.span):
            clause.kind = "aside"
        elif clause.kind == "question" and things and _is_rhetorical(tokens, clause, things):
            clause.kind = "statement"
        elif clause.kind != "statement" or (clause.is_wording and things):
            continue
        elif things and is_wording(tokens, bare(tokens, clause.span)):
            clause.span = tokens.past(grammar.SAYING, bare(tokens, clause.span))
        elif (
            _sets(tokens, clause, previous, request.things)
            or _hides_a_thing(tokens, clause, following)
            or instructs(tokens, clause.span, has_wording=bool(things))
        ):
            clause.kind = "change"


def instructs(tokens: Tokens, span: range, *, has_wording: bool) -> bool:
    """Beside a poster, "Bring a friend" is its wording. Beside an edit, only what is said of the file is no order."""
    rest = tokens.past(grammar.COURTESY, span)
    words = tokens.of(rest)
    if not words:
        return False
    if tokens.covered(grammar.WISHING, span):
        return True
    if not has_wording:
        has_verb = not grammar.AUXILIARIES.isdisjoint(words[:FEW_WORDS]) or re.search(
            r"(?:[^e]ed|ook|got|[^s]s)$", words[0]
        )
        is_of_a_file = re.match(f"{FILE}|{LINK}", words[0]) or (
            re.fullmatch(NUMBER, words[0]) and re.search(FILE, "".join(words))
        )
        return not (words[0] in grammar.SUBJECTS | {"if"} or has_verb or is_of_a_file)
    is_short = len(words) <= FEW_WORDS
    is_of_design = any(tokens[at] in grammar.FEATURES and not tokens.is_name(at) for at in rest)
    if words[0] in grammar.NEGATING | {"everything", "nothing"} or words[:2] == ["do", "not"]:
        names = names_in(tokens, rest, *NOUNS)
        is_named = bool(names) and not tokens.of(
            at
            for at in range(names[-1].words[-1] + 1, span.stop)
            if tokens[at] not in grammar.FILLER | {"needed", "time"}
        )
        return (
            len(words) == 1
            or is_of_design
            or is_named
            or not grammar.INSTRUCTING.isdisjoint(words[:3])
            or "text" in words
        )
    is_of_it = words[1:2] in (["it"], ["them"]) and words[0] not in grammar.BOUNDARIES
    is_errand = words[0] in grammar.ERRANDS and tokens[span.start - 1] in ("and", "then")
    is_order = words[0] in grammar.INSTRUCTING and not (words[0] == "use" and "code" in words)
    is_source = words[0] in ("from", "using", "based") and any(
        one.types or one.file_name for one in references_in(tokens, rest)
    )
    is_worded = any(re.match(MASKED, word) for word in words)
    return (
        is_order
        or is_of_it
        or is_source
        or (is_errand and not is_worded)
        or (is_of_design and (is_short or words[0] not in grammar.SUBJECTS or bool(names_in(tokens, rest, *NOUNS))))
    )


def _sets(tokens: Tokens, clause: Clause, previous: Clause | None, things: list[Thing]) -> bool:
    """ "Square, dark, ten seconds" does. The last colours in "It comes in red, green and blue" do not."""
    is_listed = previous and previous.kind == "statement" and tokens[clause.span.start - 1] in grammar.SEPARATORS
    for thing in things:
        values = (settings_of(tokens, thing, clause.span) or ([],))[0]
        is_said_of_it = tokens[clause.span.start] in grammar.SUBJECTS
        if any(value.params.keys() - ({"style"} if is_listed or is_said_of_it else set()) for value in values):
            return True
        is_terse = len(clause.span) <= FEW_WORDS and not is_said_of_it
        if is_terse and any(one.rank == EXACT for one in values_in(tokens, clause.span, thing.meaning.skill)):
            return True
    return False


def _hides_a_thing(tokens: Tokens, clause: Clause, following: Clause | None) -> bool:
    """It may be the head of a list that goes on with things: "Deliverables are a video, and a report"."""
    is_listed = following and following.thing and bare(tokens, following.span) == following.span
    is_listed = (
        is_listed
        and tokens[clause.span.stop] in (",", "and", "+", "&")
        and tokens[clause.span.stop + 1] not in grammar.MAKING
    )
    is_made = (
        not grammar.MAKING.isdisjoint(tokens.of(clause.span)) and tokens[clause.span.start] not in grammar.SUBJECTS
    )
    return bool(is_listed or is_made) and counts_a_thing(tokens, clause.span)


def _only_peruses(tokens: Tokens, span: range) -> bool:
    """ "Read this and make a poster" asks for no answer."""
    rest = tokens.past(_PERUSING, bare(tokens, span))
    return rest != bare(tokens, span) and any(one.span == rest for one in references_in(tokens, rest))


def _is_rhetorical(tokens: Tokens, clause: Clause, things: list[Thing]) -> bool:
    """A quiz's own question, or a poster's "Lost your keys?"."""
    words = tokens.of(tokens.past(grammar.COURTESY, clause.span))
    is_quiz = any("quiz" in thing.meaning.ask.params.values() for thing in things)
    is_asked = words[0] in grammar.QUESTIONING | grammar.AUXILIARIES or names_in(tokens, clause.span[:1], "verb")
    return not tokens.given and (is_quiz or not is_asked or not {"you", "your"}.isdisjoint(words))
