"""The tasks: their records, the script that builds their media, and the pages that they may read."""
