"""What each command of `python -m evals` does. A module is imported only when its command is given."""

from pathlib import Path

RUNS = Path("eval-runs")
