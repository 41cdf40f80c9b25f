"""An ordinary agent that gains every modality: python examples/middleware.py PROVIDER:MODEL REQUEST [FILE]..."""

import sys
from pathlib import Path

from langchain.agents import create_agent

from omniio_langgraph import OmniMiddleware

model, request, *files = sys.argv[1:]
agent = create_agent(model, middleware=[OmniMiddleware()])
state = agent.invoke({"messages": [("user", request)], "attachments": list(map(Path, files))})

print(state["messages"][-1].text)
for asset_id in state["deliverables"]:
    print(Path(".omniio", state["assets"][asset_id]["path"]))
