"""The paper's third layer: what runs each atomic skill."""
