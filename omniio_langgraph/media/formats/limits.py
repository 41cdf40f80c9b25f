"""The two ways in which measuring refuses a file."""

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError

LONG_CSV_BYTES = 200_000  # up to here Python reads a table as quickly as DuckDB
_UNITS = {
    "file_megabytes": "MB",
    "text_megabytes": "MB of text",
    "megapixels": "megapixels",
    "pages": "pages",
    "duration_seconds": "seconds",
    "triangles": "triangles or points",
    "unpacked_megabytes": "MB unpacked",
}


def past_limit(limits: Limits, setting: str, amount: str) -> MediaError:
    return MediaError(
        f"At {amount} {_UNITS[setting]} it is past the limit of {getattr(limits, setting):,.10g}. "
        f"Attach a smaller one, or raise limits.{setting} in the configuration."
    )


def check_limit(limits: Limits, setting: str, amount: float) -> None:
    if amount > getattr(limits, setting):
        raise past_limit(limits, setting, f"{round(amount, 2):,.10g}")


def damaged(format: str) -> MediaError:
    return MediaError(f"The {format.upper()} file is damaged or cut short. Download or export it again.")
