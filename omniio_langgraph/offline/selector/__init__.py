"""From a parsed request to a plan, or to the reason why there is none."""
