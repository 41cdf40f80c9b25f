"""What the providers of several skills have in common."""
