"""What edit-video and edit-audio make of their parameters: the cuts, the words, the framing and the sound."""
