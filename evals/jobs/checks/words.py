"""Checks on what a file says."""

import unicodedata
from pathlib import Path
from typing import Any

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.opening import pages_of, text_of
from evals.jobs.checks.phrases import Figure, folded, holds, pattern, tokens

_STRETCH = 260  # letters after a name in which its values are looked for


def says(file: Path, wanted: list[str], context: Context) -> None:
    require_none([phrase for phrase in wanted if not holds(text_of(file), str(phrase))], "missing")


def omits(file: Path, wanted: list[str | Figure], context: Context) -> None:
    require_none([phrase for phrase in wanted if holds(text_of(file), phrase)], "still there")


def spells(file: Path, wanted: list[str], context: Context) -> None:
    """With every accent."""
    text = "".join(unicodedata.normalize("NFKC", text_of(file)).casefold().split())
    require_none([name for name in wanted if "".join(name.casefold().split()) not in text], "not spelt so")


def figures(file: Path, wanted: list[Figure], context: Context) -> None:
    require_none([figure for figure in wanted if not holds(text_of(file), figure)], "missing")


def pairs(file: Path, wanted: dict[str, list[str | Figure]], context: Context) -> None:
    """Each name has its values in its row or, outside a spreadsheet, between it and the next name."""
    text = folded(text_of(file))
    starts = sorted(found.start() for name in wanted for found in pattern(name).finditer(text))
    wrong = []
    for name, values in wanted.items():
        places = [line for line in text.splitlines() if holds(line, name)]
        for found in pattern(name).finditer(text) if file.suffix.lower() not in (".xlsx", ".csv") else ():
            following = next((start for start in starts if start >= found.end()), len(text))
            places.append(text[found.start() : min(following, found.end() + _STRETCH)])
        if not any(all(holds(place, value) for value in values) for place in places):
            wrong.append(f"{name} {values}")
    require_none(wrong, "not found together")


def in_order(file: Path, wanted: list[str], context: Context) -> None:
    text, position = folded(text_of(file)), 0
    for phrase in wanted:
        found = pattern(phrase).search(text, position)
        require(found, f"missing or out of order: {phrase}")
        position = found.end() if found else position


def language(file: Path, wanted: str, context: Context) -> None:
    import py3langid

    found = py3langid.classify(" ".join(word for word in text_of(file).split() if not word[0].isdigit()))[0]
    require(found == wanted, f"the language is {found}")


def keeps_text(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """Every line or cell of `from` is still there, but for those that hold a phrase in `but`."""
    text, losses = "".join(tokens(text_of(file))), []
    for source in context.sources(wanted["from"], file):
        lines = [
            line for line in text_of(source).splitlines() if not any(holds(line, p) for p in wanted.get("but", ()))
        ]
        losses.append([cell for line in lines for cell in line.split(" | ") if "".join(tokens(cell)) not in text])
    require_none(min(losses, key=len), "changed or lost")


def one_a_page(file: Path, wanted: dict[str, list[str | Figure]], context: Context) -> None:
    """Each name is on one page, with its values and with no other name."""
    wrong = []
    for name, values in wanted.items():
        own = [page for page in pages_of(file) if holds(page, name)]
        is_alone = len(own) == 1 and sum(holds(own[0], other) for other in wanted) == 1
        if not (is_alone and all(holds(own[0], value) for value in values)):
            wrong.append(name)
    require_none(wrong, "no right page of its own")


def named(file: Path, wanted: str, context: Context) -> None:
    require(holds(file.stem, wanted), f"not named {wanted}")
