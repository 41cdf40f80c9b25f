"""What a request asks for that the rules have not planned. They say so, and do not guess."""

from collections.abc import Iterator

from omniio_langgraph.offline.rules import files, grammar
from omniio_langgraph.offline.rules.clauses import clauses_of, is_imperative
from omniio_langgraph.offline.rules.edits import converter_for
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.orders import Orders
from omniio_langgraph.offline.rules.request import Request, Sentence, Span
from omniio_langgraph.offline.rules.values import read_values
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.text.phrases import FILE, pattern_of

NEXT_STEP = (
    "With no host model only plain requests are read: `omniio skills` lists what can be made, and "
    "--model names a model."
)
_SETTINGS = {"aspect_ratio": "shape", "duration_seconds": "length", "format": "format"}
_PRODUCING = grammar.CREATING | {"write", "draft", "prepare", "export", "record"}
_ASKING = grammar.WANTING | {"send", "give"}
_SAVING = {"extract", "grab", "pull", "take", "combine", "convert"}  # these may only lead on to a deliverable
_LONGEST_QUOTE = 80
_NEAR = 6  # words


def not_understood(words: str) -> str:
    cut = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}..."
    return f'"{cut}" was not understood, and nothing was done for it. {NEXT_STEP}'


def unmet_values(want: Want, request: Request, catalogue: Catalogue) -> Iterator[str]:
    """A stated ratio, length or format that its skill has no way to take."""
    is_converted = converter_for(want, catalogue) is not None
    if "format" in want.params and want.foreign_format and not is_converted:
        yield f"{want.skill.name} cannot write {want.foreign_format.upper()}, so that format was not met."
    for value in want.own.found:
        for name in (name for name in _SETTINGS if name in value.params and name not in want.skill.parameters):
            subtype = want.skill.output and want.skill.output.subtype
            is_its_own = name == "format" and (is_converted or subtype == value.params[name])
            is_its_own |= value.params[name] == {"video": "mp4"}.get(str(want.meaning.type))
            is_its_own |= any(pattern_of(ask.say).fullmatch(str(value.params[name])) for ask in want.skill.words.asks)
            is_subject = name == "duration_seconds" and want.meaning.type not in ("audio", "video")  # "stir for 30 s"
            if not is_its_own and ((value.outright and not is_subject) or value.span[0] < want.mention.tail[0]):
                yield (
                    f'{want.skill.name} cannot set its {_SETTINGS[name]}, so "{request.shown(value.span)}" was not met.'
                )


def unread(edit: Want, request: Request) -> Iterator[str]:
    """An edit whose amount gave no parameter: "shrink it to under 5 MB"."""
    words = request.words_in(edit.spans[0])
    words = words[: next((at for at, word in enumerate(words) if word.text in grammar.JOINING), None)]
    is_of_it = request.word(edit.mention.end) in ("it", "this") and edit.mention.word not in grammar.MAKING | _SAVING
    is_of_it &= all(word.text != ":" for word in words) and request.typed[words[-1].end :][:1] != ":"  # a list follows
    if is_of_it or any(word.text[0].isdigit() for word in words):
        yield not_understood(request.shown((words[0].start, words[-1].end)))


def lacking(request: Request, orders: Orders, situation: Situation) -> Iterator[str]:
    """ "... with a QR code". A skill that the user added may have its words."""
    types = {source.type for source in files.at_hand(situation)}
    skills = [skill for skill in situation.catalogue.values() if not skill.needs or types & {*skill.needs}]
    lacks = pattern_of(",".join(skill.words.lacks for skill in skills), "s?")
    taken = {index for want in orders.wanted for index in range(want.start, want.end)}
    for match in (match for span in _instructions(request, orders) for match in lacks.finditer(request.text, *span)):
        index = request.index_at(match.start())
        is_a_subject = any(request.word(index - back) in ("about", "on", "explaining") for back in (1, 2, 3))
        if not (index in taken or is_a_subject or request.word(index - 1) in grammar.POINTING | grammar.NEGATING):
            yield f'"{request.shown(match.span())}" was left out: no skill does that.'


def _instructions(request: Request, orders: Orders) -> Iterator[Span]:
    """Every sentence but the questions and a deliverable's own wording."""
    others = {*orders.questions, *(orders.statements if orders.wanted else ())}
    for span in (request.span(one.first, one.last) for one in request.sentences):
        colon = next((word.start for word in request.words_in(span) if word.text == ":"), span[1])
        if span not in others:
            yield span[0], colon


def unknown_orders(request: Request, orders: Orders, wants: list[Want], catalogue: Catalogue) -> Iterator[str]:
    """ "... and a hologram", "... and email it to the printer"."""
    read = {word for want in wants for value in want.own.found for word in request.words_in(value.span)}
    for sentence, placed in orders.sentences:
        for index in range(sentence.first, sentence.last):
            if request.word(index) == ":" and any(mention.end <= index for mention in placed):
                break
            if (
                not any(mention.start <= index + 1 < mention.end for mention in [*placed, *orders.parts])
                and request.words[min(index + 1, sentence.last - 1)] not in read
            ) and (
                _is_unknown_action(request, index, placed)
                or _is_unknown_thing(request, index, sentence, placed, orders)
            ):
                last = next(
                    (at for at in range(index + 2, sentence.last) if request.word(at) in grammar.JOINING),
                    sentence.last,
                )
                span = request.span(index + 1, last)
                is_a_look = not grammar.LOOK_NOUNS.isdisjoint(word.text for word in request.words_in(span))
                if not is_a_look and all(
                    read_values(request, span, w.skill, catalogue, sure=True).unread for w in wants[:8]
                ):
                    yield not_understood(request.shown(span))


def unknown_edits(request: Request, orders: Orders, wants: list[Want], situation: Situation) -> Iterator[str]:
    """An order that acts on the attached file, and that nothing else accounts for: "steady the footage and..."."""
    mentions = [*orders.wanted, *orders.parts, *(one for _, placed in orders.sentences for one in placed)]
    types = {source.type for source in files.attached(situation)} - {"document", "code"}
    for first, last in (clause for one in request.sentences for clause in clauses_of(request, one)) if types else ():
        is_known = request.word(first) in grammar.FILLER | grammar.PERUSING
        is_known |= any(first <= one.start < last and one not in orders.earlier for one in mentions)
        near = request.span(first, min(last, first + _NEAR))
        is_bare = request.word(first + 1) in ("it", "this") and request.word(first + 2) in grammar.FILLER
        is_on_it = is_bare or types & files.types_pointed_at(request, near, situation.catalogue)
        is_a_label = request.word(first + 1)[0] == FILE and request.word(first - 1) in (":", ",")  # "interview a.wav"
        named = [] if is_a_label else files.named(request, near, situation)
        is_on_it = is_on_it or types & {source.type for source in named}
        if is_on_it and not is_known and not any(one.start < first for one in orders.wanted):
            end = next((at for at in range(first + 2, last) if request.word(at) in grammar.JOINING), last)
            if not any(_repeats(request, request.span(first, end), want, situation.catalogue) for want in wants[:8]):
                yield not_understood(request.shown(request.span(first, end)))


def _repeats(request: Request, span: Span, edit: Want, catalogue: Catalogue) -> bool:
    """As the first order does in "Play it at half speed. Send me the slowed version"."""
    stated = read_values(request, span, edit.skill, catalogue, sure=True).params(edit.skill)
    return bool(edit.skill.needs and stated) and stated.items() <= edit.params.items()


def _opens_the_list(request: Request, verb: int, known: Mention) -> bool:
    """Whether the verb has an object of its own before the first one that is known."""
    before = [request.word(known.start - back) for back in (3, 2, 1)]
    is_near = before[-1] in ("and", ",") and known.start - verb < _NEAR
    return is_near or (known.start > verb + 3 and [",", "and"] in (before[:2], before[1:]))


def _is_unknown_action(request: Request, index: int, placed: list[Mention]) -> bool:
    verb = request.word(index + 1)
    is_clause = request.word(index) in ("and", "then") and request.word(index + 2) in ("it", "them")
    sends = verb == "send" and request.word(index + 3) == "to" and request.word(index + 4) not in ("me", "us")
    is_known = verb in grammar.FILLER - {"print"} or verb.endswith(("s", "ing", "ed"))
    is_known |= any(index < one.start <= index + _NEAR and one.lead in grammar.BECOMING | {"on"} for one in placed)
    is_errand = request.word(index) in ("and", "then") and verb in grammar.ERRANDS
    is_errand &= request.word(index + 2) in grammar.DETERMINERS or request.word(index + 2).isdecimal()
    return bool(placed) and placed[0].start < index and (is_errand or (is_clause and (sends or not is_known)))


def _is_unknown_thing(request: Request, index: int, sentence: Sentence, placed: list[Mention], orders: Orders) -> bool:
    """An item in a list of deliverables, or the object of "also make", in which no skill's word appears."""
    is_new = request.word(index) in _PRODUCING - {"make"} and request.word(index + 1) not in grammar.FILLER
    is_new &= request.word(index + 1).isalpha() and request.word(index - 1) in grammar.JOINING
    if not is_new and (request.word(index + 1) not in ("a", "an") or index + 2 >= sentence.last):
        return False
    before = [
        mention
        for mention in placed
        if mention.end <= index + 1 and not mention.is_verb and mention not in orders.earlier
    ]
    verb = index - (request.word(index) in ("me", "us"))
    if request.word(verb) in _PRODUCING | _ASKING and is_imperative(request, sentence, verb):
        follows = request.word(verb) in _PRODUCING and any(mention.start < index for mention in orders.wanted[:1])
        return follows or (bool(placed) and _opens_the_list(request, index, placed[0]))
    if request.word(index) not in ("and", ",", "plus") or not before:
        return False
    if any(index < one.start <= index + _NEAR and one.lead in grammar.BECOMING for one in placed):
        return False  # "a forecast in Excel"
    between = [word.text for word in request.words[before[-1].end : index] if word.text != ","]
    is_only_comma = sum(word.text == "," for word in request.words[before[-1].end : index]) == 1
    closes_list = (len(before) > 1 or is_only_comma) and (request.word(index - 1), request.word(index)) == (",", "and")
    return not between or (closes_list and grammar.ACCOMPANYING.isdisjoint(between))
