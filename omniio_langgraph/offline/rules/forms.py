"""A mention that only says what form another takes: "as a PDF", "both in Word"."""

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.compounds import takes_format
from omniio_langgraph.offline.rules.lexicon import Meaning
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.request import Request


def is_the_result(edit: Mention, mention: Mention, request: Request) -> bool:
    """As in "crop this and give me a PNG"."""
    old, new = edit.meaning, mention.meaning
    is_further = any(request.word(index) in ("also", "too") for index in range(edit.end, mention.end + 1))
    return (
        edit.is_verb
        and new.ask.role == "format"
        and (old.skill, old.type) == (new.skill, new.type)
        and old.ask.params.get("format") in (None, new.ask.params.get("format"))
        and not is_further
    )


def is_a_further_form(last: Mention, mention: Mention, request: Request) -> bool:
    """As in "as slides and as a handout", and "one needs it as OBJ and another needs it as PLY"."""
    between = [request.word(index) for index in range(last.end, mention.start)]
    are_formats = last.meaning.ask.role == mention.meaning.ask.role == "format" and "and" in between
    if between[-3:-1] == ["and", "once"]:
        return True
    return last.lead == mention.lead and (are_formats or request.word(mention.start - 2) in grammar.JOINING)


def is_the_form_of_each(mention: Mention, request: Request) -> bool:
    """As in "a CV and a letter, both as PDFs"."""
    before = request.word(mention.start - 2)
    is_plural = mention.word.endswith("s") or request.word(mention.end) == "files"
    is_each = before in ("each", "both", "all") or (before == "," and is_plural)
    return is_each and mention.lead in ("as", "in") and mention.meaning.ask.role == "format"


def recast(want: Mention, form: Mention, request: Request) -> None:
    """Text or a document goes to the format's skill. For anything else the format is a parameter."""
    old, new = want.meaning, form.meaning
    if takes_format(want.meanings, form.word) or old.type not in ("text", new.type):
        want.names.append(request.span(form.noun, form.end))
    else:
        want.meanings = (Meaning(new.skill, in_its_kind(old, new).ask.model_copy(update={"role": old.ask.role})),)


def in_its_kind(old: Meaning, new: Meaning) -> Meaning:
    """A cover letter as a PDF is still a letter."""
    fitting = {
        name: value
        for name, value in old.ask.params.items()
        if old.skill.params.get(name) == new.skill.params.get(name)
    }
    return Meaning(new.skill, new.ask.model_copy(update={"params": fitting | new.ask.params}))
