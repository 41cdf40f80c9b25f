"""A document as a Word file, made of named styles, real lists, tables and equations."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office import word_flow as flow
from omniio_langgraph.media.office.blocks import spans_in
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import answer_key
from omniio_langgraph.media.office.package import saved
from omniio_langgraph.media.office.paging import Setting, fitted_with_key, laid_out
from omniio_langgraph.media.office.word_body import Body
from omniio_langgraph.media.office.word_fonts import with_embeddable_fonts
from omniio_langgraph.media.office.word_length import length_of, opener_height
from omniio_langgraph.media.office.word_stationery import add_footer, add_line, own_stationery
from omniio_langgraph.media.office.word_template import WordTemplate
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language, label

DOUBT = 0.08  # of a page: how far the estimated length may be out


def word_document(
    document: Document,
    figures: Sequence[Figure],
    setting: Setting,
    pages: int | None,
    progress: Callable[[str], None],
    template: WordTemplate | None = None,
) -> tuple[bytes, float, Setting]:
    """The file, its likely length in pages, and how it was set. A template is not altered to reach `pages`."""
    words = words_of(document)
    language = guess_language(words)
    words += label("answers", language)
    setting = replace(setting, theme=with_embeddable_fonts(setting.theme, words))
    blocks, spare = laid_out(document, figures, setting)
    badge, has_key = None if spare is None else figures[spare], bool(answer_key(blocks))

    def length(trial: Setting) -> float:
        styles = template.styles if template else flow.styles_of(trial, document.title)
        pieces, used = flow.pieces_of(blocks, figures, trial, language), opener_height(document, styles, trial, badge)
        likely = trial.cover + length_of(pieces, styles, trial.frame, used) / (template.columns if template else 1)
        if pages is None or template or likely > (most := pages - trial.key_apart):
            return likely
        # A picture that only just fits may be sent overleaf, which costs far more than a few lines.
        unlucky = trial.cover + length_of(pieces, styles, trial.frame, used, min(DOUBT / 3, DOUBT * 2 / pages))
        return unlucky if unlucky > most else likely

    if template:
        apart = replace(setting, key_apart=has_key)
        setting = apart if pages is None or length(apart) <= pages - 1 else setting
        stationery = template.stationery(setting.theme, language, document.title)
    else:
        setting = fitted_with_key(setting, length, pages, has_key, DOUBT)
        italics = any("italic" in span.marks for span in spans_in(blocks))
        stationery = own_stationery(setting, flow.styles_of(setting, document.title), language, words, italics=italics)
    key = flow.key_page(blocks, language) if setting.key_apart else []
    count = math.ceil(length(setting)) + length_of(key, stationery.styles, setting.frame) if key else length(setting)
    section = stationery.file.sections[0]
    if not template and (count > 1 or setting.kind == "report"):  # a report tends to grow
        add_footer(stationery, document.title, document.footer)
    elif document.footer:
        add_line(stationery, section.footer, document.footer, is_ours=not template)
    if document.header:
        add_line(stationery, section.header, document.header, is_ours=not template)
    body = Body(stationery, setting)
    body.add_opener(document, badge)
    for piece in [*flow.pieces_of(blocks, figures, setting, language), *key]:
        progress("Setting the pages")
        body.add(piece)
    body.number_pictures()
    return saved(stationery.file, document.title, language), count, setting
