"""Whether the words that must appear do, and whether a text keeps to its length."""

import unicodedata
from collections.abc import Iterator, Sequence

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.fonts import drawable
from omniio_langgraph.media.content import Cards, Copy, Storyboard
from omniio_langgraph.media.content.base import strings_in
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.page import Page
from omniio_langgraph.media.content.plain_page import as_copy as page_words
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.finishing import layout_facts
from omniio_langgraph.providers.review.blame import maker_of
from omniio_langgraph.providers.review.pages import page_text
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.text.decoding import read_text
from omniio_langgraph.text.sentences import word_count


def wording_faults(job: Job, results: Sequence[Input], rewriter: str) -> Iterator[Fault]:
    content = content_of(job, Copy) or content_of(job, Cards) or content_of(job, Storyboard)
    written = " ".join(strings_in(content.model_dump())) if content else None
    if isinstance(content, Storyboard):
        written = " ".join([content.title, *(f"{scene.words} {scene.narration}" for scene in content.scenes)])
    if page := content_of(job, Page):
        content, written = page_words(page), visible_text(page.html)
    required = [str(phrase) for phrase in job.params["wording"] or () if phrase]
    texts = [_text_of(result) for result in results]
    if None not in texts:
        shown = " ".join(filter(None, texts))
        # A PDF gives right-to-left text back reordered, so it answers only for what was asked outright.
        required += _essentials(content) if results[0].asset["measured"].get("format") != "pdf" else []
    elif written is not None:
        shown = written  # a video's words cannot be read back, but its storyboard's can
    else:
        if required or job.params["min_words"] or job.params["max_words"]:
            job.notice("The wording was not checked, because it cannot be read back from this kind of file.")
        return
    for phrase in dict.fromkeys(required):
        if _bare(phrase) not in _bare(shown):
            unwritten = written is not None and _bare(phrase) not in _bare(written)
            yield Fault(
                message=f'The wording "{phrase}" is missing.', blame=rewriter if unwritten else maker_of(results[0])
            )
    words = word_count(shown)
    if (most := job.params["max_words"]) and words > most:
        yield Fault(message=f"There are {words} words, and the limit is {most}.", blame=rewriter)
    if (fewest := job.params["min_words"]) and words < fewest:
        yield Fault(message=f"There are {words} words, and at least {fewest} were asked for.", blame=rewriter)


def _essentials(content: Copy | Cards | Storyboard | None) -> list[str]:
    if isinstance(content, Copy):
        return [content.headline, *(detail.value for detail in content.details)]
    return [card.title for card in content.cards if not card.html] if isinstance(content, Cards) else []


def _text_of(result: Input) -> str | None:
    """None where the file does not say."""
    format = result.asset["measured"].get("format")
    if result.asset["type"] == "image":
        return " ".join(facts.words) if (facts := layout_facts(result.path)) else None
    if format == "html":
        return page_text(result)
    if format == "pdf":
        with open_pdf(result.path) as pdf:
            return " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    return read_text(result.path)[0] if result.asset["mime_type"].startswith("text/") else None


def _bare(text: str) -> str:
    """Lines break anywhere, and a character that no font draws is a fault of its own."""
    return "".join(unicodedata.normalize("NFKC", drawable(text)).split())
