"""Providers that are served by the host model."""
