"""What a model would script for a deck: python-pptx, then LibreOffice and pdfium to see it. Nothing is fitted."""

import subprocess
from pathlib import Path
from typing import Any

import pptx
import pypdfium2
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from omniio_langgraph.media.content import Chart, Deck
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.prose import parts_in

PREVIEW_WIDTH = 640


def previews(deck: Deck, folder: Path) -> list[Image.Image]:
    file: Any = pptx.Presentation()
    file.slide_width = Inches(13.333)
    for slide in deck.slides:
        title, *lines = visible_text(slide.html).splitlines() or [slide.title, slide.subtitle, *slide.bullets]
        page, area = file.slides.add_slide(file.slide_layouts[1]), tuple(map(Inches, (0.8, 2, 11.7, 4.6)))
        page.shapes.title.text, page.placeholders[1].text = title, "\n".join(lines)
        for number, item in enumerate(slide.items):
            page.shapes.add_shape(5, *map(Inches, (0.8 + 3 * number, 3, 2.8, 2))).text = f"{item.label}\n{item.text}"
        for chart in parts_in(slide, Chart):
            data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
            data.categories = chart.labels
            for series in chart.series:
                data.add_series(series.name, series.values)
            page.shapes.add_chart(XL_CHART_TYPE.COLUMN_STACKED, *area, data)
        if slide.table:
            rows = [slide.table.header, *slide.table.rows]
            cells = page.shapes.add_table(len(rows), len(rows[0]), *area).table.iter_cells()
            for cell, text in zip(cells, (text for row in rows for text in row), strict=True):
                cell.text = text
    file.save(path := folder / "scripted.pptx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"  # kept between runs, as a user's would be
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", str(folder), str(path)]
    subprocess.run(command, check=True, capture_output=True)
    pages = pypdfium2.PdfDocument(path.with_suffix(".pdf"))
    return [page.render(PREVIEW_WIDTH / page.get_width()).to_pil() for page in pages]
