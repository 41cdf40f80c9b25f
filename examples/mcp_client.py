"""What an MCP host does with `omniio mcp`: start it, and run a whole plan in one call."""

import asyncio

from langchain_mcp_adapters.client import MultiServerMCPClient

PLAN = {
    "tasks": [
        {"id": "tune", "skill": "generate-music", "prompt": "calm piano", "params": {"duration_seconds": 5}},
        {"id": "faded", "skill": "edit-audio", "inputs": ["tune"], "params": {"fade_out": 2}},
    ]
}


async def main() -> None:
    client = MultiServerMCPClient({"omniio": {"transport": "stdio", "command": "omniio", "args": ["mcp"]}})
    async with client.session("omniio") as session:
        result = await session.call_tool("run_plan", {"plan": PLAN})
    for asset in result.structuredContent["assets"]:
        print(asset["url"])


asyncio.run(main())
