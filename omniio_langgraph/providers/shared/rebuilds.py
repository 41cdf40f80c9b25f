"""Saying that a generated document is a new file, where it could be taken for an edit of an input."""

import re

from omniio_langgraph.execution.job import Job
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

_FORMATS = {"word": "docx", "ppt": "pptx", "excel": "xlsx", "pdf": "pdf"}
_ORDERS_AN_EDIT = re.compile(
    r"\W*(?:please |(?:can|could) you )*(?:add|insert|append|change|edit|update|replace|rename|correct|fix|delete"
    r"|remove|merge|split|rotate|fill|translate)\b",
    re.IGNORECASE,
)


def own_up_to_rebuild(job: Job) -> None:
    """Always a notice. If the prompt plainly ordered an edit, which only English can show, the turn is `partial`."""
    alike = [
        one
        for one in inputs_of(job, "document")
        if one.asset["measured"].get("format") == _FORMATS.get(job.output_subtype, "")
    ]
    template = job.params.get("template")
    if names := [name_of(one.asset) for one in alike if template not in (name_of(one.asset), one.asset["asset_id"])]:
        (job.shortfall if _ORDERS_AN_EDIT.match(job.prompt) else job.notice)(
            f"This is a new file, not an edited copy of {', '.join(names)}, whose layout and formatting it does not "
            "keep. To change a file in place, use `edit-document`."
        )
