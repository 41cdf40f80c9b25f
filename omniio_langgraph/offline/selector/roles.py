"""The attached files that a request calls its logo or its template."""

from typing import Any

from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.files import attached
from omniio_langgraph.offline.selector.wants import Want
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.templates import suits

_AS_SUBJECT = ("of", "from", "about", "for", "turn")  # "a video of my logo" shows it as a picture


def role_params(tokens: Tokens, want: Want, situation: Situation) -> dict[str, Any]:
    """For "with my logo" and "on this template". Unless one file fits and the skill can use it, they are declined."""
    thing, skill, params = want.thing, want.skill, dict[str, Any]()
    references = thing.references if thing else []
    subjects = [one for one in references if tokens[one.span.start - 1] in _AS_SUBJECT]
    files = dict.fromkeys([*want.sources, *attached(situation)])
    sources = [one for one in files if all(one.name != subject.file_name for subject in subjects)]
    for reference in (one for one in references if not one.file_name):
        role, words = tokens[reference.span[-1]], tokens.shown(reference.span)
        if role == "template":
            if "template" not in skill.parameters:
                raise Declined(
                    words, skill, reason="cannot be used for this: only a Word file or a deck is built on one"
                )
            fitting = [one for one in sources if one.format in ("docx", "pptx") and suits(one, skill)]
        elif (
            role == "logo"
            and reference not in subjects
            and "brand" in skill.parameters
            and thing
            and not thing.takes_any_words
        ):
            fitting = [one for one in sources if one.type == "image"]
        else:
            continue
        found = [one for one in fitting if one.is_template or role in one.name.casefold()] or fitting
        if len(found) != 1:
            cause = "could be any of several files" if found else "is not attached in a format that can be used"
            raise Declined(words, skill, want.params, cause)
        params |= {"template": found[0].id} if role == "template" else {"brand": {"logo": found[0].id}}
    return params
