"""What a request wants said, sorted into a title, points, details and steps."""

import re
from dataclasses import dataclass, field

from omniio_langgraph.media.content.copy import Detail
from omniio_langgraph.providers.extractive import clauses, directions
from omniio_langgraph.providers.extractive.masking import (
    EMAIL,
    LINK,
    MASKED,
    NAME,
    PARTICULAR,
    PATTERNS,
    PHONE,
    QUOTE,
    Masks,
)
from omniio_langgraph.providers.extractive.outline import split_lists
from omniio_langgraph.providers.extractive.sentences import as_phrase, as_sentence, as_title, split_sentences

NAME_WORDS = 7  # a longer phrase is a statement, and is not set as a name

# On a card for one of these occasions, whoever it is for is greeted, and is not its subject.
_GREETINGS = {
    "birthday": "Happy Birthday",
    "anniversary": "Happy Anniversary",
    "thank you": "Thank You",
    "thank-you": "Thank You",
    "congratulations": "Congratulations",
    "get well": "Get Well Soon",
    "farewell": "Farewell",
    "welcome": "Welcome",
}
_ROLES = {
    "subhead": r"sub-?(?:head(?:ing|line)?|title)d?|tag ?line|slogan|strapline|motto|underneath|below (?:it|that)",
    "action": r"button|call[- ]to[- ]action|cta",
    "title": r"headline|heading|header|(?:en)?titled?|called|named|call it|name|product|event",
    "line": r"sentences?|paragraph|body(?: text)?|caption|description|footer",
}
_CUES = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())
_SAYING = r"(?:(?:that|which|should|must|to) )?(?:is|be|says?|saying|reads?|reading|of|text)"
_CUED_QUOTE = re.compile(
    rf"(?:,? ?\b(?:(?:with|and|use|add|put|it['’]s|it is|is) )*(?:(?:the|an?|its) )?(?:{_CUES})(?: {_SAYING})*[:,]? ?)"
    rf"(?P<quote>{QUOTE})|(?P<before>{QUOTE}) (?:as|for|on) (?:the|an?|its) (?P<after>[\w-]+)",
    re.IGNORECASE,
)
_UNWANTED_QUOTE = re.compile(
    rf"\b(?:don['’]t|do not|never|avoid|without|not|no|instead of)(?: \w+){{0,4}} {QUOTE}"
    rf"|(?:\bin )?(?:\b(?:an?|the) )?{QUOTE} (?:style|look|theme|font|mood|vibe|column|sheet)\b",
    re.IGNORECASE,
)
_UNQUOTED_TITLE = re.compile(
    r",? ?\b(?:(?:it['’]s|it is|is) )?(?:(?:called|named|(?:en)?titled|call it|(?:her|his|its|the) name is)"
    r"|(?P<exact>(?:with )?(?:the |a )?(?:headline|title|heading)(?: is| should be| of)?|(?:that|which) (?:says|reads)"
    rf"|saying|with the (?:words|text))):? (?P<words>(?!{MASKED}|and\b|that\b|cover|card|slide|page)[^,.;]+)",
    re.IGNORECASE,
)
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
_DETERMINER = re.compile(r"^(?:(?:this|these|my|our|an?|(?-i:the)|upcoming|the launch of) )+", re.IGNORECASE)
_CALLING = re.compile(
    r"(?:(?:please )?(?:order|buy|shop|book|pre-?order|sign up|register|rsvp|reserve|apply|subscribe"
    r"|download|donate|visit"
    r"|call|text|e-?mail|contact|enrol+|join (?:us|now|today)|get (?:yours|tickets|in touch|started)|learn more"
    r"|find out more|more (?:info\w*|details)|try it|follow us|come along)\b)",
    re.IGNORECASE,
)


@dataclass
class Brief:
    title: str = ""
    title_is_given: bool = False  # the user named it, so it outranks a title found in a file
    label: str = ""  # "lost cat", from "a lost cat poster": a title of last resort
    subject: str = ""  # "locket", when the title is the locket's name
    is_new: bool = False
    subhead: str = ""
    action: str = ""
    link: str = ""
    quoted: list[str] = field(default_factory=list)  # further exact wording
    points: list[str] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)  # a typed, unnumbered list; these are among the points too
    statements: list[str] = field(default_factory=list)  # whole sentences, as typed
    paragraphs: list[list[str]] = field(default_factory=list)  # those sentences and the quoted ones, as laid out


def read_brief(request: str, headline: str | None = None) -> Brief:
    return _Reader(request, headline).brief


class _Reader:
    """Reads a request from start to end; what a phrase is taken for depends on what has been found before it."""

    def __init__(self, request: str, headline: str | None) -> None:
        self.masks = Masks(request)
        self.brief = brief = Brief(title=headline or "", title_is_given=bool(headline))
        self.name = ""
        self.orders = 0
        prose, steps, items = split_lists(_UNWANTED_QUOTE.sub("", self.masks.text))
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
        self._settle_title()

    def _phrase(self, masked: str) -> str:
        exact = re.fullmatch(rf"{QUOTE}\W*", masked)
        return self.masks.restore(masked[0]) if exact else as_phrase(self.masks.restore(masked))

    def _read_sentence(self, sentence: str) -> None:
        if self._read_field(sentence):
            return
        for part in directions.parted(sentence):
            is_order = directions.is_order(part)
            rest = self._take_wording(part, is_order=is_order)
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
        if cue := re.fullmatch(_CUES, label, re.IGNORECASE):
            value, *others = re.split(rf", (?=[\w ]+:)|(?<={QUOTE}), ", value)
            self._assign(cue.lastgroup or "", self._phrase(value))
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

    def _take_wording(self, sentence: str, *, is_order: bool) -> str:
        """Takes out the wording whose role the sentence gives: `the headline "X"`, `called X`."""

        def quoted(match: re.Match[str]) -> str:
            cue = re.fullmatch(_CUES, match["after"], re.IGNORECASE) if match["after"] else match
            if not cue:
                return match[0]
            role = next(role for role in _ROLES if cue[role])
            self._assign(role, self.masks.restore(match["quote"] or match["before"]))
            return ""

        def unquoted(match: re.Match[str]) -> str:
            if self.brief.title_is_given or (match["exact"] and not is_order and match.start()):
                return match[0]
            words = directions.without_asides(match["words"])
            end = re.search(
                rf" (?:(?:on|at|for|from|in) )?{PARTICULAR}| (?:and|with) (?:an?|the) | (?:that|which) ", words
            )
            name = None if match["exact"] else re.match(rf"{NAME}(?: \d+)?(?! and [A-Z])", words)
            cut = name.end() if name else end.start() if end else len(words)
            title = self.masks.restore(words[:cut])
            self._assign("title", as_title(title) if title.islower() else title)
            return words[cut:]

        return _UNQUOTED_TITLE.sub(unquoted, _CUED_QUOTE.sub(quoted, sentence)).strip(" ,")

    def _assign(self, role: str, wording: str) -> None:
        brief = self.brief
        if wording == brief.title:
            return
        if role == "title" and not brief.title_is_given:
            brief.title, brief.title_is_given = wording, True
        elif role in ("subhead", "action") and not getattr(brief, role):
            setattr(brief, role, wording)
        else:
            brief.quoted.append(wording)
            brief.paragraphs[-1].append(wording)

    def _read_order(self, order: str) -> None:
        found = directions.salvage(order)
        self.orders += 1
        if self.orders == 1:
            self.brief.label = found.label
        for token in re.findall(QUOTE, order):
            if not any(token in text for text in [found.topic, *found.said]):
                self._assign("title", self.masks.restore(token))
        if found.topic and (self.name or self.brief.subject):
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
            if (opening := _ANNOUNCING.match(clause)) and not (self.name or brief.subject):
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
        is_first = may_name and bare == clause and not (self.name or self.brief.subject or self.brief.points)
        if rest and (announced or is_first) and (after := self._read_name(rest, announced=announced)) is not None:
            rest = after
        elif follows_name and _is_name(name) and not details and self._continue_place(self.masks.restore(name)):
            rest = ""
        elif follows_name and self.brief.subject and not (self.name or self.brief.points) and _is_name(name):
            self.name, rest = self.masks.restore(name), ""
        elif re.fullmatch(QUOTE, rest) or (is_first and re.search(rf" {QUOTE}$", rest) and not self.brief.title):
            self._assign("title", self.masks.restore(rest[-1]))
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

    def _read_name(self, phrase: str, *, announced: bool) -> str | None:
        """Takes the thing that the request is about from its opening phrase. Gives what follows, or None."""
        brief = self.brief
        brief.is_new |= bool(re.search(r"(?i)^(?:\w+ )?(?:\w+['’]s )?new |launch", phrase))
        phrase = re.sub(r"(?i) (?:that )?(?:i am|i['’]m|we are|we['’]re) \w+ing$", "", phrase)
        thing, *said = re.split(
            r" (?=(?:is|are|has|that|which|with|featuring|playing|(?:open|start|return|cost)s)\b)", phrase, maxsplit=1
        )
        thing = re.sub(r"^(?:\w+['’]s )?new ", "", _DETERMINER.sub("", thing))
        named = re.search(rf"{QUOTE}|(?<= ){NAME}(?: \d+)?$", thing)
        if named and (
            re.match(QUOTE, named[0])
            or (thing[0].islower() and not re.search(r"\b(?:of|for|to|in|by|about|and) (?:the )?[A-Z]", thing))
        ):
            subject = thing.partition(named[0])[0].strip(" ,")
            subject = subject if subject.isascii() else ""  # the rules that find a subject are those of English
            if re.match(QUOTE, named[0]):
                if len(subject.split()) > clauses.LABEL_WORDS + 1 and not announced:
                    return None
                self._assign("title", self.masks.restore(named[0]))
            self.name, brief.subject = self.masks.restore(named[0]), self.masks.restore(subject)
        elif re.fullmatch(r"(?i)this|these|it|them|product|thing|", thing):
            return "" if announced else None
        elif _is_name(thing) and (announced or not brief.title_is_given or self.masks.restore(thing) == brief.title):
            self.name = self.masks.restore(thing)
        elif announced or (_may_be_subject(thing, said) and not (brief.title_is_given or brief.label)):
            brief.subject = self.masks.restore(thing)
        else:
            return None
        return clauses.without_subject(re.sub(r"^playing$", "", said[0])) if said else ""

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

    def _settle_title(self) -> None:
        brief = self.brief
        brief.paragraphs = [paragraph for paragraph in brief.paragraphs if paragraph]
        label, priced = (
            brief.label.casefold(),
            [one for one in brief.details if re.search(PATTERNS["price"], one.value)],
        )
        if brief.title_is_given:
            brief.subject = brief.subject or self.name
        elif label in _GREETINGS and not brief.details:
            brief.title = ", ".join(filter(None, [_GREETINGS[label], self.name or as_title(brief.subject)]))
            brief.label = brief.subject = ""
        elif self.name and len(priced) > 2 and priced[0].label == "Price":  # the first line of a price list
            priced[0].label = self.name
        elif self.name:
            brief.title = self.name
        elif topic := brief.subject:
            brief.title = as_title(topic) if len(topic.split()) <= NAME_WORDS else as_phrase(topic)
        if brief.subject.casefold() in brief.title.casefold():
            brief.subject = ""
        brief.points = [point for point in dict.fromkeys(brief.points) if point.casefold() != brief.title.casefold()]


def _is_name(phrase: str) -> bool:
    """Capitals after the first word mark a name; so does a single word, if that is all there is."""
    return re.fullmatch(rf"{NAME}(?: \d+)?", phrase) is not None and not re.match(
        r"(?:We|I|It|There|You|They|All)\b", phrase
    )


def _may_be_subject(thing: str, said: list[str]) -> bool:
    short = len(thing.split()) <= clauses.LABEL_WORDS + 1 and not clauses.has_verb(thing)
    return short and not re.search(rf"^\d|{MASKED}|(?i:^(?:we|i|all|everyone|entry|tickets?)\b)", thing) and not said
