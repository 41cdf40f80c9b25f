"""Pictures: opening, editing, saving, and what can be seen or read in them."""
