"""The selector that asks the host model."""
