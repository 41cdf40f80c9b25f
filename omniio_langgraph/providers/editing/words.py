"""What is said in a job's recordings: as it was heard, and as the user's own subtitles or script have it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Speech, speech_of, timed_as_heard
from omniio_langgraph.media.content.highlights import Highlight
from omniio_langgraph.media.content.notes import Notes, Word
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.recordings import WORDS, heard_in, passage_of, speech_in
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.write_spec import source_of
from omniio_langgraph.registry.asset import words_name
from omniio_langgraph.registry.thread import digest_of
from omniio_langgraph.text.alignment import folded, words_in
from omniio_langgraph.text.heard import Heard
from omniio_langgraph.text.sentences import split_sentences

_OTHER_TEXT = (WORDS, "highlights", "timings")


def speech_heard(job: Job, recordings: Sequence[Input]) -> list[Speech]:
    """At its times in the recordings laid end to end."""
    offsets = accumulate(map(seconds_of, recordings), initial=0.0)
    return [
        said.later(at) for one, at in zip(recordings, offsets, strict=False) for said in speech_in(heard_in(job, one))
    ]


def written_sources(job: Job) -> list[Notes]:
    """The subtitle files and scripts among the inputs."""
    texts = (source_of(item) for item in inputs_of(job, "text") if item.asset["subtype"] not in _OTHER_TEXT)
    return [text.notes for text in texts if text.kind in ("document", "text", "code")]


def speech_written(job: Job, heard: Sequence[Speech]) -> list[Speech]:
    """A subtitle file at its own times, or a script at the times of the heard words."""
    sources, words = written_sources(job), [word for said in heard for word in said.words]
    if cues := next(filter(None, map(speech_in, sources)), None):
        return list(_with_word_times(cues, words))
    passages = [one for notes in sources for one in notes.passages if one.kind != "heading"]
    sentences = [words_in(sentence) for passage in passages for sentence in split_sentences(passage.text)]
    if not (sentences := list(filter(None, sentences))) or not heard:
        return []
    said_words = [word for said in heard for word in said.timed]
    if not (timed := timed_as_heard([word for sentence in sentences for word in sentence], said_words)):
        job.shortfall(
            "Most of the script is not said in the recording, so the subtitles give the words that were heard."
        )
        return []
    spoken = [speech_of(timed[a:b]) for a, b in pairwise(accumulate(map(len, sentences), initial=0))]
    spoken = [said for said in spoken if said.end - said.start > 0.08 * len(said.words)]  # the rest was skipped
    unscripted = [one for one in heard if not any(said.start < one.end and one.start < said.end for said in spoken)]
    return sorted([*spoken, *unscripted], key=lambda said: said.start)


def respelt(job: Job, speech: Sequence[Speech], highlight: Highlight | None) -> list[Speech]:
    """With each misheard word or phrase put right, wherever it is said."""
    speech, asked = list(speech), job.params["spellings"] or {}
    spellings = {one.heard: one.right for one in (highlight.spellings if highlight else ())} | asked
    for wrong, right in spellings.items():
        mended = [_respelt(said, wrong, str(right)) for said in _joined(speech, wrong)]
        if wrong in asked and mended == speech and not any(str(right) in said.text for said in speech):
            job.notice(f"“{wrong[:60]}” in `spellings` was not heard, so nothing was changed for it.")
        speech = [said for said in mended if said.text]
    return speech


def add_words(job: Job, speech: Sequence[Speech], recordings: Sequence[Input], made: Path) -> None:
    """So that an edit of this edit need not listen again."""
    passages = list(map(passage_of, speech))
    facts = {"language": language} if (language := language_of(job, recordings)) else {}
    path, name = job.out / words_name(digest_of(made.open("rb"))), made.name
    path.write_text(Notes(source=name, facts=facts, passages=passages).model_dump_json(exclude_defaults=True), "utf-8")
    job.add_output(path, f"The words of {name}, with their times", subtype=WORDS)


def language_of(job: Job, recordings: Sequence[Input]) -> str:
    named = (notes.facts.get("language") for one in recordings if (notes := heard_in(job, one)))
    return str(next(filter(None, named), ""))


def _with_word_times(cues: Sequence[Speech], heard: Sequence[Word]) -> Iterator[Speech]:
    for cue in cues:
        near = [word for word in heard if cue.start - 0.3 < (word.start + word.end) / 2 < cue.end + 0.3]
        timed = timed_as_heard(words_in(cue.text), near) if near else None
        yield replace(cue, words=tuple(timed or ()), lingers=bool(timed))


def _joined(speech: Sequence[Speech], phrase: str) -> list[Speech]:
    """Where the phrase runs from one of a speaker's sentences into the next, they are one."""
    if len(words_in(phrase)) < 2 or not speech:
        return list(speech)
    ends = list(accumulate(len(said.timed) for said in speech))
    found = (one for one in Heard([word.text for said in speech for word in said.timed]).find(phrase) if not one.errors)
    led_into = {
        at + 1 for one in found for at in range(bisect_right(ends, one.first), bisect_right(ends, one.last - 1))
    }
    joined: list[Speech] = []
    for number, said in enumerate(speech):
        if number in led_into and said.speaker == joined[-1].speaker:
            joined[-1] = speech_of([*joined[-1].timed, *said.timed], said.speaker)
        else:
            joined.append(said)
    return joined


def _respelt(said: Speech, wrong: str, right: str) -> Speech:
    if folded(wrong) not in folded(said.text):
        return said
    words = list(said.timed)
    found = [match for match in Heard([word.text for word in words]).find(wrong) if not match.errors]
    for first, last, _ in reversed(found):
        text = words[last - 1].text
        ending = text[len(text.rstrip(".,;:!?。，！？")) :] if right[-1:].isalnum() else ""
        words[first:last] = Speech(right + ending, words[first].start, words[last - 1].end).timed
    if not found:
        return said
    text = speech_of(words).text if words else ""
    return replace(said, text=text, words=tuple(words) if said.words else ())
