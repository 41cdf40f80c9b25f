"""The spans of a job's recordings that its quotations and `tighten` leave."""

from collections.abc import Sequence

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import track_of
from omniio_langgraph.media.audio.pauses import LONG_PAUSE, Levels, long_pauses
from omniio_langgraph.media.audio.speech import Span, Speech
from omniio_langgraph.media.audio.transcript import tenths
from omniio_langgraph.media.audio.word_cuts import Script, without
from omniio_langgraph.media.content.highlights import Highlight
from omniio_langgraph.providers.editing.words import language_of
from omniio_langgraph.providers.shared.recordings import sentences_between
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.heard import Match
from omniio_langgraph.text.sentences import listed

SHORTEST_PIECE = 0.12  # seconds; less between two cuts is a blink


def cuts_by_words(job: Job) -> bool:
    return any(job.params[name] for name in ("keep_words", "remove_words", "tighten", "longest_pause"))


def spans_by_words(
    job: Job,
    recordings: Sequence[Input],
    speech: Sequence[Speech],
    spans: list[Span],
    highlight: Highlight | None = None,
) -> list[Span]:
    """What is left of these spans, in playing order. All times are those of the recordings laid end to end."""
    if not (cuts_by_words(job) or highlight):
        return spans
    levels = Levels([(one.path if track_of(one.path) else None, seconds_of(one)) for one in recordings])
    script = Script([word for said in speech for word in said.timed], levels)
    keep, remove = (list(map(str, job.params[name] or ())) for name in ("keep_words", "remove_words"))
    if keep or remove or highlight:
        _need_words(job, recordings, speech)
    if highlight:
        spans, remove = [script.kept(_sentences(speech, highlight))], [*remove, *highlight.remove_words]
    if keep:
        kept = _run_together([match for one in keep for match in _found(job, script, one, spans, "Kept")])
        spans = [part for match in kept for part in _common(script.kept(match), spans)]
    gone = _run_together(sorted(match for one in remove for match in _found(job, script, one, spans, "Cut")))
    spans = without(spans, map(script.removed, gone))
    if (job.params["tighten"] or job.params["longest_pause"]) and spans:
        spans = _tightened(job, script, levels, spans, english=language_of(job, recordings) == "English")
    said = [span for span in spans if span.seconds > SHORTEST_PIECE or script.holds_a_word(span)]
    if not said or ((keep or remove) and not any(map(script.holds_a_word, said))):
        raise ProviderError("These cuts leave nothing that is said. Check the quotations and the times.")
    return said


def _need_words(job: Job, recordings: Sequence[Input], speech: Sequence[Speech]) -> None:
    if not speech:
        names = listed([name_of(one.asset) for one in recordings])
        raise ProviderError(f"No words are known of {names}, so it cannot be cut by them. Cut it by times.")
    if not any(said.words for said in speech):
        job.notice(
            "The transcript times only whole sentences, so a cut inside one is an estimate. Listen to the joins."
        )


def _found(job: Job, script: Script, quotation: str, spans: Sequence[Span], verb: str) -> list[Match]:
    matches = script.find(quotation, spans)
    for match in (match for match in matches if match.errors):
        heard = script.text_of(match)
        heard = heard if len(heard) < 120 else f"{heard[:60]} … {heard[-50:]}"
        job.notice(f"{verb} at {tenths(script.words[match.first].start)}, as the nearest to the quotation: “{heard}”.")
    return matches


def _sentences(speech: Sequence[Speech], highlight: Highlight) -> Match:
    if not speech[inside := sentences_between(speech, highlight.start, highlight.end)]:
        raise ProviderError(f"Nothing is said from {tenths(highlight.start)} to {tenths(highlight.end)}.")
    first, last = (sum(len(said.timed) for said in speech[:number]) for number in (inside.start, inside.stop))
    return Match(first, last, 0)


def _run_together(matches: Sequence[Match]) -> list[Match]:
    """Passages that follow on, or overlap, are one."""
    runs: list[Match] = []
    for match in matches:
        if runs and runs[-1].first <= match.first <= runs[-1].last:
            runs[-1] = runs[-1]._replace(last=max(match.last, runs[-1].last))
        else:
            runs.append(match)
    return runs


def _common(span: Span, others: Sequence[Span]) -> list[Span]:
    parts = (Span(max(span.start, other.start), min(span.end, other.end)) for other in others)
    return [part for part in parts if part.seconds > 1e-3]


def _tightened(job: Job, script: Script, levels: Levels, spans: list[Span], *, english: bool) -> list[Span]:
    said = script.fillers(english=english) if job.params["tighten"] else ()
    fillers, longest = [one for one in map(script.filler, said) if _common(one, spans)], job.params["longest_pause"]
    pauses = [one for span in spans for one in long_pauses(span, script.words, fillers, levels, longest or LONG_PAUSE)]
    left = without(spans, [*fillers, *pauses])
    saved = sum(span.seconds for span in spans) - sum(span.seconds for span in left)
    if job.params["tighten"] and not script.words:
        job.notice("No words are known, so no filler was dropped.")
    found = (("long pause", len(pauses)), ("filler", len(fillers)))
    counts = listed(f"{count} {name}{'s' * (count > 1)}" for name, count in found if count)
    job.notice(f"Tightening took out {saved:.1f} s: {counts}." if counts else "No long pause or filler was heard.")
    return left
