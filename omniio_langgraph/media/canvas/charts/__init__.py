"""Charts in the theme: Python works out where each mark goes, and typst paints them."""
