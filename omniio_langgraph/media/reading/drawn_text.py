"""The text of Office's drawings: a slide's shapes and cells, a diagram, a text box or a comment."""

from typing import Any

from omniio_langgraph.media.reading.equations import office_equation
from omniio_langgraph.media.reading.marks import Mark, Run, written
from omniio_langgraph.media.reading.office import tag_of


def drawn_paragraphs(element: Any, omitted: list[Run]) -> list[str]:
    """What is struck out is left out, and added to `omitted`."""
    texts = (written(_runs(paragraph), omitted).strip() for paragraph in element.iter("{*}p"))
    return [text for text in texts if text]


def _runs(parent: Any) -> list[Run]:
    runs = []
    for child in parent:
        tag = tag_of(child)
        if tag in ("r", "fld"):
            runs.append(Run(child.findtext("{*}t") or "", _mark(child.find("{*}rPr"))))
        elif tag == "br":
            runs.append(Run("\n"))
        elif tag in ("oMath", "oMathPara"):
            runs.append(Run(office_equation(child), "equation"))
        elif tag != "Fallback":
            runs += _runs(child)
    return runs


def _mark(look: Any) -> Mark:
    if look is None:
        return ""
    if look.get("strike", "noStrike") != "noStrike":
        return "struck"
    rise = float(look.get("baseline", "0").rstrip("%"))
    return "raised" if rise > 0 else "lowered" if rise < 0 else ""
