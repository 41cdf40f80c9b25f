"""query-table: SELECTs over the tables in any files, each as a CSV."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import duckdb

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.tables import read_tables
from omniio_langgraph.media.tables.columns import Conventions
from omniio_langgraph.media.tables.database import Connection, QueryError, connect, lock, past_memory
from omniio_langgraph.media.tables.describing import doubts_about, outline
from omniio_langgraph.media.tables.loading import LoadedTable, load_parquet, load_table
from omniio_langgraph.media.tables.long_csv import load_long_csv
from omniio_langgraph.media.tables.nested import nested_tables
from omniio_langgraph.media.tables.numbers import Mark
from omniio_langgraph.media.tables.results import Written, read_result, write_result
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.sql import Query, written_query
from omniio_langgraph.providers.shared.table_sources import RESULT
from omniio_langgraph.providers.shared.write_spec import source_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="host")

MOST_QUERIES = 40
LONGEST_LISTING = 1500  # of the tables and their columns, in an error
_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
_IS_SQL = re.compile(r"(?is)\s*(?:select\b.*\bfrom|from|with\b.*\bas\s*\(.*\bfrom|(?:un)?pivot)\s+t\d+\b")


def run(job: Job, host: Host | None) -> list[Path]:
    limits, sql = job.settings.limits, (job.params["sql"] or "").strip()
    sql = sql or (job.prompt.strip() if not host and _IS_SQL.match(job.prompt) else "")
    path = job.out / file_name("" if sql == job.prompt.strip() else job.prompt, "table", "csv")
    queries = _named_queries(job) | ({path: sql} if sql else {})
    with ExitStack() as stack:

        @cache
        def database(mark: str | None) -> tuple[Connection, list[LoadedTable]]:
            connection = stack.enter_context(connect(limits.query_megabytes))
            tables = _load(job, connection, mark or "")
            lock(connection)
            return connection, tables

        def write(sql: str, path: Path, mark: str | None) -> Written:
            return write_result(database(mark)[0], sql, path, limits, lambda: job.progress("Running the query"))

        def mark_for(query: Query) -> str | None:
            return job.params["decimal_mark"] or (query.decimal_mark if query.decimal_mark in _MARKS else None)

        (connection, tables), results, failures = database(mark := job.params["decimal_mark"]), {}, []
        for one, text in queries.items():
            try:
                results[one] = write(text, one, mark)
            except QueryError as error:
                failures.append(f"{one.stem}: {error}" if job.params["queries"] else str(error))
        if failures:
            raise ProviderError(" ".join([*failures, _listing(tables)]))
        if not queries:
            if not host or not job.prompt.strip():
                raise ProviderError(
                    f"There is no query. Give `sql`, or a prompt and a host model (--model). {_listing(tables)}"
                )
            query, results[path] = written_query(
                host, job.prompt.strip(), connection, tables, lambda one: write(one.sql, path, mark_for(one))
            )
            queries[path], mark = query.sql.strip(), mark_for(query)
        remarks = [doubt for text in queries.values() for doubt in doubts_about(*database(mark), text)]
    for one, written in results.items():
        remarks += (f"{one.stem}: {remark}" if job.params["queries"] else remark for remark in _remarks(written))
    for remark in dict.fromkeys(remarks):
        job.notice(remark)
    job.params.update(sql=queries.get(path), decimal_mark=mark)  # the asset's record keeps them
    return [
        job.add_output(one, f"Table of {counted(written.rows, 'rows')} and {counted(written.columns, 'columns')}")
        for one, written in results.items()
    ]


def _named_queries(job: Job) -> dict[Path, str]:
    given = job.params["queries"] or {}
    if len(given) > MOST_QUERIES:
        raise ProviderError(f"There are more than {MOST_QUERIES} queries. Share them among several tasks.")
    for name, sql in given.items():
        is_repeated = sum(name.casefold() == other.casefold() for other in given) > 1
        if not re.fullmatch(r"\w[\w -]{0,59}", name) or is_repeated or not isinstance(sql, str):
            raise ProviderError(
                f"The query {name[:60]!r} needs a name of its own in letters and digits, and SQL as text. Write "
                '`queries` as {"by_region": "SELECT …"}.'
            )
    return {job.out / f"{name}.csv": sql for name, sql in given.items()}


def _load(job: Job, connection: Connection, mark: str) -> list[LoadedTable]:
    order = job.params["date_order"]
    given = Conventions(_MARKS.get(mark, ""), order == "dmy" if order else None)
    tables: list[LoadedTable] = []
    for item in job.inputs:
        name = name_of(item.asset)
        job.progress(f"Reading {name}")
        try:
            found = _tables_of(item, job, connection, sum("_" not in one.name for one in tables), given)
        except duckdb.OutOfMemoryException:
            raise MediaError(f"{name} needs {past_memory(job.settings.limits)}") from None
        except (MediaError, duckdb.Error) as error:
            cause = str(error).partition("\n")[0].replace(str(item.path), name)
            raise MediaError(f"The file {name} cannot be read. {cause}") from None
        if not found:
            job.notice(f"{name} holds no table.")
        for table in found:
            table.file = table.file or name
        tables += found
    if not tables:
        raise ProviderError(
            f"No table was found in {', '.join(name_of(item.asset) for item in job.inputs)}. Attach a file that has "
            "one. For a scan or a photo, pass the notes that an understand-* task takes of it."
        )
    return tables


def _tables_of(item: Input, job: Job, connection: Connection, before: int, given: Conventions) -> list[LoadedTable]:
    name, first = name_of(item.asset), f"t{before + 1}"
    reading = Reading(progress=job.progress, limits=job.settings.limits, unrounded=True)
    if item.asset["type"] == "text":
        reading.notes = source_of(item).notes
    elif item.asset["subtype"] == RESULT:
        reading.notes.tables = [read_result(item.path)]
    elif (kind := identify(item.path, name)).format == "parquet":
        return [load_parquet(connection, first, item.path)]
    elif kind.format in ("csv", "tsv") and (long := load_long_csv(connection, first, item.path, given)):
        return [long.table]
    else:
        read_tables(item.path, name, kind, reading)
    for doubt in reading.doubts:
        job.notice(f"{name}: {doubt}")
    found: dict[str, FoundTable] = {}
    for number, table in enumerate((table for table in reading.notes.tables if table.header), before + 1):
        inner = nested_tables(item.path, table) if item.asset["measured"].get("format") in ("json", "jsonl") else ()
        found |= {f"t{number}": table} | {f"t{number}_{key}": one for key, one in inner}
    return [replace(load_table(connection, *pair, given), file=reading.notes.source) for pair in found.items()]


def _listing(tables: list[LoadedTable]) -> str:
    listing = "; ".join(map(outline, tables))
    return f"The tables are {listing[:LONGEST_LISTING]}{'…' if listing[LONGEST_LISTING:] else '.'}"


def _remarks(written: Written) -> Iterator[str]:
    if written.is_empty:
        yield "The query found nothing."
    if written.undefined:
        yield f"The result has {counted(written.undefined, 'cells')} left blank, from a division by zero or the like."
    if written.guarded:
        yield "Text that a spreadsheet would run as a formula has an apostrophe before it in the CSV file."
