"""Changes to a file at hand. Clauses in a row make one edit, until one asks for another copy."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.commands import edit_values, editors
from omniio_langgraph.offline.parser.names import Meaning, names_in, references_in
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import Value, variants
from omniio_langgraph.offline.selector import files
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.wants import Want
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Ask
from omniio_langgraph.text.phrases import pattern_of

MOST_PARTS = 1000  # more than any plan may hold, so that such a split is refused and not cut short
_JOINING = pattern_of("join, merge, combine, concatenate, stitch, together")
_ALL = {"both", "each", "all", "them", "these"}
_HANDING_OVER = {"convert", "export", "save"}


@dataclass
class Edit:
    skill: Skill
    span: range
    sources: list[Source]
    values: list[Value]


def add_edit(edits: list[Edit], tokens: Tokens, span: range, situation: Situation) -> bool:
    """False if no editor reads every word of the clause."""
    references, known = references_in(tokens, span), files.at_hand(situation)
    named, types = files.named(references, situation), {modality for one in references for modality in one.types}
    pool = named or files.attached(situation) or files.latest([one for one in known if one.type in types] or known)
    types &= {one.type for one in pool}
    pool = edits[-1].sources if edits and not (named or types) else pool
    for skill in editors(tokens):
        sources = [one for one in pool if one.type in skill.inputs]
        if named and not any(one.type in skill.needs for one in sources):  # "lay a.wav under it"
            sources += (one for one in files.attached(situation) if one.type in skill.needs and one not in sources)
        is_meant = any(one.type in skill.needs and (named or not types or types & {*skill.needs}) for one in sources)
        if not is_meant or not (values := edit_values(tokens, span, skill)):
            continue
        is_copy = tokens.has(span, grammar.COPIES | {"one"}) and tokens.has(span, grammar.INDEFINITE)
        if edits and (edits[-1].skill, edits[-1].sources) == (skill, sources) and not is_copy:
            edits[-1].values += values
            edits[-1].span = range(edits[-1].span.start, span.stop)
        else:
            edits.append(Edit(skill, span, sources, values))
        is_said_next = tokens[span.stop] == "," and not names_in(tokens, range(span.stop + 1, span.stop + 2), "verb")
        if not (any(value.params for value in values) or is_said_next or tokens.has(span, _HANDING_OVER)):
            raise Declined(tokens.shown(span), skill, reason="does not say how")
        return True
    return False


def wants_of_edit(tokens: Tokens, edit: Edit) -> list[Want]:
    found, own = variants(edit.values), [source for source in edit.sources if source.type == edit.skill.needs[0]]
    is_joined = "combine" in found[0] or bool(tokens.covered(_JOINING, edit.span))
    is_apart = len(own) > 1 and not edit.skill.each and not is_joined
    is_of_all = tokens.has(edit.span, _ALL) or len(references_in(tokens, edit.span)) >= len(own)
    timing = [name for value in edit.values for name in value.params if name in ("speed", "start", "end")]
    doubts = {
        "does not say how": not found[0],
        "can be read in two ways": found[1:] and not tokens.has(edit.span, {"and", ",", "another"}),
        "does not say at which speed its times are meant": timing[:1] == ["speed"] and {"start", "end"} & {*timing},
        "does not say which file is meant": is_apart and not is_of_all,
        "needs two or more whole files to join": is_joined and (len(edit.sources) < 2 or {"start", "end"} & {*timing}),
    }
    if reason := next((reason for reason, holds in doubts.items() if holds), None):
        raise Declined(tokens.shown(edit.span), edit.skill, found[0], reason)
    groups, meaning = [[source] for source in own] if is_apart else [edit.sources], Meaning(edit.skill, Ask(say="edit"))
    return [Want(meaning, edit.span, part, group) for params in found for group in groups for part in _parts(params)]


def _parts(params: dict[str, Any]) -> list[dict[str, Any]]:
    """ "Split it at 1:00 and 2:30" gives three, as does "cut it in three"."""
    rest = {name: value for name, value in params.items() if name not in ("split", "split_at")}
    if cuts := sorted(params.get("split_at", ())):
        parts = ({"start": start, "end": end} for start, end in pairwise([None, *cuts, None]))
        return [rest | {name: at for name, at in part.items() if at} for part in parts]
    count = min(int(params.get("split", 1)), MOST_PARTS)
    return [rest | {"part": f"{at + 1}/{count}"} for at in range(count)] if count > 1 else [rest]
