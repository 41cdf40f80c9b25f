"""Music and sound effects from arithmetic alone."""
