"""A dimensioned drawing of a model. Here Z is up, the front faces -Y, and the model's least corner is the origin."""
