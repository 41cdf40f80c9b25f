"""Reading a Jupyter notebook: its cells, and the text, tables and pictures that they put out. Nothing is run."""

import base64
import re
from typing import Any

import nbformat

from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.markup import read_html, read_markdown
from omniio_langgraph.media.reading.reading import Picture, Reading
from omniio_langgraph.text.decoding import TERMINAL_CODE

_BARE = '{"nbformat": 4, "metadata": {},'  # for a file of cells alone


def read_notebook(text: str, reading: Reading) -> None:
    try:  # `nbformat.reads` would also check it against the schema, which many notebooks that open do not meet
        notebook = nbformat.reader.reads(text if '"nbformat"' in text else text.replace("{", _BARE, 1))
        notebook = nbformat.convert(notebook, 4)
    except nbformat.ValidationError as error:
        raise damaged("ipynb") from error
    if language := notebook.metadata.get("kernelspec", {}).get("language"):
        reading.notes.facts["language"] = language
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "markdown":
            read_markdown(cell.source, reading, f"cell {number}")
        else:
            reading.add(cell.source, "code" if cell.cell_type == "code" else "text", f"cell {number}")
        for output in cell.get("outputs", ()):
            _read_output(output, f"output of cell {number}", reading)


def _read_output(output: Any, place: str, reading: Reading) -> None:
    data = output.get("data", {})
    is_rich = re.fullmatch(r"(<.*>)?", data.get("text/plain", ""))  # the plain form only names an object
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
        error = ": ".join(filter(None, (output.get("ename"), output.get("evalue"))))
        printed = "".join(output.get("text") or data.get("text/plain") or error)
        reading.add(re.sub(TERMINAL_CODE, "", printed), "text", place)
