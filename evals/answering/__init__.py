"""The other side of the relay: handing its requests to those who answer them. It imports no model, to start quickly."""
