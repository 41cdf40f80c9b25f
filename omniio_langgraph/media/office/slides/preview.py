"""The slides of any PowerPoint file as pictures, with no Office program."""

from pathlib import Path
from typing import Any

import pptx

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.office.package import opened_template
from omniio_langgraph.media.office.slides.drawing import Drawing


def slide_drawings(path: Path, most: int, page: int | None) -> list[tuple[str, Drawing]]:
    """Each with its label."""
    try:
        file: Any = pptx.Presentation(opened_template(path))
        slides = list(file.slides)
        if not slides:  # a template shows its layouts
            pages = [(layout.slide_master, layout) for layout in file.slide_layouts]
        else:
            pages = [(slide.slide_layout.slide_master, slide.slide_layout, slide) for slide in slides]
        if page is not None and not 1 <= page <= len(pages):
            raise MediaError(f"There is no page {page}. They go from 1 to {len(pages)}.")
        numbers = [page] if page else range(1, min(len(pages), most) + 1)
        return [(f"{n} of {len(pages)}", Drawing(file, *pages[n - 1], number=n)) for n in numbers]
    except (KeyError, ValueError, TypeError, IndexError, AttributeError, ZeroDivisionError, RecursionError) as error:
        raise MediaError(f"{path.name} cannot be drawn ({error}). Save it again from PowerPoint.") from None
