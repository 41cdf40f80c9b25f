"""Ways in from outside Python."""
