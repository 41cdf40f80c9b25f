"""generate-excel: a workbook as an Excel file."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.content.workbook import Formula
from omniio_langgraph.media.editing.sheets.results import with_results
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.excel import excel_workbook
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import required_content
from omniio_langgraph.providers.shared.theme import theme_of

PROVIDER = ProviderDeclaration()

REMARKS_SHOWN = 5


def run(job: Job) -> Path:
    workbook = required_content(job, Workbook)
    data, remarks = excel_workbook(workbook, on_white(theme_of(job)), job.take, job.progress)
    has_formulas = any(isinstance(cell, Formula) for sheet in workbook.sheets for row in sheet.rows for cell in row)
    data, uncomputed = with_results(data) if has_formulas else (data, [])
    for remark in [*uncomputed, *remarks[:REMARKS_SHOWN]]:
        job.notice(remark)
    if len(remarks) > REMARKS_SHOWN:
        job.notice(f"{len(remarks) - REMARKS_SHOWN} more cells or columns were not stored as given.")
    title = workbook.title or workbook.sheets[0].name
    path = job.out / file_name(title, "workbook", "xlsx")
    path.write_bytes(data)
    return job.add_output(path, f"Workbook: {title}" if title else "Workbook")
