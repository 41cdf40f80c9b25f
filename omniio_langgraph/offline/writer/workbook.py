"""A spreadsheet of the notes' tables, or of what is typed in the request."""

import re

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.delimited import labelled_table
from omniio_langgraph.media.tables.sheets import sheet_of, totals_row, with_chart, with_columns
from omniio_langgraph.offline.writer.chart import asked_chart
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.typed_tables import typed_table

_TOTALS = re.compile(r"(?i)\b(?:with|and|add|plus|include) (?:an? |the )?(?:totals?|sums?)\b(?![(,])")


def write_workbook(material: Material) -> Workbook:
    if not (tables := _tables(material)):
        raise ProviderError(
            "There is no table of that to put in a spreadsheet. Attach one, type its columns and rows (“columns Item "
            "and Cost, rows: Rent, 900; Food, 300”), or name a model with --model to have one written."
        )
    sheets, (charted, chart) = [], asked_chart(material, tables) or (None, None)
    for table in tables:
        sheet, doubts = sheet_of(table)
        material.notices(doubts)
        made = with_chart(sheet, chart) if chart and table is charted else [sheet]
        if _TOTALS.search(material.request) and table.rows and not any(map(queries.is_total, table.rows)):
            made[0].rows.append(totals_row(table))
        sheets += made
    return Workbook(title=material.title or material.file_title, sheets=sheets)


def _tables(material: Material) -> list[FoundTable]:
    typed, found = typed_table(material.request), queries.tables_named(material.tables, material.request)
    if typed and (typed.rows or not found):
        return [typed if any(typed.header) else typed.model_copy(update={"header": ["Item", "Value"]})]
    if found:
        return [one for table in found if (one := with_columns(table, typed.header) if typed else table)]
    if listing := material.brief.steps or material.brief.items:
        return [FoundTable(header=["Item"], rows=[[item] for item in listing])]
    passages = (one for source in material.spec.sources for one in source.notes.passages)
    labelled = labelled_table("\n".join(one.text for one in passages if one.kind in ("text", "lettering", "code")))
    if labelled and labelled[1]:
        material.job.notice("No table was found, so the sheet holds the lines that give a name and its value.")
    return [labelled[0]] if labelled else []
