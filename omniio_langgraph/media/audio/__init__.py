"""Sound: reading, writing, measuring, mixing and synthesis."""
