"""Faults of a picture: what its renderer measured as it drew, and whether there is anything to see."""

from collections.abc import Iterator

from omniio_langgraph.execution.job import Input
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.image.finishing import WRITTEN, Bounds, layout_facts
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.providers.review.blame import maker_of
from omniio_langgraph.registry.asset import name_of

LEAST_CONTRAST = 4.4  # WCAG's 4.5 for body text, less rounding
_BLANK = 3  # grey levels between the darkest and lightest parts
_GRAZE = 0.02  # of the subject's box, whose corners are seldom the subject


def still_faults(result: Input, rewriter: str) -> Iterator[Fault]:
    name, maker = name_of(result.asset), maker_of(result)
    if (facts := layout_facts(result.path)) is None:
        darkest, lightest = flatten(open_picture(result.path, 256)).convert("L").getextrema()
        if lightest - darkest < _BLANK:  # type: ignore[operator]  # one band gives plain numbers
            yield Fault(message=f"{name} is blank.", blame=maker)
        return
    if not facts.legible:
        yield Fault(message=f"{name} has too many words to be read comfortably. Use fewer.", blame=rewriter)
    if facts.missing:
        yield Fault(message=f"{name} leaves out {facts.missing}, which no font can draw. Reword it.", blame=rewriter)
    if facts.contrast < LEAST_CONTRAST:
        blame = rewriter if facts.layout == WRITTEN else maker
        yield Fault(message=f"The words of {name} have a contrast of only {facts.contrast:.1f} to 1.", blame=blame)
    if facts.subject and any(_covered(facts.subject, box) > _GRAZE for box in facts.text_boxes):
        yield Fault(message=f"Words cover the subject of {name}.", blame=maker)
    if facts.subject and _covered(facts.subject, (0, 0, 1, 1)) < 1 - _GRAZE:
        yield Fault(message=f"The subject of {name} runs off the page.", blame=maker)


def _covered(subject: Bounds, box: Bounds) -> float:
    across, down = (max(0, min(subject[n + 2], box[n + 2]) - max(subject[n], box[n])) for n in (0, 1))
    return across * down / max((subject[2] - subject[0]) * (subject[3] - subject[1]), 1e-9)
