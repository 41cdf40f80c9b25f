"""`omniio run`: one turn of a thread."""

from argparse import Namespace
from typing import Any

from omniio_langgraph.errors import MediaError, OmniError
from omniio_langgraph.serve.options import harness_from
from omniio_langgraph.serve.turn import run_turn, turn_input
from omniio_langgraph.text.decoding import read_text


def main(arguments: Namespace) -> int:
    given = _input(arguments)
    return run_turn(harness_from(arguments), given, arguments)


def _input(arguments: Namespace) -> dict[str, Any] | None:
    """None resumes the thread's stopped run."""
    if not (arguments.request.strip() or arguments.file or arguments.plan):
        if arguments.thread and not arguments.dry_run:
            return None
        raise OmniError('Say what you want, as in: omniio run "Make a poster of this" -f photo.jpg')
    try:
        plan = read_text(arguments.plan)[0] if arguments.plan else None
    except (OSError, MediaError) as error:
        raise OmniError(f"The plan {arguments.plan} cannot be read: {error}. Check the path.") from None
    return turn_input(arguments.request, arguments.file, plan)
