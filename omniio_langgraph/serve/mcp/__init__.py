"""The paper's tool service: an MCP server over one thread."""
