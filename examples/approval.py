"""A person sees the expanded plan, and its paid calls, before any work starts."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from omniio_langgraph import create_omni_graph

graph = create_omni_graph(config={"approval": "always"}, checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "approval"}}

state = graph.invoke({"messages": [("user", "Make 5 seconds of calm music.")]}, config)
question = state["__interrupt__"][0].value
for task in question["tasks"]:
    print(f"wave {task['wave']}: {task['skill']} by {task['provider']}", "(billable)" * task["billable"])

answer = "approve" if input("Run it? [y/n] ").lower().startswith("y") else "reject"
print(graph.invoke(Command(resume=answer), config)["messages"][-1].text)
