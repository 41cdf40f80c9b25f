"""The harness as tools and a prompt, for a host that does its own reasoning."""
