"""Holding a draft to what can be counted: its wording, its number of parts, its length and its citations."""

import re
from collections.abc import Iterator

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content import (
    Cards,
    Chart,
    Content,
    Copy,
    Deck,
    Dialogue,
    Document,
    Highlights,
    Storyboard,
    Workbook,
)
from omniio_langgraph.media.content.base import Question
from omniio_langgraph.media.content.prose import as_markdown, parts_in
from omniio_langgraph.providers.model.highlight_checks import highlight_faults
from omniio_langgraph.providers.model.markup_checks import refused_markup
from omniio_langgraph.providers.model.talk import TALK_WORDS_A_SECOND, talk_faults
from omniio_langgraph.providers.shared.table_sources import from_notes
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.quotations import quotations
from omniio_langgraph.text.sentences import WORDS_A_SECOND, word_count

SPEAKING_SHARE = 0.85  # of a video's length; the rest is its opening, its cuts and its close
LONGEST_TITLE = 12  # words that can be read at a glance
LONGEST_BULLET = 24
MOST_BULLETS = 6  # on a slide, or as a poster's points
PASTED_WORDS = 45  # more than anyone says about what they want in one go
ANNOUNCED_WORDS = 12  # enough, after "this email:"

# What stands before a quotation tells whether it is to be printed.
_PASTE_FOLLOWS = re.compile(
    r"(?i)(?:(?P<named>\b(?:th(?:is|ese)|following|below|text|notes|e-?mail|message|article|letter))|\w)[.?]?"
    r"(?::\s+|\n\s*)(?=\w)"
)
_AS_WORDING = re.compile(
    r"(?i)\b(?:(?:sub)?title[ds]?|headlined?|heading|subhead|slogan|tagline|caption|button|text|word(?:s|ing)"
    r"|called|named|say(?:s|ing)?|read(?:s|ing))(?: is| should be)?[:,]?\s*$"
)
_NOT_AS_WORDING = re.compile(
    r"(?i)(?:\b(?:not|no|never|without|instead of|rather than|(?<!d )like|style of)|n['’]t)(?: \w+){0,3}:? *$"
)


def spoken_words(spec: WriteSpec) -> int | None:
    """The most that can be said in the time."""
    if spec.form == "dialogue" and spec.duration_seconds:
        return max(1, int(spec.duration_seconds * TALK_WORDS_A_SECOND))
    is_spoken = spec.form == "script" or (spec.form == "storyboard" and spec.narrated)
    seconds = spec.duration_seconds
    return max(1, int(seconds * SPEAKING_SHARE * WORDS_A_SECOND)) if is_spoken and seconds else None


def unmet_requirements(written: Content | str, spec: WriteSpec) -> list[str]:
    """Where the draft is not what was asked for, or could not be set."""
    wanted = [*(one for one, is_plain in _wordings(spec) if is_plain), spec.headline or ""]
    try:
        written = written if isinstance(written, str) else from_notes(written, spec.notes_of_files)
    except MediaError as error:
        return [str(error)]
    found = [
        f"The wording “{exact}” must appear exactly as typed, with the same capitals and punctuation."
        for exact in _left_out(wanted, written, spec)
    ]
    found += [*_counts(written, spec), spec.length_fault(written)]
    if isinstance(written, Content):
        found += [*_unusable(written, spec), *refused_markup(written, spec)]
    said = " ".join(scene.narration for scene in written.scenes) if isinstance(written, Storyboard) else written
    said = " ".join(line.text for line in written.lines) if isinstance(written, Dialogue) else said
    if (most := spoken_words(spec)) and isinstance(said, str) and word_count(said) > most / SPEAKING_SHARE:
        found.append(f"There are {word_count(said)} words to say, and time for {most}.")
    return list(dict.fromkeys(filter(None, found)))


def style_faults(written: Content | str, spec: WriteSpec) -> Iterator[str]:
    """What would be better otherwise."""
    doubtful = [one for one, is_plain in _wordings(spec) if not is_plain]
    for exact in _left_out(doubtful, written, spec):
        yield f"The request quotes “{exact}”. If that is wording to print, give it exactly as typed."
    if isinstance(written, str):
        yield from _citations(written, spec) if spec.form == "answer" else ()
        return
    if spec.job.brief.change:
        return  # what the user has seen and not objected to is not to be restyled
    titles, lists = list[str](), list[list[str]]()
    if isinstance(written, Copy):
        titles, lists = [written.headline], [written.points]
    elif isinstance(written, Storyboard):
        titles = [scene.title for scene in written.scenes]
    elif isinstance(written, Dialogue):
        yield from talk_faults(written, spoken_words(spec))
    elif isinstance(written, Deck):
        lists = [slide.bullets for slide in written.slides]
    for texts, most in [(titles, LONGEST_TITLE), *((bullets, LONGEST_BULLET) for bullets in lists)]:
        long = [text for text in texts if word_count(text) > most and text not in f"{spec.job.prompt} {spec.headline}"]
        yield from (f"“{text}” is too long to read at a glance. Use at most {most} words." for text in long)
    if any(len(bullets) > MOST_BULLETS for bullets in lists):
        yield f"Keep each list to {MOST_BULLETS} entries, unless the request gives more."
    if "**" in as_markdown(written) and "**" not in spec.job.prompt:
        yield "Fields are plain text, so the asterisks would be printed. Take them out."


def workshop_marks(written: Content | str, spec: WriteSpec) -> Iterator[str]:
    """Traces of the notes, in something that will be read or heard without them."""
    if spec.form in ("answer", "code"):
        return
    text = written if isinstance(written, str) else as_markdown(written)
    notes = [source.notes for source in spec.sources if source.kind != "text" and not source.is_web]
    marks = [one.source for one in notes if "." in one.source and one.source in text]
    marks += [caveat for one in notes for caveat in one.caveats if caveat in text]
    if any(passage.start is not None for one in notes for passage in one.passages):
        marks += re.findall(r"[(\[]\d+(?::\d\d)+(?:[-–]\d+(?::\d\d)+)?[)\]]", text)[:3]
    if marks := [mark for mark in marks if mark not in spec.job.brief.draft]:
        yield (
            f"Its audience will not have the files, so take out “{'”, “'.join(marks)}” and the like, unless the user "
            "asked for sources or times."
        )


def unknown_places(answer: str, spec: WriteSpec) -> list[str]:
    """The pages and slides that are cited, and that have no text in the files."""
    cited = re.findall(r"(?i)(?<=[(,;] )(?:page|slide) \d+|(?<=\()(?:page|slide) \d+", answer)
    return sorted({place.lower() for place in cited} - pages) if (pages := _pages(_places(spec))) else []


def _places(spec: WriteSpec) -> set[str]:
    notes = [source.notes for source in spec.sources]
    return ({p.place for one in notes for p in one.passages} | {t.place for one in notes for t in one.tables}) - {""}


def _pages(places: set[str]) -> set[str]:
    return {place for place in places if re.fullmatch(r"(?:page|slide) \d+", place)}


def _wordings(spec: WriteSpec) -> Iterator[tuple[str, bool]]:
    """A change may overrule the request's wording, and quotes the old words as well as the new."""
    return iter(()) if spec.job.brief.change else _quoted(spec.job.prompt)


def _quoted(request: str) -> Iterator[tuple[str, bool]]:
    """The quotations that may be meant for print, and whether each plainly is. Those in pasted text are not."""
    opening = _PASTE_FOLLOWS.search(request)
    fewest = ANNOUNCED_WORDS if opening and opening["named"] else PASTED_WORDS
    own = opening.end() if opening and word_count(request[opening.end() :]) >= fewest else len(request)
    for quotation in quotations(request):
        before = re.split(rf"[^\w\s]\s*{re.escape(quotation)}", request, maxsplit=1)[0]
        if len(before) >= own:
            return
        is_plain = bool(_AS_WORDING.search(before))
        if not _NOT_AS_WORDING.search(before) and (is_plain or word_count(quotation) < PASTED_WORDS):
            yield quotation, is_plain


def _left_out(wordings: list[str], written: Content | str, spec: WriteSpec) -> list[str]:
    if spec.form in ("answer", "chart"):
        return []
    text = written if isinstance(written, str) else f"{getattr(written, 'title', '')}\n{as_markdown(written)}"
    text = " ".join(text.replace("\\|", "|").split())
    return [exact for one in wordings if (exact := " ".join(one.rstrip(",").split())) not in text]


def _counts(written: Content | str, spec: WriteSpec) -> Iterator[str]:
    counted: list[tuple[str, int, int | None]] = []
    if isinstance(written, Cards):
        is_multiplied = written.source or written.rows or len(spec.sizes) > 1  # compose-card counts those
        counted.append(("cards", len(written.cards), None if is_multiplied else spec.count))
        for number, card in enumerate(written.cards, 1):
            entries = card.items or card.questions or card.marks or (card.table.rows if card.table else [])
            if card.kind not in ("fact", "step", "chart") and not card.html:
                counted.append((f"entries on card {number}", len(entries), spec.items))
    elif isinstance(written, Storyboard):
        counted.append(("scenes", len(written.scenes), spec.count))
    elif isinstance(written, Highlights):
        counted.append(("clips", len(written.clips), spec.count))
    elif isinstance(written, Deck):
        counted.append(("slides, the title slide included", len(written.slides), spec.count))
    elif isinstance(written, str) and spec.form == "post":
        counted.append(("bullets", len(re.findall(r"(?m)^(?:[-*•]|\d+\.) ", written)), spec.count))
    elif isinstance(written, str) and spec.form == "answer":
        counted.append(("paragraphs", len(re.split(r"\n{2,}", written.strip())), spec.count))
    for things, found, wanted in counted:
        if wanted and found != wanted:
            yield f"There must be exactly {wanted} {things}, and there are {found}."


def _unusable(content: Content, spec: WriteSpec) -> Iterator[str]:
    pictures = len(spec.pictures)
    for part in parts_in(content, Content):
        if (picture := getattr(part, "picture", None)) is not None and not 0 <= picture < pictures:
            yield f"There is no picture {picture}. Use {f'0 to {pictures - 1}, or ' if pictures else ''}null."
        if isinstance(part, Chart) and any(len(series.values) != len(part.labels) for series in part.series):
            yield f"Each series of the chart “{part.title}” needs one value for each of its {len(part.labels)} labels."
        if isinstance(part, Question) and part.options and part.answer not in part.options:
            yield f"The answer to “{part.question}” must repeat one of its options word for word."
    if isinstance(content, Workbook):
        ragged = [one for one in content.sheets if any(len(row) not in one.row_lengths for row in one.rows)]
        yield from (f"Each row of the sheet “{one.name}” needs {len(one.columns)} cells." for one in ragged)
    if isinstance(content, Cards) and spec.kind and not spec.is_poster:
        wrong = any(card.kind != spec.kind and not card.html for card in content.cards)
        yield from [f"Every card must be of the kind “{spec.kind}”."] * wrong
    if isinstance(content, Storyboard) and spec.narrated and not any(scene.narration for scene in content.scenes):
        yield "The video is narrated, and no scene has narration."
    if isinstance(content, Highlights):
        yield from highlight_faults(content, spec)
    if isinstance(content, Copy) and not content.headline.strip():
        yield "The headline is empty."
    if isinstance(content, Document) and not (content.blocks or spec.headline):
        yield "The document has no blocks."


def _citations(answer: str, spec: WriteSpec) -> Iterator[str]:
    notes = [source.notes for source in spec.sources]
    pages = _pages(places := _places(spec))
    if unknown := unknown_places(answer, spec):
        yield f"The files have no text on {', '.join(unknown)}. Cite only places that are marked in them."
    has_place = re.search(r"(?i)\b(?:pages?|pp?\.|slides?|lines?|rows?|cells?) ?[A-Z]{0,2}\d|\d:\d\d", answer)
    is_cited = has_place or any(place.casefold() in answer.casefold() for place in places)
    is_measured = any(
        fact_text in answer for one in notes for fact_text in map(str, one.facts.values()) if len(fact_text) > 2
    )
    if len(pages) > 1 and not (is_cited or is_measured):
        yield f"Say where each thing was found, in brackets after it, as in ({min(pages)})."
