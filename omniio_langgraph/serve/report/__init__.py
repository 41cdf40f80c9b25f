"""The run report: one self-contained page for a thread."""
