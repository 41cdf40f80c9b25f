"""Pictures of what a file looks like, for a model or a person to judge it by."""
