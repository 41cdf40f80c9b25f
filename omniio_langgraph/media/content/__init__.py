"""Typed content: what `write` and `understand-*` give, and what the assembling skills take."""

from omniio_langgraph.media.content.base import Content
from omniio_langgraph.media.content.cards import Cards
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.copy import Copy
from omniio_langgraph.media.content.deck import Deck
from omniio_langgraph.media.content.dialogue import Dialogue
from omniio_langgraph.media.content.document import Document
from omniio_langgraph.media.content.files import Cues, TextFile
from omniio_langgraph.media.content.highlights import Highlights
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.content.page import Page
from omniio_langgraph.media.content.review import Review
from omniio_langgraph.media.content.shapes import Shapes
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.media.content.workbook import Workbook

# A text asset whose subtype is named here holds that model as JSON. Any other holds Markdown or plain text.
__all__ = [
    "FORMS",
    "Cards",
    "Chart",
    "Content",
    "Copy",
    "Cues",
    "Deck",
    "Dialogue",
    "Document",
    "Highlights",
    "Notes",
    "Page",
    "Review",
    "Shapes",
    "Storyboard",
    "TextFile",
    "Workbook",
]

FORMS: dict[str, type[Content]] = {
    "cards": Cards,
    "chart": Chart,
    "copy": Copy,
    "cues": Cues,
    "deck": Deck,
    "dialogue": Dialogue,
    "document": Document,
    "file": TextFile,
    "highlights": Highlights,
    "notes": Notes,
    "page": Page,
    "review": Review,
    "shapes": Shapes,
    "storyboard": Storyboard,
    "words": Notes,  # of an edit's result
    "workbook": Workbook,
}
