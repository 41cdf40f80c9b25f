"""The spans of its clips that an edit keeps. All times are those of the clips laid end to end, at their own speed."""

import re
from collections.abc import Sequence

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Span, Speech
from omniio_langgraph.media.audio.word_cuts import without
from omniio_langgraph.media.content.highlights import Highlight
from omniio_langgraph.providers.editing.word_cuts import spans_by_words
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import range_of, seconds_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text import numbers
from omniio_langgraph.text.sentences import listed

ROUNDING = 0.06  # seconds by which a clip may fall short of the asked length unremarked
_TIME = r"(?:\d+:){0,2}\d+(?:\.\d+)?"


def highlight_of(job: Job) -> Highlight | None:
    for item in inputs_of(job, "text"):
        if item.asset["subtype"] == "highlights":
            if not re.fullmatch(r"clips\.\d+", item.part):
                raise ProviderError("An edit makes one clip. Pass one of the highlights, as in `TASK#clips.0`.")
            return Highlight.model_validate_json(item.path.read_bytes())
    return None


def spans_of(
    job: Job, clips: Sequence[Input], speech: Sequence[Speech], highlight: Highlight | None, cards: float
) -> list[Span]:
    """In playing order. `cards` is the seconds that those take of the result."""
    total, name = sum(map(seconds_of, clips)), name_of(clips[0].asset) if len(clips) == 1 else "The video"
    start, end = range_of(job, total, name)
    spans = spans_by_times(job, Span(start, end or total), total, name)
    _report_split_words(job, speech)
    spans = spans_by_words(job, clips, speech, spans, highlight)
    if not (seconds := job.params["duration_seconds"]):
        return spans
    if seconds <= cards:
        raise ProviderError(f"The cards take {cards:g} s, which leaves no footage in {seconds:g} s. Shorten them.")
    if (left := cards + sum(span.seconds for span in spans) / job.params["speed"]) < seconds - ROUNDING:
        job.shortfall(f"Only {left:.1f} s of video is there, not {seconds:g} s. Slow it down, or join another clip.")
    room, kept = (seconds - cards) * job.params["speed"], []
    for span in spans:
        kept.append(Span(span.start, min(span.end, span.start + room)))
        room -= kept[-1].seconds
    return [span for span in kept if span.seconds > 1e-3]


def spans_by_times(job: Job, within: Span, total: float, name: str) -> list[Span]:
    """What `keep` and `remove` leave of this part of a recording that lasts `total` seconds."""
    asked = _stretches(job, "keep")
    spans = [Span(max(a, within.start), min(b, within.end)) for a, b in asked or [within]]
    if not (spans := without(spans, _stretches(job, "remove"))):
        raise ProviderError(f"{name} lasts {total:.1f} s, and these times leave nothing of it. Check them.")
    if (asked_end := max([job.params["end"] or 0, *(span.end for span in asked)])) > total + 2 * ROUNDING:
        job.notice(f"{name} ends at {total:.1f} s, before the {asked_end:g} s that was asked for.")
    return spans


def _report_split_words(job: Job, speech: Sequence[Speech]) -> None:
    edges = [edge for name in ("keep", "remove") for span in _stretches(job, name) for edge in span]
    words = [word for said in speech for word in said.words]
    split = [f"“{word.text}” at {at:g} s" for at in edges for word in words if word.start + 0.08 < at < word.end - 0.08]
    if split:
        job.notice(f"A cut falls inside {listed(split[:5])}. `keep_words` and `remove_words` cut between words.")


def seconds_in(time: object) -> float:
    if not re.fullmatch(_TIME, text := str(time).strip()):
        raise ProviderError(f'{time!r} is not a time. Write it in seconds, or as "1:12".')
    return numbers.seconds_of(text)


def stretch_in(text: str) -> Span | None:
    match = re.fullmatch(rf"\s*({_TIME})\s*(?:-|–|to)\s*({_TIME})\s*", text)
    span = match and Span(seconds_in(match[1]), seconds_in(match[2]))
    return span if span and span.seconds > 0 else None


def _stretches(job: Job, parameter: str) -> list[Span]:
    spans = []
    for text in job.params[parameter] or ():
        if not (span := stretch_in(str(text))):
            raise ProviderError(
                f'{text!r} in `{parameter}` is not a stretch of time. Write it as "5-12" or "0:05-1:12".'
            )
        spans.append(span)
    return spans
