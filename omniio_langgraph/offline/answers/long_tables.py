"""A sum, average or median of a long CSV's column, worked out in DuckDB with no notes taken of its rows."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy

import duckdb

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.tables.columns import TEXT, Conventions
from omniio_langgraph.media.tables.database import Connection, connect, lock, quoted
from omniio_langgraph.media.tables.loading import LoadedTable
from omniio_langgraph.media.tables.long_csv import load_long_csv
from omniio_langgraph.media.tables.queries import figure_text
from omniio_langgraph.offline.answers.citing import cited, plain
from omniio_langgraph.offline.answers.figures import CALLED, figure_line, group_line, listing, stated_total
from omniio_langgraph.offline.answers.passages import labelled_answer
from omniio_langgraph.offline.answers.query import Query, read_query
from omniio_langgraph.offline.answers.question import asks_for_overview, bare
from omniio_langgraph.offline.answers.scope import scope_of
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.providers.builtin import understand_document
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.registry.asset import name_of

_FUNCTIONS = {"sum": "sum({})", "average": "avg({})", "median": "median({}::DOUBLE)"}


def long_table_answer(material: Material, file: Input) -> str:
    """Empty unless the file is regular, and the one question asks for such figures of all its rows."""
    job, name = material.job, name_of(file.asset)
    if len(material.questions) > 1 or material.spec.sources or asks_for_overview(material.questions[0]):
        return ""
    with connect(job.settings.limits.query_megabytes) as connection:
        try:
            found = load_long_csv(connection, "t1", file.path, Conventions())
        except duckdb.OutOfMemoryException:
            return ""
        if not found:
            return ""
        lock(connection)
        scope = scope_of(material.questions[0], [Source(found.ends.model_copy(update={"source": name}))])
        query, table = read_query(bare(scope.question), found.ends.tables[0], name), found.table
        if labelled_answer(scope) or not _is_plain(query, table):
            return ""
        if stated := stated_total(query):
            return cited(plain(stated[0]), stated[1], scope.sources[0])
        material.notices(f"{name}: {doubt}" for doubt in table.doubts)
        return listing([plain(line) for line in _lines(connection, table, query)])


def read_whole(job: Job) -> Source:
    """The notes that any other question needs."""
    reading = copy(job)  # shallow, so that its notices and progress are still this job's
    reading.params = defaultdict(lambda: None, detail="full")
    return Source(Notes.model_validate_json(understand_document.run(reading, Senses())))


def _is_plain(query: Query, table: LoadedTable) -> bool:
    is_grouped = query.group is not None and query.is_for_each and table.columns[query.group].type == TEXT
    return (
        bool(query.measures and (query.operations or is_grouped))
        and set(query.operations) <= _FUNCTIONS.keys()
        and not (query.unknown or query.rows.conditions or query.top)
        and (is_grouped or not query.labels)
        and all(table.columns[at].is_numeric and not table.columns[at].doubt for at in query.measures)
    )


def _lines(connection: Connection, table: LoadedTable, query: Query) -> Iterator[str]:
    label = "NULL" if query.group is None else quoted(table.columns[query.group].name)
    for at in query.measures:
        column, header = table.columns[at], query.whole.header[at]
        value = f"({quoted(column.name)} * {100 if column.unit == '%' else 1})"
        for name in query.aggregates:
            figures = f"{_FUNCTIONS[name].format(value)}::DOUBLE, count({value})"
            sql = f"SELECT {label}, {figures} FROM t1 GROUP BY 1 HAVING count({value}) > 0 ORDER BY min(rowid)"
            for group, figure, known in connection.execute(sql).fetchall():
                what, text = f"{CALLED[name]} {header}", figure_text(figure, column.unit)
                if query.group is None:
                    yield figure_line(what, text, known, table.rows)
                else:
                    yield group_line(group, what, text)
