"""A masked sentence of content as the short phrases and labelled details of a poster."""

import re

from omniio_langgraph.text.masking import PARTICULAR, PRICE, kind_of

LABEL_WORDS = 3  # "Doors open" labels a time; anything longer is a claim, and keeps its figure in place
_LABELS = {"link": "Web", "phone": "Phone"}

_VERB = (
    r"(?:is|are|was|has|have|can|will|it|it['’]s|they|we|you|there|(?:hold|cost|come|fit|keep|last|weigh|work|run|fold"
    r"|charge|include|feature|ship|start|end|open|close|sell|take|make|give|offer|need|use|look|serve|play|save|go)e?s)\b"
)
_SUBJECT = re.compile(
    r"(?i)^(?:(?:and|also|plus|oh|but),? )*(?:(?:there(?:['’]s| is| are| will be)|we(?:['’]ll| will)? have|featuring"
    r"|with)\b ?|(?:it|they|each one|she|he|which|that|this(?= is))(?:['’](?:s|re)(?: got)?)? (?:also )?)?"
    r"(?:(?:is|are|has|have|will be)(?: got| also)? (?!not\b|been\b|to\b))?"
)
_DEPENDENT = re.compile(
    r"(?i)(?:if|when|whether|because|although|while|since|unless|after|before|as|so|but|or|which|who|where|not"
    rf"|including|such as|even|then|for(?! \w* ?{PARTICULAR}))\b"
)
_LINKING = r"(?:(?:on|at|in|for|is|are|of|the|just|only|costs?|priced|sells|starts?|starting|begins?|held|@) )*"
_BOUND = r"(?:(?:from|until|till|through|by|between|before) )?"
_DETAIL = re.compile(rf"(?:^|[ :(]+)({_LINKING})({_BOUND}{PARTICULAR})\)?$", re.IGNORECASE)
_EMPTY = re.compile(
    r"(?i)(?:(?:it['’]s|it|they|this|the|event|is|are|will|be|takes?|place|runs|we|and|price|cost|date|time|venue"
    r"|location|address|our|my|that|which|links? to)\b ?)*"
)
_DANGLING = re.compile(r"(?i)\b(?:over|under|(?<!link )to|than|with|above|below|about|save|win|off|or|not|after)$")


def split_clauses(sentence: str) -> list[str]:
    """ "It is solid brass, holds two photos and costs $48" has three; "It comes in red, green and blue" has one."""
    clauses: list[str] = []
    sentence = re.sub(r" \(([^()]+, [^()]+)\)\.?$", r": \1", sentence)
    for run in re.split(r"; |: (?=\D)|(?<=\D): | [-–—|•·] |[，、；]", sentence.strip().rstrip(".。")):
        pieces = [run] if _DEPENDENT.match(run) else re.split(r"(,? and (?=\S)|, (?![^(]*\)))", run)
        group = [pieces[0]]
        for at in range(1, len(pieces), 2):
            joint, piece = pieces[at : at + 2]
            closes_list = len(group) > 1 and at == len(pieces) - 2
            if _stands_alone(group[-1], piece, listed="," in joint or closes_list):
                group.append(piece)
            else:
                group[-1] += joint + piece
        clauses += group
    return [clause.strip() for clause in clauses if clause.strip()]


def _stands_alone(before: str, piece: str, *, listed: bool) -> bool:
    if re.match(rf"(?:also )?{_VERB}|{_LINKING}{_BOUND}{PARTICULAR}", piece, re.IGNORECASE):
        return listed or not re.match(PARTICULAR, piece) or re.search(PRICE, before) is not None
    is_clause = re.match(r"(?:\w+ ){1,2}(?:is|are) ", piece) and (listed or has_verb(before))
    if is_clause or re.search(rf"{PRICE}$", piece):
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
    while (match := _DETAIL.search(rest)) and not _DANGLING.search(rest[: match.start()]):
        kind, value = kind_of(match[2][-1]), match[2]
        if kind == "price" and "start" in match[1].lower():
            value = f"from {value[-1]}"
        details.insert(0, (_LABELS.get(kind, kind.capitalize()), value))
        rest = rest[: match.start()].rstrip(" ,")
    if not details:
        return clause, []
    return ("" if _EMPTY.fullmatch(rest) else rest), details


def has_verb(sentence: str) -> bool:
    return re.search(rf"\b{_VERB}", sentence, re.IGNORECASE) is not None
