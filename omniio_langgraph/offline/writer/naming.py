"""What a request is about, and the title that follows from it."""

import re

from omniio_langgraph.offline.writer import clauses
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.text.masking import MASKED, NAME, PATTERNS, QUOTE, Masks
from omniio_langgraph.text.sentences import as_phrase, as_title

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
_DETERMINER = re.compile(r"^(?:(?:this|these|my|our|an?|(?-i:the)|upcoming|the launch of) )+", re.IGNORECASE)


class Naming:
    """Holds the name found in a request until the whole of it is read and the title can be settled."""

    def __init__(self, brief: Brief, masks: Masks) -> None:
        self.brief = brief
        self.masks = masks
        self.name = ""

    def read(self, phrase: str, *, announced: bool) -> str | None:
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
                brief.assign("title", self.masks.restore(named[0]))
            self.name, brief.subject = self.masks.restore(named[0]), self.masks.restore(subject)
        elif re.fullmatch(r"(?i)this|these|it|them|product|thing|", thing):
            return "" if announced else None
        elif is_name(thing) and (announced or not brief.title_is_given or self.masks.restore(thing) == brief.title):
            self.name = self.masks.restore(thing)
        elif announced or (_may_be_subject(thing, said) and not (brief.title_is_given or brief.label)):
            brief.subject = self.masks.restore(thing)
        else:
            return None
        return clauses.without_subject(re.sub(r"^playing$", "", said[0])) if said else ""

    def settle_title(self) -> None:
        brief = self.brief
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


def is_name(phrase: str) -> bool:
    """Capitals after the first word mark a name; so does a single word, if that is all there is."""
    return re.fullmatch(rf"{NAME}(?: \d+)?", phrase) is not None and not re.match(
        r"(?:We|I|It|There|You|They|All)\b", phrase
    )


def _may_be_subject(thing: str, said: list[str]) -> bool:
    short = len(thing.split()) <= clauses.LABEL_WORDS + 1 and not clauses.has_verb(thing)
    return short and not re.search(rf"^\d|{MASKED}|(?i:^(?:we|i|all|everyone|entry|tickets?)\b)", thing) and not said
