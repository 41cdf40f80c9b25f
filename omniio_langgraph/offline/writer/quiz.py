"""A quiz of the questions that the user typed. Setting fair ones on a text takes a model."""

import re

from omniio_langgraph.media.content.base import Question

NEEDS_QUESTIONS = (
    "Setting questions needs a host model. Name one with --model, or type them, each with its answer in brackets."
)
_TYPED = re.compile(
    r"(?:^|(?<=[.:?)] ))\s*(?:Q\d*[:.] |\d+[.)] )?([^.:?\n]+\?)(?:\s*(?:\(([^)\n]+)\)|(?:A|Answer): ([^.\n]+)))?", re.M
)


def typed_questions(prompt: str) -> list[Question]:
    """ "Could you make a quiz?" is not one of them."""
    matches = (
        match for match in _TYPED.finditer(prompt) if not re.search(r"(?i)\b(?:quiz|(?:can|could) you)\b", match[1])
    )
    return [Question(question=one[1].strip(' "“'), answer=(one[2] or one[3] or "").strip()) for one in matches]
