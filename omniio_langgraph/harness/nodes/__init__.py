"""The graph's nodes, each in the module of its name."""
