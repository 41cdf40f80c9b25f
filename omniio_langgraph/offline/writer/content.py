"""Sorts the wording that the parser found in a request into a brief."""

import re
from itertools import takewhile

from omniio_langgraph.media.content.copy import Detail
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.writer import clauses
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.offline.writer.naming import GREETINGS, NAME_WORDS, Naming, is_name, role_of
from omniio_langgraph.text.lists import split_outline
from omniio_langgraph.text.masking import EMAIL, LINK, MASKED, PARTICULAR, PHONE, QUOTE
from omniio_langgraph.text.sentences import as_phrase, as_sentence, split_sentences

_ANNOUNCING = re.compile(
    r"(?i)(?:(?:i|we|our \w+)(?:['’]m|['’]re| am| are| is| have| just| want to)* )?(?:(?P<new>launch|introduc|releas"
    r"|unveil)|promot|advertis|announc|sell|explain|showcas|meet(?! at)|present|(?:hold|host|hav|runn|throw)(?=ing))"
    r"(?:ed?|ing)?:? (?!is )|(?:this is|here is|here['’]s|these are|join us for|come to|you(?:['’]re| are) invited to) "
    r"|(?P<self>i am|i['’]m|my name is) (?=(?-i:[A-Z]))"
)
_TOPIC_OPENER = re.compile(
    r"(?i)^(?:(?:and|for|about|on|of|to|re|regarding|with|use|that|which|says?|saying|reads|the words|the text|showing"
    r"|(?:announc|advertis|promot|explain|introduc|celebrat|mention)(?:e|ing)?)\b,? ?)+"
)
_PURPOSE = re.compile(  # who it is for or where it goes, which is not its subject
    r"(?i) ?\bfor (?:my|our|the) (?:m[uo]m|dad|mother|father|parents|gran\w*|wife|husband|son|daughter|sister|brother"
    r"|friends?|family|colleagues?|(?:[a-z]+ )?(?:door|window|wall|gate|fridge|counter|room|kitchen|notice ?board))"
    r"(?=[,.]|$)| (?:on|to|onto|over|across) (?:this|my)(?: photo| picture| image)?\W*$"
)
_CALLING = re.compile(
    r"(?i)(?:please )?(?:order|buy|shop|book|sign up|register|rsvp|reserve|apply|subscribe|download|donate|visit|call"
    r"|text|e-?mail|contact|join us|get (?:yours|tickets|in touch)|learn more|find out more|more info\w*|follow us)\b"
    r"(?! (?!(?:now|today|online|yours?|us|an?|the|at|on|by|for|to|via)\b)(?-i:[a-z]))"  # "Book sale" calls for nothing
)


def read_brief(
    request: Request, passages: list[Thing | range], headline: str | None, *, is_data: bool, files_have_title: bool
) -> Brief:
    """Where the statements are data, such as a list's items or a chart's figures, none of them names the whole."""
    reader = _Reader(request.tokens, headline)
    for passage in passages:
        if isinstance(passage, range):
            reader.read_text(passage, may_name=not is_data)
        elif passage.has_wording:
            reader.read_thing(passage)
    reader.brief.paragraphs = [paragraph for paragraph in reader.brief.paragraphs if paragraph]
    is_invitation = any(thing.meaning.ask.params.get("kind") == "invitation" for thing in request.things)
    reader.naming.settle_title(is_invitation=is_invitation, files_have_one=files_have_title)
    return reader.brief


class _Reader:
    """Reads from start to end; what a phrase is taken for depends on what has been found before it."""

    def __init__(self, tokens: Tokens, headline: str | None) -> None:
        self.tokens, self.masks = tokens, tokens.masks
        self.brief = Brief(title=headline or "", title_is_given=bool(headline), paragraphs=[[]])
        self.naming = Naming(self.brief, self.masks)

    def read_text(self, span: range, *, may_name: bool) -> None:
        brief, before = self.brief, self.tokens.masked(range(max(span.start - 3, 0), span.start))
        marker = re.search(r"(?m)^\s*(?:[-*•–]|\(?1[.)]) +\Z", before) if span else None  # a clause starts after it
        text = (marker[0] if marker else "") + self.tokens.masked(span).rstrip(" ,;")
        prose, steps, items = split_outline(self.masks.with_particulars(text))
        for paragraph in re.split(r"\n\s*\n", prose):
            for sentence in (one for line in paragraph.splitlines() for one in split_sentences(line)):
                self._read_sentence(sentence, may_name=may_name and not sentence.endswith("?"))
            brief.paragraphs.append([])
        brief.steps += map(self._phrase, steps)
        brief.items += map(self._phrase, items)
        for item in items:
            if not self._read_field(item):
                self._read_clause(item, may_name=False)

    def read_thing(self, thing: Thing) -> None:
        """From "a lost cat poster" and "for our bake sale on Saturday, called ..."."""
        brief, tokens, naming = self.brief, self.tokens, self.naming
        name = " ".join(tokens.of(thing.span)).replace("-", " ").partition(f" {thing.noun}")[0]
        label = " ".join(tokens.shown(range(at, at + 1)) for at in thing.label)
        brief.label = brief.label or label or next((one for one in GREETINGS if name.endswith(one)), "")
        brief.label = brief.label or ("save the date" if name.endswith("save the") else "")  # its name is its message
        for span in takewhile(lambda span: {"columns", "headers"}.isdisjoint(tokens.of(span)), thing.topics):
            topic = self.masks.with_particulars(" ".join(tokens.masked(span).split()))
            topic = topic if brief.label else _PURPOSE.sub("", topic)
            rest = _TOPIC_OPENER.sub("", naming.take_wording(topic, is_order=True).strip(" .,:?!"))
            if tokens[span.start] in ("about", "on", "regarding", "explaining"):
                brief.about = re.split(rf",| for |{MASKED}", rest)[0].strip()
            if not naming.is_found:
                self._read_content(rest, announced=not _ANNOUNCING.match(rest))
                naming.is_guessed = tokens[span.start] == "for" and not naming.name
            elif tokens[span.start] not in ("for", "to") or re.search(MASKED, rest):  # not a mere purpose
                self._read_content(re.sub(r"^(?:the|our|my|this) \w+\b(?! [a-z]{3})", "", rest), may_name=False)

    def _phrase(self, masked: str) -> str:
        exact = re.fullmatch(rf"{QUOTE}\W*", masked)
        return self.masks.restore(masked[0]) if exact else as_phrase(self.masks.restore(masked))

    def _read_sentence(self, sentence: str, *, may_name: bool) -> None:
        if self._read_field(sentence):
            return
        rest = self.naming.take_wording(sentence, is_order=False)
        opening = _ANNOUNCING.match(rest) if may_name and not self.naming.is_found else None
        is_to_us = opening and not (opening["self"] or re.match(r"(?i)we\b|our|join|come|meet|introducing|you", rest))
        self._read_content(rest, may_name=may_name)
        if re.search(rf"\w|{MASKED}", rest) and not is_to_us and not re.fullmatch(rf"{QUOTE}\W*", rest):
            self.brief.statements.append(as_sentence(self.masks.restore(rest, marks=True)))
            self.brief.paragraphs[-1].append(self.brief.statements[-1])

    def _read_field(self, line: str) -> bool:
        """A line such as "Date: 14 March"."""
        match = re.fullmatch(r"([^\W\d][\w' -]{1,24})[:：] ?(.+)", line)
        if not match or len(match[1].split()) > clauses.LABEL_WORDS:
            return False
        label, value = match[1].strip(), match[2]
        if role := role_of(label):
            value, *others = re.split(rf", (?=[\w ]+:)|(?<={QUOTE}), ", value)
            self.brief.assign(role, self._phrase(value))
            for other in others:
                self._read_sentence(other, may_name=False)
        elif re.fullmatch(r"(?i)(?:key )?(?:features|benefits|facts|points|details|text|steps|items)", label):
            self._read_sentence(value, may_name=False)
        elif len(value.split()) <= NAME_WORDS and not re.search(rf", .*{PARTICULAR}|{PARTICULAR}.*, ", value):
            self._add_details([(label, value.rstrip("."))])
        else:
            return False
        return True

    def _read_content(self, sentence: str, *, announced: bool = False, may_name: bool = True) -> None:
        for at, clause in enumerate(clauses.split_clauses(sentence)):
            if may_name and not self.naming.is_found and (opening := _ANNOUNCING.match(clause)):
                self.brief.is_new |= bool(opening["new"])
                clause, announced = clause[opening.end() :], True
            self._read_clause(clause, may_name=may_name, announced=announced, follows_name=at > 0)
            announced = False

    def _read_clause(self, clause: str, *, may_name: bool, announced: bool = False, follows_name: bool = False) -> None:
        brief, naming = self.brief, self.naming
        if _CALLING.match(clause) and self._read_call(clause):
            return
        bare = clause if announced else clauses.without_subject(clause)
        rest, details = clauses.peel(bare)
        name = rest.removeprefix("the ")
        last = brief.details[-1].label if brief.details and not brief.points else ""
        is_first = may_name and bare == clause and not (naming.is_found or brief.points)
        is_first &= announced or [label for label, _ in details] != ["Price"]  # "Haircut $20" opens a price list
        if re.fullmatch(rf"{QUOTE}(?:,? (?:and )?{QUOTE})*", rest):
            for quote in re.findall(QUOTE, rest):
                brief.assign("title", self.masks.restore(quote))
            rest, naming.name = "", naming.name or (brief.title if announced else "")
        elif rest and (announced or is_first) and (after := naming.read(rest, announced=announced)) is not None:
            rest = after
        elif follows_name and is_name(name) and last in ("Place", "Address"):  # a venue's town
            brief.details[-1].value, rest = f"{brief.details[-1].value}, {name}", ""
        elif follows_name and is_name(name) and last in ("Date", "Time") and " " in name:
            details, rest = [("Place", name), *details], ""
        elif follows_name and brief.subject and not (naming.name or brief.points) and is_name(name):
            naming.name, rest = name, ""
        elif rest and details and len(rest.split()) <= clauses.LABEL_WORDS and not re.search(rf"\d|{MASKED}", rest):
            details[0], rest = (re.sub(r"(?i)^the | (?:is|are)$", "", rest), details[0][1]), ""
        elif rest and not (len(details) > 1 or is_first):
            rest, details = bare, []
        if re.search(rf"\w|{MASKED}", rest):
            brief.points.append(self._phrase(rest))
        self._add_details(details)

    def _read_call(self, clause: str) -> bool:
        """ "Book now at example.com" is an action and where it leads."""
        rest, details = clauses.peel(re.sub(rf"(?i) (?:to|via) (?={LINK}|{EMAIL}|{PHONE})", " ", clause))
        if self.brief.action or len(rest.split()) > NAME_WORDS - 2 or re.search(MASKED, rest):
            return False
        if details and len(rest.split()) == 1 and not re.search(LINK, clause):
            details[0] = (rest.upper() if rest.lower() == "rsvp" else rest, details[0][1])
        else:
            self.brief.action = self._phrase(rest)
        self._add_details(details)
        return True

    def _add_details(self, details: list[tuple[str, str]]) -> None:
        for label, value in details:
            detail = Detail(label=as_phrase(self.masks.restore(label)), value=self._phrase(value))
            if re.fullmatch(LINK, value) and not self.brief.link:
                self.brief.link = self.masks.restore(value)
            elif detail not in self.brief.details:
                self.brief.details.append(detail)
