"""The changes that a request makes to the plan of one earlier turn."""

from dataclasses import replace
from typing import Any

from omniio_langgraph.offline.rules import files, grammar
from omniio_langgraph.offline.rules.compounds import takes_format
from omniio_langgraph.offline.rules.doubts import not_understood, unknown_orders, unmet_values
from omniio_langgraph.offline.rules.drafting import Draft
from omniio_langgraph.offline.rules.earlier import deliverables, last_changed, made_before
from omniio_langgraph.offline.rules.lexicon import Meaning
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.reading import Reading
from omniio_langgraph.offline.rules.rewording import read_rewording
from omniio_langgraph.offline.rules.values import read_values
from omniio_langgraph.offline.rules.wants import Want, general_values, want_of
from omniio_langgraph.planning.plan import Plan, Task
from omniio_langgraph.planning.situation import EarlierTurn, Selection, Situation
from omniio_langgraph.text.phrases import caught, pattern_of

WHOLE = pattern_of(
    "(same|whole|entire|full|that|the) [whole|entire] (package|set|campaign|kit|lot"
    "|thing), everything, all of (it|them),"
    " all (three|four|five), them all"
)
AGAIN = pattern_of(
    "again, redo, remake, rework, revise, regenerate, retry, new version, send back, same, update, refresh", "s?"
)
ANOTHER = pattern_of(
    "another, one more, (different|new|alternative|other) (layout|take|design|one|tune|track"
    "|attempt), try again, regenerate, redo,"
    " more (options|versions|variations|takes|ideas|like)"
)
_LONGER = {
    pattern_of("twice as long, double the length"): 2,
    pattern_of("half as long, half the length"): 0.5,
    pattern_of("longer, lengthen, extend, too (short|few)"): 1.5,
    pattern_of("shorter, shorten, tighten, quicker, snappier, fewer, too (long|many)"): 2 / 3,
}
_RESIZED = pattern_of("(add|with) <number> [more|extra] (slide|page|card|second), <number> (more|extra)", "s?")
_DOWN_TO = pattern_of("(down|up|it) to <number>, make (it|that) <number>")
_SIZES = ("duration_seconds", "slides", "pages", "max_words")


class Amendment:
    def __init__(self, reading: Reading, situation: Situation, turn: EarlierTurn) -> None:
        self.situation, self.turn, self.request = situation, turn, reading.request
        general = [*reading.orders.general, *reading.orders.statements]  # with no new subject, all of it is instruction
        self.reading = replace(reading, orders=replace(reading.orders, general=general, statements=[]))
        self.has_parts = False
        self.named: dict[str, list[Want]] = {}  # by task
        self.deliver: list[str] = []
        wording = [text for task in turn.plan.tasks for text in (task.prompt, task.params.get("headline") or "")]
        self.rewording = read_rewording(self.request, " ".join(dict.fromkeys(wording)))

    def takes_in(self, want: Want) -> bool:
        """ "Add music" asks for no file of music where there is a video to hold it."""
        catalogue, name = self.situation.catalogue, want.spans[0]
        is_more = want.meaning.ask.counts != "count" and any(
            task.skill == want.skill.name for task in deliverables(self.turn)
        )  # slides are a part of the deck that there is
        if self._is_a_conversion(want) or (
            is_more and any(one.search(self.request.text) for one in (_RESIZED, *_LONGER))
        ):
            self.reading.orders.general += want.spans
            return True
        holders = [catalogue[task.skill] for task in deliverables(self.turn)]
        is_added = (
            want.mention.lead in ("add", "include", "put")
            or (want.mention.lead in grammar.JOINING and self.has_parts)
            or (want.mention.lead == "and" and "add" in self.request.text[: name[0]])
        )
        for holder in (holder for holder in holders if is_added and want.skill.name in holder.words.holds):
            if any(
                value.params.keys() - {"style"}
                for value in read_values(self.request, name, holder, catalogue, sure=True).found
            ):
                self.reading.orders.general += want.spans
                self.has_parts = True
                return True
        return False

    def _is_a_conversion(self, want: Want) -> bool:
        """After a poster, "make it a PDF" asks for that poster, and for no new document."""
        named = (made_before(mention, self.situation, self.turn) for mention in self.reading.orders.earlier)
        tasks = [task for found in named if found for task in found[1]] or last_changed(self.turn, self.situation)
        meanings = [Meaning(self.situation.catalogue[task.skill], want.meaning.ask) for task in tasks]
        is_format = want.meaning.ask.role == "format" and want.mention.lead in grammar.BECOMING
        return is_format and bool(meanings) and all(takes_format((one,), want.mention.word) for one in meanings)

    def name(self, mention: Mention, *, deliver: bool) -> bool:
        found = made_before(mention, self.situation, self.turn)
        tasks = found[1] if found else []
        for task in [task for task in tasks if task.id not in self.named][
            : 1 if mention.article == "a" else None
        ] or tasks:
            meaning = Meaning(self.situation.catalogue[task.skill], mention.meaning.ask)
            self.named.setdefault(task.id, []).append(want_of(self.request, mention, meaning, self.situation.catalogue))
            self.deliver += [task.id] if deliver else []
        return bool(tasks)

    def finish(self, new: list[Want]) -> Selection | None:
        text, everything = self.request.text, deliverables(self.turn)
        whole, drop = bool(WHOLE.search(text)), self._dropped()
        named = [task for task in everything if task.id in self.named]
        changes = self._changes(
            named or ([] if new or drop else everything if whole else last_changed(self.turn, self.situation)),
            everything if whole else [],
        )
        if not (changes or new or drop or named):  # "no music" can only mean the video, whatever was changed last
            changes = self._changes(everything, [])
        draft = self._added(new)
        if not (
            changes or draft.tasks or drop or self.has_parts or AGAIN.search(text) or any(map(self._params, named))
        ):
            return None
        problems = [*draft.problems, *self._doubts(changes, new)]
        deliver = [*(task.id for task in everything if whole), *self.deliver, *draft.deliver]
        deliver = [name for name in dict.fromkeys(deliver) if name not in drop]
        tasks = [Task(id=name, **change) for name, change in changes.items()]
        notices = [f"Left out from now on: {', '.join(drop)}."] if drop else []
        plan = Plan(revises=self.turn.turn_id, tasks=[*tasks, *draft.tasks], deliver=deliver, drop=drop)
        return Selection(plan, problems=problems, notices=notices)

    def _dropped(self) -> list[str]:
        refused = (
            made_before(mention, self.situation, self.turn)
            for mention in self.reading.orders.refused
            if mention.article == "the"
        )
        return [task.id for found in refused if found and not self.named for task in found[1]]

    def _changes(self, targets: list[Task], others: list[Task]) -> dict[str, dict[str, Any]]:
        """A corrected fact is corrected everywhere. Anything else changes only the targets."""
        changes = {}
        for task in self.turn.plan.tasks:
            is_target, change = task in targets or task in others, dict[str, Any]()
            params = self._params(task) if is_target or (not self.named and task in deliverables(self.turn)) else {}
            params = {name: value for name, value in params.items() if is_target or name == "headline"}
            if (
                prompt := self.rewording.applied_to(
                    task.prompt,
                    add=bool(task.prompt)
                    and (is_target or not self.named)
                    and self.situation.catalogue[task.skill].words.prompt != "phrase",
                )
            ) != task.prompt:
                change["prompt"] = prompt
            if (old := task.params.get("headline")) and (headline := self.rewording.applied_to(old, add=False)) != old:
                params["headline"] = headline
            if (inputs := self._inputs(task)) != task.inputs and (is_target or not self.named):
                change["inputs"] = inputs
            if params := {name: value for name, value in params.items() if task.params.get(name) != value}:
                change["params"] = params
            is_same = not change or change == {"params": {"count": params.get("count")}}
            if task in targets and ANOTHER.search(self.request.text) and self.turn.complete and is_same:
                change["take"] = task.take + task.params.get("count", 1)
            if change:
                changes[task.id] = change
        return changes

    def _params(self, task: Task) -> dict[str, Any]:
        skill, catalogue = self.situation.catalogue[task.skill], self.situation.catalogue
        params = general_values(self.request, self.reading.orders, skill, catalogue).params(skill)
        spans = list(self.reading.orders.general)
        verbs = [want.mention for want in self.reading.wants if want.mention.is_verb]
        for want in [
            *(want_of(self.request, verb, Meaning(skill, verb.meaning.ask), catalogue) for verb in verbs),
            *self.named.get(task.id, []),
        ]:
            params |= {
                name: value
                for name, value in want.params.items()
                if name in skill.parameters and (name != "count" or value > 1)
            }
            spans += want.spans
        if "style" in params:  # where two style words disagree, the later wins
            params["style"] = f"{task.params.get('style') or ''} {params['style']}".strip()
        for pattern, factor in _LONGER.items():
            size = next((name for name in _SIZES if (skill.defaults | task.params).get(name)), None)
            if size and size not in params and any(pattern.search(self.request.text, *span) for span in spans):
                params[size] = max(1, round((skill.defaults | task.params)[size] * factor))
        return params | self._resized(task, params)

    def _resized(self, task: Task, stated: dict[str, Any]) -> dict[str, Any]:
        """ "Add two more slides", "cut it down to four" and "three more options"."""
        text, skill = self.request.text, self.situation.catalogue[task.skill]
        were = skill.defaults | task.params
        size = next((name for name in (*_SIZES, "count") if were.get(name)), None)
        if more := _RESIZED.search(text):
            number = round(float(caught(more, text)[0]))
            if size and not ANOTHER.search(text):
                return {size: were[size] + number}
            return {"count": number} if "count" in skill.parameters else {}
        if size and not stated and (exactly := _DOWN_TO.search(text)):
            return {size: round(float(caught(exactly, text)[0]))}
        return {}

    def _inputs(self, task: Task) -> list[str]:
        """With "use this photo instead", each attachment takes the place of the uploads of its type."""
        new, sources = files.attached(self.situation), self.situation.sources
        old = [
            name
            for name in task.inputs
            if name in sources and sources[name].upload and any(sources[name].type == one.type for one in new)
        ]
        takes = self.situation.catalogue[task.skill].inputs
        is_open = bool(old) or (self.situation.catalogue[task.skill].level != "atomic")
        return [
            *(one.id for one in new if is_open and one.type in takes),
            *(name for name in task.inputs if name not in old),
        ]

    def _added(self, new: list[Want]) -> Draft:
        """A further deliverable is about the same thing as the others, and looks like them."""
        earlier, catalogue = self.turn.plan.tasks, self.situation.catalogue
        used = dict.fromkeys(name for task in earlier for name in task.inputs if name in self.situation.sources)
        sources = self.reading.sources or [self.situation.sources[name] for name in used]
        if any(want.skill.needs for want in new):
            sources = self.reading.sources or files.latest(files.at_hand(self.situation))
        else:
            sources = list({s.id: s for s in [*(self.situation.sources[name] for name in used), *sources]}.values())
        draft = Draft(self.request, self.situation, sources, [task.id for task in earlier])
        model = next(
            (
                task
                for task in deliverables(self.turn)
                if task.prompt and catalogue[task.skill].words.prompt == "request"
            ),
            None,
        )
        for name, want in draft.make(new, [], None).items():
            task = next(task for task in draft.tasks if task.id == name)
            if model and model.skill != "write" and want.skill.words.prompt == "request" and want.skill.name != "write":
                shared = {
                    key: model.params[key]
                    for key in ("style", "audience", "headline")
                    if key in model.params and key in want.skill.parameters
                }
                update = {"prompt": model.prompt, "params": shared | task.params, "scenario": model.scenario}
                draft.tasks[draft.tasks.index(task)] = task = task.model_copy(update=update)
            draft.join(task, {other.id: catalogue[other.skill] for other in deliverables(self.turn)})
        return draft

    def _doubts(self, changes: dict[str, dict[str, Any]], new: list[Want]) -> list[str]:
        wants = [want for wants in self.named.values() for want in wants]
        problems = [
            problem for want in [*wants, *new] for problem in unmet_values(want, self.request, self.situation.catalogue)
        ]
        problems += unknown_orders(self.request, self.reading.orders, [*wants, *new], self.situation.catalogue)
        for name, mentioned in self.named.items():
            for want in mentioned:
                if name not in changes and name not in self.deliver and want.own.unread and changes:
                    problems.append(not_understood(self.request.shown((want.spans[0][0], want.spans[-1][1]))))
        return problems
