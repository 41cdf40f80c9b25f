"""The lists that people type into a request."""

import re

_BULLET = re.compile(r"^\s*[-*•–·✓] +(.+)$", re.MULTILINE)
_NUMBER = r"(?:^|(?<=[\s:;,，。：]))(?:step ?{0} ?[.):-]?\s|\(?{0}\)\s?|{0}(?:\.(?!\d)|、|:\s)\s?)"
_IN_TURN = re.compile(
    r"(?:[,.;] (?:and )?| and )(?:then|next|after that|finally|lastly|second(?:ly)?|third(?:ly)?)\b,? ", re.I
)


def split_lists(text: str) -> tuple[str, list[str], list[str]]:
    """The text without its lists, the steps of its numbered list, and its bulleted items."""
    text, steps = _numbered(text)
    if not steps:
        text, steps = _in_turn(text)
    items = _BULLET.findall(text)
    text = _BULLET.sub("", text)
    if steps or items:  # a line such as "Ingredients:" only introduced its list
        text = re.sub(r"(?m)(?:^|(?<=\. ))\w+(?: \w+)?:\s*$", "", text)
    return text, steps, items


def _numbered(text: str) -> tuple[str, list[str]]:
    marks: list[re.Match[str]] = []
    while mark := re.compile(_NUMBER.format(len(marks) + 1), re.I).search(text, marks[-1].end() if marks else 0):
        marks.append(mark)
    if len(marks) < 2:
        return text, []
    # The last step ends with its line; in running text, with its sentence.
    on_own_lines = "\n" in text[marks[0].end() : marks[-1].start()]
    stop = re.compile(r"\n|$" if on_own_lines else r"(?<=[.!?])\s|\n|$").search(text, marks[-1].end())
    end = stop.start() if stop else len(text)
    edges = [*(mark.start() for mark in marks[1:]), end]
    steps = [" ".join(text[mark.end() : edge].split()) for mark, edge in zip(marks, edges, strict=True)]
    steps = [re.sub(r"[,;]?(?: and| then)*$", "", step) for step in steps]
    return f"{text[: marks[0].start()]}\n{text[end:]}", [step for step in steps if step]


def _in_turn(text: str) -> tuple[str, list[str]]:
    """Steps told as "first ..., then ..., finally ...", or listed after "steps:"."""
    if first := re.search(r"(?i)(?:^|(?<=[.:] ))first(?:ly)?,? (.+)", text):
        *steps, last = _IN_TURN.split(first[1])
        if steps:
            last, _, after = last.partition(". ")
            return f"{text[: first.start()]}\n{after}{text[first.end() :]}", [*steps, last]
    if named := re.search(r"(?i)\bsteps(?: are)?(:) ([^\n]+)", text):
        by_commas = named[2].partition(". ")[0]
        source = by_commas if re.search("[,;]", by_commas) else named[2]
        steps = re.split(r"; " if ";" in source else r", (?:and |then )*|\. | (?:and )?then ", source)
        if len(steps) > 1:
            return f"{text[: named.start(1)]}\n{text[named.start(2) + len(source) + 1 :]}", steps
    return text, []
