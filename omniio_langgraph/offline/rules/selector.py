"""Selecting skills with no model, by the words in their folders."""

from typing import Any

from omniio_langgraph.offline.rules import files, grammar
from omniio_langgraph.offline.rules.clauses import clauses_of
from omniio_langgraph.offline.rules.doubts import (
    NEXT_STEP,
    lacking,
    not_understood,
    unknown_edits,
    unknown_orders,
    unmet_values,
    unread,
)
from omniio_langgraph.offline.rules.drafting import Draft
from omniio_langgraph.offline.rules.edits import editors
from omniio_langgraph.offline.rules.reading import LONGEST_REQUEST, Reading, is_answer, read_request
from omniio_langgraph.offline.rules.revising import revision
from omniio_langgraph.offline.rules.values import read_values
from omniio_langgraph.offline.rules.wants import Want, general_values
from omniio_langgraph.planning.plan import Plan, too_many
from omniio_langgraph.planning.situation import Selection, Situation
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.phrases import ADDRESS, FILE, pattern_of

_GREETING = "Say what to make, such as a poster, a video or a deck, or attach a file and ask about it."
_ASKS_TO_BE_TOLD = pattern_of(
    "(give|show|get|send) (me|us) (the|its|their|all|every), (need|want|like) (the|to know),"
    " (wonder|wondering|unsure|sure|curious|out|idea|understand) (what|which|who|when|where|why|how|whether|if)"
)
_FEW_WORDS = 8  # beside a file, "total due" is a question
_SOURCE_CUE = pattern_of(
    "from, based on, using, out of, read, open, browse, fetch, about, of, (page|article|site|post) at"
)


def select_by_rules(request: str, situation: Situation) -> Selection:
    if len(request) > LONGEST_REQUEST:
        return Selection(problems=[f"The request is over {LONGEST_REQUEST:,} characters. Attach long text as a file."])
    reading = read_request(request, situation)
    if len(reading.orders.wanted) > situation.max_tasks:
        return Selection(problems=[too_many(situation.max_tasks)])
    words = [word.text for word in reading.request.words if word.text[0].isalnum() or len(word.text) > 1]
    if not situation.attached and set(words) <= grammar.SMALL_TALK:
        return Selection(reply=_GREETING) if words else Selection(problems=[f"The request is empty. {_GREETING}"])
    may_revise = situation.history and not (reading.orders.questions and not reading.orders.sentences)
    if may_revise and not any(map(is_answer, reading.orders.wanted)) and (revised := revision(reading, situation)):
        return revised
    draft = Draft(reading.request, situation, reading.sources, scenario=reading.scenario)
    wants = [want for want in reading.wants if not want.is_empty_edit]
    draft.problems += lacking(reading.request, reading.orders, situation)
    if wants or reading.asks_for_answer:
        _plan_wants(draft, reading, wants)
        draft.problems += (
            problem for want in reading.wants if want not in wants for problem in unread(want, reading.request)
        )
    elif not draft.problems:
        _plan_without_names(draft, reading)
    if not draft.tasks and not draft.problems:
        draft.problems.append(not_understood(reading.request.shown((0, len(request)))))
    return Selection(Plan(tasks=draft.tasks, deliver=draft.deliver) if draft.tasks else None, problems=draft.problems)


def _plan_wants(draft: Draft, reading: Reading, wants: list[Want]) -> None:
    request, situation = reading.request, draft.situation
    answers = [want for want in wants if is_answer(want.mention)]
    lookups = [want for want in wants if want.skill.fresh]
    rest = [want for want in wants if want not in answers and want not in lookups]
    found = _lookups(draft, reading, lookups, everywhere=not rest or bool(answers or reading.orders.questions))
    if not draft.sources and not found and (not rest or any(want.skill.needs for want in rest)):
        known = files.at_hand(situation)
        draft.sources = files.latest([source for source in known if source.upload and not rest] or known)
    answer = None
    is_preamble = rest and not reading.orders.questions and not any(want.meaning.ask.answering for want in rest)
    if (reading.asks_for_answer and not (is_preamble and all(_introduces(one, rest) for one in answers))) or not rest:
        spans = [*reading.orders.questions, *((want.spans[0][0], want.spans[-1][1]) for want in answers)]
        writer = situation.catalogue["write"]
        params = {} if rest else general_values(request, reading.orders, writer, situation.catalogue).params(writer)
        for span in reading.orders.questions:
            params |= read_values(request, span, writer, situation.catalogue, sure=False).params(writer)
        params |= {name: value for want in answers for name, value in want.params.items() if name != "count"}
        params.pop("duration_seconds", None)
        answer = draft.answer(spans, params, found)
    draft.make(rest, found, answer)
    draft.problems += (problem for want in rest for problem in unmet_values(want, request, situation.catalogue))
    draft.problems += unknown_edits(request, reading.orders, rest, situation) if rest and not reading.scenario else ()
    draft.problems += unknown_orders(request, reading.orders, wants, situation.catalogue) if rest else ()


def _introduces(answer: Want, rest: list[Want]) -> bool:
    """In "Explain the tides. I need a video" it gives the subject, but not in "explain it and make a quiz"."""
    tail = max(end for _, end in answer.spans)
    is_joined = any(0 <= want.spans[0][0] - tail <= 1 and want.mention.lead in grammar.MAKING for want in rest)
    return answer.meaning.ask.answering and not is_joined


def _lookups(draft: Draft, reading: Reading, lookups: list[Want], *, everywhere: bool) -> list[str]:
    """An address is fetched only where it is offered as a source, not where it is to be printed on something."""
    request, found = reading.request, []
    for word in (word for word in request.words if word.text[0] == ADDRESS):
        cues = _SOURCE_CUE.finditer(request.text, max(0, word.start - 40), word.start)
        is_ordered = any(
            sentence.first <= request.index_at(word.start) < sentence.last for sentence, _ in reading.orders.sentences
        )
        if everywhere or (is_ordered and any(len(request.words_in((cue.end(), word.start))) <= 3 for cue in cues)):
            found.append(draft.add("page", "browse", params={"url": request.typed[word.start : word.end]}).id)
    for want in lookups if not found else ():
        words = request.words_in(want.mention.tail)
        while words and words[0].text in ("for", "about", "on", "up", "the", "web", "online", ":", ","):
            words.pop(0)
        while words and words[-1].text in grammar.JOINING | grammar.COURTESY | grammar.MAKING:
            words.pop()
        query = request.shown((words[0].start, words[-1].end) if words else (0, len(request.typed)))
        found.append(
            draft.add("search", want.skill.name, prompt=query, params=want.meaning.ask.params | want.params).id
        )
    return found


def _plan_without_names(draft: Draft, reading: Reading) -> None:
    """No deliverable is named, so it is an edit of the file at hand, an occasion, or a look at what was attached."""
    request, situation = reading.request, draft.situation
    sources = draft.sources or files.latest(files.at_hand(situation))
    told = [request.span(sentence.first, sentence.last) for sentence, _ in reading.orders.sentences]
    unknown = [request.span(*clause) for sentence in request.sentences for clause in clauses_of(request, sentence)]
    for skill in editors(situation.catalogue, {source.type for source in sources}) if not reading.scenario else ():
        params: dict[str, Any] = {}
        for span in [*told, *unknown]:
            params |= read_values(request, span, skill, situation.catalogue, sure=True).params(skill)
        for span in reading.orders.statements if not params else ():  # a bare "mono, please"
            values = read_values(request, span, skill, situation.catalogue, sure=True)
            params |= values.params(skill) if all(word[0] == FILE for word in values.unread) else {}
        if params.get("format") not in getattr(skill.params.get("format"), "choices", ()):
            params.pop("format", None)  # "the notes are in the PDF"
        if params:
            inputs = [source.id for source in sources if source.type in skill.inputs]
            draft.deliver.append(draft.add("edit", skill.name, params=params, inputs=inputs).id)
            return
    if reading.scenario:
        _plan_scenario(draft, reading, reading.scenario)
    elif request.masked(ADDRESS) and not reading.orders.sentences:
        _plan_wants(draft, reading, [])
    elif situation.attached and not (told or unknown) and len(request.words) <= _FEW_WORDS:
        draft.answer(reading.orders.statements, {}, [])
    elif sources and _ASKS_TO_BE_TOLD.search(request.text):
        draft.sources = files.latest(source for source in sources if source.upload) or sources
        draft.answer(told or reading.orders.statements, {}, [])
    elif not reading.orders.sentences and any(letter.isalpha() and not letter.isascii() for letter in request.text):
        draft.problems.append(f"The request was not understood: the rules read English. {NEXT_STEP}")


def _plan_scenario(draft: Draft, reading: Reading, scenario: Skill) -> None:
    """Its usual set, less whatever the request rules out."""
    values = general_values(reading.request, reading.orders, scenario, draft.situation.catalogue)
    values.found += reading.in_occasion
    params = values.params(scenario)
    refused = {meaning.skill.name for mention in reading.orders.refused for meaning in mention.meanings}
    if refused and (usual := scenario.defaults.get("make")):
        params["make"] = [
            name for name in usual if not any(s.id == name and s.skill in refused for s in scenario.recipe)
        ]
    inputs = [source.id for source in draft.sources if source.type in scenario.inputs]
    name = scenario.name.rpartition("-")[2]
    draft.deliver.append(
        draft.add(name, scenario.name, prompt=reading.request.typed.strip(), params=params, inputs=inputs).id
    )
