"""File in, file or facts out. Nothing here knows of graphs, skills or providers."""
