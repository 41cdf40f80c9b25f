"""Reading a Jupyter notebook: its cells, and the text, tables and pictures that they put out. Nothing is run."""

import base64
import json
import re
from typing import Any

from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.markup import read_html, read_markdown
from omniio_langgraph.media.reading.reading import Picture, Reading
from omniio_langgraph.text.decoding import TERMINAL_CODE

# Version 3 of the format has these keys on an output itself.
_OLD_TYPES = {
    "png": "image/png",
    "jpeg": "image/jpeg",
    "html": "text/html",
    "latex": "text/latex",
    "markdown": "text/markdown",
    "text": "text/plain",
}


def read_notebook(text: str, reading: Reading) -> None:
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language")
        cells = [_cell(cell) for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged("ipynb") from error
    if language:
        reading.notes.facts["language"] = language
    for number, (kind, source, outputs) in enumerate(cells, 1):
        if kind in ("markdown", "heading", "html"):
            read_markdown(source, reading, f"cell {number}")
        else:
            reading.add(source, "code" if kind == "code" else "text", f"cell {number}")
        for data in outputs:
            _read_output(data, f"output of cell {number}", reading)


def _cell(cell: Any) -> tuple[str, str, list[dict[str, str]]]:
    """Its kind, its source, and each output by media type. Any text may be stored as a list of lines."""
    source = "".join(cell.get("source") or cell.get("input") or "")
    if cell["cell_type"] == "heading":
        source = f"{'#' * min(cell.get('level', 1), 6)} {source}"
    outputs = []
    for output in cell.get("outputs", ()):
        error = ": ".join(filter(None, (output.get("ename"), output.get("evalue"))))
        data = {kind: output[key] for key, kind in _OLD_TYPES.items() if key in output} | output.get("data", {})
        outputs.append(
            {"text/plain": error} | {kind: "".join(data[kind]) for kind in data.keys() & _OLD_TYPES.values()}
        )
    return cell["cell_type"], source, outputs


def _read_output(data: dict[str, str], place: str, reading: Reading) -> None:
    is_rich = re.fullmatch(r"(<.*>)?", data["text/plain"])  # the plain form only names an object
    if picture := data.get("image/png") or data.get("image/jpeg"):
        reading.pictures.append(Picture(base64.b64decode(picture), place))
    elif "<table" in data.get("text/html", "") or (is_rich and "text/html" in data):
        read_html(data["text/html"], reading, place)
        if re.search(r"<t[dh]>\.\.\.</t[dh]>", data["text/html"]):
            reading.doubt(f"The table in the {place} was shortened when it was shown, so it lacks rows or columns.")
    elif "text/markdown" in data:
        read_markdown(data["text/markdown"], reading, place)
    elif is_rich and "text/latex" in data:
        reading.add(data["text/latex"], "text", place)
    else:
        reading.add(re.sub(TERMINAL_CODE, "", data["text/plain"]), "text", place)
