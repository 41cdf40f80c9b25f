"""Shots, transitions and subtitles, drawn frame by frame. Two shots at most are in memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import pairwise

from omniio_langgraph.media.video import transitions
from omniio_langgraph.media.video.cards import stage_diagram, stage_end, stage_words
from omniio_langgraph.media.video.casting import Shot, Source
from omniio_langgraph.media.video.encode import FPS
from omniio_langgraph.media.video.footage import stage_footage
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.lettering import set_subtitles, subtitle_layer
from omniio_langgraph.media.video.material import Still, open_still
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.stage import OVERLAP, Stage, VideoStyle
from omniio_langgraph.media.video.stills import stage_still
from omniio_langgraph.media.video.subtitles import Cue

LIVELY_MOODS = ("modern", "bold", "playful", "technical", "professional")
LEGIBLE = 1.7  # the canvas's units: the smallest type that a phone shows readably
SUBTITLE = 2.9
DETAIL = 2.2  # times the frame's longer side: the most of a photograph that any crop can use


@dataclass
class Film:
    shots: Sequence[Shot]
    style: VideoStyle
    transition: str = "auto"
    cues: Sequence[Cue] = ()
    cramped: set[int] = field(default_factory=set)  # scenes whose words had to be set very small, once drawn

    def frames(self, progress: Callable[[float], None]) -> Iterator[Planes]:
        total = max(1, round(self.shots[-1].end * FPS))
        subtitle = self._subtitler()
        for index, frame in zip(range(total), self._pictures(), strict=False):
            if index % FPS == 0:
                progress(index / total)
            subtitle(frame, index / FPS)
            yield frame

    def _pictures(self) -> Iterator[Planes]:
        longest = round(DETAIL * max(self.style.canvas.size))
        stills = lru_cache(maxsize=2)(partial(open_still, theme=self.style.theme, longest=longest))
        index, stage = 0, self._stage(self.shots[0], stills)
        if len(self.shots) > 1:  # the first frame is the thumbnail in most players, so it carries the title
            stage = stage.with_words_in_place()
        try:
            for shot, following in pairwise(self.shots):
                reach = 0 if self.transition == "cut" else min(OVERLAP, shot.seconds / 5, following.seconds / 5)
                change = self._transition(following)
                if reach and shot.closes and change is transitions.fade:
                    stage = stage.without_words_from(shot.end)  # two titles dissolving together cannot be read
                while index / FPS < shot.end - reach:
                    yield stage.frame(index / FPS)
                    index += 1
                with ExitStack() as leaving:
                    leaving.callback(stage.close)
                    old, stage = stage, self._stage(following, stills)
                    while (time := index / FPS) < shot.end + reach:
                        yield change(old.frame(time), stage.frame(time), (time - shot.end + reach) / (2 * reach))
                        index += 1
            while True:
                yield stage.frame(index / FPS)
                index += 1
        finally:
            stage.close()

    def _stage(self, shot: Shot, stills: Callable[[Source], Still]) -> Stage:
        source, diagram = shot.source, shot.scene.diagram
        if shot.end_card:
            stage = stage_end(shot, self.style, stills(source) if source else None)
        elif source and source.seconds:
            stage = stage_footage(shot, self.style, Clip(source.path))
        elif source:
            stage = stage_still(shot, self.style, stills(source))
        elif diagram and diagram.labels:
            stage = stage_diagram(shot, self.style, diagram)
        else:
            stage = stage_words(shot, self.style)
        if stage.words and stage.words.smallest < LEGIBLE * self.style.canvas.unit:
            self.cramped.add(shot.number + 1)
        return stage

    def _transition(self, into: Shot) -> transitions.Transition:
        name = self.transition
        if name == "auto":
            lively = (self.style.theme.mood in LIVELY_MOODS) == (self.style.take % 2 == 1)
            name = "wipe" if into.end_card else "slide" if lively else "fade"
        if name == "wipe" and into.opens:
            return transitions.wipe(self.style.theme.accent)
        return transitions.slide if name == "slide" and into.opens else transitions.fade

    def _subtitler(self) -> Callable[[Planes, float], None]:
        canvas, texts = self.style.canvas, [cue.text for cue in self.cues]
        pages = set_subtitles(texts, self.style.theme, canvas.subtitles, SUBTITLE * canvas.unit) if texts else []
        layer = lru_cache(maxsize=1)(partial(subtitle_layer, box=canvas.subtitles))

        def draw(frame: Planes, time: float) -> None:
            for cue, page in zip(self.cues, pages, strict=True):
                if cue.start <= time < cue.end:
                    return layer(page).draw(frame, time)
            return None

        return draw
