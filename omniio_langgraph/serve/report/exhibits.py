"""Each asset in a form that a page can show or play with nothing beside it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.provider import EMBEDDED
from omniio_langgraph.media.canvas.pages.embedding import data_uri, embed_sound, embed_video, picture_uri
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.serve.terminal import size_text
from omniio_langgraph.text.decoding import read_text

MOST_BYTES = 150_000_000  # of embedded files in one report, so that a browser still opens it
PICTURE_SIDE, LONGEST_TEXT = 900, 4000
AS_SHOWN = "#"
_COMPANIONS = ("mtl", "bin")
_ANY_FILE = "application/octet-stream"
_LINK = re.compile(r'(<a (?:[^<>]* )?)href="(#?)')


@dataclass(frozen=True)
class Exhibit:
    asset: Asset
    kind: str  # picture, video, sound, page, text, file or absent
    source: str
    still: str = ""
    file: str = ""  # the asset's own bytes, to save. AS_SHOWN if `source` is those, and empty if there is no room

    @property
    def can_open(self) -> bool:
        """In a tab of its own. What a model or a user wrote as HTML or SVG could run there, so that is only saved."""
        is_pdf = self.asset["measured"].get("format") == "pdf"
        return self.kind in ("picture", "video", "page") or (is_pdf and self.kind == "file")

    @property
    def facts(self) -> str:
        measured = self.asset["measured"]
        facts = [f"{measured['width']}×{measured['height']}"] if self.asset["type"] in ("image", "video") else []
        facts += [f"{measured['seconds']:.1f} s"] if measured.get("seconds") else []
        facts += [f"{measured[unit]:,} {unit}" for unit in ("pages", "triangles") if measured.get(unit, 0) > 1]
        return ", ".join([*facts, size_text(measured.get("bytes", 0))])


class Exhibits:
    def __init__(self, thread: Thread) -> None:
        self._thread, self._room = thread, MOST_BYTES

    def of(self, asset: Asset) -> Exhibit:
        if asset["type"] != "image" and asset["measured"].get("bytes", 0) > self._room:
            return Exhibit(
                asset, "absent", f"Too large to embed. It is at {self._thread.workspace.address(asset['path'])}"
            )
        try:
            with scratch_folder() as folder:
                exhibit = self._shown(asset, path := self._thread.fetch(asset, folder), folder)
                if exhibit.kind != "file" and path.stat().st_size <= self._room:
                    file = data_uri(path.read_bytes(), _ANY_FILE)
                    exhibit = replace(exhibit, file=file if _body(file) != _body(exhibit.source) else AS_SHOWN)
        except (MediaError, OSError) as error:
            return Exhibit(asset, "absent", str(error))
        self._room -= len(exhibit.source) + len(exhibit.file)
        return exhibit

    def _shown(self, asset: Asset, path: Path, scratch: Path) -> Exhibit:
        format = asset["measured"].get("format")
        if asset["type"] == "image":
            return Exhibit(asset, "picture", picture_uri(open_picture(path, PICTURE_SIDE)))
        if asset["type"] == "video":
            video = embed_video(path, "", lambda *_: None)
            return Exhibit(asset, "video", video.source, video.still)
        if asset["type"] == "audio":
            return Exhibit(asset, "sound", embed_sound(path, "", asset["mime_type"]).source)
        if asset["type"] == "3d" and format not in _COMPANIONS:
            return Exhibit(asset, "page", self._viewer(asset, path, scratch))
        if asset["subtype"] == "webpage" and asset["provider"] == EMBEDDED:  # code that a model wrote is never run
            return Exhibit(asset, "page", _for_a_frame(path.read_text("utf-8")))
        if asset["type"] == "code" or asset["mime_type"].startswith("text/"):
            text = read_text(path)[0]
            return Exhibit(asset, "text", text[:LONGEST_TEXT] + "\n…" * (len(text) > LONGEST_TEXT))
        source = data_uri(path.read_bytes(), "application/pdf" if format == "pdf" else _ANY_FILE)
        return Exhibit(asset, "file", source, _first_page(path, format), AS_SHOWN)

    def _viewer(self, asset: Asset, path: Path, scratch: Path) -> str:
        from omniio_langgraph.media.canvas.theme import make_theme
        from omniio_langgraph.media.content import Copy
        from omniio_langgraph.media.mesh.load import load_model
        from omniio_langgraph.media.mesh.stage import stage_of
        from omniio_langgraph.media.mesh.viewer import VIEWER_TRIANGLES, exhibit_of, viewer_page

        others = map(self._thread.record, companion_ids(asset))
        model = load_model(
            path, asset["measured"]["format"], {name_of(a): self._thread.fetch(a, scratch) for a in others}
        )
        theme = make_theme()
        exhibit = exhibit_of(stage_of(model, theme, VIEWER_TRIANGLES), [], name_of(asset))
        return viewer_page([(model, exhibit)], theme, Copy(headline=name_of(asset)))


def _for_a_frame(page: str) -> str:
    """In a frame, a link to a section would lead to the report's address, and any other would be refused."""
    return _LINK.sub(lambda link: link[1] + ('href="about:srcdoc#' if link[2] else 'target="_blank" href="'), page)


def _body(address: str) -> str:
    return address.partition(",")[2]


def _first_page(path: Path, format: str | None) -> str:
    if format != "pdf":
        return ""
    with open_pdf(path) as document:
        return picture_uri(document[0].render(scale=PICTURE_SIDE / max(document[0].get_size())).to_pil())
