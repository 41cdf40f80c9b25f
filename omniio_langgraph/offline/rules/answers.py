"""The tasks that answer a question: notes of each file, no dearer than it needs, and then `write`."""

import re
from typing import Any

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.offline.rules.values import read_values
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.skill import Skill

_CLAUSE = re.compile(r"(?:(?! and (?!\d))[^,;?.\n]|(?<=\d)[.,](?=\d))+")


def notes_tasks(request: Request, spans: list[Span], files: list[Source], situation: Situation) -> list[Task]:
    """With no spans, the notes are whole."""
    tasks, by_reader = [], dict[str, dict[str, Any]]()
    for number, source in enumerate(files, 1):
        reader = situation.catalogue[READERS[source.type]]
        if reader.name not in by_reader:
            by_reader[reader.name] = _params(request, spans, reader, situation)
        params = {name: value for name, value in by_reader[reader.name].items() if name not in _unfit(reader, source)}
        params = _as_before(params, reader, source, situation)
        tasks.append(
            Task(id=f"notes-{number}" if number > 1 else "notes", skill=reader.name, params=params, inputs=[source.id])
        )
    return tasks


def _unfit(reader: Skill, source: Source) -> set[str]:
    return {name for entry in reader.words.reads if entry.only not in ("", source.subtype) for name in entry.params}


def _params(request: Request, spans: list[Span], reader: Skill, situation: Situation) -> dict[str, Any]:
    """Less than full detail will do only if it does for every clause."""
    params: dict[str, Any] = {}
    details: set[str | None] = set()
    for span in spans:
        params |= read_values(request, span, reader, situation.catalogue, sure=True).params(reader)
        for clause in _CLAUSE.finditer(request.text, *span):
            words = [word.text for word in request.words_in(clause.span()) if word.text not in grammar.FILLER]
            found = read_values(request, clause.span(), reader, situation.catalogue, sure=True).found
            details |= {value.params["detail"] for value in found if "detail" in value.params} or (
                {None} if words else set()
            )
    params.pop("detail", None)
    if None in details:
        question = " ".join(f"{request.shown(span)}?" for span in spans)
        return params | {
            name: question if value == "$request" else value for name, value in reader.words.otherwise.items()
        }
    chosen = details - {"facts"} or details
    return params | ({"detail": chosen.pop()} if len(chosen) == 1 and "full" not in chosen else {})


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
