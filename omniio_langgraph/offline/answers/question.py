"""What a question is after, and the words of it that an answer has to account for."""

import re

from omniio_langgraph.text.numbers import NUMBER, number_of
from omniio_langgraph.text.sentences import terms

FILE_NOUNS = {
    "image": r"photo(?:graph)?|picture|image|pic|screenshot|scan",
    "video": r"video|clip|footage|movie|film",
    "audio": r"audio|recording|track|song|voice (?:memo|note|message)|voicemail|podcast",
    "3d": r"3d|model|mesh|stl|obj|glb|ply",
    "document": r"doc(?:ument|x)?|pdf|paper|report|deck|presentation|pptx|spreadsheet|workbook|xlsx|csv|article",
}
ANY_FILE = "|".join([*FILE_NOUNS.values(), r"file|attachment|upload"])
_PAPERS = (
    r"receipt|invoice|contract|letter|memo|manual|menu|form|table|sheet|data(?:set)?|text|note|minutes|meeting|call|talk"
    r"|lecture|speech|interview|e-?mail|code|script|site|website|page|slides|agreement|statement|book|essay|one|thing"
)
# How a question points at its file, and the words with which people ask. Neither will be in the answer.
_POINTING = (
    rf"(?:th(?:is|ese|at)|attached|(?:in|on|of|from|to|does|did) (?:the|my|our)) (?:{_PAPERS})s?(?! number| date| name)"
    rf"|(?:th(?:is|ese|at|e)|attached|my|our|each|both)(?: (?:{ANY_FILE}|word|excel|scanned)s?\b)+"
)
_ASKING = (
    r"according|sa(?:y|ys|id)|mention\w*|list(?:ed)?|show[ns]?|give[ns]?|find|let|know|want|need|like|kind|sort|exactly"
    r"|many|much|anything|something|stated?|written|get|got|look|check|see|briefly|quickly|thanks?|pls|talks?|speaker"
    r"|explain|search|online|web|called|there|ll|ve|d|m|re|files?|attached"
    r"|even|here|now|actually|really|just|wanna|go(?:es|ing)?|went|allowed|permitted"
)
# Stop words to a search, but an answer that passes over one of them answers another question.
_QUALIFIERS = r"not|no|nor|than|more|most|before|after|between|above|below|over|under|until|only|same|other|why"
_LENGTH = re.compile(
    r"(?i),? ?\b(?:(?:in|with|as|using|under|within|to|max(?:imum)?) )*(?:about |at most |no more than |under )?"
    rf"(?P<number>{NUMBER}|an?)[ -](?:short |single )?"
    r"(?P<unit>word|sentence|line|bullet|(?:key |main )?(?:point|takeaway|fact))s?(?: points?)?\b(?: or less)?"
)
_SUMMARY = r"summar\w+|sum (?:\w+ )?up|overview|gist|tl;?dr|recap|describe|description|(?:key|main) (?:point|idea)s?"
_CONTENTS = r"caption|analy[sz]e|(?:key )?takeaways|contains?|contents?|happen\w*|discuss\w*|topic|总结|摘要|概括|要約"
# How long it should be, who it is for, and whatever "this" file is called.
_NO_TOPIC = (
    r"section|part|short|quick|brief|whole|detail(?:ed)?|write|provide|for (?:our|my|an?)(?: [\w-]+){1,3}(?=\W*$)"
    r"|th(?:is|ese)(?: (?!(?:in|on|for|from|about|with|without|but|not)\b)\w+){1,2}(?=\W*$)"
    rf"|(?:the|my|our) (?:{_PAPERS})s?"
)
_WHAT_IS_IT = r"(?:what|tell me|explain)(?:\W+(?:s|is|are|in|on|about|it|this|these|here|what|of|does|says?|shows?))*"
SPOKEN_WORDS = r"transcri\w+|subtitles|captions|verbatim|lyrics|dictat\w+|says?|said|saying|(?<=the )speech"


def has(words: str, text: str) -> bool:
    """`words` is a pattern of alternatives, matched as whole words in any case."""
    return re.search(rf"(?i)\b(?:{words})\b", text) is not None


def without(words: str, text: str) -> str:
    return re.sub(rf"(?i)\b(?:{words})\b", " ", text)


def bare(question: str) -> str:
    """Without the words that point at the file."""
    return " ".join(without(_POINTING, question).split())


def terms_in(text: str) -> list[str]:
    """Its stems, and its words of negation, comparison and condition."""
    text = re.sub(r"\b(?:\w+n['’]t|cannot)\b", "not", text.casefold())
    return [*terms(text), *re.findall(rf"\b(?:{_QUALIFIERS})\b", text)]


def wanted_in(question: str) -> set[str]:
    """The terms that an answer has to account for."""
    return set(terms_in(without(_ASKING, bare(question))))


def topic_of(question: str) -> set[str]:
    """What a request for an overview is about. With nothing, it is about the whole file."""
    return wanted_in(without(f"{_SUMMARY}|{_CONTENTS}|{_NO_TOPIC}", _LENGTH.sub(" ", question)))


def asks_for_overview(question: str) -> bool:
    is_open = re.fullmatch(rf"(?i)(?:{_WHAT_IS_IT})?\W*", bare(question)) is not None
    return is_open or has(_SUMMARY, question) or (has(_CONTENTS, question) and not topic_of(question))


def length_in(request: str) -> tuple[int | None, int | None]:
    """The sentences and the words that a summary is held to."""
    if not (match := _LENGTH.search(request)):
        return None, None
    number = count_of(match["number"])
    return (None, number) if match["unit"].lower() == "word" else (number, None)


def count_of(number: str | None) -> int:
    """With no number, as in "the last minute", it is one."""
    return max(1, int(number_of((number or "1").lower())))
