"""generate-excel: a workbook as an Excel file."""

import io
import re
from functools import partial
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.editing.edit_lists import read_edits
from omniio_langgraph.media.editing.editor import Image, Options
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.new_workbook import new_workbook
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.documents import required_content
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sheet_sources import with_source
from omniio_langgraph.providers.shared.theme import theme_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    workbook = required_content(job, Workbook)
    pictures = {key: one.path for one in inputs_of(job, "image") for key in (one.asset["asset_id"], name_of(one.asset))}
    edits = read_edits(job.params["edits"] or [], "xlsx")
    if not edits and not any(sheet.columns or sheet.rows or sheet.title for sheet in workbook.sheets):
        raise ProviderError("The workbook would be empty. Give a sheet `columns` or a `source`, or pass `edits`.")
    options, theme = Options(pictures, with_source=partial(with_source, job)), on_white(theme_of(job))
    data, remarks = new_workbook(workbook, edits, options, theme, _logo(job), job.take, job.progress)
    for remark in remarks:
        job.notice(re.sub(r"([\[<`])", r"\\\1", remark))  # the cells' words are not the reply's Markdown
    title = workbook.title or workbook.sheets[0].name
    path = job.out / file_name(title, "workbook", "xlsx")
    path.write_bytes(data)
    return job.add_output(path, f"Workbook: {title}" if title else "Workbook")


def _logo(job: Job) -> Image | None:
    if not (logo := brand_of(job).logo_on("#ffffff")):
        return None
    logo.save(packed := io.BytesIO(), "png")
    return Image(packed.getvalue(), "png", *logo.size)
