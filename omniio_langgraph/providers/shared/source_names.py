"""What a source file is called."""

import re
from pathlib import PurePath

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.formats.names import safe_name

FILE_NAME = re.compile(r"[\w./-]*\w\.\w+|Makefile|Dockerfile")


def source_name(job: Job, usual: str) -> str:
    """The task's `name`, with the usual one's extension if it needs one."""
    asked = job.params.get("name") or usual
    is_whole = PurePath(asked).suffix or asked.startswith(".") or FILE_NAME.fullmatch(asked)
    return safe_name(asked if is_whole else asked + PurePath(usual).suffix)


def extension_of(language: str) -> str:
    try:
        patterns = find_lexer_class_by_name(language.lower()).filenames
    except ClassNotFound:
        return ".txt"
    return next((pattern[1:] for pattern in patterns if re.fullmatch(r"\*\.\w+", pattern)), ".txt")
