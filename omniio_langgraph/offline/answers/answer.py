"""The reply to a request: each of its questions, put to whatever in the notes can answer it."""

import re

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.offline.answers.citing import cited, name_of, plain
from omniio_langgraph.offline.answers.figures import table_answer
from omniio_langgraph.offline.answers.measured import measured_answer
from omniio_langgraph.offline.answers.overview import overview
from omniio_langgraph.offline.answers.passages import labelled_answer, passage_answer
from omniio_langgraph.offline.answers.question import (
    asks_for_overview,
    asks_for_steps,
    needs_a_writer,
    needs_working_out,
    questions_in,
    topic_of,
    weighs_files,
)
from omniio_langgraph.offline.answers.scope import Scope, scope_of
from omniio_langgraph.offline.answers.whole import whole_answer
from omniio_langgraph.offline.writer.lists import steps_of
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.sentences import as_sentence, capitalised, listed

NAME_A_MODEL = "needs a host model. Name one with --model"
USUAL_STEPS = 6
_UNSEEN_PICTURES = re.compile(r"(?i)pictures were not looked at")  # worth saying only when nothing was found


def write_answer(material: Material) -> str:
    job, sources = material.job, material.spec.sources
    if not sources:
        raise ProviderError(
            f"An answer with no file to draw on {NAME_A_MODEL}, or attach a file that holds the answer."
        )
    questions = questions_in(material.request)
    beyond = [question for question in questions if needs_a_writer(question)]
    if beyond:
        refusal = f"“{beyond[0]}” takes new words, which {NAME_A_MODEL}. Without one, files can be quoted and measured."
        if beyond == questions:
            raise ProviderError(refusal)
        job.shortfall(refusal)
    answers: dict[str, str] = {}
    is_any_found = False
    for question in [question for question in questions if question not in beyond]:
        text, is_found = _answer(scope_of(question, sources), material)
        answers.setdefault(text, question)
        is_any_found |= is_found
    if material.spec.required and not is_any_found:
        raise ProviderError(" ".join(" ".join(answers).split()))
    if len(answers) == 1:
        return next(iter(answers))
    return "\n\n".join(f"**{plain(capitalised(question))}**\n\n{answer}" for answer, question in answers.items())


def _answer(scope: Scope, material: Material) -> tuple[str, bool]:
    if measured := measured_answer(scope):
        return measured, True
    if scope.part and not any(source.notes.passages or source.notes.tables for source in scope.sources):
        text, is_found = f"I found nothing in {scope.part}. {plain(scope.sources[0].notes.summary)}".strip(), False
    else:
        text, is_found = _read(scope, material)
    for source in scope.sources:
        for caveat in source.notes.caveats:
            if not (is_found and _UNSEEN_PICTURES.search(caveat)):
                material.job.notice(caveat)
    return text, is_found


def _read(scope: Scope, material: Material) -> tuple[str, bool]:
    job, is_overview = material.job, asks_for_overview(scope.question)
    if text := whole_answer(scope):
        return text, True
    if asks_for_steps(scope.question) and len(steps := steps_of(material, None, USUAL_STEPS)) > 1:
        said = (" ".join(plain(as_sentence(line.text)) for line in step) for step in steps)
        return "\n".join(f"{number}. {text}" for number, text in enumerate(said, 1)), True
    is_weighed = len(material.spec.sources) > 1 and weighs_files(scope.question)
    if not is_overview and not is_weighed and (text := labelled_answer(scope) or table_answer(scope, job)):
        return text, True
    if is_overview and not topic_of(scope.question):
        return overview(scope, material) or "There is nothing in it to summarise.", True
    found = passage_answer(scope, job, is_overview=is_overview)
    if is_weighed or needs_working_out(scope.question):
        has_pictures = any(source.kind == "image" for source in scope.sources)
        known = found.text if found.text and not has_pictures else overview(scope, material)
        refusal = f"“{scope.question}” has to be worked out, which {NAME_A_MODEL}."
        job.shortfall(refusal)
        return f"{refusal if material.spec.required else 'This is what there is to go on:'}\n\n{known}", False
    is_told = found.text and any(source.kind in ("audio", "document") for source in scope.sources)
    seen = "" if is_overview or is_told or (found.is_sure and _has_words(scope)) else _seen(scope)
    if seen or found.is_sure:
        return seen or found.text, True
    if is_overview:
        return overview(scope, material), True
    if found.text:
        return f"I found no direct answer. This comes nearest:\n\n{found.text}", False
    where = scope.part or listed(filter(None, map(name_of, scope.sources[:3]))) or "the text"
    nothing = f"I found no answer to that in {where if len(scope.sources) <= 3 else 'these files'}."
    if all(source.kind in ("image", "3d") or not source.notes.passages for source in scope.sources):
        return f"{nothing} This is what is known:\n\n{overview(scope, material)}", False
    return f"{nothing} Try the words that it would use, or name a model with --model.", False


def _has_words(scope: Scope) -> bool:
    return any(one.kind not in ("caption", "answer") for source in scope.sources for one in source.notes.passages)


def _seen(scope: Scope) -> str:
    """What a model that sees or hears said, when the question was put to it."""
    return "\n\n".join(
        cited(plain(passage.text), passage.place, source, scope.sources)
        for source in scope.sources
        for passage in source.notes.passages
        if passage.kind == "answer"
    )
