"""The eval suite: interleaved tasks in UniM's format, agents to compare on them, and their scores."""
