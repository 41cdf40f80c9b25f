"""PowerPoint files: slides made from the canvas, on our master or a user's, and slides drawn back onto it."""
