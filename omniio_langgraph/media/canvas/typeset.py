"""Running a typst template on data.

A template reads its data with `json("/data.json")`, so that a user's words are never parsed as markup. It may import
the `.typ` files in its own folder, and open each of `files` by name. Nothing else on the machine is within its reach.
"""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Literal

import typst

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import font_folders
from omniio_langgraph.media.scratch import scratch_folder

Format = Literal["png", "pdf", "svg"]
Files = Mapping[str, Path | bytes]


def typeset(
    template: Path, data: Mapping[str, Any], *, files: Files | None = None, format: Format = "png", ppi: float = 72
) -> list[bytes]:
    """One PNG or SVG for each page, or one PDF. At 72 ppi a point is a pixel."""
    with _compiler(template, data, files or {}) as compiler:
        return _pages(compiler, format, ppi)


def typeset_with_facts(
    template: Path, data: Mapping[str, Any], *, files: Files | None = None, format: Format = "png", ppi: float = 72
) -> tuple[list[bytes], list[Any]]:
    """Also the value of each `#metadata(...) <fact>`, by which a template reports what it measured."""
    with _compiler(template, data, files or {}) as compiler:
        return _pages(compiler, format, ppi), json.loads(compiler.query("<fact>", field="value"))


def _pages(compiler: typst.Compiler, format: Format, ppi: float) -> list[bytes]:
    pages = compiler.compile(format=format, ppi=ppi, timestamp=0)
    return pages if isinstance(pages, list) else [pages or b""]


@contextmanager
def _compiler(template: Path, data: Mapping[str, Any], files: Files) -> Iterator[typst.Compiler]:
    text = json.dumps(data, ensure_ascii=False)
    with scratch_folder() as root:
        (root / "data.json").write_text(text, "utf-8", errors="replace")
        for name, source in {**{path.name: path for path in template.parent.glob("*.typ")}, **files}.items():
            if isinstance(source, bytes):
                (root / name).write_bytes(source)
            else:
                shutil.copyfile(source, root / name)
        try:
            yield typst.Compiler(root / template.name, root=root, font_paths=_fonts(font_folders(text)))
        except typst.TypstError as error:
            raise MediaError(
                f"The content could not be typeset: {error.message}. Simplify it and try again."
            ) from error


@cache
def _fonts(folders: tuple[Path, ...]) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=list(folders))
