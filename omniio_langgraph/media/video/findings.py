"""What is found wrong with a film's pages as they are laid out."""

from dataclasses import dataclass, field

from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.video.casting import Shot, is_written
from omniio_langgraph.media.video.lettering import Page, quoted
from omniio_langgraph.media.video.stage import Stage

LEGIBLE = 17  # CSS pixels: the smallest type that a phone shows readably
HURRIED = 1.25  # a smaller change of speed is not seen
MOST_KEPT = 12  # so that memory does not grow with a film's length


@dataclass
class Findings:
    """Each is under its scene's name."""

    faulty: dict[str, Sheet] = field(default_factory=dict)
    faults: dict[str, None] = field(default_factory=dict)  # those that no page shows by itself
    cramped: dict[str, None] = field(default_factory=dict)  # its typed words had to be set very small
    hurried: dict[str, None] = field(default_factory=dict)  # its written page plays faster than it was meant to
    unbranded: dict[str, None] = field(default_factory=dict)  # its written page leaves no corner for the logo
    unreadable: dict[str, None] = field(default_factory=dict)  # some of its words are broken, cut off or too small

    def add(self, shot: Shot, fault: str) -> None:
        if len(self.faults) < MOST_KEPT:
            self.faults[f"{shot.name}: {fault}"] = None

    def inspect(self, shot: Shot, stage: Stage) -> None:
        for page, playing in stage.pages if shot.opens else ():
            if len(self.faulty) < MOST_KEPT and page.sheet.faults:
                self.faulty[f"{shot.name}'s title" if shot.name in self.faulty else shot.name] = page.sheet
            if len(self.unreadable) < MOST_KEPT and (page.broken or not page.sheet.fits):
                self.unreadable[shot.name] = None
            for word in page.broken:
                self.add(shot, f"{quoted(word)} is too long for a line, and is broken mid-word. Shorten it.")
            if is_written(shot.scene):
                self.hurried |= {shot.name: None} if playing.speed > HURRIED else {}
                self._look_for_latecomers(shot, page, shot.seconds * playing.speed)
            elif playing.is_title and any(one.node.font_size < LEGIBLE for one in page.read):
                self.cramped[shot.name] = None

    def _look_for_latecomers(self, shot: Shot, page: Page, seconds: float) -> None:
        for one in (one for one in page.read if one.node.opacity > 0):
            starts = [min(step.delay for step in node.animations) for node in one.node.lineage() if node.animations]
            if max(starts, default=0) >= seconds:
                late = f"{quoted(one.words)} comes in at {max(starts):g} s, when the scene is over."
                self.add(shot, f"{late} Give it more `seconds`.")
