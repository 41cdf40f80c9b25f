"""Reaching addresses that someone else chose."""
