"""Reading subtitles as timed speech."""

import html
import re
import warnings

import pysubs2

from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.reading import Reading

_CUE = re.compile(r"^.*\d *--> *\d.*\n(?:.*\S.*\n?)*", re.MULTILINE)

warnings.filterwarnings("ignore", module="pysubs2")  # of styles and layers, which are not read


def read_subtitles(text: str, format: str, reading: Reading) -> None:
    if format == "vtt":  # pysubs2 would take a cue's name or a NOTE for speech, and drop who speaks
        cues = (re.sub(r"<v(?:\.\S+)? ([^<>]*)>", r"\1: ", cue[0]) for cue in _CUE.finditer(text))
        text = "\n".join(re.sub(r"</?(?:[cv]\b|\d+:\d\d)[^<>]*>", "", cue) for cue in cues)
    try:
        events = pysubs2.SSAFile.from_string(text, format_=format)
    except (pysubs2.Pysubs2Error, NotImplementedError) as error:
        raise damaged(format) from error
    for event in sorted(events.get_text_events(), key=lambda event: event.start):
        if words := " ".join(html.unescape(event.plaintext).split()):
            start, end = event.start / 1000, event.end / 1000
            said = f"{event.name}: {words}" if event.name else words
            reading.notes.passages.append(Passage(text=said, kind="speech", place=clock(start), start=start, end=end))
