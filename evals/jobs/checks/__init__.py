"""The kinds of check. Each takes a file, what the job wants of it and the `Context`, and raises `Unmet`."""
