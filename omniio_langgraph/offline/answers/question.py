"""A request as its separate questions, and what each is after."""

import re

from omniio_langgraph.offline.writer.directions import without_courtesy
from omniio_langgraph.text.sentences import split_sentences, terms

FILE_NOUNS = {
    "image": r"photo(?:graph)?|picture|image|pic|screenshot|scan",
    "video": r"video|clip|footage|movie|film",
    "audio": r"audio|recording|track|song|voice (?:memo|note|message)|voicemail|podcast",
    "3d": r"3d|model|mesh|stl|obj|glb|ply",
    "document": r"doc(?:ument|x)?|pdf|paper|report|deck|presentation|pptx|spreadsheet|workbook|xlsx|csv|article",
}
_ANY_FILE = "|".join([*FILE_NOUNS.values(), r"file|attachment|upload"])
_PAPERS = (
    r"receipt|invoice|contract|letter|memo|manual|menu|form|table|sheet|data(?:set)?|text|note|minutes|meeting|call|talk"
    r"|lecture|speech|interview|e-?mail|code|script|site|website|page|slides|agreement|statement|book|essay|one|thing"
)
# How a question points at its file, and the words with which people ask. Neither will be in the answer.
_POINTING = re.compile(
    r"\b(?:(?:th(?:is|ese|at)|attached|(?:in|on|of|from|to|does|did) (?:the|my"
    rf"|our)) (?:{_PAPERS})s?\b(?! (?:number|date|name))"
    rf"|(?:th(?:is|ese|at|e)|attached|my|our|each|both)(?: (?:{_ANY_FILE}|word|excel|scanned)s?\b)+)",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"\b(?:according|sa(?:y|ys|id)|mention\w*|list(?:ed)?|show[ns]?|give[ns]?|find|know|want|need|like|kind|sort|exactly"
    r"|many|much|anything|something|stated?|written|get|got|look|check|see|briefly|quickly|thanks?|talks?|speaker"
    r"|explain|search|online|web|called|there|ll|ve|d|m|re|files?|attached)\b",
    re.IGNORECASE,
)
_OPENERS = (
    r"(?:what|which|who|whom|whose|when|where|why|how|is|are|was|were|does|do|did|can|could|has|have|will|should"
    r"|list|tell|give|show|summari[sz]e|describe|transcribe|read|find|count|explain|extract|compare|translate)\b"
)
_NEXT_QUESTION = re.compile(rf"(?:[,;] (?:and |then |also )*| and (?:then |also )*)(?={_OPENERS})", re.IGNORECASE)
_SETTING = re.compile(
    r"(?i)(?:in|on|at|from|for|based on|according to|looking at|going by|using|given|under|per|if|assuming)\b"
)
_ABOUT_THE_REPLY = re.compile(
    r"(?:answer|reply|respond|keep|be|make|use|include|add(?! up)|put|illustrate"
    r"|(?:your|the) (?:answer|reply|response))\b"
    r"|.*\bin your (?:answer|reply|response)\W*$|(?:thanks|thank you|cheers|hi|hello|hey)\W*$",
    re.IGNORECASE,
)
_LENGTH = re.compile(
    r"(?i),? ?\b(?:(?:in|with|as|using|under|within|to|max(?:imum)?) )*(?:about |at most |no more than |under )?"
    r"(?P<number>\d{1,4}|an?|one|two|three|four|five|six|seven|eight|nine|ten)[ -](?:short |single )?"
    r"(?P<unit>word|sentence|line|bullet|(?:key |main )?(?:point|takeaway"
    r"|fact))s?(?: points?)?\b(?: or (?:less|fewer))?"
)
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OVERVIEW = re.compile(
    r"\b(?:summar\w+|sum (?:\w+ )?up|overview|gist|tl;?dr|recap|rundown|describe|description|caption|analy[sz]e"
    r"|(?:key|main|important) (?:point|idea|takeaway|finding|topic|theme|fact|message|thing)s?|takeaways|highlights"
    r"|contains?|contents?|inside|happen(?:s|ing|ed)?|going on|depict\w*|discuss\w*|cover(?:s|ed)?|topic|subject"
    r"|looking|hear|sounds?|short|quick|brief|whole|detail(?:ed)?|write|provide|point cloud)\b|总结|摘要|概括|要約",
    re.IGNORECASE,
)
# Who it is for, and what a file was called just before its name, for which "it" stands by now.
_NO_TOPIC = re.compile(
    r"(?i)\bfor (?:our|my|an?) (?:[\w-]+ ){0,2}[\w-]+\W*$|\b(?:the|my|our|this) \w+ it(?= and\b| for\b|\W*$)"
)
_NEEDS_A_WRITER = re.compile(
    r"^(?:translate|rewrite|reword|rephrase|paraphrase|proofread|critique|improve|solve|prove|brainstorm|imagine|debug|fix)\b"
    r"|^(?:write|compose|draft|suggest|come up with|invent)\b(?!.*\b(?:summary|transcript|overview|down"
    r"|out|up|caption)\b)"
    r"|\b(?:do you think|your opinion|like i['’]?m (?:five|5))\b"
    r"|\b(?:in|into|to) (?:french|spanish|german|italian|portuguese|chinese|japanese|korean|dutch|russian"
    r"|arabic|hindi)\W*$",
    re.IGNORECASE,
)
_WORKING_OUT = re.compile(
    r"(?i)\b(?:work (?:\w+ )?out|calculate|compute|add (?:\w+ )?up|end up with|how far (?:over|under)|by how much)\b"
)
_ACROSS_FILES = re.compile(
    r"(?i)\b(?:agrees? with|check against|how (?:much|many) [\w ]{1,30} (?:do|will) (?:i|we) need)\b"
)


def questions_in(request: str) -> list[str]:
    """A sentence that only sets the scene, or says how to reply, is no question. With none at all, there is ""."""
    sentences = [without_courtesy(one) for line in request.splitlines() for one in split_sentences(line)]
    sentences = [re.sub(r"^(?:[-*•]|\d+[.)]) +", "", one) for one in sentences if not _ABOUT_THE_REPLY.match(one)]
    asked = [
        one
        for one in sentences
        if one.endswith(("?", "？")) or re.match(rf"(?i){_OPENERS}", one) or needs_a_writer(one)
    ]
    parts = [part for sentence in asked or sentences for part in _parted(sentence)]
    return list(dict.fromkeys(part.strip() for part in parts if re.search(r"\w", part))) or [""]


def _parted(sentence: str) -> list[str]:
    """ "In this video, what do they use?" is one question."""
    first, *rest = _NEXT_QUESTION.split(sentence)
    return [f"{first}, {rest[0]}", *rest[1:]] if rest and _SETTING.match(first) else [first, *rest]


def bare(question: str) -> str:
    """Without the words that point at the file."""
    return " ".join(_POINTING.sub(" ", question).split())


def wanted_in(question: str) -> list[str]:
    """The stems that an answer would share with the question."""
    return list(dict.fromkeys(terms(_ASKING.sub(" ", bare(question)))))


def topic_of(question: str) -> list[str]:
    """What a request for an overview is about. With nothing, it is about the whole file."""
    return wanted_in(_OVERVIEW.sub(" ", bare(_LENGTH.sub(" ", _NO_TOPIC.sub(" ", question)))))


def asks_for_overview(question: str) -> bool:
    is_open = re.search(r"(?i)\b(?:summar\w+|overview|recap|gist|tl;?dr|(?:key|main) (?:points|takeaways))\b", question)
    return bool(is_open) or (not topic_of(question) and not re.match(r"(?i)who|when|where|why|how", question))


def asks_for_steps(question: str) -> bool:
    """For all of them: "the steps to reset it" asks for one passage among others."""
    return bool(re.search(r"(?i)\b(?:step[- ]by[- ]step(?: \w+)?|(?:the|all) steps)\W*$", bare(question)))


def needs_a_writer(question: str) -> bool:
    return _NEEDS_A_WRITER.search(question) is not None


def needs_working_out(question: str) -> bool:
    """Its answer stands in no file, though a table's column may still be summed."""
    return _WORKING_OUT.search(question) is not None


def weighs_files(question: str) -> bool:
    """With several files, its answer comes of setting one against another."""
    return _ACROSS_FILES.search(question) is not None


def length_in(request: str) -> tuple[int | None, int | None]:
    """The sentences and the words that a summary is held to."""
    if not (match := _LENGTH.search(request)):
        return None, None
    number = number_of(match["number"])
    return (None, number) if match["unit"].lower() == "word" else (number, None)


def number_of(word: str) -> int:
    return int(word) if word.isdecimal() else _SPELT.index(word.lower()) + 1 if word.lower() in _SPELT else 1
