"""generate-excel: a workbook as an Excel file."""

import re
from functools import partial
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.editing.editor import Options
from omniio_langgraph.media.editing.operations import read_edits
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.new_workbook import new_workbook
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import required_content
from omniio_langgraph.providers.shared.sheet_sources import with_source
from omniio_langgraph.providers.shared.theme import theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    workbook = required_content(job, Workbook)
    edits, options = read_edits(job.params["edits"] or [], "xlsx"), Options(with_source=partial(with_source, job))
    data, remarks = new_workbook(workbook, edits, options, on_white(theme_of(job)), job.take, job.progress)
    for remark in remarks:
        job.notice(re.sub(r"([\[<`])", r"\\\1", remark))  # the cells' words are not the reply's Markdown
    title = workbook.title or workbook.sheets[0].name
    path = job.out / file_name(title, "workbook", "xlsx")
    path.write_bytes(data)
    return job.add_output(path, f"Workbook: {title}" if title else "Workbook")
