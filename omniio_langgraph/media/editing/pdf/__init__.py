"""Edits to a PDF."""
