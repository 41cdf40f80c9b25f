"""compose-page: a landing page, a lesson or a 3D viewer, in one HTML file."""

from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, embed_picture, embed_sound, embed_video
from omniio_langgraph.media.canvas.pages.landing import address_of, landing_page
from omniio_langgraph.media.canvas.pages.lesson import lesson_page
from omniio_langgraph.media.content import Content, Copy, Document
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import FIGURE_SIDE, alt_text, note_rare_glyphs, required_content
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.theme import theme_of
from omniio_langgraph.registry.asset import UPLOAD

PROVIDER = ProviderDeclaration()

UNLETTERED = {"picture", "background", "photo", "edited", "render"}  # made pictures that may lead a page


def run(job: Job) -> Path:
    if job.params["kind"] == "viewer":
        if not inputs_of(job, "3d"):
            raise ProviderError("A viewer needs a 3D model. Attach one, or pass the task that makes it.")
        from omniio_langgraph.providers.shared.meshes import viewer_of  # the mesh libraries are slow to load

        return viewer_of(job, theme_of(job), content_of(job, Copy))
    if inputs_of(job, "3d"):
        job.notice("The 3D model is not on this page. Ask for a viewer to show it.")
    # Content in the other kind's form is set as what it is, rather than refused.
    document, copy = content_of(job, Document), content_of(job, Copy)
    if document and (job.params["kind"] == "lesson" or not copy):
        return _lesson(job, required_content(job, Document))
    return _landing(job, required_content(job, Copy))


def _landing(job: Job, copy: Copy) -> Path:
    if not copy.headline.strip():
        raise ProviderError("A landing page needs a headline. Give one in quotation marks.")
    images = inputs_of(job, "image")
    photos = [item for item in images if item.asset["provider"] == UPLOAD and item.asset["subtype"] != "poster"]
    photos = photos or [item for item in images if item.asset["subtype"] in UNLETTERED]
    if copy.link and not address_of(copy.link):
        job.notice(f"{copy.link!r} is not a web, mail or phone address, so the page does not link to it.")
    page = landing_page(
        copy,
        theme_of(job),
        photos=[_picture(job, item, copy.headline, cropped=item is photos[0]) for item in photos],
        posters=[_picture(job, item, copy.headline) for item in images if item not in photos],
        recordings=_recordings(job, copy.headline),
        take=job.take,
    )
    return _saved(job, page, copy, copy.headline, "Landing page")


def _lesson(job: Job, document: Document) -> Path:
    pictures = [_picture(job, item, document.title) for item in inputs_of(job, "image")]
    page = lesson_page(document, theme_of(job), pictures, _recordings(job, document.title), job.take)
    return _saved(job, page, document, document.title, "Lesson page")


def _picture(job: Job, item: Input, subject: str, *, cropped: bool = False) -> Picture:
    job.progress("Embedding pictures")
    return embed_picture(open_picture(item.path, FIGURE_SIDE), alt_text(job, item, subject), cropped=cropped)


def _recordings(job: Job, label: str) -> list[Recording]:
    videos = [embed_video(item.path, label, job.progress) for item in inputs_of(job, "video")]
    return videos + [embed_sound(item.path, label, item.asset["mime_type"]) for item in inputs_of(job, "audio")]


def _saved(job: Job, page: str, content: Content, title: str, what: str) -> Path:
    note_rare_glyphs(job, content)
    path = job.out / file_name(title, "page", "html")
    path.write_text(page, "utf-8", newline="\n")  # a script's hash depends on its line endings
    return job.add_output(path, f"{what}: {title}" if title else what)
