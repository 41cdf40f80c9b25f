"""The one reader of requests. It sorts every word of one, so that what is left over can be named."""
