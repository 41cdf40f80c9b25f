"""Lists as people type them: in a sentence, numbered, or under bullets."""

import re

COMMA = r"(?:(?<!\d),|,(?!\d{3}\b))\s*"  # not the one in 1,200
_BULLET = re.compile(r"^\s*[-*•–·✓] +(.+)$", re.MULTILINE)
_NUMBER = r"(?:^|(?<=[\s:;,，。：]))(?:step ?{0} ?[.):-]?\s|\(?{0}\)\s?|{0}(?:\.(?!\d)|、|:\s)\s?)"
IN_SEQUENCE = re.compile(r"(?i)(?:(?:and|so),? )?(?:first|then|next|now|after|once|finally|start|begin|step|lastly)\b")
_THEN = r"(?:then|next(?! (?:to|door|time|day|week|month|year)\b)|after that|finally|lastly)\b,? "
_NEXT_STEP = re.compile(rf"(?i)(?:[,;]|(?<!\bthe)(?<!\byour)(?<!\band)(?<!\buntil)) (?:and )?(?={_THEN}\S+ \S)")


def split_list(text: str) -> list[str]:
    """The parts of "a, b and c". Semicolons or line breaks outrank commas, and only the last "and" parts anything."""
    text = text.strip(" .\n")
    joints = r"[;\n]\s*(?:and )?" if re.search(r"[;\n]", text) else rf"{COMMA}(?:and )?| (?:and|&) (?!.*(?:,\s| and ))"
    return [part.strip() for part in re.split(joints, text) if part.strip()]


def split_steps(sentence: str) -> list[str]:
    """Speakers run steps together, and a transcript parts them with a full stop, a comma or nothing, as it happens."""
    parts = [sentence] if re.search(r"(?i)\b(?:if|when)\b", sentence) else _NEXT_STEP.split(sentence)
    return parts if IN_SEQUENCE.match(sentence) or len(parts) > 2 else [sentence]


def split_outline(text: str) -> tuple[str, list[str], list[str]]:
    """The text without its lists, its steps, and its bulleted items."""
    text, steps = split_numbered(text)
    if not steps:
        text, steps = _in_turn(text)
    items = _BULLET.findall(text)
    text = _BULLET.sub("", text)
    if steps or items:  # a line such as "Ingredients:" only introduced its list
        text = re.sub(r"(?m)(?:^|(?<=\. ))\w+(?: \w+)?:\s*$", "", text)
    return text, steps, items


def split_numbered(text: str) -> tuple[str, list[str]]:
    """The text without its numbered list, and that list's steps."""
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
    """Steps told as "first ..., then ..., finally ..."."""
    if first := re.search(r"(?i)(?:^|(?<=[.:] ))first(?:ly)?,? (.+)", text):
        *steps, last = re.split(rf"(?i)(?:[,.;] (?:and )?| and )(?:{_THEN}|(?:second|third)(?:ly)?,? )", first[1])
        if steps:
            last, _, after = last.partition(". ")
            return f"{text[: first.start()]}\n{after}{text[first.end() :]}", [*steps, last]
    return text, []
