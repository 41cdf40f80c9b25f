"""generate-ppt: a deck as a PowerPoint file."""

from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.deck import presentation
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import figures_of, note_rare_glyphs, required_content
from omniio_langgraph.providers.shared.theme import theme_of

PROVIDER = ProviderDeclaration()

MOST_OBLONG = 3  # the layouts hold from 1:3 to 3:1


def run(job: Job) -> Path:
    deck, asked = required_content(job, Deck), job.params["slides"]
    across, down = map(float, job.params["aspect_ratio"].split(":"))
    if max(across / down, down / across) > MOST_OBLONG:
        raise ProviderError(f"Slides cannot be laid out at {job.params['aspect_ratio']}. Use a ratio from 1:3 to 3:1.")
    if job.params["headline"] and deck.slides[0].layout == "title":
        deck.slides[0].title = deck.title
    note_rare_glyphs(job, deck)
    if any(slide.chart and slide.chart.kind == "pie" and len(slide.chart.series) > 1 for slide in deck.slides):
        job.notice("A pie chart shows one series, so only the first is seen. A bar chart would show them all.")
    title = deck.title or deck.slides[0].title
    figures, ratio = figures_of(job, title), across / down
    made = presentation(deck, figures, theme_of(job), count=asked, ratio=ratio, take=job.take, progress=job.progress)
    if asked not in {None, made.slides}:
        cause = "each chart, table and picture needs its own" if made.slides > asked else "there is too little to say"
        job.shortfall(f"The deck has {made.slides} slides, not {asked}: {cause}. Change the content or `slides`.")
    if made.trimmed:
        places = f"slide{'s' * (len(made.trimmed) > 1)} {', '.join(map(str, made.trimmed))}"
        job.notice(f"What did not fit on {places} is in the speaker notes. More slides would make room for it.")
    if made.unshown:
        job.notice(f"{made.unshown} of the pictures found no room in {made.slides} slides. Ask for more slides.")
    path = job.out / file_name(title, "deck", "pptx")
    path.write_bytes(made.data)
    return job.add_output(path, f"Deck: {title}" if title else "Deck")
