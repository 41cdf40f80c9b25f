"""The host model writes a query from the tables' columns, and is sent its errors."""

from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from omniio_langgraph.errors import Declined, ProviderError
from omniio_langgraph.media.tables.database import Connection, QueryError
from omniio_langgraph.media.tables.describing import description, outline
from omniio_langgraph.media.tables.loading import LoadedTable
from omniio_langgraph.media.tables.results import Written
from omniio_langgraph.providers.model.context_window import room_in
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.text.prompts import untagged

_NOTHING = "It finds nothing. Check its filters against the values shown. If they are right, send the same query."


class Query(BaseModel):
    sql: str = ""
    lacks: str = Field("", description="Empty, unless the tables cannot give this.")
    decimal_mark: Literal["as read", "point", "comma"] = "as read"


def written_query(
    host: Host, request: str, connection: Connection, tables: Sequence[LoadedTable], run: Callable[[Query], Written]
) -> tuple[Query, Written]:
    """A query that `run` has just accepted, and what it gave."""
    results, sent = list[Written](), list[str]()

    def check(query: Query) -> list[str]:
        if query.lacks.strip() and not query.sql.strip():
            raise Declined(query.lacks.strip())
        sent.append(query.sql)
        try:
            results.append(run(query))
        except QueryError as error:
            return [str(error)]
        return [_NOTHING] if results[-1].is_empty and len(sent) == 1 else []

    shown = untagged(_described(host, connection, tables))
    messages = [
        ("system", prompt("query-table")),
        ("human", f"<file>\n{shown}\n</file>\n\n<request>\n{request}\n</request>"),
    ]
    return host.ask(messages, Query, check), results[-1]


def _described(host: Host, connection: Connection, tables: Sequence[LoadedTable]) -> str:
    """Every table's columns, and as far as there is room their values too."""
    texts = [outline(table) for table in tables]
    if (room := room_in(host) - len("\n\n".join(texts).encode(errors="replace"))) < 0:
        raise ProviderError(
            f"The columns of {len(tables)} table(s) are more than {host.name} can read. Attach fewer, or give `sql`."
        )
    for at, table in enumerate(tables):
        text = description(connection, table)
        if (more := len(text.encode(errors="replace")) - len(texts[at])) <= room:
            texts[at], room = text, room - more
    return "\n\n".join(texts)
