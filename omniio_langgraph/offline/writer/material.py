"""Everything that may be said, as sentences that know where they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import PurePath

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage
from omniio_langgraph.offline.parser.parse import parse
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.offline.writer.content import read_brief
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.providers.shared.markup import notes_from_markdown, without_bullet
from omniio_langgraph.providers.shared.write_spec import Source, WriteSpec
from omniio_langgraph.text.masking import MASKED
from omniio_langgraph.text.ranking import ranked, readability
from omniio_langgraph.text.sentences import as_phrase, as_title, split_sentences, word_count
from omniio_langgraph.text.transcripts import spoken_sentences

SIMPLE_WORDS = 14  # about the longest sentence in a book for eight-year-olds
REMARK_WORDS = 20
SILENCE = 0.7  # seconds between two words, where a transcriber might have put a comma
MOST_RANKED = 4000  # sentences; picking is quadratic, so a longer text is sampled evenly
_OF_ONESELF = {"i", "i'm", "i've", "my", "me"}
_YOUNG = re.compile(r"child|kid|young|famil|primary|elementary|year.olds?|pupil", re.IGNORECASE)
_BACK_MATTER = re.compile(r"(?i)(?:\d+\.? )?(?:references|bibliography|acknowledge?ments?|contents|index)\W*$")
_CAMERA_NAME = re.compile(r"(?i)\d{3}|img|dsc|pxl|image|photo|picture|screenshot|untitled|file|upload|document")


@dataclass(frozen=True)
class Line:
    text: str
    place: str = ""
    section: str = ""  # the heading above it
    source: int = -1  # which of the task's sources; -1 is the request
    paragraph: int = 0
    start: float | None = None
    kind: str = "text"
    silences: tuple[tuple[str, str], ...] = ()  # the words on either side of each, if it was spoken


def lines_of(notes: Notes, source: int, kinds: Sequence[str] = ("text", "speech", "notes")) -> Iterator[Line]:
    section = ""
    runs = groupby(enumerate(notes.passages), key=lambda pair: -1 if pair[1].kind == "speech" else pair[0])
    for _, run in runs:
        (number, first), *others = run
        if first.kind == "heading":
            section = " ".join(first.text.split())
        if first.kind == "speech" and "speech" in kinds:
            segments = [first, *(passage for _, passage in others)]
            silences = [_silences_in(one) for one in segments]
            for count, (text, at) in enumerate(spoken_sentences(one.text for one in segments)):
                said, paragraph = segments[at], number + count // 4
                yield Line(text, said.place, section, source, paragraph, said.start, "speech", silences[at])
        elif first.kind in kinds:
            for row in re.split(r"\n(?![a-z(])", first.text):
                for text in split_sentences(without_bullet(row)):
                    yield Line(text, first.place, section, source, number, first.start, first.kind)


def _silences_in(said: Passage) -> tuple[tuple[str, str], ...]:
    return tuple((one.text, then.text) for one, then in pairwise(said.words) if then.start - one.end > SILENCE)


def is_worth_saying(line: Line) -> bool:
    return not _BACK_MATTER.match(line.section) and re.search(r"[^\W\d]{2}", line.text) is not None


class Material:
    """The request and the notes of one `write` task."""

    def __init__(self, spec: WriteSpec, catalogue: Catalogue) -> None:
        self.job = spec.job
        given, names = {one.kind for one in spec.sources} - {"text"}, [one.notes.source for one in spec.sources]
        self.parsed = parse(self.job.prompt, catalogue, given, [name for name in names if "://" not in name])
        self._takes_text = spec.form in ("answer", "document", "deck", "post", "script") or spec.kind == "fact"
        self.request = self.parsed.without([self.parsed.pasted] if self._takes_text else [])
        if self._takes_text and (pasted := self.parsed.tokens.typed(self.parsed.pasted).strip()):
            pasted = re.sub(r'(?s)\A["“]([^"“”]+)["”]\Z', r"\1", pasted)
            spec = replace(spec, sources=[Source(notes_from_markdown(pasted), "text", pasted), *spec.sources])
        self.spec = spec
        self.is_data = spec.form in ("chart", "workbook") or (spec.form == "cards" and spec.kind not in (None, "fact"))
        self.items_wanted = spec.items and spec.items * (spec.count or 1)  # on all the cards together
        self.is_for_children = bool(_YOUNG.search(spec.audience or ""))

    @cached_property
    def brief(self) -> Brief:
        passages = [one for one in self.parsed.passages() if one not in self.remarks]
        passages += [] if self._takes_text else [self.parsed.pasted]
        has_title = any(source.notes.title and not source.is_web for source in self.spec.sources)
        return read_brief(self.parsed, passages, self.spec.headline, is_data=self.is_data, files_have_title=has_title)

    @cached_property
    def remarks(self) -> list[range]:
        """Where the files have the words to be used: what users say of themselves, or say first with no particular."""
        tokens, passages = self.parsed.tokens, list(self.parsed.passages())
        if not (self.parsed.things and self.found_lines) or self.spec.kind in ("cv", "letter"):
            return []
        runs = [one for one in passages if isinstance(one, range) and len(one) <= REMARK_WORDS]
        plain = [one for one in runs if not re.search(MASKED, tokens.masks.with_particulars(tokens.masked(one)))]
        return [one for one in runs if tokens.has(one, _OF_ONESELF) or (one is passages[0] and one in plain)]

    @cached_property
    def things(self) -> list[Thing]:
        """Those that are made from this form of content, where the request asks for others too."""
        things = [one for one in self.parsed.things if one.has_wording]
        own = [one for one in things if (made := one.meaning.skill.content) and self.spec.form in made.forms]
        return own or [one for one in things if not one.meaning.skill.assembles or one.meaning.type == "audio"]

    @cached_property
    def order(self) -> str:
        """What is asked of this piece. A caller who names the skill may give a bare "units by region"."""
        spans = [*(thing.span for thing in self.things), *(clause.span for clause in self.parsed.of_kind("change"))]
        return " and ".join(map(self.parsed.tokens.shown, spans)) if self.things else self.request

    @cached_property
    def wording(self) -> str:
        """The request as typed, less what is said to us."""
        to_us = self.parsed.of_kind("thing", "question", "aside") if self.parsed.things else []
        return self.parsed.without([*(clause.span for clause in to_us), *self.remarks]).lstrip(" .:?!\n")

    @property
    def questions(self) -> list[str]:
        """A caller who names `write` may give a bare "total due". With no words at all, there is ""."""
        others = (self.parsed.tokens.shown(one.span) for one in self.parsed.of_kind("statement", "change", "thing"))
        return list(dict.fromkeys(self.parsed.questions or others)) or [""]

    def notices(self, messages: Iterable[str]) -> None:
        for message in messages:
            self.job.notice(message)

    def too_little(self, thing: str) -> ProviderError:
        unread = " ".join(caveat for source in self.spec.sources for caveat in source.notes.caveats)
        return ProviderError(
            f"There are no words to make {thing} from, and writing new ones needs a host model. Name one with --model, "
            f"type the text in the request, or attach a file that holds it. {unread}".strip()
        )

    def fall_short(self, made: int, wanted: int, things: str) -> None:
        self.job.shortfall(
            f"The material is enough for {made} of the {wanted} {things} asked for, and nothing was made up to fill "
            "the rest. Give more text, or name a model with --model."
        )

    @cached_property
    def title(self) -> str:
        """The best name that anyone gave the subject; empty when no one did."""
        sources = self.spec.sources
        written = next((source.notes.title for source in sources if source.content), "")
        found = next((source.notes.title for source in sources if source.notes.title and not source.is_web), "")
        headings = (one.text for source in sources for one in source.notes.passages[:3] if one.kind == "heading")
        return self.brief.title or written or found or as_title(self.brief.label) or next(headings, "")

    @cached_property
    def file_title(self) -> str:
        """ "garden-party.jpg" is a title of sorts, and IMG_0042.jpg is none."""
        stems = (PurePath(source.notes.source).stem for source in self.spec.sources if not source.is_web)
        return as_title(re.sub(r"[\W_]+", " ", next((s for s in stems if s and not _CAMERA_NAME.search(s)), "")))

    @cached_property
    def own_lines(self) -> list[Line]:
        """What the request itself says."""
        brief = self.brief
        paragraphs = [*brief.paragraphs, brief.items, brief.steps]
        paragraphs.append(brief.unsaid(brief.subhead, *(text for texts in paragraphs for text in texts)))
        return [Line(text, paragraph=number) for number, texts in enumerate(paragraphs) for text in texts]

    @cached_property
    def found_lines(self) -> list[Line]:
        """What the files say. A photo's caption and stray lettering are not that, so they are left out."""
        lines: dict[str, Line] = {}
        for number, source in enumerate(self.spec.sources):
            lettering = list(lines_of(source.notes, number, ["lettering"]))
            is_scan = sum(word_count(line.text) for line in lettering) > 2 * SIMPLE_WORDS
            for line in filter(is_worth_saying, list(lines_of(source.notes, number)) or (lettering if is_scan else [])):
                lines.setdefault(line.text.casefold(), line)
        return list(lines.values())

    @cached_property
    def lines(self) -> list[Line]:
        return [*self.own_lines, *self.found_lines]

    @cached_property
    def tables(self) -> list[FoundTable]:
        return [table for source in self.spec.sources for table in source.notes.tables if table.rows]

    def best(self, count: int, lines: Sequence[Line], *, longest: int = 40) -> list[Line]:
        """The lines that say most, in their own order. Another take starts further down the ranking."""
        chosen = set(self._ranked(lines, count * self.job.take, longest)[-count:])
        return [line for line in lines if line in chosen]

    def within(self, words: int, lines: Sequence[Line]) -> list[Line]:
        """The lines that say most in this many words, in their own order."""
        chosen = set()
        for line in self._ranked(lines, words // 3 + 10):
            if word_count(line.text) <= words:
                chosen.add(line)
                words -= word_count(line.text)
            if words < 6:
                break
        return [line for line in lines if line in chosen]

    def _ranked(self, lines: Sequence[Line], count: int, longest: int = 40) -> list[Line]:
        """The user's own lines come first. One that opens a section or a paragraph is likelier to stand alone."""
        lines, fitness = lines[:: 1 + len(lines) // MOST_RANKED], []
        for last, line in zip([Line("", section="-"), *lines], lines, strict=False):
            opening = 1.6 if last.section != line.section else 1.2 if last.paragraph != line.paragraph else 1
            opening /= 1 + 0.3 * len(re.findall(r"\w{10,}", line.text)) if self.is_for_children else 1
            most = min(longest, SIMPLE_WORDS) if self.is_for_children else longest
            fitness.append(1000 if line.source < 0 else opening * readability(line.text, most))
        subject = f"{self.title} {self.brief.subject} {self.request}"
        return [lines[at] for at in ranked([line.text for line in lines], fitness, subject, count)]

    def phrase(self, line: Line) -> str:
        return line.text if line.text in self.brief.quoted else as_phrase(line.text)
