"""Sorts the wording that the parser found in a request into a brief."""

import re

from omniio_langgraph.media.content.copy import Detail
from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.writer import clauses
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.offline.writer.naming import NAME_WORDS, Naming, is_name
from omniio_langgraph.offline.writer.outline import split_lists
from omniio_langgraph.offline.writer.wording import role_of, take_wording
from omniio_langgraph.text.masking import EMAIL, LINK, MASKED, PARTICULAR, PHONE, QUOTE, Masks
from omniio_langgraph.text.sentences import as_phrase, as_sentence, split_sentences

_ANNOUNCING = re.compile(
    r"(?:(?:i|we)(?:['’]m|['’]re| am| are|['’]ve| have| just| want to| will be|['’]ll be)* )?"
    r"(?:(?P<new>launch(?:ing|ed)?|introduc(?:e|ing)|releas(?:e|ing)|unveil(?:ing)?)|promot(?:e|ing)|advertis(?:e|ing)"
    r"|announc(?:e|ing)|sell(?:ing)?|market(?= (?:this|my|our))|explain|showcase|meet(?! at)|present(?:ing)?)\b:? "
    r"|(?:i|we|(?:our|my|the) \w+(?: \w+)?)(?:['’]m|['’]re| am| are| is| will be)? (?:hold|host|hav|runn?"
    r"|organi[sz]|throw"
    r"|plann|open|start|putt)(?:ing(?: on)?|s(?= an? ))? (?=an? |our |the |my |" + QUOTE + r"|(?-i:[A-Z]))"
    r"|(?:this is|here is|here['’]s|these are|here are|attached is) (?:(?:an? )?(?:photo|picture|image)s? of )?"
    r"|(?:this|these|the) (?:photo|picture|image)s? (?:shows?|is of|are of) "
    r"|(?:join us for|come to|invite (?:\w+ ){1,2}to|you(?:['’]re| are) invited to) ",
    re.IGNORECASE,
)
_TOPIC_OPENER = re.compile(
    r"^(?:(?:and|for|about|on|of|to|re|regarding|with|that|which|says?|saying|reads|the words|the text|showing"
    r"|(?:announc|advertis|promot|explain|introduc|celebrat|mention)(?:e|ing)?)\b,? ?)+",
    re.IGNORECASE,
)
_TABLE = re.compile(r"(?i)(?:the |these )?(?:columns?|headers)\b")
_CALLING = re.compile(
    r"(?:(?:please )?(?:order|buy|shop|book|pre-?order|sign up|register|rsvp|reserve|apply|subscribe"
    r"|download|donate|visit"
    r"|call|text|e-?mail|contact|enrol+|join (?:us|now|today)|get (?:yours|tickets|in touch|started)|learn more"
    r"|find out more|more (?:info\w*|details)|try it|follow us|come along)\b)",
    re.IGNORECASE,
)


def read_brief(request: Request, headline: str | None, *, with_pasted: bool) -> Brief:
    reader, tokens = _Reader(request.tokens.masks, headline), request.tokens
    for passage in [*request.passages(), *([request.pasted] if with_pasted else [])]:
        if isinstance(passage, range):
            reader.read_text(tokens.masked(passage))
        elif passage.has_wording:
            label = " ".join(tokens.shown(range(at, at + 1)) for at in passage.label)
            reader.read_thing(label, [tokens.masked(topic) for topic in passage.topics])
    reader.brief.paragraphs = [paragraph for paragraph in reader.brief.paragraphs if paragraph]
    reader.naming.settle_title()
    return reader.brief


class _Reader:
    """Reads from start to end; what a phrase is taken for depends on what has been found before it."""

    def __init__(self, masks: Masks, headline: str | None) -> None:
        self.masks = masks
        self.brief = Brief(title=headline or "", title_is_given=bool(headline), paragraphs=[[]])
        self.naming = Naming(self.brief, masks)

    def read_text(self, masked: str) -> None:
        brief = self.brief
        prose, steps, items = split_lists(self.masks.with_particulars(masked.rstrip(" ,;")))
        for paragraph in re.split(r"\n\s*\n", prose):
            for sentence in (one for line in paragraph.splitlines() for one in split_sentences(line)):
                self._read_sentence(sentence)
            brief.paragraphs.append([])
        brief.steps += map(self._phrase, steps)
        brief.items += map(self._phrase, items)
        for item in items:
            if not self._read_field(item):
                self._read_clause(item, may_name=False)

    def read_thing(self, label: str, topics: list[str]) -> None:
        """From "a lost cat poster" and "for our bake sale on Saturday, called ..."."""
        brief = self.brief
        brief.label = brief.label or label
        for topic in topics:
            rest = take_wording(self.masks.with_particulars(" ".join(topic.split())), brief, self.masks, is_order=True)
            rest = _TOPIC_OPENER.sub("", rest.strip(" .,:?!"))
            if re.fullmatch(QUOTE, rest):
                brief.assign("title", self.masks.restore(rest))
            elif self.naming.name or brief.subject:
                self._read_content(re.sub(r"^(?:the|our|my|this) \w+\b", "", rest), may_name=False)
            elif rest and not _TABLE.match(rest):
                self._read_content(rest, announced=not _ANNOUNCING.match(rest))

    def _phrase(self, masked: str) -> str:
        exact = re.fullmatch(rf"{QUOTE}\W*", masked)
        return self.masks.restore(masked[0]) if exact else as_phrase(self.masks.restore(masked))

    def _read_sentence(self, sentence: str) -> None:
        if self._read_field(sentence):
            return
        rest = take_wording(sentence, self.brief, self.masks, is_order=False)
        if re.search(rf"\w|{MASKED}", rest):
            self._read_content(rest, typed=sentence)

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
                self._read_sentence(other)
        elif re.fullmatch(
            r"(?i)(?:key )?(?:features|benefits|facts|points|details|highlights|text|steps|items)", label
        ):
            self._read_content(value, typed=value, may_name=False)
        elif len(value.split()) <= NAME_WORDS and not re.search(rf", .*{PARTICULAR}|{PARTICULAR}.*, ", value):
            self._add_detail(label, value.rstrip("."))
        else:
            return False
        return True

    def _read_content(self, sentence: str, typed: str = "", *, announced: bool = False, may_name: bool = True) -> None:
        brief = self.brief
        sentence = re.sub(r" \(([^()]+, [^()]+)\)\.?$", r": \1", sentence)
        parts = [part for piece in clauses.leading_details(sentence) for part in re.split(r": (?=\D)|(?<=\D): ", piece)]
        pieces = [clause for part in parts for clause in clauses.split_clauses(part)]
        for at, clause in enumerate(pieces):
            if (opening := _ANNOUNCING.match(clause)) and not (self.naming.name or brief.subject):
                brief.is_new |= bool(opening["new"])
                typed = typed if re.match(r"(?i)(?:we|our|join|come|meet|introducing)\b", clause) else ""
                clause, announced = clause[opening.end() :], True
            clause = re.sub(rf"(?i)^(?:and )?(?:links?|linking|point(?:s|ing)?|go(?:es|ing)) to (?={LINK})", "", clause)
            self._read_clause(clause, may_name=may_name, announced=announced, follows_name=at > 0)
            announced = False
        if typed and re.search(r"\w", typed):
            statement = as_sentence(self.masks.restore(typed, marks=not re.match(rf"{QUOTE}\W*$", typed)))
            brief.statements.append(statement)
            brief.paragraphs[-1].append(statement)

    def _read_clause(self, clause: str, *, may_name: bool, announced: bool = False, follows_name: bool = False) -> None:
        if _CALLING.match(clause) and self._read_call(clause):
            return
        bare = clause if announced else clauses.without_subject(clause)
        rest, details = clauses.peel(bare)
        name = rest.removeprefix("the ")
        is_first = may_name and bare == clause and not (self.naming.name or self.brief.subject or self.brief.points)
        if rest and (announced or is_first) and (after := self.naming.read(rest, announced=announced)) is not None:
            rest = after
        elif follows_name and is_name(name) and not details and self._continue_place(self.masks.restore(name)):
            rest = ""
        elif follows_name and self.brief.subject and not (self.naming.name or self.brief.points) and is_name(name):
            self.naming.name, rest = self.masks.restore(name), ""
        elif re.fullmatch(QUOTE, rest) or (is_first and re.search(rf" {QUOTE}$", rest) and not self.brief.title):
            self.brief.assign("title", self.masks.restore(rest[-1]))
            rest = ""
        elif rest and details and len(rest.split()) <= clauses.LABEL_WORDS and not re.search(rf"\d|{MASKED}", rest):
            details[0], rest = (re.sub(r"(?i)^the | (?:is|are)$", "", rest), details[0][1]), ""
        elif rest and not (len(details) > 1 or is_first):
            rest, details = bare, []
        if re.search(rf"\w|{MASKED}", rest):
            self.brief.points.append(self._phrase(rest))
        for label, value in details:
            self._add_detail(label, value)

    def _continue_place(self, name: str) -> bool:
        """A name that follows a venue is its town, and one that follows a date or time is the venue."""
        last = self.brief.details[-1] if self.brief.details and not self.brief.points else None
        if last and last.label in ("Place", "Address"):
            last.value += f", {name}"
        elif last and last.label in ("Date", "Time") and " " in name:
            self.brief.details.append(Detail(label="Place", value=name))
        else:
            return False
        return True

    def _read_call(self, clause: str) -> bool:
        """ "Book now at example.com" is an action and where it leads."""
        rest, details = clauses.peel(re.sub(rf"(?i) (?:to|via) (?={LINK}|{EMAIL}|{PHONE})", " ", clause))
        if self.brief.action or len(rest.split()) > NAME_WORDS - 2 or re.search(MASKED, rest):
            return False
        if details and len(rest.split()) == 1 and not re.search(LINK, clause):
            details[0] = (rest.upper() if rest.lower() == "rsvp" else rest, details[0][1])
        elif details and re.fullmatch(r"(?i)visit|more \w+", rest):
            pass
        else:
            self.brief.action = self._phrase(rest)
        for label, value in details:
            self._add_detail(label, value)
        return True

    def _add_detail(self, label: str, value: str) -> None:
        if re.fullmatch(LINK, value) and not self.brief.link:
            self.brief.link = self.masks.restore(value)
            return
        detail = Detail(label=as_phrase(self.masks.restore(label)), value=self._phrase(value))
        if detail not in self.brief.details:
            self.brief.details.append(detail)
