"""3D models: reading, measuring, building, closing, drawing and writing them."""
