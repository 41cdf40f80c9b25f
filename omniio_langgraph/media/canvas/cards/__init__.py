"""Posters, covers and sets of cards. Python chooses where things go; the typst templates set and draw them."""
