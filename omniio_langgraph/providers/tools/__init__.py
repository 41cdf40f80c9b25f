"""What LangChain tools and MCP servers share as providers."""
