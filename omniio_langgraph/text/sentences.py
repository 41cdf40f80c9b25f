"""Splitting, counting, shortening and comparing running text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

CJK = "\u3040-\u30ff\u3400-\u9fff"
WORDS_A_SECOND = 2.3  # an unhurried voice, with its pauses between sentences

MINOR_WORDS = frozenset(re.split(r"\s+", "a an and as at but by de for from in of on or the to vs with"))
STOP_WORDS = MINOR_WORDS | frozenset(
    re.split(
        r"\s+",
        """about above after again all also am any are be because been before being between both can could did do does
        doing down during each few further had has have having he her here hers him his how i if into is it its just me
        more most my no nor not now off once only other our out over own please s same she should so some such t tell
        than that their them then there these they this those through too under until up us very was we were what whats
        when where which while who whom whose why will would you your""",
    )
)
_ABBREVIATIONS = frozenset(
    re.split(
        r"\s+",
        """mr mrs ms dr prof st mt vs etc al fig figs eq approx inc ltd co jr sr dept tel vol pp cf feat est ave rd
        jan feb aug sept sep oct nov dec""",
    )
)
_BOUNDARY = re.compile(r"[.!?…]+[\"”’')\]]*\s+|[。！？]+[」』”]?\s*")
_CITATION = re.compile(
    r" ?\((?:e\.g\., )?[A-Z][^()]*?(?:et al\.,?|,) (?:19|20)\d\d[a-z]?(?:;[^()]*)?\)| ?\[\d+(?:[,–-] ?\d+)*]"
)
_CONNECTIVE = re.compile(
    r"^(?:(?:first|second|third|fourth)(?:ly)?|moreover|furthermore|in addition|additionally|also|thus|therefore|hence"
    r"|finally|however|indeed|in particular|specifically), ",
    re.IGNORECASE,
)
_PAUSE = re.compile(r"[,;:]\s|\s[-–—]\s|\s\(|[，；：、]|\s(?=(?:which|because|while|whereas|so that|but|although)\s)")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, with the space after it."""
    edges = [0]
    for match in _BOUNDARY.finditer(text):
        before = text[max(edges[-1], match.start() - 20) : match.start()]
        if not (match[0].strip() == "." and _is_abbreviation(before, text[match.end() : match.end() + 1])):
            edges.append(match.end())
    return [(start, end) for start, end in pairwise([*edges, len(text)]) if text[start:end].strip()]


def split_sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    return [text[start:end].strip() for start, end in sentence_spans(text)]


def _is_abbreviation(before: str, after: str) -> bool:
    last = before.rpartition(" ")[2].lstrip("(")
    is_initial = len(last) == 1 and last.isupper() and last != "I"
    is_dotted = re.fullmatch(r"(?:[A-Za-z]\.)+[A-Za-z]", last) is not None
    is_numbering = before.isdigit() or (last.lower() in ("no", "p") and after[:1].isdigit())
    return is_initial or is_dotted or is_numbering or last.lower() in _ABBREVIATIONS


def word_count(text: str) -> int:
    """Words as a word processor counts them, without Markdown's marks. Two CJK characters count as one."""
    rest, characters = re.subn(f"[{CJK}]", " ", text)
    return sum(any(not c.isascii() or c.isalnum() for c in word) for word in rest.split()) + (characters + 1) // 2


def terms(text: str) -> list[str]:
    """The stems that carry meaning, for matching one text with another. CJK is matched by character pairs."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text.casefold()).replace("sub-total", "subtotal")
    found = []
    for run, word in re.findall(rf"([{CJK}]+)|(\d+\.\d+|[^\W_{CJK}]+)", text.replace("sub total", "subtotal")):
        if run:
            found += [run[at : at + 2] for at in range(max(len(run) - 1, 1))]
        elif word not in STOP_WORDS:
            found.append(_stem(word))
    return found


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{3})our", "or", re.sub(r"(?<=\w\w)ies$|(?<=\w\w)ied$", "y", word))
    word = re.sub(r"(?<=\w\w[^su])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)([bdgmnpt])\1$", r"\1", word)


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has its own spelling, as iPhone or an address has."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() and not re.search(r"@|\.\w|/", first) else text


def as_phrase(text: str) -> str:
    return capitalised(re.sub(r"(?<!\.\w)(?<!\.\.)\.$", "", text.strip(" ,;:。")))


def as_sentence(text: str) -> str:
    text = capitalised(text.strip(" ,;:"))
    if not text or re.search(r"[.!?…。！？][\"”’')\]」]*$", text):
        return text
    return text + ("。" if re.search(f"[{CJK}]$", text) else ".")


def as_title(text: str) -> str:
    words = text.split()
    return " ".join(word if at and word in MINOR_WORDS else capitalised(word) for at, word in enumerate(words))


def clipped(text: str, most: int) -> str:
    """At most this many words. It stops at a pause where it can, and shows that it stopped short."""
    if word_count(text) <= most:
        return text
    units = re.findall(rf"[{CJK}]{{1,2}}\s*|[^\s{CJK}]+\s*", text)[:most]
    head = "".join(units)
    if pauses := [match.start() for match in _PAUSE.finditer(head) if match.start() > len(head) / 2]:
        return head[: pauses[-1]] + "…"
    while len(units) > 2 and units[-1].strip().lower() in STOP_WORDS:
        units.pop()
    return "".join(units).rstrip(" ,;:") + "…"


def standing_alone(text: str) -> str:
    """A sentence that was taken out of its paragraph, without its citations and the word that tied it to the last."""
    return capitalised(_CONNECTIVE.sub("", _CITATION.sub("", text)))


def split_at_pause(text: str, silences: Iterable[tuple[str, str]] = ()) -> tuple[str, str] | None:
    """Two halves of three words or more, parted at the pause nearest the middle.

    With no written pause, one of `silences` serves: the pairs of words between which a speaker stopped. After a word
    such as "not" or "the", that is only a hesitation.
    """
    written = [match for match in _PAUSE.finditer(text) if "(" not in match[0]]
    heard = [
        match
        for before, after in silences
        if before.lower() not in STOP_WORDS
        for match in re.finditer(rf"(?<=\b{re.escape(before)}) (?={re.escape(after.rstrip(',;:'))})", text)
    ]
    halves = [(text[: match.start()], text[match.end() :]) for match in written or heard]
    fair = [pair for pair in halves if min(map(word_count, pair)) >= 3]
    return min(fair, key=lambda pair: abs(len(pair[0]) - len(pair[1])), default=None)


def listed(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def shared_out(items: Sequence[T], parts: int) -> list[list[T]]:
    """Runs of nearly equal length, in order, the longer ones first."""
    size, longer = divmod(len(items), parts)
    edges = [part * size + min(part, longer) for part in range(parts + 1)]
    return [list(items[edges[part] : edges[part + 1]]) for part in range(parts)]
