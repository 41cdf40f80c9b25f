"""The agents to compare. Each is a function from a `Question` to a `Response`."""
