"""Saving text that a plan holds already. No other provider of the skill is asked, since it could only copy it."""
