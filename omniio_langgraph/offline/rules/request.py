"""A request as words and sentences, with whatever is quoted hidden from the rules."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.text.phrases import ADDRESS, FILE, QUOTE

Span: TypeAlias = tuple[int, int]

_QUOTED = re.compile(
    r'```.{0,20000}?```|"[^"]{1,5000}"|[“„][^“”]{1,5000}[”“]|«[^«»]{1,5000}»|「[^「」]{1,5000}」|`[^`\n]{1,500}`'
    r"|(?<![\w'’])['‘](?=\S)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}(?<=\S)['’](?!\w)",
    re.DOTALL,
)
_ADDRESS = re.compile(r"\bhttps?://[^\s<>\"]{1,2000}(?<![.,;:!?)\]'’”])", re.IGNORECASE)
_WORD = re.compile(
    rf"{QUOTE}+|{ADDRESS}+|{FILE}+|[$£€#]?\w+(?:(?:[-'/.×]|(?<=\d)[:,](?=\d))\w+)*%?|[,;:.!?()&+\n]|(?<!\S)[-–—*•](?!\S)|[–—]"
)
_ABBREVIATIONS = {"e.g", "i.e", "etc", "approx", "vs", "dr", "mr", "mrs", "ms", "st", "no", "sec", "min"}
_SAME_WIDTH = str.maketrans({"’": "'", "\t": " ", "\r": " ", "\xa0": " ", "，": ",", "。": ".", "？": "?", "：": ":"})
_ROUNDABOUT = re.compile(  # ways of saying "please"
    r"(?:[a-z']+ ){0,5}?(?:if|think|chance|hoping|reckon|way) (?:that )?(?:you|u|i|we) (?:could|can|would|might)\b"
    r"|(?:is it|it be) possible (?:for you )?to\b|(?:do you )?mind\b|(?:be )?able to\b|go ahead and\b|after that\b"
    r"|(?:want|need|like|love|hoping|trying|looking) (?:you )?to\b|(?:need|want|use) (?:some |your )?help\b"
    r"|(?:while|once) you(?:'re| are) (?:at it|done)\b|do me a favou?r\b|(?:second|third)(?:ly)?(?=,)"
    r"|on top of that\b|in addition(?! to)\b"
)
_ARROW = r" ?(?:-->|->|=>|→) ?(?=\.?\w)"
_OPENING_NAME = r"\A[\w-]+\.[a-z3]\w{1,3}"  # of a file that may not have been attached
_EXTENSION_DOT = re.compile(r"(?<= )\.(?=[a-z][a-z\d]{1,3}\b)")
_BRINGS_IN = re.compile(r"(\bthe following\b[^.:!?\n]{0,80})\.(?=\s+\S)")  # such a full stop does a colon's work
_WRAPPED_FROM = 50  # characters in a line that an editor or a mail program may have broken


def _arrows_spelt_out(typed: str, names: list[str]) -> str:
    """ "part.obj -> glb" is an order. In quotation marks, or after anything but a file's name, an arrow is wording."""
    lowered = typed.lower()
    files = "|".join([_OPENING_NAME, *(re.escape(name) for name in names if name in lowered)])
    arrows = re.compile(rf"{_QUOTED.pattern}|({files}){_ARROW}", re.DOTALL | re.IGNORECASE)
    return arrows.sub(lambda found: f"{found[1]} to " if found[1] else found[0], typed)


def _unwrapped(text: str, typed: str) -> str:
    """A line break ends a sentence, unless the sentence plainly runs on."""
    lines, end = text.split("\n"), 0
    parts = []
    for line, following in pairwise([*lines, ""]):
        end += len(line) + 1
        last, first = line.split()[-1:], following.split()[:1]
        is_open = bool(last and first) and last[0][-1] not in ".!?:" and first[0][0].isalpha()
        runs_on = is_open and (
            last[0] in grammar.PREPOSITIONS | grammar.JOINING | grammar.DETERMINERS
            or (
                typed[end : end + len(following)].lstrip()[0].islower()
                and (len(line) >= _WRAPPED_FROM or last[0][-1] == "," or first[0] in grammar.BOUNDARIES)
            )
        )
        parts += [line, " " if runs_on else "\n"]
    return "".join(parts[:-1])


class Word(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    first: int  # the indices of its words, without its list marker and its full stop
    last: int
    is_item: bool
    asks: bool  # it ends in a question mark
    opens_paragraph: bool


class Request:
    """`text` is in lower case and masked, and keeps the offsets of `typed`."""

    def __init__(self, typed: str, file_names: Iterable[str] = ()) -> None:
        names = sorted((name.lower() for name in file_names if "." in name), key=len, reverse=True)
        typed = _arrows_spelt_out(typed, names)
        self.typed = typed = re.sub(r"(?<=\S) {2,}(?=\S)", " ", typed) if '"' not in typed else typed
        text = "".join(letter.lower()[0] for letter in re.sub(f"[{QUOTE}{ADDRESS}{FILE}]", " ", typed))
        text = _ADDRESS.sub(lambda found: ADDRESS * len(found[0]), text)
        for name in names:
            named = rf"[\"“'`]?(?<![\w.]){re.escape(name)}(?!\w)[\"”'`]?"
            text = re.sub(named, lambda found: FILE * len(found[0]), text) if name in text else text
        self.text = _QUOTED.sub(lambda found: QUOTE * len(found[0]), text).translate(_SAME_WIDTH)
        self.text = _BRINGS_IN.sub(r"\1:", _EXTENSION_DOT.sub(" ", _unwrapped(self.text, typed)))
        self.words = [Word(found[0], *found.span()) for found in _WORD.finditer(self.text)]
        self._starts = [word.start for word in self.words]
        self.sentences = self._sentences()

    def word(self, index: int) -> str:
        return self.words[index].text if 0 <= index < len(self.words) else "."

    def index_at(self, offset: int) -> int:
        """Of the first word that starts here or later."""
        return bisect_left(self._starts, offset)

    def span(self, first: int, last: int) -> Span:
        """Of the words from `first` up to, but not including, `last`."""
        return (self.words[first].start, self.words[last - 1].end) if first < last else (0, 0)

    def words_in(self, span: Span) -> list[Word]:
        return self.words[self.index_at(span[0]) : self.index_at(span[1])]

    def shown(self, span: Span) -> str:
        return " ".join(self.typed[span[0] : span[1]].split()).strip(" ,;:")

    def masked(self, mask: str, span: Span | None = None) -> list[str]:
        """The quotes, addresses or file names in it, as typed but for their quotation marks."""
        words = self.words if span is None else self.words_in(span)
        found = [self.typed[word.start : word.end] for word in words if word.text[0] == mask]
        return [text[1:-1].strip("`") if mask == QUOTE else text.strip("\"“”'`") for text in found]

    def opening(self, sentence: Sentence) -> int:
        """The index of its first word after any courtesies."""
        return self.past_courtesies(sentence.first, sentence.last)

    def past_courtesies(self, index: int, last: int) -> int:
        while index < last:
            if phrase := _ROUNDABOUT.match(self.text, *self.span(index, last)):
                index = self.index_at(phrase.end())
            elif self.word(index) in grammar.COURTESY or self.word(index) == ",":
                index += 1
            else:
                break
        return index

    def without(self, spans: Iterable[Span]) -> str:
        kept, position = [], 0
        for start, end in sorted(spans):
            kept.append(self.typed[position : max(start, position)].rstrip(" "))
            position = max(position, end)
        return "".join([*kept, self.typed[position:]]).strip()

    def _sentences(self) -> list[Sentence]:
        sentences, first, is_item, breaks = [], 0, False, 2
        for index in range(len(self.words) + 1):
            word = self.word(index)
            if index == first and word in ("-", "–", "*", "•"):
                first, is_item = index + 1, True
            elif word in (".", ")") and self._numbers_an_item(index - 1, first, is_item):
                if (end := index - 1 - (self.word(index - 2) == "(")) > first:
                    sentences.append(Sentence(first, end, is_item, False, breaks > 1))
                    breaks = 0
                first, is_item = index + 1, True
            elif self._ends_sentence(index):
                if index > first:
                    sentences.append(Sentence(first, index, is_item, word == "?", breaks > 1))
                    is_item, breaks = False, 0
                first, breaks = index + 1, breaks + (word == "\n")
            elif word[0] == QUOTE and self._quote_ends_sentence(index):
                sentences.append(Sentence(first, index + 1, is_item, False, breaks > 1))
                first, is_item, breaks = index + 1, False, 0
        return sentences

    def _numbers_an_item(self, index: int, first: int, in_list: bool) -> bool:
        label, is_bracket = self.word(index), self.word(index + 1) == ")"
        is_small = (label.isdecimal() and len(label) <= 2) or (is_bracket and label in tuple("abcdef"))
        start = index - (is_bracket and self.word(index - 1) == "(")
        is_inline = is_bracket and (in_list or label == "1") and self.word(index + 2) not in grammar.BOUNDARIES
        is_inline &= all(word.text != "(" for word in self.words[first:start])
        return is_small and index + 2 < len(self.words) and (start == first or self.word(start - 1) == ":" or is_inline)

    def _ends_sentence(self, index: int) -> bool:
        if index < len(self.words) - 1 and self.word(index) == "." and self.word(index - 1) in _ABBREVIATIONS:
            return self.word(index - 1) in ("sec", "min", "etc") and self.typed[self.words[index + 1].start].isupper()
        return self.word(index) in grammar.STOPS

    def _quote_ends_sentence(self, index: int) -> bool:
        end = self.words[index].end
        return self.typed[end - 2] in ".!?" and self.typed[end : end + 2].strip().isupper()
