"""Computes cells of a workbook with IronCalc: `python calculator.py FOLDER`.

It is a program of its own because IronCalc prints to standard output, which may be an MCP client's channel, and
because a very long chain of formulas can overflow its stack.
"""

import json
import sys
from pathlib import Path
from typing import Any

import ironcalc


def main(folder: Path) -> None:
    """Reads `book.xlsx`, and from `wanted.json` each cell's sheet, row and column. Writes `results.json`."""
    model: Any = ironcalc.load_from_xlsx(str(folder / "book.xlsx"), "en", "UTC")
    model.evaluate()
    numbers = {sheet["name"]: number for number, sheet in enumerate(model.get_worksheets_properties())}
    places = [(numbers[name], row, column) for name, row, column in json.loads((folder / "wanted.json").read_bytes())]
    error = ironcalc.CellType.ErrorValue
    results = [(model.get_cell_value(*one), "e" if model.get_cell_type(*one) == error else "") for one in places]
    (folder / "results.json").write_text(json.dumps(results), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
