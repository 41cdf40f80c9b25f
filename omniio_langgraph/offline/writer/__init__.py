"""The writer that needs no model: it picks and arranges the words of the request and the notes, and adds none."""
