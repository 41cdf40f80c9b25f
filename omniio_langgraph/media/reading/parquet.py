"""Reading Parquet."""

from pathlib import Path

import duckdb

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.tables.database import connect
from omniio_langgraph.media.tables.loading import load_parquet
from omniio_langgraph.media.tables.results import text_of

MOST_CELLS = 10_000_000  # about what the largest CSV that is read holds


def read_parquet(path: Path, reading: Reading) -> None:
    try:
        with connect() as connection:
            table = load_parquet(connection, "t1", path)
            if table.rows * len(table.columns) > MOST_CELLS:
                raise duckdb.OutOfMemoryException
            rows = [list(map(text_of, row)) for row in connection.execute("FROM t1").fetchall()]
    except duckdb.OutOfMemoryException:
        raise MediaError("It has too many rows to take notes of. Pick out those you need with query-table.") from None
    except duckdb.Error as error:
        raise damaged("parquet") from error
    reading.notes.tables.append(FoundTable(header=[one.name for one in table.columns], rows=rows, decimal_mark="."))
