"""What a request is about, the wording whose role it gives outright, and the title that follows from them."""

import re

from omniio_langgraph.offline.parser.grammar import ROLES
from omniio_langgraph.offline.writer import clauses
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.text.masking import MASKED, NAME, PARTICULAR, QUOTE, Masks
from omniio_langgraph.text.sentences import as_phrase, as_title

NAME_WORDS = 7  # a longer phrase is a statement, and is not set as a name

# On a card for one of these occasions, whoever it is for is greeted, and is not its subject.
GREETINGS = {
    "birthday": "Happy Birthday",
    "anniversary": "Happy Anniversary",
    "thank you": "Thank You",
    "congratulations": "Congratulations",
    "get well": "Get Well Soon",
    "farewell": "Farewell",
    "welcome": "Welcome",
}
_DETERMINER = re.compile(r"(?i)^(?:(?:this|these|my|our|an?|(?-i:the)|upcoming|the launch of) )*(?-i:new )?")
_DESCRIBING = re.compile(r" (?=(?:is|are|has|that|which|with|featuring|(?:open|start|return|cost)s)\b)")
_CUES = "|".join(f"(?P<{role}>{words})" for role, words in ROLES.items())
_SAYING = r"(?:(?:that|which|should|must|to) )?(?:is|be|says?|saying|reads?|reading|of|text)"
_ROLE_FIRST = re.compile(
    rf"(?i),? ?\b(?:(?:with|and|use|add|put|it['’]s|it is|is|the|an?|its) )*(?:{_CUES})(?: {_SAYING})*[:,]? ?({QUOTE})"
)
_ROLE_LAST = re.compile(rf"(?i)(?:\b(?:with|and|use|put) )?({QUOTE}) (?:as|for|on) (?:the|an?|its) ([\w-]+)")
_UNQUOTED_TITLE = re.compile(
    r"(?i),? ?\b(?:(?:it['’]s|it is|is) )?(?:called|named|(?:en)?titled|call it|(?:her|his|its|the) name is|(?P<exact>"
    r"(?:with )?(?:the |a )?(?:headline|title|heading)(?: is| of)?|(?:that|which) (?:says|reads)|saying"
    rf"|with the words)):? (?P<words>(?!{MASKED}|and\b|that\b|cover|card|slide|page)[^,.;]+)"
)
_AFTER_A_TITLE = re.compile(rf" (?:(?:on|at|for|from|in) )?{PARTICULAR}| (?:and|with) (?:an?|the) | (?:that|which) ")


class Naming:
    """Holds the name found in a request until the whole of it is read and the title can be settled."""

    def __init__(self, brief: Brief, masks: Masks) -> None:
        self.brief, self.masks = brief, masks
        self.name = ""
        self.is_guessed = False  # from a bare phrase or a purpose, so a file's own title outranks it

    @property
    def is_found(self) -> bool:
        return bool(self.name or self.brief.subject)

    def take_wording(self, sentence: str, *, is_order: bool) -> str:
        """Takes out the wording whose role the sentence gives: `the headline "X"`, `called X`."""
        sentence = _ROLE_LAST.sub(lambda match: f"{match[2]} {match[1]}" if role_of(match[2]) else match[0], sentence)
        for found in _ROLE_FIRST.finditer(sentence):
            self.brief.assign(next(role for role in ROLES if found[role]), self.masks.restore(found[0][-1]))
        sentence = _ROLE_FIRST.sub("", sentence)
        match = None if self.brief.title_is_given else _UNQUOTED_TITLE.search(sentence)
        if match and (is_order or not (match["exact"] and match.start())):
            words = match["words"].strip(" ?:")
            name = None if match["exact"] else re.match(rf"{NAME}(?: \d+)?(?! and [A-Z])", words)
            title = name[0] if name else _AFTER_A_TITLE.split(words)[0]
            self.brief.assign("title", self.masks.restore(as_title(title) if title.islower() else title))
            sentence = sentence[: match.start()] + sentence[match.start("words") + len(title) :]
        return sentence.strip(" ,")

    def read(self, phrase: str, *, announced: bool) -> str | None:
        """Takes the thing that the request is about from its opening phrase. Gives what follows, or None."""
        brief, restore = self.brief, self.masks.restore
        brief.is_new |= bool(re.search(r"(?i)^(?:\w+ )?new |launch", phrase))
        thing, *said = _DESCRIBING.split(phrase, maxsplit=1)
        thing = _DETERMINER.sub("", thing)
        if quoted := re.fullmatch(rf"((?:\S+ ){{0,{NAME_WORDS if announced else 4}}}?)({QUOTE})(.*)", thing):
            self.name, brief.subject = restore(quoted[2]), restore(quoted[1]).strip(" ,")
            brief.assign("title", self.name)
            said.insert(0, quoted[3])
        elif named := re.fullmatch(rf"((?:(?!(?:of|for|to|in|by|about|and) )[a-z-]+ )+)({NAME}(?: \d+)?)", thing):
            self.name, brief.subject = named[2], named[1].strip()
        elif re.fullmatch(r"(?i)this|these|it|them|product|thing|", thing):
            return "" if announced else None
        elif is_name(thing) and (announced or not brief.title_is_given or thing == brief.title):
            self.name = thing
        elif announced or not (said or brief.title_is_given or brief.label or _is_a_statement(thing)):
            brief.subject = restore(thing)
        else:
            return None
        self.is_guessed = not announced
        return clauses.without_subject(" ".join(said).strip())

    def settle_title(self, *, is_invitation: bool, files_have_one: bool) -> None:
        brief = self.brief
        who, greeting = self.name or as_title(brief.subject), GREETINGS.get(brief.label.casefold())
        if brief.title_is_given or (self.is_guessed and files_have_one and not brief.details):
            brief.subject = brief.subject or self.name
        elif greeting and not (is_invitation or brief.details):
            brief.title, brief.label, brief.subject = ", ".join(filter(None, [greeting, who])), "", ""
        elif re.search(r"(?i)birthday|farewell", brief.label) and re.fullmatch(r"\w+(?: \w+)?", self.name):
            brief.title = f"{who}'s {as_title(brief.label)}"
        else:
            brief.title = who if self.name or len(who.split()) <= NAME_WORDS else as_phrase(brief.subject)
        if brief.subject.casefold() in brief.title.casefold():
            brief.subject = ""
        brief.points = [point for point in dict.fromkeys(brief.points) if point.casefold() != brief.title.casefold()]


def role_of(label: str) -> str | None:
    return next((role for role, words in ROLES.items() if re.fullmatch(words, label, re.IGNORECASE)), None)


def is_name(phrase: str) -> bool:
    """Capitals after the first word mark a name; so does a single word, if that is all there is."""
    return re.fullmatch(rf"(?!(?:We|I|It|There|You|They|All)\b){NAME}(?: \d+)?", phrase) is not None


def _is_a_statement(phrase: str) -> bool:
    opening = re.search(rf"^\d|{MASKED}|(?i:^(?:we|i|all|everyone|entry|tickets?)\b)", phrase)
    return bool(opening) or len(phrase.split()) > clauses.LABEL_WORDS + 1 or clauses.has_verb(phrase)
