"""Edits to a PowerPoint file."""
