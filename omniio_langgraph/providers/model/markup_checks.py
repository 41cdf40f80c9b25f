"""Trying a draft's HTML before it is accepted, so that what the canvas would refuse goes straight back."""

import re
from collections.abc import Iterator

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Cards, Content, Deck, Document, Page, Storyboard
from omniio_langgraph.providers.shared.write_spec import WriteSpec


def refused_markup(content: Content, spec: WriteSpec) -> Iterator[str]:
    """What depends on the real pictures, brand or template is found later, by whatever assembles it."""
    if isinstance(content, Document) and any(block.html for block in content.blocks):
        from omniio_langgraph.media.office.blocks import check_blocks

        try:
            check_blocks(content)
        except MediaError as error:
            yield str(error)
    for name, markup in _written(content):
        if isinstance(content, Cards) and (content.source or content.rows):
            markup = re.sub(r"<img\b[^<>]*\{\{[^<>]*>", "", markup)  # each row names its own picture
        from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
        from omniio_langgraph.media.canvas.pages.written import checked_markup

        css, blank = getattr(content, "css", ""), Image.new("RGB", (1200, 900))
        names = (name for n, one in enumerate(spec.pictures) for name in (f"picture-{n}", one.notes.source))
        try:
            if isinstance(content, Page):
                shown = {str(src).strip() for src in checked_markup(content, make_theme()).body.xpath("//img/@src")}
                if unknown := sorted(shown - {"logo", *names}):
                    yield f'{name}: <img src="{unknown[0][:60]}"> is none of the pictures, and nothing else is loaded.'
            else:
                Sheet(Design(markup, css, spec.page, make_theme(), dict.fromkeys(names, blank)), fitted=False)
        except MediaError as error:
            yield f"{name}: {error}"


def _written(content: Content) -> list[tuple[str, str]]:
    if isinstance(content, Page):
        return [("The page", content.html)]
    if not isinstance(content, Deck | Cards | Storyboard):
        return []
    noun = {Deck: "Slide", Cards: "Card", Storyboard: "Scene"}[type(content)]
    pages = getattr(content, f"{noun.lower()}s")
    return [(f"{noun} {number}", page.html) for number, page in enumerate(pages, 1) if page.html]
