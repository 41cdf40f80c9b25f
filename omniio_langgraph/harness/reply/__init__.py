"""From a finished turn to the message that the user reads."""
