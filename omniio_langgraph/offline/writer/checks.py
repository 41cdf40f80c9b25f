"""Whether what is written is what was asked for."""

from collections.abc import Iterator

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import Content, Copy
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.offline.parser.tails import settings_of
from omniio_langgraph.offline.parser.values import left_over, values_in
from omniio_langgraph.offline.writer.chart import ASKS_FOR_CHART
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.sentences import listed, terms

_NEEDS_A_MODEL = "It needs a model (--model)."


def refuse_absent_subject(material: Material) -> None:
    """Otherwise the files' words would be set under the name of something else."""
    wanted = set(terms(material.brief.about)) - set(terms("main key points findings results highlights contents"))
    if wanted and (material.found_lines or material.tables) and not material.brief.statements:
        found = (f"{one.notes.source} {as_markdown(one.notes)}" for one in material.spec.sources)
        if len(wanted & set(terms(" ".join(found)))) <= len(wanted) / 2:
            raise ProviderError(
                f"The files do not mention “{material.brief.about}”, and writing about it needs a model (--model). "
                "Use the files' own words for it, or name no subject."
            )


def shortfalls(material: Material, written: Content | str) -> Iterator[str]:
    spec = material.spec
    if spec.form == "answer":
        orders = _unmet_orders(material) if material.parsed.questions else ()
        yield from (f"“{words}” was not understood, so the answer ignores it. {_NEEDS_A_MODEL}" for words in orders)
        return
    written = written.model_copy(update={"body": ""}) if isinstance(written, Copy) else written  # posters show none
    shown = written if isinstance(written, str) else as_markdown(written)
    is_of_data = spec.form in ("chart", "workbook") or spec.kind in ("chart", "quiz")
    for words in _unmet_orders(material):
        is_met = ASKS_FOR_CHART.match(words) and (is_of_data or spec.form in ("deck", "document"))
        if not (is_met or (material.is_data and set(terms(words)) <= set(terms(shown)))):
            yield f"“{words}” was not understood, so it was neither done nor printed. {_NEEDS_A_MODEL}"
    brief = material.brief
    if lost := [f"“{text}”" for text in brief.unsaid(shown) if not (is_of_data and text in brief.points + brief.steps)]:
        yield f"There was no place for {listed(lost)}. Allow more room, or name a model (--model) to work it in."


def _unmet_orders(material: Material) -> Iterator[str]:
    """What the prompt says to us and no parameter can hold. The selector leaves none, but a caller may."""
    tokens, things = material.parsed.tokens, material.parsed.things
    skills = [skill for skill in tokens.catalogue.values() if {"style", "max_words"} & skill.parameters.keys()]
    for span in (clause.span for clause in material.parsed.of_kind("change")):
        is_setting = any(settings_of(tokens, thing, span) for thing in things)
        if not is_setting and all(left_over(tokens, span, values_in(tokens, span, one)) for one in skills):
            yield tokens.shown(span)
    yield from (tokens.shown(range(min(one.unread), max(one.unread) + 1)) for one in material.things if one.unread)
