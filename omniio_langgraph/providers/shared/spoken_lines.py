"""What generate-speech is to say, sentence by sentence, with who says each and the pause before it."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from markdown_it import MarkdownIt

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import FORMS, Dialogue, Notes, Storyboard
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.text.decoding import read_text
from omniio_langgraph.text.sentences import split_sentences, word_count

SENTENCE_PAUSE, PARAGRAPH_PAUSE = 0.35, 0.7  # seconds
# In talk, the next speaker comes in sooner than a reader goes on.
CUT_IN, QUICK_REPLY, ANSWER, OWN_SENTENCE, NEW_TURN, TRAILING_OFF = 0.02, 0.14, 0.24, 0.27, 0.42, 0.65
QUICK_WORDS = 4  # a sentence no longer than this is a reaction
UNEVEN = 0.2  # the share by which a pause in talk may differ from its kind


@dataclass(frozen=True)
class Line:
    """One sentence."""

    text: str
    scene: int | None = None
    speaker: str | None = None
    pause: float = SENTENCE_PAUSE  # before it
    lead: float = 0  # of silence, if it opens a recording


def lines_of(job: Job) -> list[Line]:
    """A dialogue; or else a storyboard's narration; or else the text inputs; or else the prompt."""
    if dialogue := content_of(job, Dialogue):
        lines = list(_talk(dialogue))
    elif story := content_of(job, Storyboard):
        narrated = any(scene.narration.strip() for scene in story.scenes)
        shown = [(visible_text(one.html).splitlines() or [one.title, one.caption]) for one in story.scenes]
        scripts = [one.narration for one in story.scenes] if narrated else list(map("\n\n".join, shown))
        lines = [line for number, script in enumerate(scripts) for line in _lines(script, number)]
    else:
        lines = [line for text in list(_texts(job)) or [job.prompt] for line in _lines(text, None)]
    if not lines:
        raise ProviderError("There are no words to speak. Give the text as the prompt, or as an input.")
    return lines


def _talk(dialogue: Dialogue) -> Iterator[Line]:
    names: dict[str, str] = {}  # "ANA" and "Ana" are one person
    last = Line("")
    for turn in dialogue.lines:
        speaker = names.setdefault(turn.speaker.strip().casefold(), turn.speaker.strip())
        for index, sentence in enumerate(_sentences(turn.text)):
            pause = _natural_pause(last, sentence, speaker) if index or turn.pause is None else turn.pause
            yield (last := Line(sentence, None, speaker, pause, 0 if last.text else turn.pause or 0))


def _natural_pause(last: Line, sentence: str, speaker: str) -> float:
    """It varies with the words, so no two are alike, and a line that is not revised keeps its own."""
    ending = last.text.rstrip("\"”’')")
    if ending.endswith(("…", "...")):
        usual = TRAILING_OFF
    elif speaker == last.speaker:
        usual = OWN_SENTENCE
    elif ending.endswith(("—", "–", "-")):
        usual = CUT_IN
    elif min(word_count(last.text), word_count(sentence)) <= QUICK_WORDS:
        usual = QUICK_REPLY
    else:
        usual = ANSWER if ending.endswith(("?", "？", "؟")) else NEW_TURN
    chance = zlib.crc32(f"{last.text} {sentence}".encode(errors="replace")) / 2**32
    return usual * (1 + UNEVEN * (2 * chance - 1))


def _sentences(words: str) -> list[str]:
    return [sentence for sentence in split_sentences(words) if any(map(str.isalnum, sentence))]


def _texts(job: Job) -> Iterator[str]:
    for item in inputs_of(job, "text"):
        form = None if item.part else FORMS.get(item.asset["subtype"])
        if form is None:
            yield read_text(item.path)[0]
        elif isinstance(content := form.model_validate_json(item.path.read_bytes()), Notes):
            yield "\n\n".join(passage.text for passage in content.passages if passage.kind not in ("comment", "code"))
            for table in content.tables:
                cells = (zip_longest(table.header, row, fillvalue="") for row in table.rows)
                yield from (", ".join(f"{label} {cell}".strip() for label, cell in row if cell) for row in cells)
        else:
            yield as_markdown(content)


def _lines(markdown: str, scene: int | None) -> Iterator[Line]:
    """Without Markdown's marks, link addresses and code blocks, none of which a person would read out."""
    row: list[str] | None = None
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").disable("code").parse(markdown):
        words = "".join(
            " " if child.type.endswith("break") else child.content
            for child in token.children or []
            if child.type != "image"
        )
        if token.type == "tr_open":
            row = []
        elif token.type == "tr_close":
            words, row = ", ".join(filter(None, row or [])), None
        if row is not None:
            row.append(words)
            continue
        for index, sentence in enumerate(_sentences(words)):
            yield Line(sentence, scene, pause=SENTENCE_PAUSE if index else PARAGRAPH_PAUSE)
