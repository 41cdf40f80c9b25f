"""The words of a block, typed or in `html`, in the one form that Word, PDF and Markdown set."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.parts.drawing import Part, natural_size
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.office.rich_text import Span, Spans, divided, items_of, spans_of

LISTS = ("bullets", "numbered")
WORDED = ("heading", "subheading", "paragraph", "quote", *LISTS)
FAR_HALF = 0.55  # of the text's width: where a block so aligned starts
INTRODUCTION = 420  # letters; a longer paragraph is not held back for what follows it


def check_html(block: Block) -> None:
    """Raises MediaError, in words for its writer, if the block's `html` cannot be set or a part cannot be drawn."""
    for part in parts_of([block]):
        natural_size(part, make_theme(), 16)


def check_blocks(document: Document) -> None:
    for number, block in enumerate(document.blocks, 1):
        try:
            check_html(block)
        except MediaError as error:
            raise MediaError(f"The html of block {number}: {error}") from None


def text_in(block: Block) -> Spans:
    """Of a paragraph, heading or quote, or a picture's caption."""
    if not block.html.strip() or _is_a_list(block):
        return (Span(block.text),) if block.text else ()
    spans = spans_of(block.html)
    is_caption = (block.kind == "picture" and block.picture is not None) or (block.kind == "chart" and block.chart)
    is_one_line = block.kind in ("heading", "subheading") or is_caption
    if is_one_line and (part := next((span.part for span in spans if span.stands_alone), None)):
        name = "x-math display" if part.display else part.tag
        raise MediaError(f"<{name}> cannot stand in a heading or a caption. Give it a paragraph block of its own.")
    return spans


def items_in(block: Block) -> list[Spans]:
    return [*((Span(item),) for item in block.items), *(items_of(block.html) if _is_a_list(block) else ())]


def spans_in(blocks: Iterable[Block]) -> Iterator[Span]:
    return (span for block in blocks for spans in (text_in(block), *items_in(block)) for span in spans)


def parts_of(blocks: Iterable[Block]) -> list[Part]:
    return list(dict.fromkeys(span.part for span in spans_in(blocks) if span.part))


def caption_in(block: Block) -> Spans:
    """A paragraph whose `html` is one diagram, chart, formula or QR code has its `text` as a caption."""
    return (Span(block.text),) if block.html and block.text and block.kind == "paragraph" else ()


def runs_in(spans: Spans) -> Sequence[Spans]:
    """Typed text is left exactly as it is."""
    return divided(spans) if any(span.stands_alone for span in spans) else [spans]


def written_parts(block: Block) -> list[Block]:
    """A block's `html`, with the `text` or `items` that belong to it, as blocks of one thing each."""
    text = "" if block.text.split() == visible_text(block.html).split() else block.text.strip()
    kind = block.kind if block.kind in ("heading", "subheading", "quote") or _is_a_list(block) else "paragraph"
    written = Block(kind=kind, html=block.html, aside=block.aside, start=block.start)
    spans = text_in(written)
    if kind == "paragraph" and len(spans) == 1 and spans[0].stands_alone:
        return [written.model_copy(update={"text": text})]
    lead = [Block(kind="paragraph" if kind in LISTS else kind, text=text)] if text else []
    return [*lead, written] if spans or items_in(written) else lead


def question_as_list(block: Block, number: int) -> Block:
    """A question is one numbered item, with its own `items` as lettered parts. Any other block is left as it is."""
    if block.kind != "question":
        return block
    stem = block.html or escape(block.text.strip()).replace("\n", "<br>")
    parts = (f"({chr(ord('a') + at % 26)})\u00a0{escape(item)}" for at, item in enumerate(block.items))
    html = f"<li>{'<br>'.join([stem, *parts]) or '&nbsp;'}</li>"
    return block.model_copy(update={"kind": "numbered", "html": html, "text": "", "items": [], "start": number})


def leads_into(block: Block, following: Block | None) -> bool:
    """Whether the page should not break between the two."""
    if following is None or following.kind == "page-break":
        return False
    if block.kind == "space":
        return bool(block.space) and following.kind in ("paragraph", "space")
    if block.kind == "picture":
        return following.kind == "space"
    if block.kind not in ("paragraph", *LISTS):
        return False
    words = "".join(span.text for span in (*text_in(block), *(items_in(block) or [()])[-1])).strip()
    shows = following.kind in ("table", "chart", "picture", "figures", "space")
    shows |= any(span.stands_alone for span in text_in(following)[:1])
    return len(words) < INTRODUCTION and (shows or (following.kind in LISTS and words.endswith((":", "："))))


def figures_in(block: Block) -> list[tuple[str, str]]:
    """Each key figure, and what it counts."""
    pairs = (item.replace("：", ": ").partition(": ") for item in block.items)
    return [(figure.strip(), meaning.strip()) for figure, _, meaning in pairs]


def _is_a_list(block: Block) -> bool:
    """Beside `items`, html with no <li> is the line that leads into them, as `text` would be."""
    return block.kind in LISTS and bool(block.html.strip()) and (not block.items or "<li" in block.html.lower())
