"""Damaging text and JSON at random, and making a failing case smaller."""

import re

NUMBERS = [0, -1, 1, 2, 0.5, 255, 65536, 2**31, 2**32 - 1, 2**63, 10**30, 1e308, -1e308, 1e-320]
WORDS = [
    *("", " ", "\n", "\r", "\0", "\x0b", "\ud800", "\ufffe", "\u202e", "İ", "ß", "²", "٣", "½", "①", "😀", "中"),
    *("nan", "inf", "-0", "1e999", "9" * 30, "9" * 5000, "0", "00", ".", "..", "-", "#", "$", "%", "*", "\\", "/"),
    *"'\"()[]{}<>:;,!&=|?@^~",
]
_PIECE = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)


def damaged_text(text, chance, words=()):
    """`words` are those that mean something to the parser."""
    pieces = _PIECE.findall(text)
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        start = chance.randint(0, len(pieces))
        span = slice(start, start + chance.choice([0, 1, 1, 2, 5]))
        numbers = [at for at, piece in enumerate(pieces) if piece[:1].isdigit()]
        match chance.randrange(8):
            case 0:
                del pieces[span]
            case 1:
                pieces[span] = [("".join(pieces[span]) * chance.choice([2, 3, 70, 1500]))[:20_000]]
            case 2 | 3 if numbers:
                pieces[chance.choice(numbers)] = str(chance.choice([*NUMBERS, "9" * 5000, "²", "٣", "1e999"]))
            case 4:
                pieces[span] = [chance.choice(WORDS)]
            case _:
                pieces[span] = [chance.choice(words or pieces or WORDS)]
    return "".join(pieces)


def damaged_json(value, chance, words=()):
    """A copy, with one value somewhere in it changed, added or removed."""
    if isinstance(value, dict | list) and value and chance.random() < 0.92:
        value = value.copy()
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.05:
            del value[key]
        elif isinstance(value, list) and chance.random() < 0.05:
            value += [value[key]] * chance.choice([1, 2, 40])
        else:
            value[key] = damaged_json(value[key], chance, words)
        return value
    if isinstance(value, str) and chance.random() < 0.8:
        return chance.choice(words) if words and chance.random() < 0.2 else damaged_text(value, chance, words)
    if isinstance(value, int | float) and chance.random() < 0.8:
        return chance.choice(NUMBERS)
    return chance.choice([None, True, [], {}, [value], {"": value}, chance.choice(NUMBERS), chance.choice(WORDS)])


def smaller(value):
    """Each version of it that lacks something, the larger cuts first."""
    if isinstance(value, str | list):
        size = len(value)
        while size:
            yield from (value[:start] + value[start + size :] for start in range(0, len(value), size))
            size //= 2
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], less, *value[at + 1 :]] for less in smaller(item))
    if isinstance(value, dict):
        yield from ({other: item for other, item in value.items() if other != key} for key in value)
        for key, item in value.items():
            yield from ({**value, key: less} for less in smaller(item))
