"""Makers of the jobs' input files. None uses the product, so a fault in it cannot hide in the inputs."""
