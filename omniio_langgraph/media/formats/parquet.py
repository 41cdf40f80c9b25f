"""A Parquet file's facts, from its footer."""

import glob
from pathlib import Path
from typing import Any

import duckdb

from omniio_langgraph.config import Limits
from omniio_langgraph.media.formats.limits import check_limit

_FOOTER = """SELECT (SELECT sum(num_rows) FROM parquet_file_metadata($file)),
    (SELECT coalesce(sum(total_uncompressed_size), 0) FROM parquet_metadata($file))"""


def measure_parquet(path: Path, limits: Limits) -> dict[str, Any]:
    with duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1}) as connection:
        rows, unpacked = connection.execute(_FOOTER, {"file": glob.escape(str(path))}).fetchall()[0]
    check_limit(limits, "unpacked_megabytes", unpacked / 1e6)
    return {"rows": rows}
