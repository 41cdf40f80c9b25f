"""A deck as a PowerPoint file."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.office.package import saved
from omniio_langgraph.media.office.slides.export import add_slide
from omniio_langgraph.media.office.slides.outline import outline, trimmed
from omniio_langgraph.media.office.slides.pages import Page, Pages
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language

LETTER_PIXELS = 14.5  # an average letter in a table at a readable size, with its share of the margins


@dataclass(frozen=True)
class Presentation:
    data: bytes
    sheets: list[Sheet]
    trimmed: list[int]  # the numbers of slides whose overflow went to their notes
    unshown: int  # pictures for which there was no room
    unrevealed: list[int]  # the numbers of slides whose words were to appear in turn, and cannot


def presentation(
    deck: Deck,
    pages: Pages,
    pictures: list[Image.Image],
    *,
    count: int | None,
    describe: Callable[[Image.Image], str],
    progress: Callable[[str], None],
) -> Presentation:
    def page_of(slide: Slide) -> Page:
        progress("Fitting the slides")
        return pages.of(slide)

    shown = set()
    for number, slide in enumerate(deck.slides, 1):
        try:
            shown |= {id(picture) for picture in page_of(slide).sheet.sources.values()} if slide.html else set()
        except MediaError as error:
            raise MediaError(f"Slide {number}: {error}") from None
    spare = [number for number, picture in enumerate(pictures) if id(picture) not in shown]
    letters = round(pages.master.ground("content").drawing.size[0] / LETTER_PIXELS)
    on_cover = "cover-with-picture" in pages.master.layouts
    whole = outline(
        deck, len(pictures), spare, letters=letters, on_cover=on_cover, count=count, fits=lambda s: page_of(s).is_roomy
    )
    slides = [trimmed(slide, lambda slide: page_of(slide).fits) for slide in whole]
    unrevealed = []
    with ThreadPoolExecutor(1) as checker:  # its drawing is done in another process, so it costs little meanwhile
        for number, slide in enumerate(slides, 1):
            checker.submit(getattr, (page := page_of(slide)).sheet, "faults")
            is_revealed = add_slide(pages.master.file, page, slide.notes, describe, reveals=slide.reveal)
            if slide.reveal and not is_revealed:
                unrevealed.append(number)
    cut = [number for number, (slide, first) in enumerate(zip(slides, whole, strict=True), 1) if slide != first]
    data = saved(pages.master.file, deck.title or slides[0].title, guess_language(words_of(deck)))
    unshown = set(spare) - {slide.picture for slide in slides}
    return Presentation(data, [page_of(slide).sheet for slide in slides], cut, len(unshown), unrevealed)
