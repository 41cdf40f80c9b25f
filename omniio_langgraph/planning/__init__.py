"""The paper's first layer: skills, plans, their selection, expansion and validation."""
