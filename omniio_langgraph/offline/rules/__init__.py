"""The selector that needs no model: rules, fed by each skill folder's words.yaml."""
