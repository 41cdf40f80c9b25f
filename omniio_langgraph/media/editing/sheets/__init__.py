"""Edits to an Excel file."""
