"""compose-page: a landing page, a written page, a lesson or a 3D viewer, in one HTML file."""

from functools import cache
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, embed_picture, embed_sound, embed_video
from omniio_langgraph.media.canvas.pages.landing import address_of, landing_page
from omniio_langgraph.media.canvas.pages.lesson import chart_remarks, lesson_faults, lesson_page
from omniio_langgraph.media.canvas.pages.written import written_page
from omniio_langgraph.media.content import Content, Copy, Document, Page
from omniio_langgraph.media.content.headline import with_headline
from omniio_langgraph.media.content.plain_page import as_copy
from omniio_langgraph.media.content.review import LAYOUT
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.office.wording import printable, reworded
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import MOST_FAULTS, names_of
from omniio_langgraph.providers.shared.documents import FIGURE_SIDE, alt_text, note_rare_glyphs, required_content
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.theme import theme_of
from omniio_langgraph.registry.asset import UPLOAD, name_of

PROVIDER = ProviderDeclaration()

UNLETTERED = {"picture", "background", "photo", "edited", "render"}  # made pictures that may lead a page
SHOWN_BY: dict[str, Modality] = {"img": "image", "video": "video", "audio": "audio"}


def run(job: Job) -> Path:
    if job.params["kind"] == "viewer":
        if not inputs_of(job, "3d"):
            raise ProviderError("A viewer needs a 3D model. Attach one, or pass the task that makes it.")
        from omniio_langgraph.providers.shared.meshes import viewer_of  # the mesh libraries are slow to load

        return viewer_of(job, theme_of(job), content_of(job, Copy))
    if inputs_of(job, "3d"):
        job.notice("The 3D model is not on this page. Ask for a viewer to show it.")
    if page := content_of(job, Page):
        if words := as_copy(page):
            return _landing(job, reworded(with_headline(words, job.params["headline"]), printable))
        return _written(job, with_headline(page, job.params["headline"]))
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
        brand=brand_of(job),
        take=job.take,
    )
    return _saved(job, page, copy, copy.headline, "Landing page")


def _lesson(job: Job, document: Document) -> Path:
    pictures = [_picture(job, item, document.title) for item in inputs_of(job, "image")]
    theme = theme_of(job)
    page = lesson_page(document, theme, brand_of(job), pictures, _recordings(job, document.title), job.take)
    for remark in chart_remarks(document, theme):
        job.notice(remark)
    _report(job, lesson_faults(document, theme))
    return _saved(job, page, document, document.title, "Lesson page")


def _written(job: Job, page: Page) -> Path:
    shown: list[Input] = []

    @cache
    def embed(tag: str, name: str) -> Picture | Recording:
        shown.append(item := _named(job, tag, name))
        return _embedded(job, item, page.title or "Picture")

    has_own_logo = "logo" in names_of(inputs_of(job, "image"))
    written = written_page(page, theme_of(job), brand_of(job), embed, has_own_logo=has_own_logo)
    _report(job, written.faults)
    if unused := [name_of(item.asset) for item in inputs_of(job, *SHOWN_BY.values()) if item not in shown]:
        job.notice(f"The page does not show {', '.join(unused)}, since its HTML names no such `src`.")
    if written.unchecked:
        job.notice(f"The page was made, but its layout was not checked. {written.unchecked}")
    return _saved(job, written.html, page, written.title, "Web page")


def _named(job: Job, tag: str, name: str) -> Input:
    inputs = inputs_of(job, SHOWN_BY[tag])
    if (item := names_of(inputs).get(name)) is None:
        choices = [name_of(item.asset) for item in inputs]
        hint = f"Give one of: {', '.join(choices[:20])}." if choices else "This task has none."
        raise ProviderError(
            f'<{tag} src="{name[:60]}"> is no {SHOWN_BY[tag]} among the inputs, and nothing else is loaded. {hint}'
        )
    return item


def _embedded(job: Job, item: Input, subject: str) -> Picture | Recording:
    if item.asset["type"] == "image":
        return _picture(job, item, subject)
    label = Path(name_of(item.asset)).stem
    if item.asset["type"] == "video":
        return embed_video(item.path, label, job.progress)
    return embed_sound(item.path, label, item.asset["mime_type"])


def _report(job: Job, faults: list[str]) -> None:
    for fault in list(dict.fromkeys(faults))[:MOST_FAULTS]:
        job.shortfall(f"{LAYOUT}the page: {fault}")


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
