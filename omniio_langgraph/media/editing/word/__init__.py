"""Edits to a Word file."""
