"""Everything that may be said, as sentences that know where they came from."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import PurePath

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage
from omniio_langgraph.offline.parser.parse import parse
from omniio_langgraph.offline.parser.values import left_over, values_in
from omniio_langgraph.offline.writer.brief import Brief
from omniio_langgraph.offline.writer.content import read_brief
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.providers.shared.markup import notes_from_markdown, without_bullet
from omniio_langgraph.providers.shared.write_spec import Source, WriteSpec
from omniio_langgraph.text.sentences import as_phrase, as_title, split_sentences, terms, word_count

SIMPLE_WORDS = 14  # about the longest sentence in a book for eight-year-olds
RUN_ON_WORDS = 45  # speech that has gone this long without a stop is parted where the speaker paused
MOST_RANKED = 4000  # sentences; picking is quadratic, so a longer text is sampled evenly
_YOUNG = re.compile(r"child|kid|young|famil|primary|elementary|year.olds?|pupil", re.IGNORECASE)
_BACK_MATTER = re.compile(
    r"(?:\d+\.? )?(?:references|bibliography|acknowledge?ments?|contents|index)\W*$", re.IGNORECASE
)
LEANS_ON_LAST = re.compile(r"(?:but|and|so|however|this|these|it|they|he|she|that|also|thus|then|for example)\b", re.I)
_POINTS_BACK = re.compile(r"(?i)\b(?:it|this|that|them|so|above|below|as follows)\W*$")
_CAMERA_NAME = re.compile(
    r"(?i)\d{3}|img|dsc|pxl|image|photo|picture|screenshot|untitled|test|file|upload|document|example"
)


@dataclass(frozen=True)
class Line:
    text: str
    place: str = ""
    section: str = ""  # the heading above it
    source: int = -1  # which of the task's sources; -1 is the request
    paragraph: int = 0
    start: float | None = None
    kind: str = "text"


def lines_of(notes: Notes, source: int, kinds: Sequence[str] = ("text", "speech", "notes")) -> Iterator[Line]:
    section = ""
    runs = groupby(enumerate(notes.passages), key=lambda pair: -1 if pair[1].kind == "speech" else pair[0])
    for _, run in runs:
        numbered = list(run)
        number, first = numbered[0]
        if first.kind == "heading":
            section = " ".join(first.text.split())
        if first.kind == "speech" and "speech" in kinds:
            for at, (text, spoken) in enumerate(_spoken([passage for _, passage in numbered])):
                yield Line(text, spoken.place, section, source, number + at // 4, spoken.start, "speech")
        elif first.kind in kinds:
            for row in re.split(r"\n(?![a-z(])", first.text):
                for text in split_sentences(without_bullet(row)):
                    yield Line(text, first.place, section, source, number, first.start, first.kind)


def is_worth_saying(line: Line) -> bool:
    return not _BACK_MATTER.match(line.section) and re.search(r"[^\W\d]{2}", line.text) is not None


def _spoken(segments: list[Passage]) -> Iterator[tuple[str, Passage]]:
    """A transcript's segments end where the speaker breathed, so sentences are put together again."""
    pending, opening = "", segments[0]
    for segment in segments:
        opening = opening if pending else segment
        *whole, pending = split_sentences(f"{pending} {segment.text}") or [""]
        if pending.endswith((".", "!", "?", "。")) or word_count(pending) > RUN_ON_WORDS:
            whole, pending = [*whole, pending], ""
        for sentence in whole:
            yield sentence, opening
            opening = segment
    if pending:
        yield pending, opening


class Material:
    """The request and the notes of one `write` task."""

    def __init__(self, spec: WriteSpec, catalogue: Catalogue) -> None:
        self.job = spec.job
        given, names = {one.kind for one in spec.sources} - {"text"}, [one.notes.source for one in spec.sources]
        self._parsed = parse(self.job.prompt, catalogue, given, [name for name in names if "://" not in name])
        self._takes_text = spec.form in ("answer", "document", "deck", "post", "script") or spec.kind == "fact"
        self.request = self._parsed.without([self._parsed.pasted] if self._takes_text else [])
        if self._takes_text and (pasted := self._parsed.tokens.typed(self._parsed.pasted).strip()):
            pasted = re.sub(r'(?s)\A["“]([^"“”]+)["”]\Z', r"\1", pasted)
            spec = replace(spec, sources=[Source(notes_from_markdown(pasted), "text", pasted), *spec.sources])
        self.spec = spec
        self.is_for_children = bool(_YOUNG.search(spec.audience or ""))

    @cached_property
    def brief(self) -> Brief:
        return read_brief(self._parsed, self.spec.headline, with_pasted=not self._takes_text)

    @property
    def questions(self) -> list[str]:
        """A caller who names `write` may give a bare "total due". With no words at all, there is ""."""
        others = (self._parsed.tokens.shown(one.span) for one in self._parsed.of_kind("statement", "change", "thing"))
        return list(dict.fromkeys(self._parsed.questions or others)) or [""]

    @property
    def unmet_orders(self) -> list[str]:
        """What the prompt says to us and no parameter can hold. The selector leaves none, but a caller may."""
        tokens, spans = self._parsed.tokens, [clause.span for clause in self._parsed.of_kind("change")]
        skills = [skill for skill in tokens.catalogue.values() if "style" in skill.parameters]
        unread = (
            span for span in spans if all(left_over(tokens, span, values_in(tokens, span, one)) for one in skills)
        )
        return [tokens.shown(span) for span in unread]

    def too_little(self, thing: str) -> ProviderError:
        unread = " ".join(caveat for source in self.spec.sources for caveat in source.notes.caveats)
        return ProviderError(
            f"There are no words to make {thing} from, and writing new ones needs a host model. Name one with --model, "
            f"type the text in the request, or attach a file that holds it. {unread}".strip()
        )

    def fall_short(self, made: int, wanted: int, things: str) -> None:
        self.job.shortfall(
            f"The material is enough for {made} of the {wanted} {things} asked for, and nothing was "
            "made up to fill the "
            "rest. Give more text, or name a model with --model."
        )

    @cached_property
    def title(self) -> str:
        """The best name that anyone gave the subject; empty when no one did."""
        sources = self.spec.sources
        written = next((source.notes.title for source in sources if source.content), "")
        found = next((source.notes.title for source in sources if source.notes.title and not source.is_web), "")
        headings = (
            passage.text for source in sources for passage in source.notes.passages[:3] if passage.kind == "heading"
        )
        return self.brief.title or written or found or as_title(self.brief.label) or next(headings, "")

    @cached_property
    def file_title(self) -> str:
        """ "garden-party.jpg" is a title of sorts, and IMG_0042.jpg is none."""
        stems = (PurePath(source.notes.source).stem for source in self.spec.sources if not source.is_web)
        return as_title(re.sub(r"[\W_]+", " ", next((s for s in stems if s and not _CAMERA_NAME.search(s)), "")))

    @cached_property
    def own_lines(self) -> list[Line]:
        """What the request itself says."""
        paragraphs = [*self.brief.paragraphs, self.brief.items, self.brief.steps]
        return [Line(text, paragraph=number) for number, texts in enumerate(paragraphs) for text in texts]

    @cached_property
    def found_lines(self) -> list[Line]:
        """What the files say. A photo's caption and stray lettering are not that, so they are left out."""
        lines: dict[str, Line] = {}
        for number, source in enumerate(self.spec.sources):
            found = list(lines_of(source.notes, number))
            lettering = list(lines_of(source.notes, number, ["lettering"]))
            is_scan = sum(word_count(line.text) for line in lettering) > 2 * SIMPLE_WORDS
            for line in found or (lettering if is_scan else []):
                if is_worth_saying(line):
                    lines.setdefault(line.text.casefold(), line)
        return list(lines.values())

    @cached_property
    def lines(self) -> list[Line]:
        own = {line.text.casefold() for line in self.own_lines}
        return [*self.own_lines, *(line for line in self.found_lines if line.text.casefold() not in own)]

    @cached_property
    def captions(self) -> list[Line]:
        numbered = enumerate(self.spec.sources)
        return [line for number, source in numbered for line in lines_of(source.notes, number, ["caption"])]

    @cached_property
    def tables(self) -> list[FoundTable]:
        return [table for source in self.spec.sources for table in source.notes.tables if table.rows]

    def best(self, count: int, among: Sequence[Line] | None = None, *, longest: int = 40) -> list[Line]:
        """The lines that say most, in their own order. Another take starts further down the ranking."""
        lines = self.lines if among is None else among
        ranked = self.ranked(lines, count * self.job.take, longest=longest)
        chosen = set(ranked[-count:]) if count else set()
        return [line for line in lines if line in chosen]

    def within(self, words: int, among: Sequence[Line] | None = None) -> list[Line]:
        """The lines that say most in this many words, in their own order."""
        lines, chosen = self.lines if among is None else among, set()
        for line in self.ranked(lines, words // 3 + 10):
            if word_count(line.text) <= words:
                chosen.add(line)
                words -= word_count(line.text)
            if words < 6:
                break
        return [line for line in lines if line in chosen]

    def ranked(self, lines: Sequence[Line], count: int, *, longest: int = 40) -> list[Line]:
        """SumBasic: sentences full of the text's commonest terms come first, and each pick spends its terms."""
        lines = lines[:: 1 + len(lines) // MOST_RANKED]
        stems = [set(terms(line.text)) for line in lines]
        frequency = Counter(stem for found in stems for stem in found)
        wanted = set(terms(f"{self.title} {self.brief.subject} {self.request}"))
        weight = {stem: math.log1p(n) * (2 if stem in wanted else 1) for stem, n in frequency.items()}
        longest = min(longest, SIMPLE_WORDS) if self.is_for_children else longest
        fitness = {at: self._fitness(lines, at, longest) / math.sqrt(len(stems[at]) + 4) for at in range(len(lines))}
        picked: list[Line] = []
        while fitness and len(picked) < count:
            at = max(fitness, key=lambda at: fitness[at] * sum(map(weight.__getitem__, stems[at])))
            del fitness[at]
            picked.append(lines[at])
            weight.update({stem: weight[stem] * 0.6 for stem in stems[at]})
        return picked

    def _fitness(self, lines: Sequence[Line], at: int, longest: int) -> float:
        """How well a line reads on its own."""
        line, words = lines[at], word_count(lines[at].text)
        if line.source < 0:
            return 1000
        fitness = min(1, words / 7) ** 2 * min(1, longest / words) ** 2
        opens_paragraph = at == 0 or lines[at - 1].paragraph != line.paragraph
        fitness *= (1.6 if at == 0 or lines[at - 1].section != line.section else 1.2) if opens_paragraph else 1
        fitness *= 0.6 if LEANS_ON_LAST.match(line.text) or line.text.endswith(("?", ":")) else 1
        fitness *= 1 if line.text.endswith((".", "!", "。")) and not line.text[0].islower() else 0.5
        fitness *= (
            0.4 if re.search(r"https?:|@|\w*\d\w*-\w*\d\w*-|\b(?:Figure|Table|Section) \d|et al", line.text) else 1
        )
        if self.is_for_children:
            fitness /= 1 + 0.3 * len(re.findall(r"\w{10,}", line.text))
        return fitness * (0.5 if _POINTS_BACK.search(line.text) else 1)

    def phrase(self, line: Line) -> str:
        return line.text if line.text in self.brief.quoted else as_phrase(line.text)
