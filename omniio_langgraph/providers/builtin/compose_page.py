"""compose-page: a landing page, a written page, a lesson or a 3D viewer, in one HTML file."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, embed_picture, embed_sound, embed_video
from omniio_langgraph.media.canvas.pages.landing import address_of, landing_page
from omniio_langgraph.media.canvas.pages.lesson import chart_remarks, lesson_faults, lesson_page
from omniio_langgraph.media.canvas.pages.models import MOST_MODELS, Exhibit
from omniio_langgraph.media.canvas.pages.written import Orbit, written_page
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
SHOWN_BY: dict[str, Modality] = {"img": "image", "video": "video", "audio": "audio", "model-viewer": "3d"}


def run(job: Job) -> Path:
    is_viewer = job.params["kind"] == "viewer"
    if is_viewer and not inputs_of(job, "3d"):
        raise ProviderError("A viewer needs a 3D model. Attach one, or pass the task that makes it.")
    if page := content_of(job, Page):
        if not (words := as_copy(page)):
            return _written(job, with_headline(page, job.params["headline"]))
        words = reworded(with_headline(words, job.params["headline"]), printable)
        return _viewer(job, words) if is_viewer else _landing(job, words)
    # Content in another kind's form is set as what it is, rather than refused.
    document, copy = content_of(job, Document), content_of(job, Copy)
    if document and (job.params["kind"] == "lesson" or not copy):
        return _lesson(job, required_content(job, Document))
    return _viewer(job, copy) if is_viewer else _landing(job, required_content(job, Copy))


def _viewer(job: Job, copy: Copy | None) -> Path:
    from omniio_langgraph.media.mesh.viewer import viewer_page
    from omniio_langgraph.providers.shared.meshes import exhibited, stem_of

    theme, items = theme_of(job), _models(job)
    models = [exhibited(job, item, theme) for item in items]
    title = job.params["headline"] or (copy and copy.headline) or models[0][1].name
    copy = (copy or Copy(headline=title)).model_copy(update={"headline": title})
    _check_link(job, copy)
    pictures = [_picture(job, item, title) for item in inputs_of(job, "image")]
    logo = brand_of(job).logo_on(theme.background)
    path = job.out / file_name(stem_of(items[0]), "viewer", "html")
    path.write_text(viewer_page(models, theme, copy, logo, pictures, _recordings(job, title)), "utf-8", newline="\n")
    return job.add_output(path, f"3D viewer of {', '.join(name_of(item.asset) for item in items)}")


def _models(job: Job) -> list[Input]:
    if not inputs_of(job, "3d"):
        return []
    from omniio_langgraph.providers.shared.meshes import model_inputs  # the mesh libraries are slow to load

    if len(items := model_inputs(job)) > MOST_MODELS:
        raise ProviderError(f"A page holds at most {MOST_MODELS} 3D models, and this has {len(items)}. Pass fewer.")
    return items


def _exhibit(job: Job, item: Input, *asked: Any) -> Exhibit:
    from omniio_langgraph.providers.shared.meshes import exhibited

    return exhibited(job, item, theme_of(job, is_designed=True), *asked)[1]


def _check_link(job: Job, copy: Copy) -> None:
    if copy.link and not address_of(copy.link):
        job.notice(f"{copy.link!r} is not a web, mail or phone address, so the page does not link to it.")


def _landing(job: Job, copy: Copy) -> Path:
    if not copy.headline.strip():
        raise ProviderError("A landing page needs a headline. Give one in quotation marks.")
    images = inputs_of(job, "image")
    photos = [item for item in images if item.asset["provider"] == UPLOAD and item.asset["subtype"] != "poster"]
    photos = photos or [item for item in images if item.asset["subtype"] in UNLETTERED]
    _check_link(job, copy)
    page = landing_page(
        copy,
        theme_of(job),
        photos=[_picture(job, item, copy.headline, cropped=item is photos[0]) for item in photos],
        posters=[_picture(job, item, copy.headline) for item in images if item not in photos],
        recordings=_recordings(job, copy.headline),
        models=[_exhibit(job, item) for item in _models(job)],
        brand=brand_of(job),
        take=job.take,
    )
    return _saved(job, page, copy, copy.headline, "Landing page")


def _lesson(job: Job, document: Document) -> Path:
    pictures = [_picture(job, item, document.title) for item in inputs_of(job, "image")]
    theme = theme_of(job)
    models = [_exhibit(job, item) for item in _models(job)]
    page = lesson_page(document, theme, brand_of(job), pictures, _recordings(job, document.title), job.take, models)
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

    def embed_model(name: str, hotspots: Sequence[Mapping[str, Any]], colour: str, orbit: Orbit | None) -> Exhibit:
        shown.append(item := _named(job, "model-viewer", name))
        return _exhibit(job, item, hotspots, colour, orbit)

    has_own_logo = "logo" in names_of(inputs_of(job, "image"))
    theme = theme_of(job, is_designed=True)
    written = written_page(page, theme, brand_of(job), embed, embed_model, has_own_logo=has_own_logo)
    _report(job, written.faults)
    given = [*inputs_of(job, "image", "video", "audio"), *_models(job)]
    if job.params["kind"] == "viewer" and not any(item.asset["type"] == "3d" for item in shown):
        job.shortfall('A viewer was asked for, but its HTML has no model. Add <model-viewer src="the file\'s name">.')
    if unused := [name_of(item.asset) for item in given if item not in shown]:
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
