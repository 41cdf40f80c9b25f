"""What a written page does when used. Its writer declares that in attributes, and our script carries it out."""
