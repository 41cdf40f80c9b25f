"""Upload a file to `langgraph dev`, run a turn, and save what it made: python examples/server_client.py FILE [URL]"""

import sys
from pathlib import Path
from urllib.parse import quote

import httpx
from langgraph_sdk import get_sync_client

file, url = Path(sys.argv[1]), next(iter(sys.argv[2:]), "http://127.0.0.1:2024")
with file.open("rb") as body:
    upload = httpx.post(f"{url}/omniio/uploads/{quote(file.name)}", content=body).raise_for_status().json()

client = get_sync_client(url=url)
message = {"role": "user", "content": 'Make a poster of this, called "Morning Ritual".'}
thread_id = client.threads.create()["thread_id"]
state = client.runs.wait(thread_id, "omni", input={"messages": [message], "attachments": [upload["attachment"]]})

print(state["messages"][-1]["content"])
for asset_id in state["deliverables"]:
    saved = Path(Path(state["assets"][asset_id]["path"]).name)
    saved.write_bytes(httpx.get(f"{url}/omniio/assets/{asset_id}").raise_for_status().content)
