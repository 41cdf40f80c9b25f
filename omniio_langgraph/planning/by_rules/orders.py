"""Reading a request from start to end, to learn what it orders and which of its words concern what."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from omniio_langgraph.planning.by_rules import grammar
from omniio_langgraph.planning.by_rules.lexicon import terms_in
from omniio_langgraph.planning.by_rules.mentions import Mention, mentions_in, takes_format
from omniio_langgraph.planning.by_rules.request import Request, Sentence, Span
from omniio_langgraph.planning.catalogue import Catalogue

_VERBS = grammar.MAKING | grammar.HANDLING
_PLACING = frozenset({"put", "want", "need"})
_OPENS_AN_ASIDE = ("from", "using", "with", "based", "for", "going", "working", "given", "in", "if", "out", "on")


@dataclass
class Orders:
    wanted: list[Mention] = field(default_factory=list)
    earlier: list[Mention] = field(default_factory=list)  # of things that exist already
    refused: list[Mention] = field(default_factory=list)
    questions: list[Span] = field(default_factory=list)
    general: list[Span] = field(default_factory=list)  # instructions that concern no one deliverable
    statements: list[Span] = field(default_factory=list)
    sentences: list[tuple[Sentence, list[Mention]]] = field(default_factory=list)  # those that give orders


def read_orders(
    request: Request, catalogue: Catalogue, given: Collection[str], exists: Callable[[Mention], bool]
) -> Orders:
    """`given` are the types of file at hand, and `exists` says whether "the poster" is one that the thread has."""
    orders, terms = Orders(), terms_in(request, catalogue, ("noun", "kind", "format", "verb"), given)
    firsts = [term.first for term in terms]
    listing = quoting = False
    for sentence in request.sentences:
        span, opening = request.span(sentence.first, sentence.last), request.opening(sentence)
        resumes = opening > sentence.first and request.word(opening) in grammar.CREATING | grammar.WANTING
        if (quoting and (sentence.is_item or not resumes)) or (sentence.is_item and not listing and orders.sentences):
            orders.statements.append(span)
            continue
        inside = terms[bisect_left(firsts, sentence.first) : bisect_left(firsts, sentence.last)]
        mentions = mentions_in(request, sentence, [term for term in inside if term.last <= sentence.last])
        placed = _Placing(request, sentence, orders, exists).place(mentions)
        colon = next((at for at in range(sentence.first, sentence.last) if request.word(at) == ":"), None)
        quoting = colon is not None and any(
            mention.end <= colon and mention not in orders.earlier for mention in placed[-1:]
        )
        listing = (listing and sentence.is_item) or (colon == sentence.last - 1 and not quoting)
        if placed or _instructs(request, sentence):
            orders.sentences.append((sentence, placed))
            orders.general.append(request.span(sentence.first, placed[0].start if placed else sentence.last))
        if _is_question(request, sentence) and not any(
            mention in orders.wanted for mention in placed[:1] if mention.lead != ","
        ):
            orders.questions.append(span)
        elif not placed and not _instructs(request, sentence):
            orders.statements.append(span)
    return orders


def _is_question(request: Request, sentence: Sentence) -> bool:
    opening = request.opening(sentence)
    word, first = request.word(opening), request.word(sentence.first)
    if word in _VERBS and not (word in grammar.AUXILIARIES and sentence.asks):
        return False
    if (
        word in ("how", "what")
        and request.word(opening + 1) == "about"
        and request.word(opening + 2) in grammar.INDEFINITE
    ):
        return False
    return sentence.asks or word in grammar.QUESTIONING or first in ("is", "are", "does", "did", "was")


def _instructs(request: Request, sentence: Sentence) -> bool:
    """ "Make it square" and "It should be short" do; "It boils in 90 seconds" does not."""
    opening = request.opening(sentence)
    words = [request.word(index) for index in range(opening, min(sentence.last, opening + 5))]
    return bool(words) and (words[0] in _VERBS | grammar.NEGATING or not grammar.OBLIGING.isdisjoint(words))


class _Placing:
    """One sentence. Each mention becomes a want, a reference, a refusal or mere content."""

    def __init__(self, request: Request, sentence: Sentence, orders: Orders, exists: Callable[[Mention], bool]) -> None:
        self.request, self.sentence, self.orders, self.exists = request, sentence, orders, exists
        self.placed: list[Mention] = []
        self.last: Mention | None = None  # the latest want
        self.within = False  # among the things that it is to be made "with"
        self.refusing = False
        self.repeats: list[tuple[Mention, Mention]] = []  # a want, and a later mention of it

    def place(self, mentions: list[Mention]) -> list[Mention]:
        for mention in mentions:
            if self.last and ":" in self._between(self.last.end, mention.start):
                break
            if mention.is_verb:
                self._verb(mention)
            elif self._is_a_part(mention):
                self.within = True
            elif mention.negated or (self.refusing and mention.lead in ("or", "nor")):
                self.refusing = True
                self.orders.refused.append(mention)
            elif mention.article in ("the", "this") and self._points(mention):
                self.refusing = False
            elif (
                mention.lead == "and"
                and not mention.article
                and self.request.word(mention.noun - 3) in grammar.POINTING
                and not self.last_is_a_thing
            ):
                continue  # "this footage and soundtrack"
            elif self._is_asked_for(mention):
                self._want(mention)
        for mention, following in zip(self.placed, [*self.placed[1:], None], strict=False):
            mention.tail = self.request.span(mention.end, following.start if following else self.sentence.last)
        for want, mention in self.repeats:
            want.names.append(self.request.span(mention.start, mention.end))
            want.more.append(mention.tail)
        return self.placed

    @property
    def last_is_a_thing(self) -> bool:
        return bool(self.last and not self.last.is_verb)

    def _between(self, first: int, last: int) -> list[str]:
        return [word.text for word in self.request.words[first:last]]

    def _verb(self, mention: Mention) -> None:
        if mention.negated:
            return
        same = next((m for m in self.orders.wanted if m.is_verb and m.meaning.skill is mention.meaning.skill), None)
        if same:
            self._add_to(same, mention)
        else:
            self._want(mention)

    def _is_a_part(self, mention: Mention) -> bool:
        """As the music is in "a video with music", and the chart in "a deck with a table and a chart"."""
        holder = self.last or next(reversed(self.placed), None)
        if not holder or (holder.meaning.type == "text" and mention.meaning.type != "text"):
            return False
        holds = mention.meaning.skill.name in holder.meaning.skill.words.holds
        if mention.lead in grammar.ACCOMPANYING or mention.lead == "without":
            return holds or not (self.last and holder.is_verb)
        return holds and (mention.negated or (self.within and (mention.lead in ("and", "or") or not mention.article)))

    def _points(self, mention: Mention) -> bool:
        """Whether it means one that was asked for just before, or that exists."""
        meant = next((want for want in reversed(self.orders.wanted) if _is_same(want, mention)), None)
        in_aside = self.request.word(self.sentence.first) in _OPENS_AN_ASIDE[:3] and not self.placed
        is_subject = (not self.last or mention.lead in grammar.JOINING | _VERBS) and mention.lead not in (
            "from",
            "using",
        )
        is_subject &= not in_aside or mention.lead in _VERBS
        if mention.article == "the" and meant and not meant.is_verb:
            if is_subject and meant not in self.placed:
                self._add_to(meant, mention)
            return True
        if self.exists(mention):
            self.orders.earlier.append(mention)
            if is_subject and not (self.last and self.last.is_verb):
                self.placed.append(mention)
            return True
        return mention.article == "this" and self.request.word(mention.start) not in ("my", "our")

    def _is_asked_for(self, mention: Mention) -> bool:
        lead, request = mention.lead, self.request
        before = self._between(request.opening(self.sentence), mention.start)
        if mention.article == "this" and lead not in grammar.CREATING:
            return False
        if lead in grammar.JOINING and mention.article == "the":
            return bool(
                self.last
                and grammar.PREPOSITIONS.isdisjoint(self._between(self.last.end, mention.start))
                and grammar.DEFINITE.isdisjoint(self._between(self.last.end, mention.start))
            )
        if lead in grammar.JOINING or lead in (":", "-", "–", "—"):
            follows_order = (
                bool(self.placed) or not _VERBS.isdisjoint(before[:1]) or not grammar.WANTING.isdisjoint(before)
            )
            return follows_order or (
                lead != "and"
                and self._stands_alone(mention)
                and (not before or before[0] in _OPENS_AN_ASIDE or lead == ":")
            )
        if (
            lead in ("in", "on")
            and mention.article == "a"
            and not self.last_is_a_thing
            and _PLACING.intersection(before)
        ):
            return True  # "put it on a card", "I want the totals in a spreadsheet"
        if lead in grammar.BECOMING:
            is_order = bool(self.placed) or not _VERBS.isdisjoint(before)
            return is_order and (
                lead in ("into", "as")
                or mention.meaning.ask.role == "format"
                or (not self.last_is_a_thing and lead == "to")
            )
        if lead in grammar.ACCOMPANYING:
            return bool(
                self.last or self.orders.questions or before[:1] in (["answer"], ["reply"], ["respond"], ["illustrate"])
            )
        if lead in grammar.MAKING or lead in ("use", "try"):
            return self._is_imperative(mention) and (
                lead not in ("use", "try") or mention.meaning.ask.role != "kind" or bool(self.orders.questions)
            )
        if lead == "about":
            return before in (["how", "about"], ["what", "about"])
        return not before and self._stands_alone(mention)

    def _is_imperative(self, mention: Mention) -> bool:
        """ "Please make" and "I need" ask for something. "It makes", "we design" and "how do I make" do not."""
        words = self._between(max(self.sentence.first, mention.start - 8), mention.start)
        at = len(words) - 1 - words[::-1].index(mention.lead) if mention.lead in words else 0
        before = [word for word in words[:at] if word not in ("also", "just", "really", "still", "please", "then")]
        if (
            self.request.word(self.request.opening(self.sentence)) in grammar.QUESTIONING
            and not self.placed
            and "," not in before
        ):
            return False
        if mention.lead in grammar.WANTING:
            return (
                not before
                or before[-1] in grammar.COURTESY | grammar.JOINING
                or before[-1] not in ("you", "they", "it", "that", "who")
            )
        if before and before[-1] in ("i", "we"):
            return before[-2:-1] in (["can"], ["could"], ["may"])
        if before and before[-1] in grammar.OBLIGING:
            return not {"answer", "reply", "response"}.isdisjoint(before)
        if before and before[-1] == "to":
            return not (grammar.WANTING | {"you", "help", "sure", "forget", "me", "possible", "trying"}).isdisjoint(
                before[-3:]
            )
        if before and before[-1] in ("can", "will", "could", "would"):
            return False
        return (
            not before
            or before[-1] in grammar.COURTESY | grammar.JOINING | {":", "-", "–", "—"}
            or before[0] in _OPENS_AN_ASIDE
            or self.request.word(self.sentence.first) in _OPENS_AN_ASIDE
        )

    def _stands_alone(self, mention: Mention) -> bool:
        """A bare "A square poster, please" is an order. "Live music is at eight" is not."""
        after = self._between(mention.end, min(mention.end + 2, self.sentence.last))
        if mention.article == "the" or (
            not grammar.AUXILIARIES.isdisjoint(after[:1]) and after[0] not in ("would", "could")
        ):
            return False
        is_named = mention.article == "a" or bool(re.match(r"\d", self.request.word(mention.start)))
        is_first = not self.orders.wanted and not self.orders.statements
        return (
            self.sentence.is_item
            or is_first
            or (is_named and mention.meaning.ask.role != "kind")
            or "please" in after
            or (not self.orders.wanted and mention.meaning.type != "audio")
            or self.request.opening(self.sentence) > self.sentence.first
        )

    def _want(self, mention: Mention) -> None:
        last, self.within, self.refusing = self.last, False, False
        if last and mention.lead in grammar.BECOMING and self._merged(last, mention):
            return
        if (same := self._restated(mention)) is not None:
            self._add_to(same, mention)
            self.last = mention
            return
        self.orders.wanted.append(mention)
        self.placed.append(mention)
        self.last = mention

    def _restated(self, mention: Mention) -> Mention | None:
        """ "Make an explainer. I need a 45-second video and a quiz" asks for one video."""
        wanted = self.orders.wanted
        if len(wanted) != 1 or wanted[0].meaning.skill is not mention.meaning.skill:
            return None
        if wanted[0] in self.placed:
            is_gloss = mention.lead in (",", ":", "-", "–", "—") and mention.start == wanted[0].end + 1
            return wanted[0] if is_gloss and mention.meaning.skill.name in mention.meaning.skill.words.holds else None
        is_further = not {"also", "another", "second", "too", "then"}.isdisjoint(
            self._between(self.sentence.first, mention.end + 1)
        )
        return wanted[0] if mention.meaning.ask.role in ("kind", "format") and not is_further else None

    def _merged(self, last: Mention, mention: Mention) -> bool:
        """ "A poster as a PDF" is one thing, as are "a summary as a Word file" and "trim this into a GIF"."""
        old, new = last.meaning, mention.meaning
        is_loose = new.ask.role == "kind" and new.type == old.type
        if (
            is_loose
            or new.skill is old.skill
            or (new.ask.role == "format" and takes_format(last.meanings, mention.word))
        ):
            if new.skill is old.skill:
                last.meanings = (
                    replace(old, ask=old.ask.model_copy(update={"params": old.ask.params | new.ask.params})),
                )
            return True
        if last.is_verb or old.type in ("text", new.type):
            self.orders.wanted[:] = [want for want in self.orders.wanted if want is not last]
            mention.more += [self.request.span(last.start, mention.start)] if not last.is_verb else []
            return False
        return new.ask.role == "format"  # left among its words, where it is reported as a format that it cannot take

    def _add_to(self, want: Mention, mention: Mention) -> None:
        self.repeats.append((want, mention))
        self.placed.append(mention)
        self.last = want if mention.is_verb else self.last


def _is_same(want: Mention, mention: Mention) -> bool:
    is_loose = mention.meaning.ask.role in ("kind", "format") and mention.meaning.type == want.meaning.type
    return is_loose or (want.meaning.skill, want.meaning.ask.params) == (
        mention.meaning.skill,
        mention.meaning.ask.params,
    )
