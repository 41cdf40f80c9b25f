"""The providers that need no key: one module for each atomic skill."""
