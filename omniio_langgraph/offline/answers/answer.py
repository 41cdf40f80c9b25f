"""The reply to a request: each of its questions, put to whatever in the notes can answer it."""

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.offline.answers.citing import Answer, cited, name_of, plain
from omniio_langgraph.offline.answers.figures import table_answer
from omniio_langgraph.offline.answers.measured import measured_answer
from omniio_langgraph.offline.answers.overview import overview
from omniio_langgraph.offline.answers.passages import labelled_answer, passage_answer
from omniio_langgraph.offline.answers.question import SPOKEN_WORDS, asks_for_overview, bare, has, topic_of
from omniio_langgraph.offline.answers.scope import Scope, scope_of
from omniio_langgraph.offline.answers.whole import whole_answer
from omniio_langgraph.offline.writer.lists import steps_of
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.sentences import as_sentence, capitalised, listed

NAME_A_MODEL = "needs a host model. Name one with --model"
USUAL_STEPS = 6
_ALL_STEPS = r"(?:step[- ]by[- ]step(?: \w+)?|(?:the|all) steps)(?=\W*$)"  # "the steps to reset it" asks for only some


def write_answer(material: Material) -> str:
    job, sources = material.job, material.spec.sources
    if not sources:
        raise ProviderError(f"An answer with no file to draw on {NAME_A_MODEL}, or attach a file that holds it.")
    answers = {question: _answer(scope_of(question, sources), material) for question in material.questions}
    for question, answer in answers.items():
        if answer.doubt:
            job.shortfall(f"“{question or 'What is this?'}” is not answered. {answer.doubt}")
    if material.spec.required and all(answer.doubt for answer in answers.values()):
        raise ProviderError(" ".join(" ".join(f"{one.text} {one.doubt}" for one in answers.values()).split()))
    if len(texts := {answer.text for answer in answers.values()}) == 1:
        return texts.pop()
    return "\n\n".join(f"**{plain(capitalised(question))}**\n\n{one.text}" for question, one in answers.items())


def _answer(scope: Scope, material: Material) -> Answer:
    if not (answer := whole_answer(scope)) and (measured := measured_answer(scope)):
        return Answer(measured)
    answer = answer or _read(scope, material)
    for caveat in (caveat for source in scope.sources for caveat in source.notes.caveats):
        if answer.doubt or not has("pictures were not looked at", caveat):  # it matters only if nothing was found
            material.job.notice(caveat)
    return answer


def _read(scope: Scope, material: Material) -> Answer:
    question, sources = scope.question, scope.sources
    if scope.part and not any(source.notes.passages or source.notes.tables for source in sources):
        return Answer(f"I found nothing in {scope.part}. {plain(sources[0].notes.summary)}", "Ask about another part.")
    if has(_ALL_STEPS, bare(question)) and len(steps := steps_of(material, None, USUAL_STEPS)) > 1:
        said = (" ".join(plain(as_sentence(line.text)) for line in step) for step in steps)
        return Answer("\n".join(f"{number}. {text}" for number, text in enumerate(said, 1)))
    is_overview = asks_for_overview(question)
    if is_overview and not topic_of(question):
        return overview(scope, material)
    if not is_overview and (answer := labelled_answer(scope) or table_answer(scope, material.job)):
        return answer
    found, is_sure = passage_answer(scope, material.job, is_overview=is_overview)
    if is_sure or (not is_overview and (seen := _seen(scope))):
        return Answer(found if is_sure else seen)
    doubt = f"Use the file's own words. Reasoning, translating or rewording {NAME_A_MODEL}."
    if found:
        return Answer(f"I found no direct answer. This comes nearest:\n\n{found}", doubt)
    where = scope.part or (listed(filter(None, map(name_of, sources))) if len(sources) <= 3 else "these files")
    return Answer(f"I found no answer to that in {where or 'the text'}.", doubt)


def _seen(scope: Scope) -> str:
    """What a small model said when the question was put to it with the picture. It neither hears nor writes."""
    is_fair = has(r"wh\w+|how|^is|^are|^do|^does", scope.question) and not has(f"{SPOKEN_WORDS}|words", scope.question)
    return "\n\n".join(
        cited(plain(passage.text), passage.place, source, scope.sources)
        for source in scope.sources
        for passage in source.notes.passages
        if passage.kind == "answer" and is_fair
    )
