"""Mermaid source as SVG, laid out in a process of its own so that it can be stopped."""

import json
import re
import subprocess
import sys
from functools import lru_cache
from importlib.util import find_spec
from textwrap import dedent

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.stopping import run_program

LONGEST = 6000  # characters: more than any page can show legibly
SECONDS = 15

_REFUSED = 3
_PROGRAM = f"""
import sys, mmdr
try:
    sys.stdout.buffer.write(mmdr.render(sys.stdin.buffer.read().decode()).svg().encode())
except Exception as error:
    sys.stdout.buffer.write(str(error).encode())
    sys.exit({_REFUSED})
"""


def plain_source(source: str) -> str:
    """Without a Markdown fence, and without settings of its own, which would undo the theme."""
    if len(source) > LONGEST:
        raise MediaError(f"The diagram is over {LONGEST:,} characters long. Divide it, or show fewer steps.")
    source = re.sub(r"(?m)^\s*```.*$|%%\{(?s:.*?)\}%%", "", source)
    source = dedent(source).strip()
    if front := re.match(r"(?s)---\n(.*?)\n\s*---\n", source):
        title = re.search(r"(?m)^title:.*$", front[1])
        source = (f"---\n{title[0]}\n---\n" if title else "") + source[front.end() :]
    if not source:
        raise MediaError("<x-diagram> is empty. Write Mermaid inside it, such as: flowchart LR; A --> B")
    if re.search(r"(?m)^xychart", source):
        raise MediaError("Mermaid's xychart does not start its bars at zero. Give the numbers in <x-chart>.")
    return source


@lru_cache(maxsize=64)
def mermaid_svg(source: str, settings: str) -> bytes:
    """`settings` is Mermaid's configuration, as JSON."""
    if find_spec("mmdr") is None:
        raise MediaError(
            "Diagrams need the mmdr package, which has no build for this system. "
            "Show the steps as a list or as boxes in HTML instead."
        )
    text = f"{source}\n%%{{init: {json.dumps(json.loads(settings))}}}%%\n".encode(errors="replace")
    try:
        # -P keeps the working folder, which may hold a user's files, off the import path.
        done = run_program([sys.executable, "-P", "-c", _PROGRAM], SECONDS, text)
    except subprocess.TimeoutExpired:
        raise MediaError(f"The diagram took over {SECONDS} seconds to lay out. Give it fewer links.") from None
    if done.returncode == _REFUSED:
        cause = " ".join(done.stdout.decode(errors="replace").split("%%{init")[0].split())[:300].rstrip(".")
        raise MediaError(
            f"The diagram is not valid Mermaid: {cause}. Start with its type, such as `flowchart LR`, "
            'and quote labels that hold brackets: A["Cost (net)"].'
        )
    if done.returncode:
        raise MediaError("The diagram could not be laid out. Simplify it, or use a flowchart.")
    return done.stdout
