"""The harness as one node of your own graph. The parent's checkpointer carries the assets from turn to turn."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

from omniio_langgraph import OmniState, create_omni_graph

builder = StateGraph(OmniState).add_node("omni", create_omni_graph()).add_edge(START, "omni")
graph = builder.compile(checkpointer=InMemorySaver())

for request in ('Make a poster for "Lantern Night" on 14 March at Harbour Hall.', "Make it square."):
    state = graph.invoke({"messages": [("user", request)]}, {"configurable": {"thread_id": "lanterns"}})
    poster = state["assets"][state["deliverables"][0]]
    print(poster["path"], "{width}x{height}".format(**poster["measured"]))
