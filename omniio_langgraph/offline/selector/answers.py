"""How much of each file a question needs read."""

from typing import Any

from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import values_in, variants
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill


def notes_params(
    tokens: Tokens, questions: list[range], reader: Skill, source: Source, situation: Situation
) -> dict[str, Any]:
    """Less than full detail will do only if it does for every question. With none, the notes are whole."""
    found = [values_in(tokens, span, reader) for span in questions]
    params = variants(value for values in found for value in values)[0]
    params.pop("detail", None)
    details = [{value.params["detail"] for value in values if "detail" in value.params} for values in found]
    if not all(details):
        asked = " ".join(f"{tokens.shown(span)}?" for span in questions)
        params |= {name: asked if value == "$request" else value for name, value in reader.words.otherwise.items()}
    elif len(chosen := set().union(*details) - {"facts"} or set().union(*details)) == 1 and "full" not in chosen:
        params["detail"] = chosen.pop()
    unfit = {name for entry in reader.words.reads if entry.only not in ("", source.subtype) for name in entry.params}
    return _as_before({name: value for name, value in params.items() if name not in unfit}, reader, source, situation)


def _as_before(params: dict[str, Any], reader: Skill, source: Source, situation: Situation) -> dict[str, Any]:
    """Whole notes that the thread has already serve any lesser need, so that the file is not read again."""
    needed = {name: value for name, value in params.items() if name != "detail"}
    for turn in situation.history:
        for task in turn.plan.tasks:
            is_whole = task.params.keys().isdisjoint(("detail", "start", "end"))
            is_of_it = (task.skill, task.inputs) == (reader.name, [source.id]) and turn.made.get(task.id)
            if is_of_it and is_whole and all(task.params.get(name) == value for name, value in needed.items()):
                return task.params
    return params
