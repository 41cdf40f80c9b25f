"""The harness against a model that writes its own scripts, on the harder jobs, judged in blind pairs."""
