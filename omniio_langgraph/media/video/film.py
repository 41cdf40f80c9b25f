"""Shots, transitions and subtitles, drawn frame by frame. Two shots at most are in memory."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import pairwise

from omniio_langgraph.media.video import transitions
from omniio_langgraph.media.video.burning import Subtitler, Subtitles
from omniio_langgraph.media.video.cards import stage_diagram, stage_end, stage_title, stage_written
from omniio_langgraph.media.video.casting import Shot, Source, is_written
from omniio_langgraph.media.video.directed import directed_footage, directed_still
from omniio_langgraph.media.video.encode import FPS
from omniio_langgraph.media.video.findings import Findings
from omniio_langgraph.media.video.footage import stage_footage
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.logo import logo_layer
from omniio_langgraph.media.video.material import Still, open_still
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.stage import OVERLAP, Stage
from omniio_langgraph.media.video.stills import stage_still, still_behind
from omniio_langgraph.media.video.style import VideoStyle

LIVELY_MOODS = ("modern", "bold", "playful", "technical", "professional")
DETAIL = 2.2  # times the frame's longer side: the most of a photograph that any crop can use


@dataclass
class Film:
    shots: Sequence[Shot]
    style: VideoStyle
    transition: str = "auto"
    subtitles: Subtitles = field(default_factory=Subtitles)
    findings: Findings = field(default_factory=Findings)  # filled in as it is drawn

    def frames(self, progress: Callable[[float], None]) -> Iterator[Planes]:
        total = max(1, round(self.shots[-1].end * FPS))
        subtitler = Subtitler(self.subtitles, self.shots[-1].end, self.style, self.style.canvas.subtitle_rooms)
        with closing(self._pictures()) as pictures:
            for index, (frame, shot, stage) in zip(range(total), pictures, strict=False):
                if index % FPS == 0:
                    progress(index / total)
                if covered := subtitler.draw(frame, index / FPS, stage, partial(getattr, stage, "taken")):
                    self.findings.add(shot, f"The subtitles cover {covered}. Keep the lowest fifth of the page free.")
                yield frame

    def _pictures(self) -> Generator[tuple[Planes, Shot, Stage], None, None]:
        longest = round(DETAIL * max(self.style.canvas.size))
        stills = lru_cache(maxsize=2)(partial(open_still, theme=self.style.theme, longest=longest))
        index, stage = 0, self._stage(self.shots[0], stills)
        if len(self.shots) > 1:  # the first frame is the thumbnail in most players, so it carries the title
            stage = stage.with_titles_in_place()
        try:
            for shot, following in pairwise(self.shots):
                reach = 0 if self.transition == "cut" else min(OVERLAP, shot.seconds / 5, following.seconds / 5)
                change = self._transition(shot, following)
                if reach and shot.closes and change is transitions.fade:  # two titles that dissolve cannot be read
                    for playing in (playing for _, playing in stage.pages if playing.is_title):
                        playing.leaves = min(playing.leaves, shot.end)
                while index / FPS < shot.end - reach:
                    yield stage.frame(index / FPS), shot, stage
                    index += 1
                with ExitStack() as leaving:
                    leaving.callback(stage.close)
                    old, stage = stage, self._stage(following, stills)
                    while (time := index / FPS) < shot.end + reach:
                        frame = change(old.frame(time), stage.frame(time), (time - shot.end + reach) / (2 * reach))
                        yield (frame, shot, old) if time < shot.end else (frame, following, stage)
                        index += 1
            while True:
                yield stage.frame(index / FPS), self.shots[-1], stage
                index += 1
        finally:
            stage.close()

    def _stage(self, shot: Shot, stills: Callable[[Source], Still]) -> Stage:
        source, diagram, style, written = shot.source, shot.scene.diagram, self.style, is_written(shot.scene)
        stage: Stage | None = None
        if shot.end_card:
            stage = stage_end(shot, style, stills(source) if source else None)
        elif source and source.seconds:
            stage = (directed_footage if shot.is_directed else stage_footage)(shot, style, Clip(source.path))
        elif source and shot.is_directed:
            stage = directed_still(shot, style, stills(source))
        elif source:
            stage = (still_behind if written else stage_still)(shot, style, stills(source))
        elif diagram and diagram.labels and not written:
            stage = stage_diagram(shot, style, diagram)
        stage = stage_written(shot, style, stage) if written else stage or stage_title(shot, style)
        self.findings.inspect(shot, stage)
        return self._with_logo(shot, stage) if style.brand.logo else stage

    def _with_logo(self, shot: Shot, stage: Stage) -> Stage:
        """In a corner, unless one of its pages has placed it."""
        if any(page.shows_logo for page, _ in stage.pages):
            return stage
        canvas = self.style.canvas
        under = stage.behind(shot, canvas.page)
        for page in (page for page, _ in stage.pages if page.sheet.size == canvas.page):
            under.paste(drawn := page.sheet.picture(letters=False), mask=drawn)
        taken, is_own = [place for _, place in stage.taken], bool(shot.scene.html.strip())
        taken += [shape for page, playing in stage.pages if is_own for shape in page.shapes(playing.corner)]
        logo = logo_layer(self.style.brand, canvas, under, taken)
        if logo is None and is_own:
            self.findings.unbranded[shot.name] = None
        elif logo is None:
            self.findings.add(shot, 'No corner is free for the logo. Place <img src="logo">.')
        return replace(stage, logo=logo)

    def _transition(self, before: Shot, into: Shot) -> transitions.Transition:
        name = self.transition
        if name == "auto":
            lively = (self.style.theme.mood in LIVELY_MOODS) == (self.style.take % 2 == 1)
            lively &= not (is_written(before.scene) and is_written(into.scene))  # so that a drawing can carry on
            name = "wipe" if into.end_card else "slide" if lively else "fade"
        if name == "wipe" and into.opens:
            return transitions.wipe(self.style.theme.accent)
        return transitions.slide if name == "slide" and into.opens else transitions.fade
