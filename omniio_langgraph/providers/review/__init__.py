"""What a review looks for, in each kind of result."""
