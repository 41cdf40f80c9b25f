"""A web page as the canvas's engine draws it: for its preview, and to measure it with no browser."""
