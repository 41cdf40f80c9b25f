"""What a `write` task asks for and has to work from, as both writers see it."""

from dataclasses import dataclass
from functools import cached_property

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.layout.size import page_size
from omniio_langgraph.media.content import FORMS, Content, Notes
from omniio_langgraph.media.content.page_sizes import PageSize, read_size
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.markup import notes_from_markdown, without_citations
from omniio_langgraph.registry.asset import UPLOAD, name_of
from omniio_langgraph.text.decoding import read_text
from omniio_langgraph.text.sentences import word_count

_KINDS = {"img": "image", "vid": "video", "aud": "audio", "3d": "3d", "code": "code"}  # by an asset id's prefix


@dataclass(frozen=True)
class Source:
    """One text input. Plain text and earlier content are given the shape of notes, so that all are read alike."""

    notes: Notes
    kind: str = "document"  # of the file that was read; `text` where the input is itself the text
    text: str = ""  # that text, as it was
    content: Content | None = None  # what an earlier `write` task gave

    @property
    def is_web(self) -> bool:
        return self.notes.source.startswith(("http://", "https://"))


@dataclass(frozen=True)
class WriteSpec:
    job: Job
    sources: list[Source]
    form: str = "answer"
    count: int | None = None
    items: int | None = None
    kind: str | None = None
    headline: str | None = None
    audience: str | None = None
    aspect_ratio: str | None = None
    size: list[str] | None = None
    style: str | None = None
    duration_seconds: float | None = None
    narrated: bool = False
    required: bool = False
    pages: int | None = None
    min_words: int | None = None
    max_words: int | None = None

    @property
    def sizes(self) -> list[PageSize]:
        return [read_size(str(one)) for one in self.size or ()]

    @property
    def page(self) -> tuple[int, int]:
        """In CSS pixels, for a writer that designs."""
        if self.sizes:
            return round(self.sizes[0].css_pixels[0]), round(self.sizes[0].css_pixels[1])
        across, down = map(float, (self.aspect_ratio or ("4:5" if self.form == "cards" else "16:9")).split(":"))
        return page_size(across / down)

    @property
    def is_poster(self) -> bool:
        """A poster that is written as one card is designed freely."""
        return self.form == "cards" and self.kind in ("poster", "cover", "invitation")

    @cached_property
    def pictures(self) -> list[Source]:
        """What `picture: 0` counts: the stills, and for a storyboard or cards the clips too."""
        shown = ("image", "video") if self.form in ("storyboard", "cards") else ("image",)
        return [source for source in self.sources if source.kind in shown]

    @property
    def notes_of_files(self) -> list[Notes]:
        """Those of the documents that were read, which the skill that sets the content is given too."""
        return [one.notes for one in self.sources if one.kind == "document" and not one.is_web]

    def length_fault(self, written: Content | str) -> str:
        """How the text misses its word limits, if it does."""
        if not (self.min_words or self.max_words):
            return ""
        words = word_count(written if isinstance(written, str) else as_markdown(written))
        if words < (self.min_words or 0):
            return f"The {self.form} has {words} words, and should have at least {self.min_words}."
        if words > (self.max_words or words):
            return f"The {self.form} has {words} words, and should have at most {self.max_words}."
        return ""


def write_spec_of(job: Job) -> WriteSpec:
    known = WriteSpec.__dataclass_fields__
    params = {name: value for name, value in job.params.items() if name in known and value is not None}
    return WriteSpec(job, [source_of(item) for item in inputs_of(job, "text")], **params)


def source_of(item: Input) -> Source:
    form = None if item.part else FORMS.get(item.asset["subtype"])
    content = form.model_validate_json(item.path.read_bytes()) if form else None
    if isinstance(content, Notes):
        prefix = next(iter(item.asset["sources"]), "").partition("_")[0]
        return Source(content, _KINDS.get(prefix, "document"))
    text = as_markdown(content) if content else read_text(item.path)[0] if item.path.stat().st_size else ""
    text = without_citations(text) if item.asset["subtype"] == "answer" else text
    is_upload = item.asset["provider"] == UPLOAD
    return Source(notes_from_markdown(text, name_of(item.asset) if is_upload else ""), "text", text, content)
