"""A host's side of `omniio mcp`, run as a real subprocess."""

from contextlib import asynccontextmanager

from langchain_mcp_adapters.callbacks import Callbacks
from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_mcp_adapters.tools import load_mcp_tools

from tests.support.processes import BIN, environment
from tests.support.services import KEY, KEY_VARIABLE


class Host:
    def __init__(self, session, tools):
        self.session, self.tools, self.called = session, {tool.name: tool for tool in tools}, set()

    async def message(self, name, **arguments):
        self.called.add(name)
        return await self.tools[name].ainvoke({"type": "tool_call", "id": "1", "name": name, "args": arguments})

    async def __call__(self, name, **arguments):
        message = await self.message(name, **arguments)
        assert message.status == "success", message.text
        return message.artifact["structured_content"]

    async def refusal(self, name, **arguments):
        message = await self.message(name, **arguments)
        assert message.status == "error", message.text
        return message.text


@asynccontextmanager
async def connected(folder, connection=None, **callbacks):
    stdio = {"transport": "stdio", "command": str(BIN / "omniio"), "args": ["mcp"], "cwd": folder}
    connection = connection or stdio | {"env": environment(**{KEY_VARIABLE: KEY})}
    async with MultiServerMCPClient({"o": connection}, callbacks=Callbacks(**callbacks)).session("o") as session:
        yield Host(session, await load_mcp_tools(session))
