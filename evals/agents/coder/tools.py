"""The coder's three tools. It can mend a script without writing it again, which spares its output tokens."""

from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from evals.agents.coder.sight import as_block, pictures_of
from evals.agents.coder.workshop import Workshop
from omniio_langgraph.errors import MediaError


def tools_for(workshop: Workshop) -> list[BaseTool]:
    def place(name: str, *, is_there: bool = True) -> Path:
        path = (workshop.folder / name).resolve()
        if not path.is_relative_to(workshop.root) or path.is_dir():
            raise ToolException(f"{name} is not a file in your folder.")
        if is_there and not path.is_file():
            raise ToolException(f"There is no file {name}.")
        return path

    def python(code: str = "", file: str = "scratch.py") -> str:
        """Save `code` as `file` and run it in a new process, or with no `code` run `file` again. Gives what it
        printed."""
        script = place(file, is_there=not code)
        if code:
            script.parent.mkdir(parents=True, exist_ok=True)
            script.write_text(code, "utf-8", errors="replace")
        return workshop.run(script)

    def edit(file: str, old: str, new: str) -> str:
        """In a text file, replace `old`, which must occur exactly once, by `new`."""
        text = place(file).read_text("utf-8", errors="surrogateescape")
        if (count := text.count(old)) != 1:
            raise ToolException(f"`old` occurs {count} times in {file}, so nothing was changed.")
        place(file).write_text(text.replace(old, new), "utf-8", errors="surrogateescape")
        return "Changed."

    def look(file: str, page: int | None = None, seconds: float | None = None) -> tuple[str, list[Any]]:
        """See a picture, PDF, Office file, web page, video or 3D model: all of it on contact sheets, or large, one
        `page` or the frame at `seconds`."""
        try:
            pictures = pictures_of(place(file), page, seconds)
        except (MediaError, OSError) as error:
            raise ToolException(str(error)) from None
        if not pictures:
            raise ToolException(f"{file} has nothing to see: it is sound or text, or it does not open.")
        return "It follows.", [{"type": "text", "text": f"{file}:"}, *map(as_block, pictures)]

    return [
        StructuredTool.from_function(
            tool,
            description=" ".join(str(tool.__doc__).split()),
            handle_tool_error=True,
            response_format="content_and_artifact" if tool is look else "content",
        )
        for tool in (python, edit, look)
    ]
