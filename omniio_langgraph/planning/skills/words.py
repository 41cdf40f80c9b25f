"""The words that call for a skill: its words.yaml, read by the no-model route."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from omniio_langgraph.config import Section
from omniio_langgraph.media.formats.modality import Modality


def _as_phrases(given: Any) -> Any:
    return ", ".join(map(str, given)) if isinstance(given, list) else given


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Phrases = Annotated[str, BeforeValidator(_as_phrases), AfterValidator(lambda text: " ".join(text.split()))]
Types = Annotated[tuple[Modality, ...], BeforeValidator(_as_list)]
Skills = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class Reading(Section):
    """Phrases that set parameters. `$1` is the first value that the phrase caught."""

    say: Phrases
    params: dict[str, Any] = {}
    negated: dict[str, Any] | None = None  # what "no ..." sets; by default, the opposite of each true or false
    only: str = ""  # for a skill that reads files: the one subtype that this concerns


class Ask(Section):
    """Phrases that call for the skill."""

    say: Phrases
    params: dict[str, Any] = {}
    # A noun names the deliverable. A kind ("image") yields to a closer name, and a format ("PDF") outranks one.
    # A verb is an order in itself. An occasion suggests a scenario.
    role: Literal["noun", "kind", "format", "verb", "occasion"] = "noun"
    given: Types = ()  # only when the request has a file of such a type to work on
    answering: bool = False  # only as a part of an answer, which is then its input
    qualifies: bool = False  # it may come before a name that no skill knows: "a PDF itinerary"
    counts: str = "count"  # the parameter that a number before it sets
    via: str = ""  # files reach it as `notes` or through a `write` of this form; or this skill makes a missing one
    beyond_stand_in: bool = False  # it takes a model or a service


class Words(Section):
    asks: tuple[Ask, ...] = ()
    reads: tuple[Reading, ...] = ()
    like: Skills = ()  # skills whose `reads` it shares, as far as it has their parameters
    prompt: Literal["request", "phrase", "wording", "none"] = "request"
    holds: Skills = ()  # after "with", these name a part of it, and not another deliverable
    uses: Skills = ()  # their results are its inputs, when one request asks for both
    lacks: Phrases = ""  # what people ask of such a skill and it cannot do, so that it is declined
    unless: Phrases = ""  # longer phrases in which its words mean something else
    files: Phrases = ""  # for a skill that reads files: what people call them
    otherwise: dict[str, Any] = {}  # and its parameters for a question that no phrase covers
