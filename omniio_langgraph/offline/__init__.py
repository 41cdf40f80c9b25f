"""The route with no model. Only the harness names it, and loads it when there is no model or the model has failed."""
