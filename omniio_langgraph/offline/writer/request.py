"""Reads a request into a brief, sentence by sentence."""

import re

from omniio_langgraph.media.content.copy import Detail
from omniio_langgraph.offline.writer import clauses, directions
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.offline.writer.naming import NAME_WORDS, Naming, is_name
from omniio_langgraph.offline.writer.outline import split_lists
from omniio_langgraph.offline.writer.wording import role_of, take_wording, without_unwanted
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
_CALLING = re.compile(
    r"(?:(?:please )?(?:order|buy|shop|book|pre-?order|sign up|register|rsvp|reserve|apply|subscribe"
    r"|download|donate|visit"
    r"|call|text|e-?mail|contact|enrol+|join (?:us|now|today)|get (?:yours|tickets|in touch|started)|learn more"
    r"|find out more|more (?:info\w*|details)|try it|follow us|come along)\b)",
    re.IGNORECASE,
)


def read_brief(request: str, headline: str | None = None) -> Brief:
    return _Reader(request, headline).brief


class _Reader:
    """Reads a request from start to end; what a phrase is taken for depends on what has been found before it."""

    def __init__(self, request: str, headline: str | None) -> None:
        self.masks = Masks(request)
        self.brief = brief = Brief(title=headline or "", title_is_given=bool(headline))
        self.naming = Naming(brief, self.masks)
        self.orders = 0
        prose, steps, items = split_lists(without_unwanted(self.masks.text))
        for paragraph in re.split(r"\n\s*\n", prose):
            brief.paragraphs.append([])
            for line in paragraph.splitlines():
                for sentence in split_sentences(line):
                    self._read_sentence(sentence)
        brief.steps = [self._phrase(step) for step in steps]
        brief.items = [self._phrase(item) for item in items]
        for item in items:
            if not self._read_field(item):
                self._read_clause(item, may_name=False)
        brief.paragraphs = [paragraph for paragraph in brief.paragraphs if paragraph]
        self.naming.settle_title()

    def _phrase(self, masked: str) -> str:
        exact = re.fullmatch(rf"{QUOTE}\W*", masked)
        return self.masks.restore(masked[0]) if exact else as_phrase(self.masks.restore(masked))

    def _read_sentence(self, sentence: str) -> None:
        if self._read_field(sentence):
            return
        for part in directions.parted(sentence):
            is_order = directions.is_order(part)
            rest = take_wording(part, self.brief, self.masks, is_order=is_order)
            if is_order:
                self._read_order(rest)
            elif re.search(rf"\w|{MASKED}", rest):
                self._read_content(directions.without_courtesy(rest), typed=part)

    def _read_field(self, line: str) -> bool:
        """A line such as "Date: 14 March"."""
        match = re.fullmatch(r"([^\W\d][\w' -]{1,24})[:：] ?(.+)", line)
        if not match or len(match[1].split()) > clauses.LABEL_WORDS or directions.is_order(match[1]):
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
        elif re.fullmatch(r"(?i)audience|length|duration|music|style|format|size|colou?rs?|tone|theme|ratio", label):
            pass
        elif len(value.split()) <= NAME_WORDS and not re.search(rf", .*{PARTICULAR}|{PARTICULAR}.*, ", value):
            self._add_detail(label, value.rstrip("."))
        else:
            return False
        return True

    def _read_order(self, order: str) -> None:
        found = directions.salvage(order)
        self.orders += 1
        if self.orders == 1:
            self.brief.label = found.label
        for token in re.findall(QUOTE, order):
            if not any(token in text for text in [found.topic, *found.said]):
                self.brief.assign("title", self.masks.restore(token))
        if found.topic and (self.naming.name or self.brief.subject):
            found.said[:0] = re.findall(PARTICULAR + "|" + QUOTE, found.topic)
        elif found.topic.startswith("that "):
            found.said.insert(0, found.topic.removeprefix("that "))
        elif found.topic:
            self._read_content(found.topic, announced=True)
        for sentence in found.said:
            if not (directions.is_order(sentence) and not re.search(MASKED, sentence)):
                self._read_sentence(sentence)

    def _read_content(self, sentence: str, typed: str = "", *, announced: bool = False, may_name: bool = True) -> None:
        brief = self.brief
        sentence = re.sub(r" \(([^()]+, [^()]+)\)\.?$", r": \1", sentence) if announced or not self.orders else sentence
        parts = [part for piece in clauses.leading_details(sentence) for part in re.split(r": (?=\D)|(?<=\D): ", piece)]
        pieces = [clause for part in parts for clause in clauses.split_clauses(part)]
        for at, clause in enumerate(pieces):
            if at and (directions.is_about_looks(clause) or (directions.is_order(clause) and len(parts) > 1)):
                typed = ""
                continue
            if (opening := _ANNOUNCING.match(clause)) and not (self.naming.name or brief.subject):
                brief.is_new |= bool(opening["new"])
                typed = typed if re.match(r"(?i)(?:we|our|join|come|meet|introducing)\b", clause) else ""
                clause, announced = directions.without_asides(clause[opening.end() :]), True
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
