"""Changes to a file at hand. Clauses in a row make one edit, until one asks for another copy."""

from dataclasses import dataclass, replace
from itertools import pairwise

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
_HANDING_OVER = {"convert", "export", "save"}


@dataclass
class Edit:
    skill: Skill
    span: range
    sources: list[Source]
    values: list[Value]


def add_edit(edits: list[Edit], tokens: Tokens, span: range, situation: Situation) -> bool:
    """False if no editor reads every word of the clause."""
    references, words = references_in(tokens, span), tokens.of(span)
    named, types = files.named(references, situation), {modality for one in references for modality in one.types}
    pool = (
        named
        or files.attached(situation)
        or files.latest(one for one in files.at_hand(situation) if one.type in types)
        or files.latest(files.at_hand(situation))
    )
    types &= {one.type for one in pool}
    if edits and not named and not types:
        pool = edits[-1].sources
    for skill in editors(tokens):
        sources = [one for one in pool if one.type in skill.inputs]
        if named and not any(one.type in skill.needs for one in sources):  # "lay a.wav under it"
            sources += (one for one in files.attached(situation) if one.type in skill.needs and one not in sources)
        is_meant = any(one.type in skill.needs and (not types or types & {*skill.needs}) for one in sources)
        if not is_meant or not (values := edit_values(tokens, span, skill)):
            continue
        is_copy = not grammar.COPIES.isdisjoint(words) and not grammar.INDEFINITE.isdisjoint(words)
        if edits and (edits[-1].skill, edits[-1].sources) == (skill, sources) and not is_copy:
            edits[-1].values += values
            edits[-1].span = range(edits[-1].span.start, span.stop)
        else:
            edits.append(Edit(skill, span, sources, values))
        is_said_next = tokens[span.stop] == "," and not names_in(tokens, range(span.stop + 1, span.stop + 2), "verb")
        if not (any(value.params for value in values) or is_said_next or _HANDING_OVER & {*words}):
            raise Declined(tokens.shown(span), skill, reason="does not say how")
        return True
    return False


def wants_of_edit(tokens: Tokens, edit: Edit) -> list[Want]:
    skill, words = edit.skill, tokens.of(edit.span)
    found = variants(edit.values)
    is_apart = not {"and", ",", "another"}.isdisjoint(words)
    if not found[0] or (len(found) > 1 and not is_apart):
        raise Declined(
            tokens.shown(edit.span), skill, reason="does not say how" if not found[0] else "can be read in two ways"
        )
    stated = [name for value in edit.values for name in value.params if name in ("speed", "start", "end")]
    if stated[:1] == ["speed"] and set(stated) != {"speed"}:
        raise Declined(tokens.shown(edit.span), skill, reason="does not make clear at which speed its times are meant")
    wants = [Want(Meaning(skill, Ask(say="edit")), edit.span, params, edit.sources) for params in found]
    own = [source for source in edit.sources if source.type == skill.needs[0]]
    is_joined = "combine" in found[0] or bool(tokens.covered(_JOINING, edit.span))
    if len(own) > 1 and not skill.each and not is_joined:
        if {"both", "each", "all", "them", "these"}.isdisjoint(words) and len(references_in(tokens, edit.span)) < len(
            own
        ):
            raise Declined(tokens.shown(edit.span), skill, found[0], "does not say which file is meant")
        wants = [replace(want, sources=[source]) for want in wants for source in own]
    if is_joined and (len(edit.sources) < 2 or {"start", "end"} & found[0].keys()):
        raise Declined(tokens.shown(edit.span), skill, reason="needs two or more whole files to join")
    return [part for want in wants for part in _parts(want)]


def _parts(want: Want) -> list[Want]:
    """ "Split it at 1:00 and 2:30" gives three, as does "cut it in three"."""
    params = {name: value for name, value in want.params.items() if name not in ("split", "split_at")}
    if cuts := sorted(want.params.get("split_at", ())):
        edges = pairwise([None, *cuts, None])
        return [
            replace(want, params=params | {k: at for k, at in zip(("start", "end"), two, strict=True) if at})
            for two in edges
        ]
    count = min(int(want.params.get("split", 1)), MOST_PARTS)
    return [
        replace(want, params=params | ({"part": f"{at + 1}/{count}"} if count > 1 else {}))
        for at in range(max(count, 1))
    ]
