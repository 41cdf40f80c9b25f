"""Animations that wait for the voice: `said(some words)` in a scene's page is the time at which it says them."""

import html
import re
from collections.abc import Mapping, Sequence

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.pacing import Pacing
from omniio_langgraph.text.heard import Heard

EARLY = 0.15  # seconds, so that a thing is already moving when it is named
_CUE = re.compile(r"(animation[^;{}<>]*?)\bsaid\(((?:[^()]|\([^()]*\))*)\)")


def has_cues(css: str) -> bool:
    return bool(_CUE.search(css))


def cued(scenes: Mapping[int, Scene], pacing: Pacing | None = None) -> dict[int, Scene]:
    """With each cue as a time. Before the video is paced, the cues are checked, and all are at the start."""
    timed = dict(scenes)
    for number, scene in ((number, scene) for number, scene in scenes.items() if has_cues(scene.html)):
        start, end = pacing.spans.get(number, (0, 0)) if pacing else (0, 0)
        spoken = [
            word for line in (pacing.sentences if pacing else ()) if line.scene == number for word in line.speech.timed
        ]
        scripts = [spoken, Speech(scene.narration, start, end).timed]  # the second, for what no voice says
        page = scene.html
        while found := _CUE.search(page):
            delay = max(_time_of(html.unescape(found[2]).strip("\"' "), scripts, number) - start - EARLY, 0)
            page = f"{page[: found.end(1)]}{delay:.2f}s{page[found.end() :]}"
        # With its length stated, its motion is never hurried, which would put it out of step.
        timed[number] = scene.model_copy(update={"html": page, "seconds": end - start or scene.seconds})
    return timed


def _time_of(quotation: str, scripts: Sequence[Sequence[Word]], number: int) -> float:
    for words in filter(None, scripts):
        if matches := Heard([word.text for word in words]).find(quotation):
            return words[min(matches, key=lambda match: (match.errors, match.first)).first].start
    raise ProviderError(f"Scene {number + 1}: said({quotation[:60]}) is not in its narration. Quote words that are.")
