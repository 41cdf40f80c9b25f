"""A masked sentence of content as the short phrases and labelled details of a poster."""

import re

from omniio_langgraph.text.masking import PARTICULAR, PRICE, kind_of

LABEL_WORDS = 3  # "Doors open" labels a time; anything longer is a claim, and keeps its figure in place
_LABELS = {"link": "Web", "phone": "Phone"}

_VERB = (
    r"(?:is|are|was|has|have|can|will|(?:hold|cost|come|fit|keep|last|weigh|work|run|charge|fold|include|feature|ship"
    r"|start|end|open|close|sell|take|make|give|offer|need|use|look|feel|smell|taste|burn|seat|sleep|serve|store|play"
    r"|connect|support|measure|retail|pack|track|sync|save|help|let|block|protect|contain|grow|brew|boil|stay|go)e?s"
    r"|it|it['’]s|they|we|you|there)\b"
)
_SUBJECT = re.compile(
    r"^(?:(?:and|also|plus|oh|but),? )*(?:(?:there(?:['’]s|['’]ll be| is| are| will be)|we(?:['’]ll| will)? have|expect"
    r"|featuring|features(?: include)?:?|with)\b ?|(?:it|they|this one|each one|each(?= \w+s\b)|she|he|which"
    r"|that|this(?= is))"
    r"(?:['’](?:s|re)(?: got)?)? (?:also )?)?(?:(?:is|are|has|have|will be)(?: got| also)? (?!not\b|been\b|to\b))?",
    re.IGNORECASE,
)
_DEPENDENT = re.compile(
    r"(?:if|when|whether|because|although|while|since|unless|after|before|as|so|but|or|which|who|where|not|especially"
    r"|including|such as|even|then|making|for(?! \w* ?" + PARTICULAR + r"))\b",
    re.IGNORECASE,
)
_LINKING = (
    r"(?:(?:on|at|in|for|is|are|of|the|just|only|costs?|priced|sells|retails|starts?|starting|begins?"
    r"|located|held|@) )*"
)
_BOUND = r"(?:(?:from|until|till|through|by|between|before) )?"
_DETAIL = re.compile(rf"(?:^|[ :(]+)({_LINKING})({_BOUND}{PARTICULAR})\)?$", re.IGNORECASE)
_EMPTY = re.compile(
    r"(?:(?:it|it['’]s|they|this|the|event|is|are|will|be|takes?|taking|place|happens|happening|runs|held|we|we['’]re|and"
    r"|price|cost|date|time|venue|location|address|our|my|find us|meet|all|yours|that|which|include|add"
    r"|put|show)\b ?)*",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"\b(?:over|under|to|than|with|above|below|about|save|get|win|worth|off|since|or|not|after)$", re.I
)


def split_clauses(sentence: str) -> list[str]:
    """ "It is solid brass, holds two photos and costs $48" has three; "It comes in red, green and blue" has one."""
    clauses: list[str] = []
    for run in re.split(r"; | [-–—|•·] |[，、；]", sentence.strip().rstrip(".。")):
        if _DEPENDENT.match(run):
            clauses.append(run)
            continue
        pieces = re.split(r"(,? and (?=\S)|, (?![^(]*\)))", run)
        group = [pieces[0]]
        for at in range(1, len(pieces), 2):
            joint, piece = pieces[at : at + 2]
            closes_list = (
                len(group) > 1 and at == len(pieces) - 2 and len(group[-1].split()) > (len(piece.split()) == 1)
            )
            closes_list |= len(group) > 1 and at == len(pieces) - 2 and len(group[-2].split()) <= 3
            if _stands_alone(group[-1], piece, listed="," in joint or closes_list):
                group.append(piece)
            else:
                group[-1] += joint + piece
        clauses += group
    return [clause.strip() for clause in clauses if clause.strip()]


def _stands_alone(before: str, piece: str, *, listed: bool) -> bool:
    if re.match(rf"(?:also )?{_VERB}|{_LINKING}{_BOUND}{PARTICULAR}", piece, re.IGNORECASE):
        return listed or not re.match(PARTICULAR, piece) or re.search(PRICE, before) is not None
    if re.search(rf"{PRICE}$", piece) or (
        re.match(r"(?:\w+ ){1,2}(?:is|are) ", piece) and (listed or has_verb(before))
    ):
        return True
    if not listed or _DEPENDENT.match(piece):
        return False
    continues_list = re.search(r"\b(?:in|of|with|for|from|like|as|including) (?:[\w-]+(?: [\w-]+)?, )*[\w-]+$", before)
    between_adjectives = re.search(r"(?i)\ban? [\w-]+$", before) and re.match(r"(?!an? |the |last )[a-z-]+ \w", piece)
    short = len(re.split(" and | or ", piece)[0].split()) <= 2 and not re.match(r"\d|free\b", piece)
    return not ((continues_list and short) or between_adjectives)


def without_subject(clause: str) -> str:
    """ "It is solid brass" is "solid brass"."""
    return _SUBJECT.sub("", clause, count=1)


def peel(clause: str) -> tuple[str, list[tuple[str, str]]]:
    """What is left of a clause, and the (label, value) details with which it ended."""
    details: list[tuple[str, str]] = []
    rest = clause.rstrip("!")
    while match := _DETAIL.search(rest):
        if _DANGLING.search(rest[: match.start()]):
            break
        kind, value = kind_of(match[2][-1]), match[2]
        if kind == "price" and "start" in match[1].lower():
            value = f"from {value[-1]}"
        details.insert(0, (_LABELS.get(kind, kind.capitalize()), value))
        rest = rest[: match.start()].rstrip(" ,")
    if not details:
        return clause, []
    return ("" if _EMPTY.fullmatch(rest) else rest), details


def leading_details(clause: str) -> list[str]:
    """ "On Friday we open our new shop" as the date and the rest."""
    match = re.match(rf"((?:(?:on|at) {PARTICULAR},? )+)(?=we\b|i\b|there\b)", clause, re.IGNORECASE)
    return [match[1].strip(" ,"), clause[match.end() :]] if match else [clause]


def has_verb(sentence: str) -> bool:
    return re.search(rf"\b{_VERB}", sentence, re.IGNORECASE) is not None
