"""generate-ppt: a deck as a PowerPoint file."""

from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.charts.drawing import remarks_on
from omniio_langgraph.media.canvas.fonts import own_name
from omniio_langgraph.media.content import Chart, Deck
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.prose import parts_in
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.slides.deck import presentation
from omniio_langgraph.media.office.slides.master import Master, users_master
from omniio_langgraph.media.office.slides.own_master import own_master
from omniio_langgraph.media.office.slides.pages import Pages
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of, template_of
from omniio_langgraph.providers.shared.canvas import Pictures, presets_of, report_faults
from omniio_langgraph.providers.shared.documents import (
    FIGURE_SIDE,
    alt_text,
    note_rare_glyphs,
    report_missing_pictures,
    required_content,
)
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.theme import theme_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.sentences import listed

PROVIDER = ProviderDeclaration()

MOST_OBLONG = 3  # the layouts hold from 1:3 to 3:1


def run(job: Job) -> Path:
    deck, asked, brand = required_content(job, Deck), job.params["slides"], brand_of(job)
    if job.params["headline"] and deck.slides[0].layout == "title":
        deck.slides[0].title = deck.title
    note_rare_glyphs(job, deck)
    for remark in dict.fromkeys(remark for chart in parts_in(deck, Chart) for remark in remarks_on(chart)):
        job.notice(remark)
    title = deck.title or deck.slides[0].title or visible_text(deck.slides[0].html).partition("\n")[0]
    images = inputs_of(job, "image")
    report_missing_pictures(job, "Slide", [(one.picture, False) for one in deck.slides], len(images))
    for number, slide in enumerate(deck.slides, 1):
        figures = [item.label for item in slide.items if slide.layout == "figures"]
        stressed = (words for words in slide.emphasis if words not in figures)
        if absent := [words for words in stressed if all(words not in bullet for bullet in slide.bullets)]:
            job.notice(f"Slide {number} has no bullet with {listed(absent)}, so that is not emphasised.")
    named = Pictures(images, FIGURE_SIDE)
    pictures = [named[f"picture-{number}"] for number in range(len(images))]
    alts = {id(picture): alt_text(job, item, title) for picture, item in zip(pictures, images, strict=True)}
    pages = Pages(_master(job, deck, title, brand), presets_of(job, "generate-ppt"), named, brand, deck.css)
    made = presentation(
        deck, pages, pictures, count=asked, describe=lambda one: alts.get(id(one), "Logo"), progress=job.progress
    )
    if asked not in {None, count := len(made.sheets)}:
        cause = "each chart, table and picture needs its own" if count > asked else "there is too little to say"
        job.shortfall(f"The deck has {count} slides, not {asked}: {cause}. Change the content or `slides`.")
    if made.trimmed:
        places = f"slide{'s' * (len(made.trimmed) > 1)} {', '.join(map(str, made.trimmed))}"
        job.notice(f"What did not fit on {places} is in the speaker notes. More slides would make room for it.")
    for number in made.unrevealed:
        job.notice(f"Slide {number} shows all at once: `reveal` needs `bullets`, or in `html` a list outside a table.")
    if made.unshown:
        job.notice(f"{made.unshown} of the pictures found no room in {count} slides. Ask for more slides.")
    report_faults(job, {f"slide {number}": sheet for number, sheet in enumerate(made.sheets, 1)}, but="glyph")
    path = job.out / file_name(title, "deck", "pptx")
    path.write_bytes(made.data)
    return job.add_output(path, f"Deck: {title}" if title else "Deck")


def _master(job: Job, deck: Deck, title: str, brand: Brand) -> Master:
    if template := template_of(job, "pptx"):
        if job.params["style"] or brand.colours or brand.fonts or job.params["aspect_ratio"] != "16:9":
            job.notice(f"The size, colours and fonts are those of {name_of(template.asset)}, whatever else was set.")
        job.params["aspect_ratio"] = None  # so the result is not held to it
        return users_master(template.path, name_of(template.asset))
    across, down = map(float, job.params["aspect_ratio"].split(":"))
    if max(across / down, down / across) > MOST_OBLONG:
        raise ProviderError(f"Slides cannot be laid out at {job.params['aspect_ratio']}. Use a ratio from 1:3 to 3:1.")
    if brand.fonts:
        fonts = listed(list(map(own_name, brand.fonts)))
        job.notice(f"A deck names its fonts and does not hold them, so {fonts} must be installed where it is opened.")
    return own_master(theme_of(job), brand, ratio=across / down, take=job.take, title=title, words=words_of(deck))
