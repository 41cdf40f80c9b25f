"""Web pages in one file, which load nothing from outside themselves."""
