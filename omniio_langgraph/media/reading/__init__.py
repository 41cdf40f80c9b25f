"""Documents to notes: one module for each family of formats, and the layout and table rules that they share."""
