"""Hosted services: one adapter a file, on one transport."""
