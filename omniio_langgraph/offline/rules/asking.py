"""Whether a mention asks for the thing that it names, judged by the word that brings it in."""

import re
from dataclasses import dataclass
from itertools import pairwise

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import is_imperative, is_question
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.text.phrases import FILE, NUMBER, pattern_of

_WELCOMED = pattern_of(
    "(would|will|should|might|could) [also|really|probably] (do|help|work|suffice),"
    " (would|will|might) [also] be [really|very|so|much] (great|nice|good|lovely|useful|helpful|handy|perfect|ideal"
    "|amazing|better|fine|appreciated|welcome|cool|awesome|brilliant), (is|are) [also] (needed|required),"
    " (is|are) (what|all) (i|we)"
)
_REQUIRED = pattern_of("(it|this|they) (has to|have to|needs to|need to|must|should) be")


@dataclass(frozen=True)
class Context:
    """What has been read before the mention."""

    request: Request
    sentence: Sentence
    last: Mention | None  # the latest want of this sentence
    first_order: int  # the index of the sentence's first order, or else of its end
    has_placed: bool  # this sentence has asked for something, or changed or refused something
    has_wants: bool  # these three are of the whole request
    has_questions: bool
    has_statements: bool
    following: Mention | None  # the next mention in this sentence

    def words(self, first: int, last: int) -> list[str]:
        return [word.text for word in self.request.words[first:last]]

    def before(self, mention: Mention) -> list[str]:
        return self.words(self.request.opening(self.sentence), mention.start)

    def follows_order(self, mention: Mention) -> bool:
        return (
            self.has_placed
            or self.first_order < mention.start
            or not (grammar.WANTING | {"asked"}).isdisjoint(self.words(self.sentence.first, mention.start))
        )


def is_asked_for(mention: Mention, context: Context) -> bool:
    lead, before = mention.lead, context.before(mention)
    if mention.article == "this" and lead not in grammar.CREATING:
        return False
    if mention.article == "the" and mention.meaning.ask.answering:
        return False  # "the figures" are in the file
    if (
        not context.last
        and mention.article != "the"
        and lead not in grammar.PREPOSITIONS
        and _is_welcomed(mention, context)
    ):
        return True
    if _heads_a_list(mention, context):
        return True
    if lead in grammar.JOINING or lead in (":", "-", "–", "—"):
        return _is_listed(mention, context)
    if lead in grammar.BECOMING or lead == "on":
        return _is_the_outcome(mention, context)
    if lead in grammar.ACCOMPANYING:
        is_means = lead == "with" and _is_counted(mention, context) and not context.has_wants
        is_means &= context.follows_order(mention) and grammar.VERBS.isdisjoint(before)  # "promote it with a poster"
        return bool(context.last or context.has_questions or is_means or before[:1] == ["illustrate"])
    if lead in grammar.MAKING or lead in ("use", "try") or (lead == "take" and mention.meaning.ask.given):
        is_source = lead in ("use", "try") and mention.meaning.ask.role == "kind" and not context.has_questions
        return not is_source and _is_commanded(mention, context)
    if lead in ("for", "of") and before[:1] == ["use"] and before[1] not in grammar.INDEFINITE:
        return mention.article == "a" and not context.has_wants
    if lead == "about":
        return before in (["how", "about"], ["what", "about"])
    return before in ([], ["both"]) and _stands_alone(mention, context)


def _is_counted(mention: Mention, context: Context) -> bool:
    return mention.article == "a" or bool(re.fullmatch(NUMBER, context.request.word(mention.start)))


def _is_welcomed(mention: Mention, context: Context) -> bool:
    """As in "a banner for the shop would be great"."""
    request = context.request
    found = _WELCOMED.search(request.text, *request.span(mention.end, context.sentence.last))
    is_near = found and "," not in context.words(mention.end, request.index_at(found.start()))
    return bool(is_near and _is_counted(mention, context) and not is_question(request, context.sentence))


def _heads_a_list(mention: Mention, context: Context) -> bool:
    """After an order, the means to its end are all wanted: "teach it through a card, a video and a quiz"."""
    last, following = context.last, context.following
    is_means = mention.lead in ("with", "through", "via", "in") or mention.lead[:1] == FILE
    is_open = last.meaning.type == "text" and last.is_verb if last else not context.has_wants
    if not (is_means and is_open and following and following.lead in grammar.JOINING):
        return False
    return context.follows_order(mention) and _is_counted(mention, context) and _is_counted(following, context)


def _is_listed(mention: Mention, context: Context) -> bool:
    last, before = context.last, context.before(mention)
    if not last and is_question(context.request, context.sentence):
        return False  # "Is this music or speech?"
    if mention.article == "the" and mention.lead in grammar.JOINING:
        between = context.words(last.end, mention.start) if last else []
        is_next = "then" in between[-2:] or (grammar.PREPOSITIONS | grammar.DEFINITE).isdisjoint(between)
        return bool(last) and (is_next or (mention.lead == "," and bool(mention.meaning.ask.given)))
    is_bare = mention.meaning.ask.role == "kind" and not (_is_counted(mention, context) or mention.word.endswith("s"))
    if last and is_bare and context.request.word(last.end) in ("about", "on"):
        return False  # "a report on music, film and television"
    if not mention.article and context.request.word(mention.end) in ("first", "last") and mention.lead == ",":
        return False  # "merge these, cover letter first"
    if context.follows_order(mention) or before == ["as", "well", "as"]:
        return True
    opens = not before or before[0] in grammar.OPENING_AN_ASIDE or mention.lead != ","
    return (mention.lead != "and" or not before) and opens and _stands_alone(mention, context)


def _is_the_outcome(mention: Mention, context: Context) -> bool:
    """As in "turn this into a deck", "save it as a PDF" and "put it on a card"."""
    lead, before = mention.lead, context.before(mention)
    is_free = not context.last or context.last.is_verb or context.last.meaning.type == "text"
    if lead == "into" and not is_question(context.request, context.sentence) and not context.has_wants:
        return not any(word.endswith("ed") for word in before[:1])
    if not context.follows_order(mention):
        is_bare = not (context.has_wants or context.has_statements) and grammar.AUXILIARIES.isdisjoint(before)
        is_of_a_file = lead == "to" and context.request.word(mention.start - 2)[0] == FILE
        is_form = lead == "as" or ((lead == "in" or is_of_a_file) and mention.meaning.ask.role == "format")
        is_required = not context.has_wants and bool(_REQUIRED.match(" ".join(before)))  # "It has to be in Word"
        is_bare |= is_required or (context.sentence.is_item and lead == "as")
        return is_bare and is_form and not is_question(context.request, context.sentence)  # "an invoice in Word"
    if lead in ("into", "as") or (mention.meaning.ask.role == "format" and lead != "on"):
        return True
    is_topic = any(word == "to" and earlier in grammar.QUESTIONING for earlier, word in pairwise(before))
    is_topic &= not re.fullmatch(NUMBER, context.request.word(mention.start))  # "how to repot it in three cards"
    return is_free and not is_topic and (lead == "to" or _is_counted(mention, context))


def _is_commanded(mention: Mention, context: Context) -> bool:
    request, sentence = context.request, context.sentence
    near = range(mention.start - 1, max(sentence.first, mention.start - 8) - 1, -1)
    verb = next((index for index in near if request.word(index) == mention.lead), None)
    opener = request.word(request.opening(sentence))
    is_asked_about = opener in grammar.QUESTIONING | {"does", "did", "is", "should"} and is_question(request, sentence)
    if is_asked_about and not context.has_placed and "," not in context.before(mention):
        return False
    return verb is None or is_imperative(request, sentence, verb)


def _stands_alone(mention: Mention, context: Context) -> bool:
    """A bare "A square poster, please" is an order. "Live music is at eight" is not."""
    request, sentence = context.request, context.sentence
    after = context.words(mention.end, min(mention.end + 2, sentence.last))
    if (
        mention.article == "the"
        or after[:1] in (["attached"], ["enclosed"], ["uploaded"], ["tonight"], ["tomorrow"], ["today"])
        or (not grammar.AUXILIARIES.isdisjoint(after[:1]) and after[0] not in ("would", "could"))
    ):
        return False
    return (
        sentence.is_item
        or not (context.has_wants or context.has_statements)
        or (_is_counted(mention, context) and mention.meaning.ask.role != "kind")
        or not {"please", "too"}.isdisjoint(after)
        or (not context.has_wants and mention.meaning.type != "audio")
        or request.opening(sentence) > sentence.first
    )
