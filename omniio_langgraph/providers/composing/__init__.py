"""The sound of a composed video, and what is reported of its making."""
