"""How the mentions of one sentence add to what a request orders."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.asking import Context, is_asked_for
from omniio_langgraph.offline.rules.clauses import clauses_of
from omniio_langgraph.offline.rules.compounds import takes_format
from omniio_langgraph.offline.rules.forms import (
    in_its_kind,
    is_a_further_form,
    is_the_form_of_each,
    is_the_result,
    recast,
)
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.orders import Orders
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.text.phrases import FILE, pattern_of

_APART = pattern_of("separately, on its own, by itself, (as|in) (a separate|its own|a standalone)")
_NEXT_THING = re.compile(r"(?:,|\band) an? [\w -]{1,40} (?:in|as)$")  # "a deck, and a forecast in Excel"
_AND_THEN = re.compile(rf"\band\b(?! {FILE})")
_HANDING_OVER = {"save", "export", "send", "give", "deliver", "return", "output", "make", "provide", "need", "want"}
_BENEATH = pattern_of("(under|behind|over|beneath) (it|them), underneath, in the background")


class Placing:
    """One sentence. Each mention becomes a want, a reference, a refusal or mere content."""

    def __init__(self, request: Request, sentence: Sentence, orders: Orders, exists: Callable[[Mention], bool]) -> None:
        self.request, self.sentence, self.orders, self.exists = request, sentence, orders, exists
        self.placed: list[Mention] = []
        self.last: Mention | None = None  # the latest want
        self.within = False  # among the things that it is to be made "with"
        self.refusing = False
        self.verbs = [verb for verb, _ in clauses_of(request, sentence)]
        self.repeats: list[tuple[Mention, Mention]] = []  # a want, and a later mention of it

    def place(self, mentions: list[Mention]) -> list[Mention]:
        for mention, following in zip_longest(mentions, mentions[1:]):
            if self.last and self._is_wording(self.last, mention):
                break
            if mention.is_verb:
                self._verb(mention)
            elif self._is_separate(mention) or self.orders.is_next_label(mention):
                self._want(mention)
            elif self._is_a_part(mention):
                self.within = True
                self.orders.parts.append(mention)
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
            elif is_asked_for(mention, self._context(mention, following)):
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

    def _is_wording(self, last: Mention, mention: Mention) -> bool:
        """What follows a colon is, but for a list: "summarise it two ways: a chart and a deck"."""
        between = self._between(last.end, mention.start)
        if ":" not in between:
            return False
        return not last.is_verb or (last.has_wording and between[between.index(":") - 1] not in grammar.ANNOUNCING)

    def _context(self, mention: Mention, following: Mention | None) -> Context:
        orders = self.orders
        return Context(
            self.request,
            self.sentence,
            self._open_to(mention),
            first_order=next(iter(self.verbs), self.sentence.last),
            has_placed=bool(self.last or self.refusing),
            has_wants=bool(orders.wanted),
            has_questions=bool(orders.questions),
            has_statements=bool(orders.statements),
            following=following,
        )

    def _open_to(self, mention: Mention) -> Mention | None:
        """The latest want, unless a new order has turned to something else: "and put the costs in a spreadsheet"."""
        verbs = [verb for verb in self.verbs if self.last and self.last.end <= verb < mention.start - 2]
        verbs += (
            at
            for at in range(self.last.end if self.last else mention.start, mention.start - 2)
            if self.request.word(at) == "and" or self.request.word(at - 1) == "asked"
        )
        verbs = [verb + (self.request.word(verb + 1) in ("me", "us")) for verb in verbs]
        turns = any(self.request.word(verb + 1) in grammar.DEFINITE | {"my", "our", "any"} for verb in verbs)
        turns |= bool(
            self.last
            and not self.within
            and _NEXT_THING.search(self.request.text, *self.request.span(self.last.end, mention.start))
        )
        objects = {self.request.word(verb + 2) for verb in verbs}
        is_same = self.last and not objects.isdisjoint((self.last.word, "result", "as", "in"))  # "return each as"
        return None if turns and not is_same and mention.lead in grammar.BECOMING | {"on"} else self.last

    def _is_separate(self, mention: Mention) -> bool:
        """As in "and the music as a separate file"."""
        is_apart = _APART.match(self.request.text, self.request.words[mention.end - 1].end + 1)
        is_held = self.last and mention.meaning.skill.name in self.last.meaning.skill.words.holds
        is_companion = not {"matching", "accompanying", "companion"}.isdisjoint(
            self._between(mention.start, mention.noun)
        )
        is_named_apart = not {"separate", "standalone"}.isdisjoint(self._between(mention.start, mention.noun))
        is_named_apart &= mention.meaning.type in ("image", "video", "audio")  # "a separate sheet" is a part
        if self.orders.wanted and is_named_apart and mention.lead in ("with", "add", "include"):
            return True
        if self.last and mention.lead == "with" and is_companion and not is_held:
            return True
        return bool(self.orders.wanted and is_apart and mention.article != "this" and not mention.negated)

    def _between(self, first: int, last: int) -> list[str]:
        return [word.text for word in self.request.words[first:last]]

    def _verb(self, mention: Mention) -> None:
        if mention.negated:
            return
        same = next((m for m in self.orders.wanted if m.is_verb and m.meaning.skill is mention.meaning.skill), None)
        if same and self.request.word(mention.start - 1) != "separately":
            self._add_to(same, mention)
        else:
            self._want(mention)

    def _is_a_part(self, mention: Mention) -> bool:
        """As the music is in "a video with music", and the chart in "a deck with a table and a chart"."""
        before = self._between(self.sentence.first, mention.start)
        is_required = mention.lead in ("have", "contain", "use") and not grammar.OBLIGING.isdisjoint(before)
        continues = self.within and not self.last_is_a_thing and mention.lead in grammar.JOINING
        is_added = (mention.lead in ("add", "include") or is_required or continues) and "also" not in before
        is_a_look = mention.word == "background"
        if is_added and any(is_a_look or _has_room(want, mention) for want in self.orders.wanted):
            return True
        holder = self.last or next(reversed(self.placed), None)
        if not holder or (holder.meaning.type == "text" and mention.meaning.type != "text"):
            return False
        words, name = (
            holder.meaning.skill.words,
            self.request.text[slice(*self.request.span(mention.noun, mention.end))],
        )
        is_setting = any(
            not reading.params and pattern_of(reading.say, "s?").fullmatch(name) for reading in words.reads
        )
        holds = is_setting or mention.meaning.skill.name in words.holds
        if holds and _BENEATH.match(self.request.text, self.request.words[mention.end - 1].end + 1):
            return True
        if mention.lead in grammar.ACCOMPANYING or mention.lead == "without":
            return holds or not (self.last and holder.is_verb)
        return holds and (mention.negated or (self.within and (mention.lead in ("and", "or") or not mention.article)))

    def _points(self, mention: Mention) -> bool:
        """Whether it means one that was asked for just before, or that exists."""
        meant = next((want for want in reversed(self.orders.wanted) if _is_same(want, mention)), None)
        in_aside = self.request.word(self.sentence.first) in ("from", "using", "with") and not self.placed
        is_subject = (not self.last or mention.lead in grammar.JOINING | grammar.VERBS) and mention.lead not in (
            "from",
            "using",
        )
        is_subject &= not in_aside or mention.lead in grammar.VERBS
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

    def _want(self, mention: Mention) -> None:
        last, was_within = self._open_to(mention), self.within
        self.within = self.refusing = False
        is_form = mention.lead in grammar.BECOMING | {"on"} or bool(last and is_the_result(last, mention, self.request))
        is_form &= not (last and is_a_further_form(last, mention, self.request))
        wants = {*self.placed} & {*self.orders.wanted} if is_the_form_of_each(mention, self.request) else set()
        if len(wants) > 1:
            for want in wants:
                recast(want, mention, self.request)
            return
        if last and is_form and self._merged(last, mention):
            return
        if last and self.request.word(mention.end) == "each" and mention.meaning.ask.role in ("kind", "format"):
            last.more.append(self.request.span(mention.noun, mention.end))  # "three logos, one image each"
            return
        if (same := self._restated(mention)) is not None:
            self._add_to(same, mention)
            self.last, self.within = mention, was_within or mention.lead in ("add", "include")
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
            is_gloss = mention.lead in (",", ":", "-", "–", "—") and (
                mention.start == wanted[0].end + 1 or not mention.article
            )
            is_a_part = mention.meaning.skill.name in mention.meaning.skill.words.holds
            return wanted[0] if is_gloss and (is_a_part or mention.meaning.ask.counts != "count") else None
        is_further = not {"also", "another", "second", "too", "then"}.isdisjoint(
            self._between(self.sentence.first, mention.end + 1)
        )
        is_loose = mention.meaning.ask.role in ("kind", "format") or mention.meaning.ask.counts != "count"
        return wanted[0] if is_loose and not is_further else None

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
        if old.skill.name in new.skill.words.uses and new.skill.needs:
            return False  # "a 3D rocket as an STL" is made and then converted
        is_recast = mention.lead == "as" and new.ask.role == "kind" and not any(last.end <= at for at in self.verbs)
        is_an_edit = last.is_verb and old.skill.needs and (old.type != new.type or mention.lead == "on")
        is_a_result = is_an_edit or old.type == "audio" != new.type or last.word == "tell"
        if is_a_result and _AND_THEN.search(self.request.text, *self.request.span(last.end, mention.start)):
            return False  # "read it out and put it on a card"
        if last.is_verb or is_recast or old.type in ("text", new.type):
            self.orders.wanted[:] = [want for want in self.orders.wanted if want is not last]
            mention.meanings = (
                (in_its_kind(old, new), *mention.meanings[1:]) if old.type == new.type else mention.meanings
            )
            mention.more += [self.request.span(last.start, mention.start)] if not last.is_verb else []
            return False
        verbs = {self.request.word(verb) for verb in self.verbs if last.end <= verb < mention.start}
        # Left among its words, it is reported as a format that it cannot take. But "and write it up in Word" is new.
        return new.ask.role == "format" and verbs <= _HANDING_OVER

    def _add_to(self, want: Mention, mention: Mention) -> None:
        self.repeats.append((want, mention))
        self.placed.append(mention)
        self.last = want if mention.is_verb else self.last


def _has_room(want: Mention, part: Mention) -> bool:
    """Whether "add music" or "include a summary" may be about what goes into it."""
    holder, inner = want.meaning, part.meaning
    fits = holder.type == "document" or (holder.type not in ("image", "text") and inner.type != "text")
    return inner.skill.name in holder.skill.words.holds and (
        fits or (inner.ask.role == "kind" and holder.type != "text")
    )


def _is_same(want: Mention, mention: Mention) -> bool:
    is_loose = mention.meaning.ask.role in ("kind", "format") and mention.meaning.type == want.meaning.type
    return is_loose or (want.meaning.skill, want.meaning.ask.params) == (
        mention.meaning.skill,
        mention.meaning.ask.params,
    )
