"""The environment variables that an MCP server's settings name, as `${NAME}`."""

import re

from omniio_langgraph.config import McpServer

VARIABLE = re.compile(r"\$\{(\w+)\}")


def variables_of(server: McpServer) -> list[str]:
    return VARIABLE.findall(server.model_dump_json())
