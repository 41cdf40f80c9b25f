"""A table's columns as numbers and dates, and the figures worked out from them."""
