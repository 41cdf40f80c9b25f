"""Answers with no model: the fact, figure or passage of the notes that a question asks for."""
