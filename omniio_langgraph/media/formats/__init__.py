"""What is particular to each file format when it is identified and measured."""
