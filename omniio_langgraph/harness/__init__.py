"""The LangGraph side: state, nodes, the graph and the agent middleware."""
