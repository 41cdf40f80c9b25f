"""Whether a clause that names no deliverable asks for something. That depends on what else the request asks for."""

import re

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, counts_a_thing, names_in, references_in
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.tails import is_wording, settings_of
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import EXACT, bare, left_over, values_in
from omniio_langgraph.text.masking import FILE, LINK, MASKED
from omniio_langgraph.text.phrases import pattern_of

FEW_WORDS = 4
_OBJECTS = grammar.POINTING | {"a", "an", "on", "out", "with"}
_PLACING = pattern_of("(at|on|in) [the] (top|bottom|middle|corner)")
_OF_THE_PIECE = pattern_of("a3, a4, a5, a <word> slide, (inside|front|back) (words|text|message|says)")
_PERUSING = pattern_of("read, watch, look at, listen to, check")


def settle(request: Request) -> None:
    """A bare name is an order only where nothing else is. Then each statement that instructs becomes a change."""
    tokens, clauses = request.tokens, request.clauses
    is_ordered = any(not thing.is_bare for thing in request.things) or "question" in request.kinds
    for number, clause in enumerate(request.of_kind("thing")):
        thing = clause.thing
        is_doubtful = thing and thing.is_bare and not thing.is_described and (number or is_ordered)
        if thing and is_doubtful and all(tokens[one.start] != "for" for one in thing.topics):
            clause.kind, clause.thing = "statement", None
    things = request.things
    printed = [thing for thing in things if thing.has_wording]
    is_plotted = "document" in tokens.given and all(thing.is_a_chart for thing in printed)  # so no remark is wording
    for at, clause in enumerate(clauses):
        if clause.kind == "question" and things and _only_peruses(tokens, clause.span):
            clause.kind = "aside"
        elif clause.kind == "question" and printed and _is_rhetorical(tokens, clause.span, printed):
            clause.kind = "statement"
        elif clause.kind != "statement" or (clause.is_wording and printed):
            continue
        elif printed and is_wording(tokens, bare(tokens, clause.span)):
            clause.span = tokens.past(grammar.SAYING, bare(tokens, clause.span))
        else:
            before = clauses[at - 1] if at and tokens[clause.span.start - 1] in grammar.SEPARATORS else None
            last_word = before.span[-1:] if before and before.kind == "statement" else range(0)
            is_setting = any(_sets(tokens, clause.span, thing, last_word) for thing in things)
            is_order = instructs(tokens, clause.span, has_wording=bool(printed) and not is_plotted)
            if is_setting or is_order or _hides_a_thing(tokens, clause.span, clauses[at + 1 : at + 2]):
                clause.kind = "change"


def instructs(tokens: Tokens, span: range, *, has_wording: bool) -> bool:
    """Beside a poster, "Bring a friend" is its wording. Beside an edit, only what is said of the file is no order."""
    rest = tokens.past(grammar.COURTESY, span)
    first, text = tokens[rest.start], " ".join(tokens.of(rest))
    if not rest or tokens.covered(grammar.WISHING, span):
        return bool(rest)
    if not has_wording:
        is_told = _tells(tokens, rest) or re.search(r"(?:[^e]ed|[^s]s)$", first) or first in grammar.SUBJECTS
        is_of_files = re.match(rf"if\b|{FILE}|{LINK}|(?:two|three)\b.*{FILE}", text)
        is_wanted = first in ("needs", "should") or tokens[span[-1]] in grammar.PLEAS - {"too"}
        return is_wanted or not (is_told or is_of_files)
    if first in ("want", "need") and "?" not in tokens.masked(span) + tokens[span.stop]:  # "Need a lift?" is wording
        return True
    if first in ("from", "using", "based"):
        return any(one.types or one.file_name for one in references_in(tokens, rest))
    return _is_of_design(tokens, rest) or _rules_out(tokens, rest) or _is_imperative(tokens, rest)


def _tells(tokens: Tokens, span: range) -> bool:
    """ "Half the team can't open it" does. "Blur the faces I marked" opens as an order does."""
    first, second = tokens[span.start], tokens[span.start + 1]
    has_object = second in _OBJECTS | {"it", "them"} and first not in grammar.TELLING | {"half", "all"}
    is_forbidden = first in grammar.NEGATING and second not in ("have", "know")
    return tokens.has(span[:FEW_WORDS], grammar.TELLING) and not (has_object or is_forbidden)


def _is_of_design(tokens: Tokens, span: range) -> bool:
    """ "Title at the bottom" and "two versions" are, and "It has a leather border" is not."""
    is_short = len(span) <= FEW_WORDS
    has_feature = any(tokens[at] in grammar.FEATURES and not tokens.is_name(at) for at in span)
    is_said_of_it = tokens[span.start] in grammar.SUBJECTS and not is_short and not names_in(tokens, span, *NOUNS)
    is_placed = bool(tokens.covered(_OF_THE_PIECE, span) or (is_short and tokens.covered(_PLACING, span)))
    is_placed = is_placed or tokens[span.start] in ("smaller", "bigger", "larger")
    return is_placed or (has_feature and not is_said_of_it) or (is_short and tokens.has(span, grammar.COPIES))


def _rules_out(tokens: Tokens, span: range) -> bool:
    """ "No video" and "not too bright" do. "No music after ten" is wording."""
    if tokens[span.start] not in grammar.NEGATING | {"everything", "nothing"} and tokens.of(span[:2]) != ["do", "not"]:
        return False
    if names := names_in(tokens, span, *NOUNS):
        return not left_over(tokens, range(names[-1].stop, span.stop), [], [])
    has_value = any(values_in(tokens, span, one) for one in tokens.catalogue.values() if one.level == "expert")
    return (
        has_value
        or len(span) == 1 + (tokens[span.start] == "nothing")
        or tokens.has(span[:3], grammar.INSTRUCTING | {"text"})
    )


def _is_imperative(tokens: Tokens, span: range) -> bool:
    verb, after = tokens[span.start], tokens[span.start + 1] if span[1:] else ""
    if verb in grammar.INSTRUCTING:
        return (verb, after) != ("use", "code")
    if verb in grammar.ERRANDS and tokens[span.start - 1] in ("and", "then"):
        return not re.search(MASKED, "".join(tokens.of(span)))
    # Beside a document, whose own words are the wording, "focus on the risks" is no slogan.
    objects = {"it", "them"} | (_OBJECTS if {*tokens.given} - {"image"} else set())
    is_verb = verb not in grammar.BOUNDARIES and not re.search(r"(?:..ing|given)$", verb)
    return after in objects and is_verb and not _tells(tokens, span)


def _sets(tokens: Tokens, span: range, thing: Thing, word_before: range) -> bool:
    """ "Square, dark, ten seconds" does. The last colours in "It comes in red, green and blue" do not."""
    is_said_of_it, found = tokens[span.start] in grammar.SUBJECTS, settings_of(tokens, thing, span)
    is_listed = bool(word_before and values_in(tokens, word_before, thing.meaning.skill))
    if found and any(one.params.keys() - ({"style"} if is_listed or is_said_of_it else set()) for one in found.values):
        return True
    is_terse = len(span) <= FEW_WORDS and not is_said_of_it
    return is_terse and any(one.rank == EXACT for one in values_in(tokens, span, thing.meaning.skill))


def _hides_a_thing(tokens: Tokens, span: range, following: list[Clause]) -> bool:
    """It has a verb of making, or heads a list that goes on with things: "Deliverables are a video, and a report"."""
    is_listed = tokens[span.stop] in (",", "and", "+", "&") and tokens[span.stop + 1] not in grammar.MAKING
    is_listed &= any(one.thing and bare(tokens, one.span) == one.span for one in following)
    is_made = tokens.has(span, grammar.MAKING) and tokens[span.start] not in grammar.SUBJECTS
    return (is_listed or is_made) and counts_a_thing(tokens, span)


def _only_peruses(tokens: Tokens, span: range) -> bool:
    """ "Read this and make a poster" asks for no answer."""
    rest = tokens.past(_PERUSING, bare(tokens, span))
    return rest != bare(tokens, span) and any(one.span == rest for one in references_in(tokens, rest))


def _is_rhetorical(tokens: Tokens, span: range, things: list[Thing]) -> bool:
    """A quiz's own question, or a poster's "Lost your keys?"."""
    rest = tokens.past(grammar.COURTESY, span)
    is_quiz = any("quiz" in thing.meaning.ask.params.values() for thing in things)
    is_asked = tokens[rest.start] in grammar.QUESTIONING | grammar.AUXILIARIES or names_in(tokens, rest[:1], "verb")
    return not tokens.given and (is_quiz or not is_asked or tokens.has(rest, {"you", "your"}))
