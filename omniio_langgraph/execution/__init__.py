"""The paper's second layer: the job contract, the provider chain, reuse and output checks."""
