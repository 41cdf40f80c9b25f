"""Changing an existing DOCX, PPTX, XLSX or PDF, and keeping what was not edited. Start at `editors`."""
