"""Reading, drawing and encoding video, a frame at a time."""
