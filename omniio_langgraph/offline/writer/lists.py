"""The lists that a card can hold, found in the request or the notes: facts, steps, events, labels and two sides."""

import re
from dataclasses import replace
from itertools import zip_longest

from omniio_langgraph.media.content.cards import Item
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import stretched
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.quotations import quotations
from omniio_langgraph.text.sentences import as_phrase, as_sentence, shared_out, split_sentences

MOST_ROW_FACTS = 100
_YEAR = re.compile(r"\b(?:1\d{3}|20\d\d)s?\b(?![,.]\d)|\b\d{1,4} ?(?:BCE?|AD)\b")
_SEQUENCE = re.compile(
    r"(?i)(?:(?:and|so|okay),? )?(?:first|then|next|now|after|once|finally|start|begin|step|lastly)\b"
)
_NEXT_STEP = re.compile(
    r"(?i)(?:[,;]|(?<!\bthe)(?<!\byour)(?<!\band)(?<!\buntil)) (?:and )?"
    r"(?=(?:then|next(?! (?:to|door|time|day|week|month|year)\b)|after that|finally|lastly),? \S+ \S)"
)


def split_list(text: str) -> list[str]:
    parts = re.split(
        r";\s*" if ";" in text else r",\s+(?:and )?|(?<=\w) and (?=[^,]+$)" if "," in text else " and ", text
    )
    return [as_phrase(part.strip(' "“”')) for part in parts if part.strip()]


def own_facts(material: Material, count: int | None) -> list[Line]:
    """The request's sentences, or its separate points where there are too few sentences."""
    brief = material.brief
    points = [*brief.quoted, *brief.points, *(f"{detail.label}: {detail.value}" for detail in brief.details)]
    if len(material.own_lines) >= min(count or 1, len(points)):
        return material.own_lines
    return [Line(text) for text in points]


def row_facts(material: Material) -> list[Line]:
    rows = [(table, row) for table in material.tables for row in table.rows[:MOST_ROW_FACTS]]
    return [Line(row_text(table, row), table.place, queries.cell(row, 0)) for table, row in rows]


def row_text(table: FoundTable, row: list[str]) -> str:
    pairs = zip_longest(table.header, row, fillvalue="")
    return "; ".join(f"{name}: {text}" if name else text for name, text in pairs if text.strip())


def steps_of(material: Material, count: int | None, usual: int) -> list[list[Line]]:
    """The lines of each step. None of the user's own is dropped: with too few places, they share."""
    brief = material.brief
    listing = re.search(r"(?<!\d): ([^:\n]+[,;][^:\n]+?)(?:\.\s|\.?$)", material.job.prompt)
    inline = split_list(listing[1]) if listing and len(brief.statements) <= 1 and brief.points else []
    typed = brief.steps or brief.items or inline or [line.text for line in own_facts(material, count)]
    if brief.steps or brief.items or (typed and not material.found_lines) or len(typed) >= (count or 2):
        groups = [
            [Line(text) for text in ([step] if step in brief.quoted else split_sentences(step))] for step in typed
        ]
        if count and count > len(groups):
            return [[line] for line in stretched([line for group in groups for line in group], count)][:count]
        return [[line for group in run for line in group] for run in shared_out(groups, count or len(groups))]
    passages = (passage for source in material.spec.sources for passage in source.notes.passages)
    numbered = re.findall(
        r"(?m)^\s*(?:[Ss]tep )?\d\d?[.):] +(.+)", "\n".join(p.text for p in passages if p.kind == "text")
    )
    if len(numbered) >= max(count or 0, 2) and len(numbered) <= 2 * (count or usual):
        return shared_out([Line(text) for text in numbered], count or len(numbered))
    wanted = count or usual
    among = [line for line in material.found_lines if _SEQUENCE.match(line.text)]
    if len(among) < wanted:
        lines = [step for line in material.found_lines for step in _steps_in(line)]
        in_turn = [line for line in lines if _SEQUENCE.match(line.text)]
        among = in_turn if len(in_turn) >= wanted else lines
    runs = (
        shared_out(among, min(wanted, len(among))) if among else []
    )  # one from each stretch, so that no stage is skipped
    return [[line] for line in stretched([material.best(1, run, longest=24)[0] for run in runs], count or 0)]


def _steps_in(line: Line) -> list[Line]:
    """Speakers run steps together, and a transcript parts them with a full stop, a comma or nothing, as it happens."""
    parts = [line.text] if re.search(r"(?i)\b(?:if|when)\b", line.text) else _NEXT_STEP.split(line.text)
    if len(parts) == 1 or not (_SEQUENCE.match(line.text) or len(parts) > 2):
        return [line]
    return [replace(line, text=as_sentence(part)) for part in parts]


def events_of(material: Material, count: int | None, usual: int) -> list[Item]:
    """Whatever has a date, a year or a time, with that as its label."""
    typed = re.split(r"[;\n]|\. |(?<!\d): |(?<!\d\d), |, (?=\d{4} ?\S*\s|\d\d?(?::\d\d| ?[ap]m))", material.job.prompt)
    typed = re.split(r"[;\n]|\. |, (?=\S*\d)|(?<=[a-z]): ", material.job.prompt) if len(typed) < 3 else typed
    own = [item for text in typed if (item := _event(text)) and item.text]
    if len(own) > 1:
        return _in_order(own)[:count]
    for table in material.tables:
        for column in range(len(table.header)):
            cells = [queries.cell(row, column) for row in table.rows]
            if dates_of(cells) or all(map(_YEAR.fullmatch, cells)):
                rest = [", ".join(filter(None, row[:column] + row[column + 1 :])) for row in table.rows]
                return [Item(label=when, text=what) for when, what in zip(cells, rest, strict=True)][: count or usual]
    dated = [line for line in material.lines if _event(line.text)]
    if len(dated) > 1:
        return _in_order([item for line in material.best(count or usual, dated) if (item := _event(line.text))])
    placed = material.best(count or usual, [line for line in material.found_lines if line.start is not None])
    return [Item(label=line.place, text=material.phrase(line)) for line in placed]


def _event(text: str) -> Item | None:
    when = PATTERNS["date"].search(text) or _YEAR.search(text) or PATTERNS["time"].search(text)
    if not when:
        return None
    before, after = re.sub(r"(?i)(?:\b(?:in|on|at|by|and) )+$|^[-*•] ", "", text[: when.start()]), text[when.end() :]
    at_an_end = not before.strip() or not after.strip(" .")
    return Item(label=when[0], text=as_phrase(f"{before}{after}".strip(" .,:-–—") if at_an_end else text))


def _in_order(events: list[Item]) -> list[Item]:
    years = [re.search(r"\b\d{4}(?! ?BC)", event.label) for event in events]
    return (
        [
            event
            for _, _, event in sorted((y[0], at, e) for at, (y, e) in enumerate(zip(years, events, strict=True)) if y)
        ]
        if all(years)
        else events
    )


def labels_of(material: Material) -> list[str]:
    brief = material.brief
    pattern = (
        r"(?i)\b(?:label(?:s|ling|ing)?|annotat(?:e|ions?)|point(?:ing)? (?:out|to|at)|mark(?:ing)?)(?: for"
        r"| on)?:? (?!th(?:is|ese)\b)([^.\n]+)"
    )
    named = re.search(pattern, material.job.prompt)
    if named and (quoted := list(quotations(named[1]))):
        return quoted
    if (
        named
        and (parts := split_list(re.sub(r"\bthe |.*: | (?:on|in) (?:this|the) \w+$", "", named[1])))
        and len(parts) > 1
    ):
        return parts
    return brief.steps or brief.items or brief.quoted


def sides_of(material: Material) -> FoundTable | None:
    """Two or more things and what is said of each, from "Tea: light, cheap. Coffee: strong" or "X vs Y"."""
    prompt = material.job.prompt
    sides = {
        m[1]: split_list(m[2])
        for m in re.finditer(r"(?:^|(?<=[.;:] ))([A-Z][\w ]{0,24}): ([^.;:\n]+)(?=[.;\n]|$)", prompt, re.M)
    }
    if len(sides) < 2 and (
        pair := re.search(
            r"(?i)(\w+) (?:vs\.?|versus) (\w+)|compar\w+ (?:of |between )?(\w+) (?:and|with|to) (\w+)", prompt
        )
    ):
        names = [name for name in pair.groups() if name]
        about = {name: re.compile(rf"(?i)\b{re.escape(name.removesuffix('s'))}") for name in names}
        sides = {}
        for name in names:
            lines = [line for line in material.lines if [n for n in names if about[n].search(line.text)] == [name]]
            sides[as_phrase(name)] = [material.phrase(line) for line in material.best(4, lines, longest=18)]
    if len(sides) < 2 or not all(sides.values()):
        return None
    return FoundTable(header=list(sides), rows=[list(row) for row in zip_longest(*sides.values(), fillvalue="")])
