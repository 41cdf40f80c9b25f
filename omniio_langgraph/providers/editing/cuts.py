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

ROUNDING = 0.06  # seconds by which a clip may fall short of the asked length unremarked
_TIME = r"(?:\d+:){0,2}\d+(?:\.\d+)?"


def highlight_of(job: Job) -> Highlight | None:
    for item in inputs_of(job, "text"):
        if item.asset["subtype"] == "highlights":
            if not re.fullmatch(r"clips\.\d+", item.part):
                raise ProviderError("An edit makes one clip. Pass one of the highlights, as in `TASK#clips.0`.")
            return Highlight.model_validate_json(item.path.read_bytes())
    return None


def spans_of(job: Job, clips: Sequence[Input], speech: Sequence[Speech], highlight: Highlight | None) -> list[Span]:
    """In playing order."""
    total, name = sum(map(seconds_of, clips)), name_of(clips[0].asset) if len(clips) == 1 else "The video"
    start, end = range_of(job, total, name)
    asked = _stretches(job, "keep")
    spans = [Span(max(a, start), min(b, end or total)) for a, b in asked or [Span(0, total)]]
    if not (spans := without(spans, _stretches(job, "remove"))):
        raise ProviderError(f"{name} lasts {total:.1f} s, and these times leave nothing of it. Check them.")
    if (asked_end := max([job.params["end"] or 0, *(span.end for span in asked)])) > total + ROUNDING:
        job.notice(f"{name} ends at {total:.1f} s, before the {asked_end:g} s that was asked for.")
    spans = spans_by_words(job, clips, speech, spans, highlight)
    if not (seconds := job.params["duration_seconds"]):
        return spans
    if (left := sum(span.seconds for span in spans) / job.params["speed"]) < seconds - ROUNDING:
        job.shortfall(f"Only {left:.1f} s of video is there, not {seconds:g} s. Slow it down, or join another clip.")
    room, kept = seconds * job.params["speed"], []
    for span in spans:
        kept.append(Span(span.start, min(span.end, span.start + room)))
        room -= kept[-1].seconds
    return [span for span in kept if span.seconds > 1e-3]


def seconds_in(time: object) -> float:
    if not re.fullmatch(_TIME, text := str(time).strip()):
        raise ProviderError(f'{time!r} is not a time. Write it in seconds, or as "1:12".')
    return numbers.seconds_of(text)


def _stretches(job: Job, parameter: str) -> list[Span]:
    spans = []
    for text in job.params[parameter] or ():
        match = re.fullmatch(rf"\s*({_TIME})\s*(?:-|–|to)\s*({_TIME})\s*", str(text))
        if not match or seconds_in(match[1]) >= seconds_in(match[2]):
            raise ProviderError(
                f'{text!r} in `{parameter}` is not a stretch of time. Write it as "5-12" or "0:05-1:12".'
            )
        spans.append(Span(seconds_in(match[1]), seconds_in(match[2])))
    return spans
