"""DuckDB in memory, locked so that a query reads the tables that it was given and nothing else."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import duckdb

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.stopping import on_stop

Connection: TypeAlias = duckdb.DuckDBPyConnection

BATCH_ROWS = 2048
LONGEST_PADDING = 1000
LONGEST_ERROR = 600
_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "allow_persistent_secrets": False,
    "http_proxy": "",  # the environment's may hold a password, and a query can read settings
    "temp_directory": "",
    "threads": 1,  # rows then keep their order, and sums of floats their last digit
}
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
_WRITES = re.compile(r"(?i)\b(?:create|insert|update|delete|merge|alter|copy)\b")
# These read or steer the engine and not a table, run a text as SQL, or build a value of any size.
_ENGINE_CALL = re.compile(
    r"(?i)\b((?:duckdb|pragma|enable|disable)_\w+|current_setting|query(?:_table)?|json_execute_serialized_sql"
    r"|(?:list|array)_resize|bitstring|system\W+(?:main\W+)?(?:repeat|[lr]pad))\"?\s*\("
)
# DuckDB builds one huge value without counting its memory or heeding an interrupt, so these take no such size.
_SIZED = {"repeat": "value, size", "lpad": "value, size, filling", "rpad": "value, size, filling"}
_CAPPED = f"CASE WHEN size > {LONGEST_PADDING} THEN error('a size may be at most {LONGEST_PADDING}') ELSE size END"


class QueryError(MediaError):
    """The SQL is at fault, so other SQL might succeed."""


def connect(megabytes: float = Limits().query_megabytes) -> Connection:
    connection = duckdb.connect(config=_SETTINGS | {"memory_limit": f"{megabytes * 1000:.0f}KB"})
    connection.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    return connection


def lock(connection: Connection) -> None:
    """Call it once the tables are loaded. It cannot be undone."""
    for name, arguments in _SIZED.items():
        call = f"system.main.{name}({arguments.replace('size', _CAPPED)})"
        connection.execute(f"CREATE MACRO {name}({arguments}) AS {call}")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def selecting(connection: Connection, sql: str, limits: Limits) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """The result's labels, and its rows in batches. The time limit covers reading them."""
    timer = threading.Timer(limits.query_seconds, connection.interrupt)
    timer.daemon = True
    timer.start()

    def batches() -> Iterator[list[Any]]:
        while rows := connection.fetchmany(BATCH_ROWS):
            if timer.finished.is_set():  # it fired between two batches
                raise duckdb.InterruptException
            yield rows

    try:
        _check(connection, sql)
        with on_stop(connection.interrupt):
            connection.execute(sql)
            yield [column[0] for column in connection.description or ()], batches()
    except duckdb.InterruptException:
        raise QueryError(
            f"The query ran for more than {limits.query_seconds:g} s. Simplify it, or raise limits.query_seconds."
        ) from None
    except duckdb.OutOfMemoryException:
        raise QueryError(f"The query needs {past_memory(limits)}") from None
    except duckdb.PermissionException:
        raise QueryError("A query reads its tables (t1, t2 and so on), and no file or address.") from None
    except (duckdb.Error, OverflowError) as error:
        cause = " ".join(str(error).partition("\nLINE ")[0].split())[:LONGEST_ERROR]
        raise QueryError(f"The query fails: {cause.rstrip('.')}.") from None
    finally:
        timer.cancel()
        connection.abort()


def past_memory(limits: Limits) -> str:
    return f"more than {limits.query_megabytes:g} MB of memory. Work on less, or raise limits.query_megabytes."


def _check(connection: Connection, sql: str) -> None:
    kinds, words = [one.type.name for one in connection.extract_statements(sql)], _QUOTED.sub(" ", sql)
    # A PIVOT that finds its own columns counts as several statements.
    is_pivot = kinds == ["MULTI"] and re.search(r"(?i)\bpivot", words) and not _WRITES.search(words)
    if kinds != ["SELECT"] and not is_pivot:
        raise QueryError(f"The query must be one SELECT, and this is {' and '.join(kinds) or 'empty'}.")
    if call := _ENGINE_CALL.search(_QUOTED.sub(lambda part: part[0] if part[0][0] == '"' else " ", sql)):
        raise QueryError(f"A query reads its tables (t1, t2 and so on), and may not call {call[1]}.")
