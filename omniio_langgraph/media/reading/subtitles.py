"""Reading subtitles as timed speech."""

import html
import re
import warnings

import pysubs2

from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.marks import Run, marked, settled
from omniio_langgraph.media.reading.reading import Reading

_CUE = re.compile(r"^.*\d *--> *\d.*\n(?:.*\S.*\n?)*", re.MULTILINE)
_STRUCK = re.compile(r"\{\\s1\}(.*?)(?:\{\\s0\}|\Z)")

warnings.filterwarnings("ignore", module="pysubs2")  # of styles and layers, which are not read


def read_subtitles(text: str, format: str, reading: Reading) -> None:
    if format == "vtt":  # pysubs2 would take a cue's name or a NOTE for speech, and drop who speaks
        cues = (re.sub(r"<v(?:\.\S+)? ([^<>]*)>", r"\1: ", cue[0]) for cue in _CUE.finditer(text))
        text = "0\n".join(re.sub(r"</?(?:[cv]\b|\d+:\d\d)[^<>]*>", "", cue) + "\n\n" for cue in cues)
    if format in ("srt", "vtt"):  # it takes a figure on a cue's last line for the number of the next
        text += "\n\n0\n"
    try:
        events = pysubs2.SSAFile.from_string(text, format_=format)
    except (pysubs2.Pysubs2Error, NotImplementedError) as error:
        raise damaged(format) from error
    for event in sorted(events.get_text_events(), key=lambda event: event.start):
        omitted = list[Run]()
        event.text = settled(_STRUCK.sub(lambda found: marked(found[1], "struck"), event.text), omitted)
        if words := " ".join(html.unescape(event.plaintext).split()):
            start, end = event.start / 1000, event.end / 1000
            said = f"{event.name}: {words}" if event.name else words
            reading.notes.passages.append(Passage(text=said, kind="speech", place=clock(start), start=start, end=end))
        reading.add_omitted(omitted, clock(event.start / 1000))
